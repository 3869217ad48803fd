//! Validates documents under both sides.

use std::path::PathBuf;

use mcprules_conformance::external::External;
use mcprules_conformance::run::{Answer, Document, Engine};
use mcprules_model::{
    Diagnostic, Finding, Report, Rule, SkipReason, Spec, Stage, Value, read_file,
};
use mcprules_validate::SERIALIZATION;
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
pub(crate) struct File {
    /// What reports call it. The extension tells its syntax.
    pub name: String,
    pub bytes: Vec<u8>,
    pub is_fixture: bool,
}

/// The validator of each side.
pub(crate) struct Engines<'a> {
    specs: Sides<&'a Spec>,
    engines: Sides<Engine>,
    renames: &'a Renames,
}

impl<'a> Engines<'a> {
    /// A side without an `external` validator runs with the `rules` given for it.
    pub fn new(
        specs: Sides<&'a Spec>,
        rules: &Sides<Vec<Rule>>,
        external: &Sides<Option<External>>,
        renames: &'a Renames,
    ) -> Result<Self, Diagnostic> {
        let engines = Sides::try_in_parallel(|side| {
            let mut spec = specs[side].clone();
            spec.rules.clone_from(&rules[side]);
            spec.rules.sort_by(|a, b| a.id.cmp(&b.id));
            Engine::new(&spec, external[side].as_ref())
        })?;
        Ok(Self {
            specs,
            engines,
            renames,
        })
    }

    /// Validates the corpus, then the fixtures. It hands over each document in order, with its
    /// reports and their differences, in which rules have their latest IDs.
    pub fn run(
        &self,
        corpus: &[PathBuf],
        fixtures: Vec<File>,
        mut take: impl FnMut(&Document, Sides<&Report>, Vec<Difference>),
    ) -> Result<(), Diagnostic> {
        let read = |path: &PathBuf| {
            let name = path.display().to_string();
            Ok::<_, Diagnostic>(File {
                bytes: read_file(path).map_err(|error| Diagnostic::new(&name, error))?,
                name,
                is_fixture: false,
            })
        };
        let mut files = (corpus.iter().map(read).chain(fixtures.into_iter().map(Ok))).peekable();
        let is_external = self.engines.iter().any(Engine::is_external);
        let most = if is_external { EXTERNAL_BATCH } else { BATCH };
        while files.peek().is_some() {
            let (mut batch, mut bytes) = (Vec::new(), 0);
            while bytes < BATCH_BYTES
                && batch.len() < most
                && let Some(file) = files.next().transpose()?
            {
                bytes += file.bytes.len();
                batch.push(file);
            }
            let decode = |it: File| (Document::new(&it.name, it.bytes), it.is_fixture);
            let batch: Vec<_> = batch.into_par_iter().map(decode).collect();
            // One side at a time, so that a large document takes the memory of one validation.
            let (old, new) = (
                self.validate(Side::Old, &batch)?,
                self.validate(Side::New, &batch)?,
            );
            let reports = Vec::from_iter(old.iter().zip(&new).map(|(old, new)| Sides { old, new }));
            let found: Vec<_> = reports.par_iter().copied().map(differences).collect();
            for (((document, _), reports), differences) in batch.iter().zip(reports).zip(found) {
                take(document, reports, differences);
            }
        }
        Ok(())
    }

    /// One side's reports on some documents, each with whether it is a fixture.
    fn validate(&self, side: Side, batch: &[(Document, bool)]) -> Result<Vec<Report>, Diagnostic> {
        let (spec, expected) = (self.specs[side], self.specs.map(|it| expected_version(it)));
        let retarget = |(document, is_fixture): &(Document, bool)| {
            let version = document.value().get("mcpdesc").and_then(Value::as_str)?;
            // A fixture of neither side's version is wrong on purpose, and stays so.
            let is_meant = *is_fixture && version != expected[side.other()];
            (version != expected[side] && !is_meant).then(|| retargeted(document, spec))
        };
        let copies: Vec<_> = batch.par_iter().map(retarget).collect();
        let documents = batch.iter().zip(&copies);
        let documents = documents.map(|((original, _), copy)| copy.as_ref().unwrap_or(original));
        let report = |answer: Answer| {
            let mut report = match (answer, &self.engines[side]) {
                (answer, Engine::BuiltIn(_)) => answer.map_err(|it| *it.error)?,
                (Ok(report), _) => Report {
                    stopped_at: stopped_at(&report, spec),
                    ..report
                },
                (Err(mut failed), Engine::External(external)) => {
                    failed.error.message += &format!(" (`{}`)", external.command);
                    return Err(*failed.error);
                }
            };
            for finding in &mut report.findings {
                if let Some(id) = self.renames.get(&finding.rule) {
                    finding.rule.clone_from(id);
                }
            }
            Ok(report)
        };
        let answers = self.engines[side].validate(&Vec::from_iter(documents))?;
        answers.into_iter().map(report).collect()
    }
}

/// The stage that stopped another validator. The result format doesn't name it, but its errors do.
fn stopped_at(report: &Report, spec: &Spec) -> Option<Stage> {
    let mut reasons = report.results.iter().map(|result| result.reason);
    let skipped = reasons.any(|reason| reason == Some(SkipReason::EarlierStageFailed));
    let stage = |error: &Finding| {
        let rule = spec.rule(&error.rule);
        let owns_schema = rule.is_some_and(|it| !it.document_schema.is_empty());
        match error.detail.is_some() || (skipped && owns_schema) {
            _ if error.rule == SERIALIZATION => Some(Stage::Decoding),
            true if error.definition().is_some() => Some(Stage::ResolvedSchema),
            true => Some(Stage::Schema),
            false => skipped.then_some(Stage::References),
        }
    };
    report.errors().filter_map(stage).min()
}
