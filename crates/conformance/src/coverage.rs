//! Which fixtures make each rule fire, and which make it pass, for each protocol version.

use std::collections::{HashMap, HashSet};

use mcprules_model::{Diagnostic, Enforcement, Kind, Report, ResultStatus, Rule, Spec};
use mcprules_validate::SERIALIZATION;
use serde::Serialize;

use crate::citations::rejection;
use crate::external::External;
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

/// A rule at work in a fixture or case.
#[derive(Clone, Copy, Debug)]
pub struct Hit<'a> {
    /// The rule's ID.
    pub rule: &'a str,
    /// The protocol version that it ran for.
    pub version: Option<&'a str>,
    /// Whether it reported anything.
    pub fires: bool,
}

/// The hits of each rule, by its ID, each with the name of its fixture or case.
pub(crate) struct Hits<'a>(HashMap<&'a str, Vec<(&'a str, Hit<'a>)>>);

/// Runs a spec's fixtures and cases, the fixtures with an outside validator if there is one. What
/// can't be run shows nothing.
pub fn run_leniently<'a>(
    spec: &'a Spec,
    validator: Option<&External>,
) -> Result<Run<'a>, Diagnostic> {
    Run::new(spec, Engine::new(spec, validator)?, |suite, _| {
        suite != Suite::Examples
    })
}

/// The same, but it fails if a fixture or case can't be run.
pub fn run<'a>(spec: &'a Spec, validator: Option<&External>) -> Result<Run<'a>, Diagnostic> {
    let run = run_leniently(spec, validator)?;
    run.require_fixtures()?;
    for document in &run.documents {
        if let Err(no_report) = &document.answer {
            return Err((*no_report.error).clone());
        }
    }
    for performed in &run.operations {
        let has_run = performed.case.is_some() && performed.status.is_judged();
        if !has_run && let Some(fault) = &performed.fault {
            return Err(fault.clone());
        }
    }
    Ok(run)
}

/// The coverage of each active rule, in the order of their IDs.
pub fn rules(run: &Run) -> Vec<RuleCoverage> {
    let hits = Hits::new(run);
    let cell = |rule: &Rule, version: Option<&str>| {
        let names = |fires| -> Vec<String> {
            let all = hits.of(rule, version).filter(|(_, it)| it.fires == fires);
            all.map(|&(name, _)| name.into()).collect()
        };
        let (fires, passes) = (names(true), names(false));
        let applies = version.is_none_or(|version| rule.applies_to(version));
        Cell {
            protocol_version: version.map(Into::into),
            applies,
            can_fire: applies && (!fires.is_empty() || run.validator().can_report(rule, version)),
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

/// The rules with a cell that lacks a fixture, and that didn't lack it in an earlier revision.
pub fn rules_since(run: &Run, earlier: &Run) -> Vec<RuleCoverage> {
    let before = rules(earlier);
    let before: HashSet<Lack> = (before.iter().flat_map(|it| lacks(earlier.spec, it))).collect();
    let mut now = rules(run);
    now.retain(|rule| lacks(run.spec, rule).iter().any(|it| !before.contains(it)));
    now
}

/// A fixture that a cell lacks.
#[derive(PartialEq, Eq, Hash)]
struct Lack<'a> {
    /// The ID of the rule's check, which outlasts a renaming.
    check: &'a str,
    version: Option<&'a str>,
    /// Whether the rule would fire in it, or pass.
    fires: bool,
}

fn lacks<'a>(spec: &'a Spec, rule: &'a RuleCoverage) -> Vec<Lack<'a>> {
    let mut lacks = Vec::new();
    for cell in &rule.cells {
        let lack = |fires| Lack {
            check: spec.check_id(&rule.id),
            version: cell.protocol_version.as_deref(),
            fires,
        };
        if cell.can_fire && cell.fires.is_empty() {
            lacks.push(lack(true));
        }
        if cell.applies && cell.passes.is_empty() {
            lacks.push(lack(false));
        }
    }
    lacks
}

impl<'a> Hit<'a> {
    /// A hit of a rule for a version, or for none.
    pub fn new(rule: &'a str, version: Option<&'a str>, fires: bool) -> Self {
        Self {
            rule,
            version,
            fires,
        }
    }

    /// The rules that ran in a report, for each version.
    pub fn all(report: &'a Report) -> impl Iterator<Item = Self> {
        report.results.iter().filter_map(|result| {
            let fires = matches!(result.status, ResultStatus::Failed | ResultStatus::Warning);
            let hit = Self::new(&result.rule, result.protocol_version.as_deref(), fires);
            (fires || result.status == ResultStatus::Passed).then_some(hit)
        })
    }
}

impl<'a> Hits<'a> {
    pub fn new(run: &'a Run) -> Self {
        let documents = (run.documents.iter()).map(|it| (&*it.name, in_document(it, run.spec)));
        let cases = (run.operations.iter()).map(|it| (&*it.name, in_case(it, run.spec)));
        let mut by_rule = HashMap::<_, Vec<_>>::new();
        for (name, hits) in documents.chain(cases) {
            for hit in hits {
                by_rule.entry(hit.rule).or_default().push((name, hit));
            }
        }
        Self(by_rule)
    }

    /// A rule's hits for one version, or for any.
    pub fn of(&self, rule: &Rule, version: Option<&str>) -> impl Iterator<Item = &(&str, Hit<'_>)> {
        let all = self.0.get(&*rule.id).into_iter().flatten();
        all.filter(move |(_, hit)| version.is_none() || hit.version == version)
    }
}

/// The hits of a fixture. A decoding case has none unless it ends as its folder says.
fn in_document<'a>(fixture: &'a Validated, spec: &'a Spec) -> Vec<Hit<'a>> {
    let decoding = spec.own_id(SERIALIZATION);
    if fixture.suite == Suite::Serialization {
        let Ok(report) = &fixture.answer else {
            return Vec::new();
        };
        let is_rejected = rejection(spec, report).is_some();
        let is_right = is_rejected == fixture.name.contains("/expected-invalid/");
        return Vec::from_iter(is_right.then(|| Hit::new(decoding, None, is_rejected)));
    }
    let is_malformed = fixture.findings().iter().any(|it| it.rule == decoding);
    let malformed = is_malformed.then(|| Hit::new(decoding, None, true));
    let checked = fixture.answer.iter().flat_map(Hit::all);
    malformed.into_iter().chain(checked).collect()
}

/// The hits of a view, merge or projection case, which has none unless it passes.
fn in_case<'a>(performed: &'a Performed, spec: &'a Spec) -> Vec<Hit<'a>> {
    let (Some(case), Status::Passed) = (&performed.case, performed.status) else {
        return Vec::new();
    };
    let shown = spec.rules.iter().filter(|rule| match rule.kind {
        // Only its record can tell which cases have something for a preservation rule to keep.
        Kind::Preservation => rule.fixtures.iter().any(|it| it.path == performed.name),
        _ => rule.enforcement == Enforcement::External,
    });
    let shown = shown.filter(|rule| case.can_show(spec, rule).is_ok());
    let hit = |rule: &'a Rule| Hit::new(&rule.id, case.operation.version(), !case.succeeds());
    shown.map(hit).collect()
}
