//! Makes the report from a log: paths for the findings, and a result for each rule.

use mcprules_model::{
    Examination, Finding, RelatedLocation, Relation, Report, ResultStatus, RuleResult, Severity,
    SkipReason, Spot, Stage, Value,
};

use rustc_hash::FxHashMap;

use crate::catalog::{Catalog, Entry, Means};
use crate::cursor::{Cursor, Places, address};
use crate::log::{Draft, Log};
use crate::versions::Versions;

/// The versions for which a rule failed, warned and examined something. `None` is never.
#[derive(Clone, Copy, Default)]
struct Tally {
    failed: Option<u64>,
    warned: Option<u64>,
    examined: Option<u64>,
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
        let (mut drafts, looks) = (log.drafts, log.looks.unwrap_or_default());
        let cursors = drafts
            .iter()
            .map(|d| d.at)
            .chain(looks.iter().map(|look| look.at));
        let extras = drafts
            .iter()
            .flat_map(|d| [d.focus, d.see_also.map(|(value, _)| value)]);
        let values = cursors
            .flat_map(|at| [Some(at.value), at.via])
            .chain(extras);
        let places = Places::find(self.document, values.flatten().map(address));

        drafts.sort_by_cached_key(|draft| {
            let ranks = [
                draft.at.written(),
                draft.at.value,
                draft.focus.unwrap_or(draft.at.value),
            ];
            (ranks.map(|value| places.rank(value)), draft.rule)
        });
        let findings = once_each(drafts)
            .into_iter()
            .map(|draft| self.finding(draft, &places));
        let examinations = looks.into_iter().map(|look| Examination {
            rule: self.catalog.rules[look.rule].id.clone(),
            path: places.path(address(look.at.written())),
            definition: definition(look.at, &places),
            protocol_versions: self.dates(look.rule, look.versions),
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

    fn finding(&self, draft: Draft, places: &Places) -> Finding {
        let path = |value| places.path(address(value));
        let focus = match (draft.focus, draft.on_name) {
            (focus, true) => Some(Spot::Name(path(focus.unwrap_or(draft.at.value)))),
            (focus, false) => focus.map(|value| Spot::Value(path(value))),
        };
        let relation = Relation::ComponentDefinition;
        let related = definition(draft.at, places).map(|path| RelatedLocation { path, relation });
        // The schema is the same for every version.
        let versions = if draft.detail.is_some() {
            0
        } else {
            draft.versions
        };
        Finding {
            rule: self.catalog.rules[draft.rule].id.clone(),
            severity: draft.severity,
            path: path(draft.at.written()),
            protocol_versions: self.dates(draft.rule, versions),
            message: draft.message,
            help: draft.help,
            detail: draft.detail,
            related_locations: related.into_iter().collect(),
            focus,
            see_also: (draft.see_also).map(|(value, label)| (Spot::Value(path(value)), label)),
        }
    }

    fn results(&self, log: &Log) -> Vec<RuleResult> {
        let tally = |&examined| Tally {
            examined,
            ..Tally::default()
        };
        let mut tallies: Vec<Tally> = log.examined.iter().map(tally).collect();
        for draft in &log.drafts {
            let tally = &mut tallies[draft.rule];
            let versions = match draft.severity {
                Severity::Error => &mut tally.failed,
                Severity::Warning => &mut tally.warned,
            };
            *versions.get_or_insert(0) |= draft.versions;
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
        rule: &Entry,
        tally: Tally,
        bit: Option<u64>,
    ) -> (ResultStatus, Option<SkipReason>) {
        let concerns =
            |set: Option<u64>| set.is_some_and(|set| bit.is_none_or(|bit| set & bit != 0));
        let cell = rule.table.zip(bit);
        let excluded = cell.is_some_and(|(table, bit)| table.listed & !table.applies & bit != 0);
        let unknown = cell.is_some_and(|(table, bit)| table.listed & self.catalog.known & bit == 0);
        let skipped = |reason| (ResultStatus::NotEvaluated, Some(reason));
        match rule.means {
            Means::External => (ResultStatus::Delegated, None),
            _ if concerns(tally.failed) => (ResultStatus::Failed, None),
            _ if concerns(tally.warned) => (ResultStatus::Warning, None),
            Means::Retired => (ResultStatus::NotApplicable, None),
            _ if excluded => (ResultStatus::NotApplicable, None),
            Means::Operation => skipped(SkipReason::Operation),
            Means::Nothing => skipped(SkipReason::NotImplemented),
            Means::Stage(stage) if self.stopped_at.is_some_and(|stop| stop < stage) => {
                skipped(SkipReason::EarlierStageFailed)
            }
            Means::Stage(stage) if unknown && stage != Stage::Schema => {
                skipped(SkipReason::NotImplemented)
            }
            Means::Stage(_) if concerns(tally.examined) => (ResultStatus::Passed, None),
            Means::Stage(_) => (ResultStatus::NotApplicable, None),
        }
    }
}

/// Joins the findings that say the same of the same text, be it for different versions.
fn once_each(drafts: Vec<Draft>) -> Vec<Draft> {
    let mut seen = FxHashMap::default();
    let firsts: Vec<usize> = (drafts.iter().enumerate())
        .map(|(index, draft)| {
            let marked = (
                draft.at.via.map(address),
                address(draft.focus.unwrap_or(draft.at.value)),
            );
            let kind = draft
                .detail
                .as_ref()
                .map(|detail| (&detail.kind, &detail.member));
            *seen
                .entry((draft.rule, marked, kind, &draft.message))
                .or_insert(index)
        })
        .collect();
    let mut drafts: Vec<Option<Draft>> = drafts.into_iter().map(Some).collect();
    for (index, first) in firsts.into_iter().enumerate() {
        if let Some(repeat) = drafts[index].take_if(|_| index != first)
            && let Some(first) = &mut drafts[first]
        {
            first.versions |= repeat.versions;
        }
    }
    drafts.into_iter().flatten().collect()
}

fn definition(at: Cursor, places: &Places) -> Option<mcprules_model::Path> {
    at.via.map(|_| places.path(address(at.value)))
}
