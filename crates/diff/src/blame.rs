//! Tells which edits are behind a finding that only one side has.

use std::collections::HashMap;

use mcprules_model::{Report, Spec, Value};

use crate::comparison::{Behavior, Cause, CauseKind};
use crate::edit::{Edit, Test, goes_with_edit};
use crate::findings::Difference;
use crate::schema::SchemaDiff;
use crate::sides::Side;

/// All edits of a comparison. Others refer to one by its index here.
pub(crate) struct Blame<'a> {
    edits: &'a [Edit<'a>],
    schema: &'a SchemaDiff<'a>,
    new: &'a Spec,
    /// The edits that aren't the schema's, by their rule. The shared ones have none.
    by_rule: HashMap<Option<&'a str>, Vec<usize>>,
    /// The index of each of the schema's edits.
    of_schema: Vec<usize>,
}

/// A document whose findings are being explained.
pub(crate) struct Trial<'d> {
    /// As the new side got it.
    document: &'d Value,
    report: &'d Report,
    /// What the new side reports without each edit that has been tried.
    undone: HashMap<usize, Option<Report>>,
}

impl<'d> Trial<'d> {
    pub fn new(document: &'d Value, report: &'d Report) -> Self {
        let undone = HashMap::new();
        Self {
            document,
            report,
            undone,
        }
    }
}

impl<'a> Blame<'a> {
    pub fn new(edits: &'a [Edit<'a>], schema: &'a SchemaDiff<'a>, new: &'a Spec) -> Self {
        let (mut by_rule, mut of_schema) = (HashMap::<_, Vec<_>>::new(), Vec::new());
        for (index, edit) in edits.iter().enumerate() {
            let rule = edit.rules.first().filter(|_| !edit.is_shared());
            match edit.test {
                Test::Schema => of_schema.push(index),
                _ if edit.cause.direction == Behavior::Same => {}
                _ => by_rule
                    .entry(rule.map(String::as_str))
                    .or_default()
                    .push(index),
            }
        }
        Self {
            edits,
            schema,
            new,
            by_rule,
            of_schema,
        }
    }

    /// The edits behind a finding, of those that are `asked` about.
    pub fn edits_behind(
        &self,
        difference: &Difference,
        trial: &mut Trial,
        asked: impl Fn(usize) -> bool,
    ) -> Vec<usize> {
        let owners = [Some(&*difference.finding.rule), None];
        let candidates = owners
            .iter()
            .filter_map(|it| self.by_rule.get(it))
            .flatten()
            .copied();
        let mut behind = Vec::from_iter(
            candidates.filter(|&it| asked(it) && self.explains(it, difference, trial)),
        );
        if !difference.is_masked && !difference.is_unchecked {
            behind.extend(self.in_schema(difference).filter(|&it| asked(it)));
        }
        behind
    }

    fn explains(&self, index: usize, difference: &Difference, trial: &mut Trial) -> bool {
        let (edit, versions) = (&self.edits[index], &difference.versions);
        let is_of_check = difference.finding.detail.is_none();
        // An edit to the types can move one rule this way, and another that way.
        if !edit.is_shared() && !can_explain(&edit.cause, difference.side) {
            return false;
        }
        match &edit.test {
            // What the record rules out would differ even if the other side had looked.
            Test::Record => {
                // The table doesn't gate schema findings.
                let is_in_cell =
                    |cell| is_of_check && (versions.is_empty() || versions.contains(cell));
                edit.cause.location.iter().all(is_in_cell)
            }
            Test::Undo(undo)
                if !difference.is_masked
                    && (difference.is_beyond_schema() || edit.cause.kind == CauseKind::Level) =>
            {
                let without = trial
                    .undone
                    .entry(index)
                    .or_insert_with(|| undo.report(self.new, trial.document));
                without
                    .as_ref()
                    .is_some_and(|it| goes_with_edit(difference, trial.report, it))
            }
            _ => false,
        }
    }

    /// Another rule's edit, such as of a guard, counts if no own one does.
    fn in_schema(&self, difference: &Difference) -> impl Iterator<Item = usize> {
        let (finding, side, all) = (difference.finding, difference.side, &self.schema.edits);
        let mut edits = self.schema.edits_behind(finding, side);
        edits.retain(|&index| can_explain(&all[index].cause, side));
        let is_own = |index: &usize| all[*index].rule == finding.rule;
        if finding.detail.is_none() || edits.iter().any(is_own) {
            edits.retain(is_own);
        }
        edits.into_iter().map(|index| self.of_schema[index])
    }
}

/// Whether an edit goes the right way to explain a finding that only one side has.
pub(crate) fn can_explain(cause: &Cause, side: Side) -> bool {
    cause.direction.and(Behavior::of_finding(side)) == cause.direction
}
