//! Validates documents under both sides.

use std::path::PathBuf;

use mcprules_conformance::external::External;
use mcprules_model::{Diagnostic, Finding, Report, Rule, SkipReason, Source};
use mcprules_model::{Spec, Stage, Value, read_file};
use mcprules_validate::{SERIALIZATION, Validator};
use rayon::prelude::*;

use crate::findings::{Difference, differences};
use crate::matching::Renames;
use crate::sides::{Side, Sides};
use crate::version::{expected_version, retargeted};

/// A batch of documents ends once it has this many bytes. Memory holds one batch at a time.
const BATCH_BYTES: usize = 1 << 20;
/// The most documents in a batch. Another validator gets more, as it is slow to start.
const BATCH: usize = 32;
const EXTERNAL_BATCH: usize = 400;

/// A fixture, or a file of a corpus.
pub(crate) struct Document {
    /// What reports call it. The extension tells its syntax.
    pub name: String,
    pub bytes: Vec<u8>,
}

/// A document with each side's report, in which rules have their latest IDs.
pub(crate) struct Validated {
    pub name: String,
    /// The length of its text.
    pub size: usize,
    /// Null if it doesn't decode.
    pub tree: Value,
    pub reports: Sides<Report>,
    /// The text for each side that has a validator of its own.
    texts: Sides<Vec<u8>>,
}

enum Engine<'a> {
    BuiltIn(Box<Validator>),
    External(&'a External),
}

/// The validator of each side.
pub(crate) struct Validators<'a> {
    specs: Sides<&'a Spec>,
    engines: Sides<Engine<'a>>,
    renames: &'a Renames,
}

impl<'a> Validators<'a> {
    /// A side without an `external` validator runs with the `rules` given for it.
    pub fn new(
        specs: Sides<&'a Spec>,
        rules: &Sides<Vec<Rule>>,
        external: &'a Sides<Option<External>>,
        renames: &'a Renames,
    ) -> Result<Self, Diagnostic> {
        let engines = Sides::try_in_parallel(|side| match &external[side] {
            Some(external) => Ok(Engine::External(external)),
            None => {
                let mut spec = specs[side].clone();
                spec.rules.clone_from(&rules[side]);
                spec.rules.sort_by(|a, b| a.id.cmp(&b.id));
                Validator::new(&spec).map(|it| Engine::BuiltIn(it.into()))
            }
        })?;
        Ok(Self {
            specs,
            engines,
            renames,
        })
    }

    /// Validates the corpus, then the fixtures, and hands over each in order.
    pub fn run(
        &self,
        corpus: &[PathBuf],
        fixtures: Vec<Document>,
        mut take: impl FnMut(&Validated, Vec<Difference>),
    ) -> Result<(), Diagnostic> {
        let read = |path: &PathBuf| {
            let name = path.display().to_string();
            let bytes = read_file(path).map_err(|error| Diagnostic::new(&name, error))?;
            Ok::<_, Diagnostic>((Document { name, bytes }, true))
        };
        let fixtures = fixtures.into_iter().map(|fixture| Ok((fixture, false)));
        let mut documents = corpus.iter().map(read).chain(fixtures).peekable();
        let is_built_in = (self.engines.iter()).all(|it| matches!(it, Engine::BuiltIn(_)));
        let most = if is_built_in { BATCH } else { EXTERNAL_BATCH };
        let (mut batch, mut bytes) = (Vec::new(), 0);
        while let Some((document, is_corpus)) = documents.next().transpose()? {
            bytes += document.bytes.len();
            batch.push((document, is_corpus));
            if bytes >= BATCH_BYTES || batch.len() == most || documents.peek().is_none() {
                let done = self.validate_batch(std::mem::take(&mut batch))?;
                let found: Vec<_> = done.par_iter().map(|it| differences(&it.reports)).collect();
                done.iter().zip(found).for_each(|(it, own)| take(it, own));
                bytes = 0;
            }
        }
        Ok(())
    }

    fn validate_batch(&self, batch: Vec<(Document, bool)>) -> Result<Vec<Validated>, Diagnostic> {
        let done = (batch.into_par_iter()).map(|(it, is_corpus)| self.validate(it, is_corpus));
        // Collected in order first, so that the error is always that of the first document.
        let done: Vec<_> = done.collect();
        let mut done: Vec<Validated> = done.into_iter().collect::<Result<_, _>>()?;
        let mut answers = Sides::try_in_parallel(|side| self.ask(side, &done))?;
        for side in Side::BOTH {
            for (document, report) in done.iter_mut().zip(answers[side].drain(..)) {
                document.reports[side] = report;
            }
            for finding in done
                .iter_mut()
                .flat_map(|it| &mut it.reports[side].findings)
            {
                if let Some(id) = self.renames.get(&finding.rule) {
                    finding.rule.clone_from(id);
                }
            }
        }
        Ok(done)
    }

    /// Validates a document under the sides that mcprules runs.
    fn validate(&self, document: Document, is_corpus: bool) -> Result<Validated, Diagnostic> {
        let source = Source::new(&document.name, &document.bytes);
        let decoded = source.decode();
        let tree = decoded.as_ref().map_or(&Value::Null, |it| &it.value);
        let expected = self.specs.map(|spec| expected_version(spec));
        // A fixture of neither side's version is wrong on purpose, and stays so.
        let version = (tree.get("mcpdesc").and_then(Value::as_str))
            .filter(|version| is_corpus || expected.iter().any(|it| it == version));
        let (mut reports, mut texts) = (Sides::<Report>::default(), Sides::<Vec<u8>>::default());
        // One side at a time, so that a large document takes the memory of one validation.
        for side in Side::BOTH {
            let text = version.filter(|it| *it != expected[side]);
            let text = text.map(|_| retargeted(&source, tree, self.specs[side]));
            let report = match (&self.engines[side], text) {
                (Engine::BuiltIn(it), None) => it.validate_decoded(&source, &decoded),
                (Engine::BuiltIn(it), Some(text)) => it.validate(&Source::new(&source.name, text)),
                (Engine::External(_), text) => {
                    texts[side] = text.map_or_else(|| document.bytes.clone(), String::into_bytes);
                    continue;
                }
            };
            reports[side] = report?;
        }
        Ok(Validated {
            name: document.name,
            size: document.bytes.len(),
            tree: decoded.map(|it| it.value).unwrap_or_default(),
            reports,
            texts,
        })
    }

    /// The reports of a side's own validator, if it has one.
    fn ask(&self, side: Side, batch: &[Validated]) -> Result<Vec<Report>, Diagnostic> {
        let Engine::External(external) = self.engines[side] else {
            return Ok(Vec::new());
        };
        use mcprules_conformance::run;
        let document = |it: &Validated| run::Document::new(&it.name, it.texts[side].clone());
        let documents = Vec::from_iter(batch.iter().map(document));
        let engine = run::Engine::new(self.specs[side], Some(external))?;
        let mut reports = Vec::new();
        for answer in engine.validate(&Vec::from_iter(&documents))? {
            let mut report = answer.map_err(|run::NoReport { error, .. }| {
                let message = format!("{} (`{}`)", error.message, external.command);
                Diagnostic::new(error.file, message)
            })?;
            report.stopped_at = stopped_at(&report, self.specs[side]);
            reports.push(report);
        }
        Ok(reports)
    }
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
