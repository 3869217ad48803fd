//! Finds a fixture that proves each cell of the rules' tables.

use std::collections::HashMap;

use mcprules_conformance::run::{Run, Suite, Validated};
use mcprules_model::{APPLIES, Diagnostic, Outcome, ResultStatus, Rule, Source, Spec, Value};
use mcprules_validate::Validator;
use rayon::prelude::*;

use super::example::Example;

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
type ProvenCell<'a> = (&'a Rule, &'a str, Strength);

impl Proofs {
    pub(super) fn find(run: &Run, examples: &[Vec<Example>]) -> Result<Self, Diagnostic> {
        // Silence alone proves nothing: the document may hold nothing that the rule checks.
        // So a cell that switches a rule off is tried switched on.
        let switched_on = Validator::new(&applying_everywhere(run.spec))?;
        let fixtures: Vec<_> = run.suite(Suite::Fixtures).collect();
        let cells = (fixtures.par_iter()).map(|it| proven_by(run.spec, it, &switched_on));
        let cells: Vec<_> = cells.collect();

        let mut proofs = Self::default();
        for (rule, examples) in run.spec.rules.iter().zip(examples) {
            for example in examples.iter().filter(|example| example.is_executed) {
                for cell in proven_by_citation(run, rule, example) {
                    proofs.offer(cell, &example.citation.path, &example.file);
                }
            }
        }
        for (fixture, cells) in fixtures.into_iter().zip(cells) {
            for cell in cells {
                proofs.offer(cell, &fixture.name, &fixture.document.source);
            }
        }
        Ok(proofs)
    }

    fn offer(&mut self, (rule, version, strength): ProvenCell, fixture: &str, file: &Source) {
        let is_cited = rule.fixtures.iter().any(|cited| cited.path == fixture);
        let rank = (strength, is_cited);
        let cell = (rule.id.clone(), version.to_owned());
        if self.0.get(&cell).is_none_or(|best| best.rank < rank) {
            let verdict = match strength {
                _ if !rule.applies_to(version) => "is skipped",
                Strength::Examines => "passes",
                Strength::Reports => "reports",
            };
            let proof = Proof {
                fixture: fixture.into(),
                file: file.clone(),
                verdict,
                rank,
            };
            self.0.insert(cell, proof);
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
fn proven_by_citation<'a>(run: &Run, rule: &'a Rule, example: &'a Example) -> Vec<ProvenCell<'a>> {
    let versions = &example.protocol_versions;
    // With several versions, the fragment may be scoped to only some.
    let is_unscoped = |it: &Validated| !it.document.value().children().any(holds_scope);
    if versions.len() > 1 && !run.fixture(&example.citation.path).is_some_and(is_unscoped) {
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
fn proven_by<'a>(
    spec: &'a Spec,
    fixture: &'a Validated,
    switched_on: &Validator,
) -> Vec<ProvenCell<'a>> {
    let Ok(report) = &fixture.answer else {
        return Vec::new();
    };
    let mut cells = Vec::new();
    let mut skipped = HashMap::new();
    for result in &report.results {
        let (Some(version), Some(rule)) = (&result.protocol_version, spec.rule(&result.rule))
        else {
            continue;
        };
        if rule.applies_to(version) {
            cells.extend(strength(result.status).map(|it| (rule, version.as_str(), it)));
        } else if rule.is_active() && result.status == ResultStatus::NotApplicable {
            skipped.insert((&*rule.id, &**version), (rule, &**version));
        }
    }
    if !skipped.is_empty()
        && report.stopped_at.is_none()
        && let Ok(report) = switched_on.validate_value(fixture.document.value())
    {
        cells.extend(report.results.iter().filter_map(|result| {
            let strength = strength(result.status)?;
            let (rule, version) =
                *skipped.get(&(&*result.rule, result.protocol_version.as_deref()?))?;
            Some((rule, version, strength))
        }));
    }
    cells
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
    for cells in spec.rules.iter_mut().filter_map(Rule::table_mut) {
        cells.values_mut().for_each(|cell| *cell = APPLIES.into());
    }
    spec
}
