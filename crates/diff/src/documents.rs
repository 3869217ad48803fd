//! Validates documents under both sides.

use std::path::PathBuf;

use mcprules_conformance::run::{Answer, Document, Engine};
use mcprules_model::{Diagnostic, Finding, Report, SkipReason, Spec, Stage, read_file};
use mcprules_validate::{SERIALIZATION, Validator};
use rayon::prelude::*;

use crate::findings::{Difference, differences};
use crate::matching::Renames;
use crate::sides::{Side, Sides};
use crate::uncataloged::{self, Uncataloged};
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
    /// Our validator of a side whose engine is another program, if the spec is usable.
    pub spare: Sides<Option<Validator>>,
    /// What amends the built-in engine's reports, for a side without a catalog.
    pub uncataloged: Sides<Option<Uncataloged>>,
    pub renames: &'a Renames,
}

impl Engines<'_> {
    /// Our validator of each side, which can tell what its checks read.
    pub fn validators(&self) -> Sides<Option<&Validator>> {
        Sides::from_fn(|side| match &self.engines[side] {
            Engine::BuiltIn(validator) => Some(&**validator),
            Engine::External(..) => self.spare[side].as_ref(),
        })
    }

    /// Validates the corpus, then the fixtures, and hands them over in order.
    pub fn run(&self, corpus: &[PathBuf], fixtures: &[Document], take: &mut Take) -> Result<()> {
        let is_external = self.engines.iter().any(Engine::is_external)
            || (self.uncataloged.iter().flatten()).any(|it| it.validator.is_some());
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

    /// Validates some documents, and hands them over in order.
    pub fn compare(&self, batch: &[Document], are_fixtures: bool, take: &mut Take) -> Result<()> {
        // One side at a time, so that a large document takes the memory of one validation.
        let validate = |side| self.validate(side, &self.engines[side], batch, are_fixtures);
        let (old, new) = (validate(Side::Old)?, validate(Side::New)?);
        let pairs = old.into_iter().zip(new);
        let mut reports = Vec::from_iter(pairs.map(|(old, new)| Sides { old, new }));
        let are_rough = self.amend(batch, are_fixtures, &mut reports)?;
        let reports = Vec::from_iter(reports.iter().map(Sides::as_ref));
        let compare = |(&reports, is_rough): (_, bool)| {
            let mut found = differences(reports);
            found.retain(|it| !is_rough || uncataloged::is_news(it, reports));
            found
        };
        let found: Vec<_> = reports.par_iter().zip(are_rough).map(compare).collect();
        for ((document, reports), differences) in batch.iter().zip(reports).zip(found) {
            take(document, reports, differences);
        }
        Ok(())
    }

    /// Makes the reports of a side without a catalog its own. Says for each document whether their
    /// rules and locations are only a guess.
    fn amend(
        &self,
        batch: &[Document],
        are_fixtures: bool,
        reports: &mut [Sides<Report>],
    ) -> Result<Vec<bool>> {
        let mut are_rough = vec![false; batch.len()];
        for side in Side::BOTH {
            let (Some(without), spec) = (&self.uncataloged[side], self.specs[side]) else {
                continue;
            };
            let mut answers = match &without.validator {
                Some(engine) => self
                    .validate(side, engine, batch, are_fixtures)?
                    .into_iter(),
                None => Default::default(),
            };
            for ((document, both), is_rough) in batch.iter().zip(&mut *reports).zip(&mut are_rough)
            {
                let mut report = std::mem::take(&mut both[side]);
                match answers.next() {
                    Some(own) if uncataloged::names_rules(&own, spec) => {
                        both[side] = own;
                        continue;
                    }
                    Some(own) => report = uncataloged::in_schema_terms(own, report),
                    None => without.by_folder(&document.source.name, &mut report),
                }
                uncataloged::attribute(&mut report, &both[side.other()], spec);
                (both[side], *is_rough) = (report, true);
            }
        }
        Ok(are_rough)
    }

    /// A document as one side gets it, if that is another text.
    pub fn retargeted(
        &self,
        side: Side,
        document: &Document,
        is_fixture: bool,
    ) -> Option<Document> {
        let version = document.value().text("mcpdesc")?;
        let expected = self.specs.map(|it| expected_version(it));
        // A fixture of neither side's version is wrong on purpose, and stays so.
        let is_meant = is_fixture && version != expected[side.other()];
        (version != expected[side] && !is_meant).then(|| retargeted(document, self.specs[side]))
    }

    fn validate(
        &self,
        side: Side,
        engine: &Engine,
        batch: &[Document],
        are_fixtures: bool,
    ) -> Result<Vec<Report>> {
        let spec = self.specs[side];
        let retarget = |document| self.retargeted(side, document, are_fixtures);
        let copies: Vec<_> = batch.par_iter().map(retarget).collect();
        let documents = (copies.iter().zip(batch)).map(|(copy, it)| copy.as_ref().unwrap_or(it));
        let report = |answer: Answer| {
            let mut report = match (answer, engine) {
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
        let answers = engine.validate(&Vec::from_iter(documents))?;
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
            _ if spec.check_id(&error.rule) == SERIALIZATION => Some(Stage::Decoding),
            true if error.definition().is_some() => Some(Stage::ResolvedSchema),
            true => Some(Stage::Schema),
            false => skipped.then_some(Stage::References),
        }
    };
    report.errors().filter_map(stage).min()
}
