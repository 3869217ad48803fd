//! The rules that a side has no check for. Their silence on that side shows nothing.

use std::collections::BTreeSet;

use mcprules_model::{APPLIES, Report, Rule, Spec};
use mcprules_validate::{has_check, implements};

use crate::catalog::RulePair;
use crate::matching::{Renames, renamed};
use crate::sides::{Side, Sides};

/// What the two sides don't check, with each rule under its latest ID.
#[derive(Default)]
pub(crate) struct MissingChecks {
    /// The rules that lack a check on some side, if only for one version.
    pub rules: BTreeSet<String>,
    /// The rules that a side has no check for at all.
    wholly: Sides<BTreeSet<String>>,
    /// The protocol versions that both sides have. Only in those can a rule change.
    pub shared_versions: BTreeSet<String>,
}

impl MissingChecks {
    /// Adds what is known before any document is run, of a side that mcprules itself runs.
    pub fn add_rules(&mut self, side: Side, spec: &Spec, pairs: &[RulePair]) {
        let lacks_version = |rule: &Rule, version: &String| {
            let is_unusable = |cell: &String| {
                !rule.explains(cell) || (cell == APPLIES && !spec.types.knows(version))
            };
            (rule.table()).is_some_and(|cells| cells.get(version).is_none_or(is_unusable))
        };
        for pair in pairs {
            let Some(rule) = pair.active()[side] else {
                continue;
            };
            // Under a new ID, a rule keeps its part of the schema but loses its check.
            let mut records = pair.records.iter().flatten();
            let needs_code = records.any(|it| has_check(spec, &it.id));
            let mut versions = self.shared_versions.iter();
            if !implements(spec, rule) || (needs_code && !has_check(spec, &rule.id)) {
                self.wholly[side].insert(pair.latest.id.clone());
                self.rules.insert(pair.latest.id.clone());
            } else if needs_code && versions.any(|version| lacks_version(rule, version)) {
                self.rules.insert(pair.latest.id.clone());
            }
        }
    }

    /// Adds the rules of which a side without a catalog has no more than its part of the schema.
    pub fn add_uncataloged(&mut self, spec: &Spec) {
        let beyond_schema = |it: &&Rule| it.document_schema.is_empty() || has_check(spec, &it.id);
        let active = spec.rules.iter().filter(|it| it.is_active());
        self.rules
            .extend(active.filter(beyond_schema).map(|it| it.id.clone()));
    }

    /// Adds what one side didn't check in a document, and gives those rules.
    pub fn add(&mut self, side: Side, report: &Report, renames: &Renames) -> BTreeSet<String> {
        let mut lacking = self.wholly[side].clone();
        for rule in report.not_checked() {
            let (id, versions) = (renamed(&rule.rule, renames), rule.protocol_versions);
            if versions.is_empty() || versions.iter().any(|it| self.shared_versions.contains(it)) {
                self.rules.insert(id.clone());
            }
            lacking.insert(id);
        }
        lacking
    }
}
