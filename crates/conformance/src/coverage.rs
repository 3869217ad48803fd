//! Which fixtures make each rule fire, and which make it pass, for each protocol version.

use std::collections::HashMap;

use mcprules_model::{Diagnostic, Enforcement, Kind, ResultStatus, Rule, Spec};
use mcprules_validate::SERIALIZATION;
use serde::Serialize;

use crate::cases::Operation;
use crate::mutation::cells::can_report;
use crate::run::{Engine, Performed, Run, Status, Suite, Validated};

/// What shows one active rule.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RuleCoverage {
    /// The rule's ID.
    pub id: String,
    /// One cell per protocol version, or a single one for a rule that doesn't depend on it.
    pub cells: Vec<Cell>,
}

/// What shows a rule for one protocol version.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Cell {
    /// The version, unless the rule is independent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub protocol_version: Option<String>,
    /// Whether the rule's table has it checked there.
    pub applies: bool,
    /// Whether any document could make it fire there, as far as is known.
    pub can_fire: bool,
    /// The fixtures in which it reports, and the cases that end in its failure.
    pub fires: Vec<String>,
    /// The fixtures in which it runs and reports nothing, and the cases that succeed.
    pub passes: Vec<String>,
}

/// One fixture or case in which a rule was at work.
pub(crate) struct Hit<'a> {
    pub name: &'a str,
    pub suite: Suite,
    pub version: Option<&'a str>,
    pub fires: bool,
}

/// The hits of each rule, by its ID.
pub(crate) struct Hits<'a>(HashMap<&'a str, Vec<Hit<'a>>>);

/// Runs a spec's fixtures and cases. Fails if one of them can't be run.
pub fn run(spec: &Spec) -> Result<Run<'_>, Diagnostic> {
    let engine = Engine::new(spec, None)?;
    let run = Run::new(spec, engine, |suite, _| suite != Suite::Examples)?;
    run.require_fixtures()?;
    run.require_results()?;
    Ok(run)
}

/// The coverage of each active rule, in the order of their IDs.
pub fn rules(run: &Run) -> Vec<RuleCoverage> {
    let hits = Hits::new(run);
    let cell = |rule: &Rule, version: Option<&str>| {
        let names = |fires| -> Vec<String> {
            let all = hits.of(rule, version).filter(|hit| hit.fires == fires);
            all.map(|hit| hit.name.into()).collect()
        };
        let (fires, passes) = (names(true), names(false));
        let applies = version.is_none_or(|version| rule.applies_to(version));
        Cell {
            protocol_version: version.map(Into::into),
            applies,
            can_fire: applies && (!fires.is_empty() || can_report(run.validator(), rule, version)),
            fires,
            passes,
        }
    };
    let versions = &run.spec.protocol_versions;
    let cover = |rule: &Rule| RuleCoverage {
        id: rule.id.clone(),
        cells: match rule.table() {
            Some(_) => versions.iter().map(|it| cell(rule, Some(it))).collect(),
            None => vec![cell(rule, None)],
        },
    };
    let active = run.spec.rules.iter().filter(|rule| rule.is_active());
    active.map(cover).collect()
}

/// A rule, the protocol version that it ran for, and whether it fired.
type Outcome<'a> = (&'a str, Option<&'a str>, bool);

impl<'a> Hits<'a> {
    pub fn new(run: &'a Run) -> Self {
        let documents = (run.documents.iter()).map(|it| (&it.name, it.suite, in_document(it)));
        let case = |it: &'a Performed| (&it.name, Suite::Operations, in_case(it, run.spec));
        let mut hits = HashMap::<_, Vec<_>>::new();
        for (name, suite, outcomes) in documents.chain(run.operations.iter().map(case)) {
            for (rule, version, fires) in outcomes {
                hits.entry(rule).or_default().push(Hit {
                    name,
                    suite,
                    version,
                    fires,
                });
            }
        }
        Self(hits)
    }

    /// A rule's hits for one version, or for any.
    pub fn of(&self, rule: &Rule, version: Option<&str>) -> impl Iterator<Item = &Hit<'a>> {
        let all = self.0.get(&*rule.id).into_iter().flatten();
        all.filter(move |hit| version.is_none() || hit.version == version)
    }
}

/// A decoding case that doesn't end as its folder says shows nothing.
fn in_document(fixture: &Validated) -> Vec<Outcome<'_>> {
    if fixture.suite == Suite::Serialization {
        let is_rejected = fixture.document.decoded.is_err();
        let is_right = is_rejected == fixture.name.contains("/expected-invalid/");
        return Vec::from_iter(is_right.then_some((SERIALIZATION, None, is_rejected)));
    }
    let is_malformed = fixture.findings().iter().any(|it| it.rule == SERIALIZATION);
    let mut outcomes = Vec::from_iter(is_malformed.then_some((SERIALIZATION, None, true)));
    for result in fixture.answer.iter().flat_map(|report| &report.results) {
        let fires = match result.status {
            ResultStatus::Failed | ResultStatus::Warning => true,
            ResultStatus::Passed => false,
            _ => continue,
        };
        outcomes.push((&result.rule, result.protocol_version.as_deref(), fires));
    }
    outcomes
}

/// Nor does a view, merge or projection case that doesn't pass.
fn in_case<'a>(performed: &'a Performed, spec: &'a Spec) -> Vec<Outcome<'a>> {
    let (Some(case), Status::Passed) = (&performed.case, performed.status) else {
        return Vec::new();
    };
    let version = match &case.operation {
        Operation::View { version } | Operation::Project { version, .. } => Some(&**version),
        Operation::Merge => None,
    };
    let shown = spec.rules.iter().filter(|rule| match rule.kind {
        // Only its record can tell which cases have something for a preservation rule to keep.
        Kind::Preservation => rule.fixtures.iter().any(|it| it.path == performed.name),
        _ => rule.enforcement == Enforcement::External,
    });
    let shown = shown.filter(|rule| case.can_show(rule).is_ok());
    shown
        .map(|it| (&*it.id, version, !case.succeeds()))
        .collect()
}
