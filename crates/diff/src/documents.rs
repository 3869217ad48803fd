//! Runs documents under both sides.

use std::collections::BTreeSet;
use std::path::PathBuf;

use mcprules_model::{Diagnostic, Finding, Path, Report, Rule, SkipReason, Source};
use mcprules_model::{Spec, Stage, Value, read_file};
use mcprules_validate::{SERIALIZATION, Validator};
use rayon::prelude::*;

use super::findings::{self, Difference};
use super::unchecked::Unchecked;
use super::{Comparison, Flip, Renames, RulePair, Undecided};
use mcprules_conformance::external::External;

/// A batch of documents ends once it has this many bytes. Memory holds one batch at a time.
const BATCH_BYTES: usize = 1 << 20;
/// The most documents in a batch. Another validator gets more, as it is slow to start.
const BATCH: usize = 32;
const EXTERNAL_BATCH: usize = 400;

/// A fixture, or a file of a corpus.
#[derive(Clone, Debug)]
pub(super) struct Document {
    /// What reports call it. The extension tells its syntax.
    pub name: String,
    /// Its content.
    pub bytes: Vec<u8>,
}

/// How the sides differ on one document.
pub(super) struct Outcome {
    pub document: String,
    /// The document's length.
    pub size: usize,
    /// The document as it is written; null if it doesn't decode.
    pub tree: Value,
    pub differences: Vec<Difference>,
}

/// A document, with each side's report.
pub(super) struct Run {
    document: Document,
    tree: Value,
    reports: [Report; 2],
    differences: Vec<Difference>,
}

enum Judge<'a> {
    BuiltIn(Box<Validator>),
    External(&'a External, &'a Spec),
}

/// Has both sides judge documents.
pub(super) struct Runner<'a> {
    stamps: [Stamp<'a>; 2],
    judges: [Judge<'a>; 2],
    renames: &'a Renames,
}

impl<'a> Runner<'a> {
    /// Each side runs with the `rules` given for it.
    pub fn new(
        specs: [&'a Spec; 2],
        rules: &[Vec<Rule>; 2],
        validators: &'a [Option<External>; 2],
        renames: &'a Renames,
    ) -> Result<Self, Diagnostic> {
        let judge = |side: usize| match &validators[side] {
            Some(external) => Ok(Judge::External(external, specs[side])),
            None => {
                let mut spec = specs[side].clone();
                spec.rules.clone_from(&rules[side]);
                spec.rules.sort_by(|a, b| a.id.cmp(&b.id));
                Validator::new(&spec).map(|it| Judge::BuiltIn(it.into()))
            }
        };
        let (old, new) = rayon::join(|| judge(0), || judge(1));
        Ok(Self {
            stamps: specs.map(Stamp::of),
            judges: [old?, new?],
            renames,
        })
    }

    /// Runs the corpus, then the fixtures, and hands over each in order.
    pub fn run(
        &self,
        corpus: &[PathBuf],
        fixtures: Vec<Document>,
        mut take: impl FnMut(Run),
    ) -> Result<(), Diagnostic> {
        let read = |path: &PathBuf| {
            let name = path.display().to_string();
            let bytes = read_file(path).map_err(|error| Diagnostic::new(&name, error))?;
            Ok::<_, Diagnostic>((Document { name, bytes }, true))
        };
        let fixtures = fixtures.into_iter().map(|fixture| Ok((fixture, false)));
        let mut documents = corpus.iter().map(read).chain(fixtures).peekable();
        let most = match self.judges {
            [Judge::BuiltIn(_), Judge::BuiltIn(_)] => BATCH,
            _ => EXTERNAL_BATCH,
        };
        let (mut batch, mut bytes) = (Vec::new(), 0);
        while let Some((document, is_corpus)) = documents.next().transpose()? {
            bytes += document.bytes.len();
            batch.push((document, is_corpus));
            if bytes >= BATCH_BYTES || batch.len() == most || documents.peek().is_none() {
                self.judge(std::mem::take(&mut batch))?
                    .into_iter()
                    .for_each(&mut take);
                bytes = 0;
            }
        }
        Ok(())
    }

    fn judge(&self, batch: Vec<(Document, bool)>) -> Result<Vec<Run>, Diagnostic> {
        let runs = batch
            .into_par_iter()
            .map(|(document, is_corpus)| self.validate(document, is_corpus));
        let runs: Vec<_> = runs.collect();
        let (mut runs, edits): (Vec<Run>, Vec<_>) = runs.into_iter().collect::<Result<_, _>>()?;
        let answers = |side: usize| {
            let Judge::External(external, spec) = self.judges[side] else {
                return Ok(Vec::new());
            };
            let inputs = runs
                .iter()
                .zip(&edits)
                .map(|(Run { document, .. }, edits)| {
                    (
                        &*document.name,
                        edits[side].as_deref().unwrap_or(&document.bytes),
                    )
                });
            ask(external, spec, &inputs.collect::<Vec<_>>())
        };
        let (old, new) = rayon::join(|| answers(0), || answers(1));
        for (side, reports) in [old?, new?].into_iter().enumerate() {
            for (run, report) in runs.iter_mut().zip(reports) {
                run.reports[side] = report;
            }
        }
        runs.par_iter_mut().for_each(|run| {
            for finding in run.reports.iter_mut().flat_map(|it| &mut it.findings) {
                if let Some(id) = self.renames.get(&finding.rule) {
                    finding.rule.clone_from(id);
                }
            }
            run.differences = findings::differences(&run.reports);
        });
        Ok(runs)
    }

    /// Gives the reports of the sides that mcprules runs, and the text of each side that needs its own.
    fn validate(&self, document: Document, is_corpus: bool) -> Result<(Run, Edits), Diagnostic> {
        let source = Source::new(&document.name, &document.bytes);
        let decoded = source.decode();
        let tree = decoded.as_ref().map_or(&Value::Null, |it| &it.value);
        let edits = stamped(&source, tree, &self.stamps, is_corpus);
        let report = |side: usize| {
            let report = match (&self.judges[side], &edits[side]) {
                (Judge::External(..), _) => Ok(Report::default()),
                (Judge::BuiltIn(validator), None) => validator.validate_decoded(decoded.as_ref()),
                (Judge::BuiltIn(validator), Some(text)) => {
                    validator.validate(&Source::new(&source.name, text))
                }
            };
            report.map_err(|error| error.in_source(&source))
        };
        // One side at a time, so that a large document takes the memory of one validation.
        let reports = [report(0)?, report(1)?];
        let tree = decoded.map(|it| it.value).unwrap_or_default();
        Ok((
            Run {
                document,
                tree,
                reports,
                differences: Vec::new(),
            },
            edits,
        ))
    }
}

pub(super) fn rule_renames(pairs: &[RulePair]) -> Renames {
    let ids = pairs
        .iter()
        .filter_map(|pair| Some((&pair.old?.id, &pair.new?.id)));
    let renames = ids.filter(|(old, new)| old != new);
    renames
        .map(|(old, new)| (old.clone(), new.clone()))
        .collect()
}

impl Run {
    /// Enters the document's verdicts in the comparison, and gives the findings that differ.
    pub fn outcome(
        self,
        renames: &Renames,
        unchecked: &mut Unchecked,
        comparison: &mut Comparison,
    ) -> Outcome {
        let (reports, document) = (self.reports, self.document.name);
        let lacking = [0, 1].map(|side| unchecked.enter(side, &reports[side], renames));
        let invalid = reports.each_ref().map(Report::has_errors);
        let is_undecided = [0, 1]
            .iter()
            .any(|&side| !invalid[side] && !reports[side].is_valid());
        comparison.documents += 1;
        comparison.without_verdict += usize::from(is_undecided);
        if invalid[0] != invalid[1] {
            let errors = reports.iter().flat_map(Report::errors);
            let rules: BTreeSet<_> = errors.map(|error| &error.rule).collect();
            let (document, rules) = (document.clone(), rules.into_iter().cloned().collect());
            match is_undecided {
                true => comparison.undecided.push(Undecided {
                    document,
                    now_invalid: invalid[1],
                    rules,
                }),
                false => comparison.flips.push(Flip {
                    document,
                    now_valid: invalid[0],
                    rules,
                }),
            }
        }
        let mut differences = self.differences;
        for it in differences
            .iter_mut()
            .filter(|it| it.finding.detail.is_none())
        {
            it.is_hidden |= lacking[usize::from(!it.is_gained)].contains(&it.finding.rule);
        }
        Outcome {
            document,
            size: self.document.bytes.len(),
            tree: self.tree,
            differences,
        }
    }
}

/// What a side expects in a document's `mcpdesc` and `$schema`.
pub(super) struct Stamp<'a> {
    pub version: &'a str,
    schema: Option<&'a str>,
}

impl<'a> Stamp<'a> {
    pub fn of(spec: &'a Spec) -> Self {
        let text = |pointer| spec.schema.pointer(pointer).and_then(Value::as_str);
        Self {
            version: text("/properties/mcpdesc/const").unwrap_or(&spec.version),
            schema: text("/properties/$schema/const").or(text("/$id")),
        }
    }
}

/// The text that each side gets, where that isn't the document's own.
type Edits = [Option<Vec<u8>>; 2];

/// The text is edited in place, so that all else about how it is written stays. A fixture of
/// neither side's version is wrong on purpose, and stays so.
fn stamped(source: &Source, tree: &Value, stamps: &[Stamp; 2], is_corpus: bool) -> Edits {
    let member = |name| tree.get(name).and_then(Value::as_str);
    let is_ours = |version: &&str| is_corpus || stamps.iter().any(|it| it.version == *version);
    stamps.each_ref().map(|stamp| {
        if member("mcpdesc")
            .filter(is_ours)
            .is_none_or(|version| version == stamp.version)
        {
            return None;
        }
        let wanted = [("mcpdesc", Some(stamp.version)), ("$schema", stamp.schema)];
        let (paths, values): (Vec<Path>, Vec<&str>) = (wanted.into_iter())
            .filter_map(|(name, value)| Some((Path::from_iter([name]), member(name).and(value)?)))
            .unzip();
        let mut edits: Vec<_> = source.locate(&paths).into_iter().zip(values).collect();
        edits.sort_by_key(|(place, _)| place.value.start);
        let (mut text, mut done) = (String::new(), 0);
        for (place, value) in edits {
            text += source.text.get(done..place.value.start).unwrap_or_default();
            text += &Value::from(value).to_string();
            done = place.value.end;
        }
        Some((text + source.text.get(done..).unwrap_or_default()).into_bytes())
    })
}

fn ask(
    external: &External,
    spec: &Spec,
    inputs: &[(&str, &[u8])],
) -> Result<Vec<Report>, Diagnostic> {
    let file_name = |name: &'_ str| name.rsplit(['/', ':']).next().unwrap_or(name).to_owned();
    let files: Vec<_> = inputs
        .iter()
        .map(|(name, bytes)| (file_name(name), bytes))
        .collect();
    let answers = external.validate(&files)?.into_iter().zip(inputs);
    let report = |(answer, (name, _)): (mcprules_conformance::external::Answer, &(&str, _))| match answer {
        Ok(report) => Ok(Report {
            stopped_at: stopped_at(&report, spec),
            ..report
        }),
        Err(failure) => Err(Diagnostic::new(
            *name,
            format!("{failure} (`{}`)", external.command),
        )),
    };
    answers.map(report).collect()
}

/// The stage that stopped another validator. The result format doesn't name it, but its errors do.
fn stopped_at(report: &Report, spec: &Spec) -> Option<Stage> {
    let mut reasons = report.results.iter().map(|result| result.reason);
    let skipped = reasons.any(|reason| reason == Some(SkipReason::EarlierStageFailed));
    let stage = |error: &Finding| {
        let owns_schema = || {
            spec.rule(&error.rule)
                .is_some_and(|it| !it.document_schema.is_empty())
        };
        match error.detail.is_some() || (skipped && owns_schema()) {
            _ if error.rule == SERIALIZATION => Some(Stage::Decoding),
            true if error.definition().is_some() => Some(Stage::ResolvedSchema),
            true => Some(Stage::Schema),
            false => skipped.then_some(Stage::References),
        }
    };
    report.errors().filter_map(stage).min()
}
