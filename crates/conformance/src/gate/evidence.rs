//! The records against what their fixtures really show.

use std::collections::{BTreeMap, HashSet};

use mcprules_model::{
    Citation, Diagnostic, Finding, Level, Outcome, Owner, ResultStatus, Severity,
};

use super::fault::{FaultKind, FixtureFault, GONE, caused_by, caused_by_finding};
use super::verdict::Cited;
use crate::citations::{self, Objection, outcome_of};
use crate::records::{Record, active};
use crate::run::{Run, Suite, Validated};
use crate::text::shown_pointer;

/// Judges the citations of active rules whose fixtures are `selected`.
pub(super) fn citations(
    run: &Run,
    records: &[Record],
    selected: impl Fn(&str) -> bool,
    cited: &mut Vec<Cited>,
) -> Vec<FixtureFault> {
    let mut faults = Vec::new();
    for record in active(records) {
        let all = record.rule.fixtures.iter().enumerate();
        for (index, citation) in all.filter(|(_, citation)| selected(&citation.path)) {
            let Citation { path, outcome, .. } = citation;
            let judgment = citations::judge(run, record.rule, citation);
            // With any other objection, the fixture or case has a fault of its own.
            if let Err(Objection::Contradicted(cause)) = &judgment {
                let place = shown_pointer(&citation.pointer);
                let field = format!("fixtures/{index}/path");
                let message = format!("cites {path} at {place} as `{outcome}`, but {cause}");
                let fault = FaultKind::Citation.at_field(record, &field, message);
                let fault = match citations::find(run, citation) {
                    Ok(_) => fault,
                    Err(_) => caused_by(fault, GONE),
                };
                let fixture = path.clone();
                faults.push(FixtureFault { fixture, fault });
            }
            cited.push(Cited {
                rule: record.rule.id.clone(),
                path: path.clone(),
                pointer: citation.pointer.clone(),
                outcome: *outcome,
                holds: judgment.is_ok(),
            });
        }
    }
    faults
}

/// Each severity that a rule reports in the fixtures must be cited, and must suit the rule's level.
pub(super) fn severities(run: &Run, records: &[Record]) -> Vec<Diagnostic> {
    let mut firsts: BTreeMap<(&str, Severity), (&Validated, &Finding)> = BTreeMap::new();
    for fixture in run.suite(Suite::Fixtures) {
        for finding in fixture.findings() {
            (firsts.entry((&finding.rule, finding.severity))).or_insert((fixture, finding));
        }
    }
    let (mut faults, mut undeclared) = (Vec::new(), HashSet::new());
    for ((id, severity), (fixture, finding)) in firsts {
        let record = records.iter().copied().find(|it| it.rule.id == id);
        let Some(record) = record.filter(|record| record.rule.is_active()) else {
            let state = record.map_or("has no record", |_| "is retired");
            let message = format!("the validator reports `{id}`, which {state}");
            let fault = FaultKind::Result.in_file(&fixture.document.source.name, message);
            if undeclared.insert(id) {
                faults.push(fault.of_rule(id));
            }
            continue;
        };
        let (rule, fixture) = (record.rule, &fixture.name);
        let outcome = outcome_of(severity);
        if !rule.fixtures.iter().any(|cited| cited.outcome == outcome) {
            let message = format!(
                "reports {severity}s, as in {fixture}, but cites no fixture with the outcome `{outcome}`"
            );
            let place = finding.definition().unwrap_or(&finding.path);
            let help = format!(
                "add `{{path: {fixture}, pointer: \"{place}\", outcome: {outcome}}}` to its `fixtures`"
            );
            let fault = FaultKind::Severity.at_field(record, "fixtures", message);
            faults.push(caused_by_finding(fault, finding).help(help));
        }
        if let (Owner::Mcp, Some(level @ (Level::Should | Level::May)), Severity::Error) =
            (rule.owner, rule.requirement, severity)
        {
            let message = format!(
                "an MCP rule of level `{level}` may only warn, but it reports an error in {fixture}"
            );
            faults.push(FaultKind::Severity.at_field(record, "requirement", message));
        }
    }
    faults
}

/// A rule that cites only where it doesn't apply must still run on some fixture.
pub(super) fn never_run(run: &Run, records: &[Record]) -> Vec<Diagnostic> {
    let has_run = |id: &str| {
        let reports = run.suite(Suite::Fixtures).flat_map(|it| &it.answer);
        let mut results = reports
            .flat_map(|it| &it.results)
            .filter(|it| it.rule == id);
        use ResultStatus::*;
        results.any(|it| matches!(it.status, Passed | Failed | Warning))
    };
    let is_untested = |record: &&Record| {
        let (rule, cited) = (record.rule, &record.rule.fixtures);
        (run.spec.protocol_versions.iter()).any(|it| rule.applies_to(it))
            && !cited.is_empty()
            && cited.iter().all(|it| it.outcome == Outcome::NotApplicable)
            && !has_run(&rule.id)
    };
    let fault =
        |&record| FaultKind::Untested.at_field(record, "fixtures", "no fixture runs this rule");
    records.iter().filter(is_untested).map(fault).collect()
}
