//! Finds a fixture that proves each cell of the rules' tables.

use std::collections::{HashMap, HashSet};

use mcprules_conformance::coverage::Hit;
use mcprules_conformance::run::{Run, Suite, Validated};
use mcprules_model::{APPLIES, Diagnostic, Outcome, ResultStatus, Rule, SCOPE, Spec, Value};
use mcprules_validate::Validator;
use rayon::prelude::*;

use super::example::Example;

/// A fixture that shows a cell to be true.
pub struct Proof {
    /// Named as a citation would.
    pub fixture: String,
    /// What the rule does there.
    pub verdict: &'static str,
    /// Whether the rule reports there, or would if the cell said `applies`; then whether it cites
    /// the fixture.
    rank: (bool, bool),
}

/// The best proof of each cell, by rule ID and protocol version.
pub type Proofs = HashMap<(String, String), Proof>;

/// A rule and a version, with whether the rule reports there, or would.
type Cell<'a> = (&'a Rule, &'a str, bool);

pub(super) fn find(run: &Run, examples: &[Vec<Example>]) -> Result<Proofs, Diagnostic> {
    // Silence alone proves nothing: the document may hold nothing that the rule checks.
    // So a cell that switches a rule off is tried switched on.
    let mut spec = run.spec.clone();
    for cells in spec.rules.iter_mut().filter_map(Rule::table_mut) {
        cells.values_mut().for_each(|cell| *cell = APPLIES.into());
    }
    let switched_on = Validator::new(&spec)?;

    let mut proven = Vec::new();
    for (rule, examples) in run.spec.rules.iter().zip(examples) {
        let executed = examples.iter().filter(|example| example.is_executed);
        proven.extend(executed.map(|it| (&it.citation.path, proven_by_citation(run, rule, it))));
    }
    let fixtures = (run.documents.par_iter()).filter(|it| it.suite == Suite::Fixtures);
    proven.par_extend(fixtures.map(|it| (&it.name, proven_by(run.spec, it, &switched_on))));

    let mut proofs = Proofs::new();
    for (fixture, cells) in proven {
        for (rule, version, reports) in cells {
            let rank = (reports, rule.fixtures.iter().any(|it| it.path == *fixture));
            let cell = (rule.id.clone(), version.to_owned());
            if proofs.get(&cell).is_none_or(|best| best.rank < rank) {
                let verdict = match reports {
                    _ if !rule.applies_to(version) => "is skipped",
                    true => "reports",
                    false => "passes",
                };
                let fixture = fixture.clone();
                proofs.insert(
                    cell,
                    Proof {
                        fixture,
                        verdict,
                        rank,
                    },
                );
            }
        }
    }
    Ok(proofs)
}

/// The cells that an operation's case proves, or a fixture that is cited as `not-applicable`.
fn proven_by_citation<'a>(run: &Run, rule: &'a Rule, example: &'a Example) -> Vec<Cell<'a>> {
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
    let proven = versions.iter().filter(is_proven);
    proven.map(|it| (rule, &**it, example.fails())).collect()
}

fn holds_scope(value: &Value) -> bool {
    value.get(SCOPE).is_some() || value.children().any(holds_scope)
}

/// The cells that one fixture proves.
fn proven_by<'a>(spec: &'a Spec, fixture: &'a Validated, switched_on: &Validator) -> Vec<Cell<'a>> {
    let Ok(report) = &fixture.answer else {
        return Vec::new();
    };
    let ran = Hit::all(report).filter_map(|it| Some((spec.rule(it.rule)?, it.version?, it.fires)));
    let mut cells = Vec::from_iter(ran.filter(|(rule, version, _)| rule.applies_to(version)));
    let skipped = report.results.iter().filter_map(|result| {
        let (rule, version) = (spec.rule(&result.rule)?, result.protocol_version.as_ref()?);
        let is_off = rule.is_active() && !rule.applies_to(version);
        (is_off && result.status == ResultStatus::NotApplicable).then_some((&*rule.id, &**version))
    });
    let skipped: HashSet<_> = skipped.collect();
    if !skipped.is_empty()
        && report.stopped_at.is_none()
        && let Ok(report) = switched_on.validate_value(fixture.document.value())
    {
        let ran = Hit::all(&report).filter_map(|it| Some(((it.rule, it.version?), it.fires)));
        let ran: HashMap<_, _> = ran.collect();
        let cell = |key @ (id, version)| Some((spec.rule(id)?, version, *ran.get(&key)?));
        cells.extend(skipped.into_iter().filter_map(cell));
    }
    cells
}
