//! Finds a fixture that proves each cell of the rules' tables.

use std::collections::HashMap;

use mcprules_conformance::fixtures::Folder;
use mcprules_model::{APPLIES, FileError, Outcome, ResultStatus, Rule, Source, Spec, Table, Value};
use mcprules_validate::Validator;
use rayon::prelude::*;

use super::{Bench, Example, Run};

/// How well a fixture proves a cell, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Strength {
    /// The rule looks at something there, or would if the cell said `applies`.
    Examines,
    /// The rule reports something there, or would.
    Reports,
}

/// A fixture that shows a cell to be true.
pub struct Proof {
    /// Named as a citation would.
    pub fixture: String,
    pub file: Source,
    /// What the rule does there.
    pub verdict: &'static str,
    /// The strength, then whether the rule cites the fixture.
    rank: (Strength, bool),
}

/// The best proof of each cell, by rule ID and protocol version.
#[derive(Default)]
pub struct Proofs(HashMap<(String, String), Proof>);

/// A cell, with how well a fixture proves it.
type Showing<'a> = (&'a Rule, &'a str, Strength);

impl Proofs {
    pub(super) fn find(bench: &Bench, examples: &[Vec<Example>]) -> Result<Self, FileError> {
        // Silence alone proves nothing: the document may hold nothing that the rule checks.
        // So a cell that switches a rule off is tried switched on.
        let switched_on = Validator::new(&applying_everywhere(bench.spec))?;
        let runs = (bench.runs.par_iter()).filter(|(name, _)| Folder::of(name).is_some());
        let runs = runs.filter_map(|(name, run)| Some((name, run.as_ref().ok()?)));
        let shown: Vec<_> = runs
            .map(|(name, run)| (name, run, showings(bench, run, &switched_on)))
            .collect();

        let mut proofs = Self::default();
        for (rule, examples) in bench.spec.rules.iter().zip(examples) {
            for example in examples.iter().filter(|example| example.is_executed) {
                for showing in cited_showings(bench, rule, example) {
                    proofs.offer(showing, &example.citation.path, &example.file);
                }
            }
        }
        for (name, run, showings) in shown {
            for showing in showings {
                proofs.offer(showing, name, &run.source);
            }
        }
        Ok(proofs)
    }

    fn offer(&mut self, (rule, version, strength): Showing, fixture: &str, file: &Source) {
        let rank = (
            strength,
            rule.fixtures.iter().any(|cited| cited.path == fixture),
        );
        let cell = (rule.id.clone(), version.to_owned());
        if self.0.get(&cell).is_none_or(|best| best.rank < rank) {
            let verdict = match strength {
                _ if !rule.applies_to(version) => "is skipped",
                Strength::Examines => "passes",
                Strength::Reports => "reports",
            };
            let (fixture, file) = (fixture.into(), file.clone());
            self.0.insert(
                cell,
                Proof {
                    fixture,
                    file,
                    verdict,
                    rank,
                },
            );
        }
    }

    pub fn of(&self, rule: &Rule, version: &str) -> Option<&Proof> {
        self.0.get(&(rule.id.clone(), version.into()))
    }

    /// All proofs, in no order.
    pub fn all(&self) -> impl Iterator<Item = &Proof> {
        self.0.values()
    }
}

/// The cells that an operation's case proves, or a fixture that is cited as `not-applicable`.
fn cited_showings<'a>(bench: &Bench, rule: &'a Rule, example: &'a Example) -> Vec<Showing<'a>> {
    let versions = &example.protocol_versions;
    // With several versions, the fragment may be scoped to only some.
    let is_unscoped = |run: &Run| !run.document.children().any(holds_scope);
    if versions.len() > 1 && !bench.run(&example.citation.path).is_ok_and(is_unscoped) {
        return Vec::new();
    }
    let is_proven = |version: &&String| match rule.table().and_then(|table| table.get(*version)) {
        None => false,
        Some(cell) if example.operation.is_some() => cell == APPLIES,
        Some(cell) => cell != APPLIES && example.citation.outcome == Outcome::NotApplicable,
    };
    let strength = if example.fails() {
        Strength::Reports
    } else {
        Strength::Examines
    };
    let proven = versions.iter().filter(is_proven);
    proven.map(|version| (rule, &**version, strength)).collect()
}

fn holds_scope(value: &Value) -> bool {
    value.get("protocolVersions").is_some() || value.children().any(holds_scope)
}

/// The cells that one fixture proves.
fn showings<'a>(bench: &Bench<'a>, run: &'a Run, switched_on: &Validator) -> Vec<Showing<'a>> {
    let mut showings = Vec::new();
    let mut skipped = HashMap::new();
    for result in &run.report.results {
        let (Some(version), Some(rule)) = (&result.protocol_version, bench.spec.rule(&result.rule))
        else {
            continue;
        };
        if rule.applies_to(version) {
            showings.extend(strength(result.status).map(|it| (rule, version.as_str(), it)));
        } else if rule.is_active() && result.status == ResultStatus::NotApplicable {
            skipped.insert(
                (rule.id.as_str(), version.as_str()),
                (rule, version.as_str()),
            );
        }
    }
    if !skipped.is_empty()
        && run.report.stopped_at.is_none()
        && let Ok(report) = switched_on.validate_value(&run.document)
    {
        showings.extend(report.results.iter().filter_map(|result| {
            let strength = strength(result.status)?;
            let (rule, version) =
                *skipped.get(&(&*result.rule, result.protocol_version.as_deref()?))?;
            Some((rule, version, strength))
        }));
    }
    showings
}

fn strength(status: ResultStatus) -> Option<Strength> {
    match status {
        ResultStatus::Failed | ResultStatus::Warning => Some(Strength::Reports),
        ResultStatus::Passed => Some(Strength::Examines),
        _ => None,
    }
}

/// The spec with `applies` in every cell.
fn applying_everywhere(spec: &Spec) -> Spec {
    let mut spec = spec.clone();
    for applicability in spec
        .rules
        .iter_mut()
        .filter_map(|rule| rule.applicability.as_mut())
    {
        if let Table::ByVersion(cells) = &mut applicability.protocol_versions {
            cells.values_mut().for_each(|cell| *cell = APPLIES.into());
        }
    }
    spec
}
