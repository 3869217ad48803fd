//! The records against what their fixtures really show.

use std::collections::{BTreeMap, HashSet};

use mcprules_model::{Citation, Diagnostic, Finding, Level, Outcome, Owner, Severity};

use super::fault::FaultKind;
use super::verdict::Cited;
use crate::citations::{self, Objection, pointer};
use crate::records::Record;
use crate::run::{Run, Suite, Validated};

/// Judges the citations of active rules whose fixtures are `selected`. Each fault comes with the
/// name of the cited fixture.
pub(super) fn citations(
    run: &Run,
    records: &[Record],
    selected: impl Fn(&str) -> bool,
    cited: &mut Vec<Cited>,
) -> Vec<(String, Diagnostic)> {
    let mut faults = Vec::new();
    for &record in records.iter().filter(|record| record.rule.is_active()) {
        let all = record.rule.fixtures.iter().enumerate();
        for (index, citation) in all.filter(|(_, citation)| selected(&citation.path)) {
            let Citation { path, outcome, .. } = citation;
            let judgment = citations::judge(run, record.rule, citation);
            // With any other objection, the fixture or case has a fault of its own.
            if let Err(Objection::Contradicted(cause)) = &judgment {
                let (place, field) = (pointer(&citation.pointer), format!("fixtures/{index}/path"));
                let message = format!("cites {path} at {place} as `{outcome}`, but {cause}");
                let fault = FaultKind::Citation.at_field(record, &field, message);
                faults.push((path.clone(), fault));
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
            faults.extend(undeclared.insert(id).then(|| fault.of_rule(id)));
            continue;
        };
        let (rule, fixture) = (record.rule, &fixture.name);
        let outcome = match severity {
            Severity::Error => Outcome::Error,
            Severity::Warning => Outcome::Warning,
        };
        if !rule.fixtures.iter().any(|cited| cited.outcome == outcome) {
            let message = format!(
                "reports {severity}s, as in {fixture}, but cites no fixture with the outcome `{outcome}`"
            );
            let place = finding.definition().unwrap_or(&finding.path);
            let help = format!(
                "add `{{path: {fixture}, pointer: \"{place}\", outcome: {outcome}}}` to its `fixtures`"
            );
            let fault = FaultKind::Severity.at_field(record, "fixtures", message);
            faults.push(fault.help(help));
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
