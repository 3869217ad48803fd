//! Which rules an edit to the shape or the types bears on, as far as their checks declare it.

use std::collections::BTreeSet;

use mcprules_model::{CheckEntry, McpType};

use crate::Validator;
use crate::entries::Placed;
use crate::plan::Task;
use crate::versions::Versions;

impl Validator {
    /// The rules that have a check on a subject of the shape.
    #[doc(hidden)]
    pub fn rules_on(&self, subject: &str) -> impl Iterator<Item = &str> {
        let tasks = match self.shape.get(subject) {
            Some(subject) => &self.catalog.plans[subject.index()].tasks[..],
            None => &[],
        };
        tasks.iter().map(|it| &*self.catalog.rules[it.rule].id)
    }

    /// What the checks that are code read of the types, each with its rule.
    #[doc(hidden)]
    pub fn facts_in_code(&self) -> BTreeSet<(&str, &'static str)> {
        let mut found = BTreeSet::new();
        for scheduled in self.catalog.plans.iter().flat_map(|it| &it.tasks) {
            if let Task::Code(check) = scheduled.task {
                let rule = &*self.catalog.rules[scheduled.rule].id;
                let facts = check.facts.iter().chain(&check.with);
                found.extend(facts.map(|fact| (rule, *fact)));
            }
        }
        found
    }

    /// The rules with an entry that `reads` something in a protocol version. `reads` is given the
    /// entry, the type of its subject, and each type and member that its `mcp` test can meet there.
    #[doc(hidden)]
    pub fn rules_reading(
        &self,
        version: &str,
        reads: impl Fn(&CheckEntry, Option<&McpType>, &[(&str, &str)]) -> bool,
    ) -> BTreeSet<&str> {
        let versions = Versions::all(&self.catalog.versions).filter(|it| it == version);
        let mut found = BTreeSet::new();
        for (subject, plan) in self.shape.subjects().zip(&self.catalog.plans) {
            let own = plan.mcp_type.map(|index| &self.types.types[index]);
            for scheduled in &plan.tasks {
                let rule = &self.catalog.rules[scheduled.rule];
                let versions = versions.within(rule.table.map_or(u64::MAX, |it| it.applies));
                let (Task::Entry(Placed { entry, .. }), Some(versions)) =
                    (&scheduled.task, versions.any())
                else {
                    continue;
                };
                let members = entry.members_met(&self.types, subject, versions);
                if reads(&entry.written, own, &members) {
                    found.insert(&*rule.id);
                }
            }
        }
        found
    }
}
