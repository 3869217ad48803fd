//! The rules that a side has no check for. Their silence on that side shows nothing.

use std::collections::BTreeSet;

use mcprules_model::text::{counted, listed};
use mcprules_model::{APPLIES, Report, Rule};
use mcprules_validate::{has_check, implements, mcp};

use super::record::renamed;
use super::{Background, Behavior, Comparison, Impact, Renames, RuleChange, RulePair};

/// What the two sides don't check, with each rule under its latest ID.
pub(super) struct Unchecked {
    /// The protocol versions that both sides have. Only in those can a rule change.
    versions: BTreeSet<String>,
    /// For each side, the rules that it has no check for at all.
    wholly: [BTreeSet<String>; 2],
    /// The rules that lack a check on some side, if only for one version.
    rules: BTreeSet<String>,
}

impl Unchecked {
    /// What is known before any document is run, of the sides that mcprules itself runs.
    pub fn new(pairs: &[RulePair], versions: BTreeSet<String>, is_ours: [bool; 2]) -> Self {
        let (mut wholly, mut rules) = (<[BTreeSet<_>; 2]>::default(), BTreeSet::new());
        for pair in pairs {
            let both = [pair.old, pair.new];
            // Under a new ID, a rule keeps its part of the schema but loses its check.
            let needs_code = both.iter().flatten().any(|rule| has_check(&rule.id));
            let lacks_version = |rule: &Rule, version: &String| {
                let cell = rule.table().map(|cells| cells.get(version));
                cell.is_some_and(|cell| {
                    cell.is_none_or(|it| it == APPLIES && !mcp::is_known(version))
                })
            };
            for side in [0, 1] {
                let Some(rule) = both[side].filter(|rule| is_ours[side] && rule.is_active()) else {
                    continue;
                };
                let is_lacking = !implements(rule) || (needs_code && !has_check(&rule.id));
                if is_lacking {
                    wholly[side].insert(pair.latest.id.clone());
                }
                if is_lacking || (needs_code && versions.iter().any(|it| lacks_version(rule, it))) {
                    rules.insert(pair.latest.id.clone());
                }
            }
        }
        Self {
            versions,
            wholly,
            rules,
        }
    }

    /// Takes note of what one side didn't check in a document, and gives those rules.
    pub fn enter(&mut self, side: usize, report: &Report, renames: &Renames) -> BTreeSet<String> {
        let mut lacking = self.wholly[side].clone();
        for rule in report.not_checked() {
            let (id, versions) = (renamed(&rule.rule, renames), rule.protocol_versions);
            if versions.is_empty() || versions.iter().any(|it| self.versions.contains(it)) {
                self.rules.insert(id.clone());
            }
            lacking.insert(id);
        }
        lacking
    }

    /// Marks the rules whose change is open: those that lack a check, and are active on both sides.
    pub fn close(self, pairs: &[RulePair], background: &Background, comparison: &mut Comparison) {
        for pair in pairs.iter().filter(|it| self.rules.contains(&it.latest.id)) {
            if ![pair.old, pair.new]
                .iter()
                .all(|it| it.is_some_and(Rule::is_active))
            {
                continue;
            }
            let rules = &mut comparison.rules;
            let at = rules.partition_point(|rule| rule.record.id < pair.latest.id);
            if rules
                .get(at)
                .is_none_or(|it| it.record.id != pair.latest.id)
            {
                rules.insert(at, RuleChange::new(pair.change(background)));
            }
            if rules[at].behavior == Behavior::Same {
                rules[at].behavior = Behavior::Unknown;
            }
            comparison.impact = comparison.impact.max(Impact::Unknown);
        }
        if !self.rules.is_empty() {
            let ids = listed(&self.rules, "or");
            let note =
                format!("A side has no check for {ids}, so documents can't show every change.");
            comparison.notes.push(note);
        }
        if comparison.without_verdict > 0 {
            let documents = counted(comparison.without_verdict, "document");
            (comparison.notes).push(format!(
                "A side has no verdict on {documents}, for want of a check."
            ));
        }
    }
}
