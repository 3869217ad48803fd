//! Validates documents under both sides.

use std::path::PathBuf;

use mcprules_conformance::run::{Answer, Document, Engine};
use mcprules_model::{Diagnostic, Finding, Report, SkipReason, Spec, Stage, read_file};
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

type Result<T> = std::result::Result<T, Diagnostic>;

/// Gets each document with its reports and their differences, in which rules have their latest IDs.
type Take<'t> = dyn FnMut(&Document, Sides<&Report>, Vec<Difference>) + 't;

/// The validator of each side.
pub(crate) struct Engines<'a> {
    pub specs: Sides<&'a Spec>,
    pub engines: Sides<Engine>,
    pub renames: &'a Renames,
}

impl Engines<'_> {
    /// Validates the corpus, then the fixtures, and hands them over in order.
    pub fn run(&self, corpus: &[PathBuf], fixtures: &[Document], take: &mut Take) -> Result<()> {
        let is_external = self.engines.iter().any(Engine::is_external);
        let most = if is_external { EXTERNAL_BATCH } else { BATCH };
        let (mut files, mut size) = (Vec::new(), 0);
        for (at, path) in corpus.iter().enumerate() {
            let name = path.display().to_string();
            let bytes = read_file(path).map_err(|error| Diagnostic::new(&name, error))?;
            size += bytes.len();
            files.push((name, bytes));
            if size >= BATCH_BYTES || files.len() == most || at + 1 == corpus.len() {
                let batch = files.par_drain(..).map(|(it, all)| Document::new(&it, all));
                self.compare(&batch.collect::<Vec<_>>(), false, take)?;
                size = 0;
            }
        }
        (fixtures.chunks(most)).try_for_each(|batch| self.compare(batch, true, take))
    }

    fn compare(&self, batch: &[Document], are_fixtures: bool, take: &mut Take) -> Result<()> {
        // One side at a time, so that a large document takes the memory of one validation.
        let old = self.validate(Side::Old, batch, are_fixtures)?;
        let new = self.validate(Side::New, batch, are_fixtures)?;
        let reports = Vec::from_iter(old.iter().zip(&new).map(|(old, new)| Sides { old, new }));
        let found: Vec<_> = reports.par_iter().copied().map(differences).collect();
        for ((document, reports), differences) in batch.iter().zip(reports).zip(found) {
            take(document, reports, differences);
        }
        Ok(())
    }

    fn validate(&self, side: Side, batch: &[Document], are_fixtures: bool) -> Result<Vec<Report>> {
        let (spec, expected) = (self.specs[side], self.specs.map(|it| expected_version(it)));
        let retarget = |document: &Document| {
            let version = document.value().text("mcpdesc")?;
            // A fixture of neither side's version is wrong on purpose, and stays so.
            let is_meant = are_fixtures && version != expected[side.other()];
            (version != expected[side] && !is_meant).then(|| retargeted(document, spec))
        };
        let copies: Vec<_> = batch.par_iter().map(retarget).collect();
        let documents = (copies.iter().zip(batch)).map(|(copy, it)| copy.as_ref().unwrap_or(it));
        let report = |answer: Answer| {
            let mut report = match (answer, &self.engines[side]) {
                (answer, Engine::BuiltIn(_)) => answer.map_err(|it| *it.error)?,
                (Ok(report), _) => Report {
                    stopped_at: stopped_at(&report, spec),
                    ..report
                },
                (Err(mut failed), Engine::External(external, _)) => {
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
