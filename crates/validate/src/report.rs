//! Makes the report from a log: paths for the findings, and a result for each rule.

use mcprules_model::{
    Examination, Finding, NodeId, Path, Places, RelatedLocation, Relation, Report, ResultStatus,
    RuleResult, Severity, SkipReason, Spot, Stage, Value,
};

use rustc_hash::FxHashMap;

use crate::catalog::{Catalog, CatalogRule, CheckedBy};
use crate::cursor::Cursor;
use crate::log::{Log, RawFinding};
use crate::versions::Versions;

/// The versions for which a rule failed, warned and examined something. `None` is never.
#[derive(Clone, Copy, Default)]
struct Tally {
    failed: Option<u64>,
    warned: Option<u64>,
    examined: Option<u64>,
    is_partial: bool,
}

pub(crate) struct Reporter<'a> {
    pub catalog: &'a Catalog,
    pub document: &'a Value,
    pub declared: Versions<'a>,
    pub stopped_at: Option<Stage>,
}

impl Reporter<'_> {
    pub fn report(&self, log: Log) -> Report {
        let results = self.results(&log);
        let (mut findings, trace) = (log.findings, log.trace.unwrap_or_default());
        let cursors = findings
            .iter()
            .map(|it| it.at)
            .chain(trace.iter().map(|examined| examined.at));
        let extras = findings.iter().flat_map(|it| {
            [
                it.focus,
                it.see_also.map(|(value, _)| value),
                it.fix.as_ref().map(|fix| fix.0),
            ]
        });
        let values = cursors
            .flat_map(|at| [Some(at.value), at.via])
            .chain(extras);
        let places = Places::find(self.document, values.flatten().map(NodeId::of));

        findings.sort_by_cached_key(|finding| {
            let ranks = [finding.at.written(), finding.at.value, finding.marked()];
            (ranks.map(|value| places.rank(value)), finding.rule)
        });
        let findings = once_each(findings)
            .into_iter()
            .map(|finding| self.finding(finding, &places));
        let examinations = trace.into_iter().map(|examined| Examination {
            rule: self.catalog.rules[examined.rule].id.clone(),
            path: places.path(examined.at.written()),
            definition: definition(examined.at, &places),
            protocol_versions: self.dates(examined.rule, examined.versions),
        });
        Report {
            findings: findings.collect(),
            results,
            stopped_at: self.stopped_at,
            examinations: examinations.collect(),
        }
    }

    fn dates(&self, rule: usize, bits: u64) -> Vec<String> {
        let bits = self.catalog.rules[rule].table.map_or(0, |_| bits);
        self.declared
            .with_bits(bits)
            .dates()
            .map(Into::into)
            .collect()
    }

    fn finding(&self, finding: RawFinding, places: &Places) -> Finding {
        let path = |value| places.path(value);
        let focus = match finding.on_name {
            true => Some(Spot::Name(path(finding.marked()))),
            false => finding.focus.map(|value| Spot::Value(path(value))),
        };
        let relation = Relation::ComponentDefinition;
        let related = definition(finding.at, places).map(|path| RelatedLocation { path, relation });
        // The schema is the same for every version.
        let versions = if finding.detail.is_some() {
            0
        } else {
            finding.versions
        };
        with_inner_place(Finding {
            rule: self.catalog.rules[finding.rule].id.clone(),
            severity: finding.severity,
            path: path(finding.at.written()),
            protocol_versions: self.dates(finding.rule, versions),
            message: finding.message,
            help: finding.help,
            detail: finding.detail,
            related_locations: related.into_iter().collect(),
            focus,
            see_also: (finding.see_also).map(|(value, label)| (Spot::Value(path(value)), label)),
            fix: (finding.fix)
                .map(|(from, fix)| Box::new(fix.under(&path(from))))
                .filter(|fix| !fix.repeats_a_name(self.document)),
        })
    }

    fn results(&self, log: &Log) -> Vec<RuleResult> {
        let tally = |&examined| Tally {
            examined,
            ..Tally::default()
        };
        let mut tallies: Vec<Tally> = log.examined.iter().map(tally).collect();
        log.not_checked
            .iter()
            .for_each(|&rule| tallies[rule].is_partial = true);
        for finding in &log.findings {
            let tally = &mut tallies[finding.rule];
            let versions = match finding.severity {
                Severity::Error => &mut tally.failed,
                Severity::Warning => &mut tally.warned,
            };
            *versions.get_or_insert(0) |= finding.versions;
        }
        let mut results = Vec::with_capacity(self.catalog.listed);
        for (rule, tally) in self.catalog.rules[..self.catalog.listed]
            .iter()
            .zip(tallies)
        {
            let mut add = |version: Option<(u64, &str)>| {
                let (status, reason) = self.status(rule, tally, version.map(|(bit, _)| bit));
                let (rule, protocol_version) = (rule.id.clone(), version.map(|(_, v)| v.into()));
                results.push(RuleResult {
                    rule,
                    protocol_version,
                    status,
                    reason,
                });
            };
            match rule.table.and(self.declared.any()) {
                Some(declared) => declared.each().for_each(|version| add(Some(version))),
                None => add(None),
            }
        }
        results
    }

    /// A rule's status for the version with a bit, or for the whole document.
    fn status(
        &self,
        rule: &CatalogRule,
        tally: Tally,
        bit: Option<u64>,
    ) -> (ResultStatus, Option<SkipReason>) {
        let concerns =
            |set: Option<u64>| set.is_some_and(|set| bit.is_none_or(|bit| set & bit != 0));
        let cell = rule.table.zip(bit);
        let excluded = cell.is_some_and(|(table, bit)| table.listed & !table.applies & bit != 0);
        let unknown = cell.is_some_and(|(table, bit)| table.listed & self.catalog.known & bit == 0);
        let skipped = |reason| (ResultStatus::NotEvaluated, Some(reason));
        match rule.checked_by {
            CheckedBy::External => (ResultStatus::Delegated, None),
            _ if concerns(tally.failed) => (ResultStatus::Failed, None),
            _ if concerns(tally.warned) => (ResultStatus::Warning, None),
            CheckedBy::Retired => (ResultStatus::NotApplicable, None),
            _ if excluded => (ResultStatus::NotApplicable, None),
            CheckedBy::Operation => skipped(SkipReason::Operation),
            CheckedBy::Nothing => skipped(SkipReason::NotImplemented),
            _ if tally.is_partial => skipped(SkipReason::NotImplemented),
            CheckedBy::Stage(stage) if self.stopped_at.is_some_and(|stop| stop < stage) => {
                skipped(SkipReason::EarlierStageFailed)
            }
            CheckedBy::Stage(stage) if unknown && stage != Stage::Schema => {
                skipped(SkipReason::NotImplemented)
            }
            CheckedBy::Stage(_) if concerns(tally.examined) => (ResultStatus::Passed, None),
            CheckedBy::Stage(_) => (ResultStatus::NotApplicable, None),
        }
    }
}

/// Names the offending value in the message, before the colon of its lead or else at its end.
fn with_inner_place(mut finding: Finding) -> Finding {
    let is_new = |place: &String| !finding.message.contains(place.trim_start_matches(" at "));
    if let Some(place) = finding.inner_place().filter(is_new) {
        let message = &mut finding.message;
        let mut colons = message.match_indices(": ").map(|(at, _)| at);
        let lead = colons.find(|&at| message[..at].matches('`').count().is_multiple_of(2));
        message.insert_str(lead.unwrap_or(message.len()), &place);
    }
    finding
}

/// Joins the findings that say the same of the same text, be it for different versions.
fn once_each(mut findings: Vec<RawFinding>) -> Vec<RawFinding> {
    let mut seen = FxHashMap::default();
    let firsts: Vec<usize> = (findings.iter().enumerate())
        .map(|(index, finding)| {
            let marked = [finding.at.via, Some(finding.marked())].map(|it| it.map(NodeId::of));
            let kind = finding
                .detail
                .as_ref()
                .map(|detail| (&detail.kind, &detail.member));
            *seen
                .entry((finding.rule, marked, kind, &finding.message))
                .or_insert(index)
        })
        .collect();
    for (index, &first) in firsts.iter().enumerate() {
        findings[first].versions |= findings[index].versions;
    }
    let all = findings.into_iter().zip(firsts).enumerate();
    (all.filter_map(|(index, (finding, first))| (index == first).then_some(finding))).collect()
}

fn definition(at: Cursor, places: &Places) -> Option<Path> {
    at.via.map(|_| places.path(at.value))
}
