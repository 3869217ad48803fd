//! Runs a spec's fixtures, and makes the examples and proofs of its pages from the results.

mod example;
mod fix;
mod operation;
mod proof;

use std::collections::{BTreeMap, HashSet};

use mcprules_conformance::citations::Precision;
use mcprules_conformance::external::External;
use mcprules_conformance::fixtures::{self, Listing};
use mcprules_model::{
    FileError, Path, Report, ResultStatus, Rule, SkipReason, Source, Spec, Step, Value,
};
use mcprules_validate::Validator;
use mcprules_views::readable_json;
use rayon::prelude::*;

use crate::BuildError;
pub use example::Example;
pub use proof::{Proof, Proofs};

/// What running the fixtures showed.
pub struct Evidence<'a> {
    /// The examples of each rule, in the order of the spec's rules.
    pub examples: Vec<Vec<Example<'a>>>,
    pub proofs: Proofs,
}

/// One validated fixture.
struct Run {
    source: Source,
    /// `Null` if the source doesn't decode.
    document: Value,
    report: Report,
    /// The source as pages show it: JSON is indented afresh, so that each value has its own line.
    shown: Source,
}

/// A spec with its validated fixtures.
struct Bench<'a> {
    spec: &'a Spec,
    validator: Validator,
    listing: Listing,
    runs: BTreeMap<String, Result<Run, FileError>>,
    precision: Precision,
    /// The active rules that the validator in use has a check for.
    checked: HashSet<&'a str>,
}

/// Why a citation gives no example.
enum Fault {
    /// The fixture doesn't show what the record says.
    Untrue(String),
    /// The fixture couldn't be judged.
    File(FileError),
}

impl From<FileError> for Fault {
    fn from(error: FileError) -> Self {
        Self::File(error)
    }
}

impl<'a> Evidence<'a> {
    /// Runs every fixture, and fails unless each citation that can be executed holds.
    pub fn gather(spec: &'a Spec, external: Option<&External>) -> Result<Self, BuildError> {
        let bench = Bench::new(spec, external)?;
        let made: Vec<Vec<_>> = (spec.rules.par_iter())
            .map(|rule| {
                rule.fixtures
                    .par_iter()
                    .map(|cited| bench.example(rule, cited))
                    .collect()
            })
            .collect();
        let (mut examples, mut untrue) = (Vec::new(), Vec::new());
        for (rule, made) in spec.rules.iter().zip(made) {
            let mut shown = Vec::new();
            for (index, example) in made.into_iter().enumerate() {
                match example {
                    Ok(example) => shown.push(example),
                    // A retired rule's fixtures may be gone.
                    Err(Fault::Untrue(_)) if !rule.is_active() => {}
                    Err(Fault::Untrue(cause)) => untrue.push((rule, index, cause)),
                    Err(Fault::File(error)) => return Err(error.into()),
                }
            }
            // As on the published pages, valid examples come first.
            shown.sort_by_key(|example| example.citation.outcome);
            examples.push(shown);
        }
        if !untrue.is_empty() {
            return Err(BuildError::Examples(locate(spec, untrue)?));
        }
        let proofs = Proofs::find(&bench, &examples)?;
        (spec.rules.par_iter().zip(&mut examples))
            .for_each(|(rule, shown)| fix::add(&bench, rule, shown));
        Ok(Self { examples, proofs })
    }
}

impl<'a> Bench<'a> {
    fn new(spec: &'a Spec, external: Option<&External>) -> Result<Self, FileError> {
        let validator = Validator::new(spec)?.tracing();
        let listing = fixtures::list(spec)?;
        let path = |name: &String| spec.fixture_path(name);
        // A link that leads out of the repository is no file, and no validator is sent there.
        let names = listing.fixtures.iter().chain(&listing.serialization);
        let names: Vec<&String> = names
            .filter(|name| spec.files.is_file(&path(name)))
            .collect();
        let paths: Vec<String> = names.iter().copied().map(path).collect();
        let answers = external.map(|external| external.validate_files(&spec.files, &paths));
        let answers = answers.transpose()?.unwrap_or_default();

        let run = |(index, path): (usize, &String)| {
            let source = spec.files.source(path)?;
            let report = match answers.get(index) {
                Some(answer) => answer
                    .clone()
                    .map_err(|error| spec.files.error(path, error))?,
                None => validator
                    .validate(&source)
                    .map_err(|error| spec.files.error(path, error))?,
            };
            Ok(Run::new(source, report))
        };
        let runs: Vec<Result<Run, FileError>> = paths.par_iter().enumerate().map(run).collect();

        let answered = checked_rules(answers.iter().flatten());
        let is_checked = |rule: &&Rule| match external {
            _ if !rule.is_active() => false,
            Some(_) => answered.contains(rule.id.as_str()),
            None => mcprules_validate::implements(rule),
        };
        Ok(Self {
            spec,
            runs: names.into_iter().cloned().zip(runs).collect(),
            precision: external.map_or(Precision::Fragment, |_| Precision::Document),
            checked: spec
                .rules
                .iter()
                .filter(is_checked)
                .map(|rule| &*rule.id)
                .collect(),
            validator,
            listing,
        })
    }

    /// The run of a cited fixture. Only what the fixture folders hold is ever put on a page.
    fn run(&self, cited: &str) -> Result<&Run, Fault> {
        match self.runs.get(cited) {
            Some(run) => run.as_ref().map_err(|error| Fault::File(error.clone())),
            None => Err(Fault::Untrue("the spec has no such fixture".into())),
        }
    }
}

impl Run {
    fn new(source: Source, report: Report) -> Self {
        let decoded = source.decode().ok();
        let shown = match &decoded {
            Some(decoded) if decoded.repeated_names.is_empty() => indented(&source, &decoded.value),
            _ => source.clone(),
        };
        let document = decoded.map(|decoded| decoded.value).unwrap_or_default();
        Self {
            source,
            document,
            report,
            shown,
        }
    }
}

/// The rules that another validator's reports show it to have a check for.
fn checked_rules<'a>(reports: impl Iterator<Item = &'a Report>) -> HashSet<&'a str> {
    let [mut ran, mut skipped, mut lacking] = [(); 3].map(|()| HashSet::new());
    for report in reports {
        ran.extend(report.findings.iter().map(|finding| &*finding.rule));
        for result in &report.results {
            match (result.status, result.reason) {
                (ResultStatus::Delegated, _) | (_, Some(SkipReason::NotImplemented)) => {
                    &mut lacking
                }
                (ResultStatus::NotApplicable | ResultStatus::NotEvaluated, _) => &mut skipped,
                _ => &mut ran,
            }
            .insert(&*result.rule);
        }
    }
    // A table alone can skip a rule, so that shows no check.
    &ran | &(&skipped - &lacking)
}

/// JSON with a line for each value. YAML stays as it is written.
fn indented(source: &Source, document: &Value) -> Source {
    match source.syntax {
        mcprules_model::Syntax::Json => Source::new(&source.name, readable_json(document)),
        mcprules_model::Syntax::Yaml => source.clone(),
    }
}

/// Turns untrue citations, each a rule with the citation's index, into errors at their lines.
fn locate(spec: &Spec, untrue: Vec<(&Rule, usize, String)>) -> Result<Vec<FileError>, FileError> {
    let mut by_file: BTreeMap<&str, Vec<(Path, String)>> = BTreeMap::new();
    for (rule, index, cause) in untrue {
        let (file, record) = spec.rule_file(&rule.id).unwrap_or_default();
        let path = [
            "rules".into(),
            Step::Index(record),
            "fixtures".into(),
            Step::Index(index),
        ];
        let (id, cited) = (&rule.id, &rule.fixtures[index]);
        let message = format!(
            "`{id}` cites `{}` as `{}`, but {cause}",
            cited.path, cited.outcome
        );
        by_file
            .entry(file)
            .or_default()
            .push((Path(path.into()), message));
    }
    let mut errors = Vec::new();
    for (file, faults) in by_file {
        let source = spec.files.source(file)?;
        let (places, lines) = (
            source.locate(faults.iter().map(|(path, _)| path)),
            source.lines(),
        );
        errors.extend(
            faults
                .iter()
                .zip(places)
                .map(|((_, message), place)| FileError {
                    position: Some(lines.position(place.value.start)),
                    ..FileError::new(&source.name, message)
                }),
        );
    }
    Ok(errors)
}
