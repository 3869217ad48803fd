//! Tells which edits are behind a finding that only one side has.

use std::collections::HashMap;

use mcprules_model::{Report, Spec, Value};
use mcprules_validate::Validator;

use crate::comparison::{Behavior, Cause, CauseKind};
use crate::edit::{Edit, Test};
use crate::findings::Difference;
use crate::schema::SchemaDiff;
use crate::sides::Side;

/// All edits of a comparison. Others refer to one by its index here.
pub(crate) struct Blame<'a> {
    pub edits: &'a [Edit<'a>],
    schema: &'a SchemaDiff<'a>,
    new: &'a Spec,
    /// The new side's.
    validator: Option<&'a Validator>,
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
    pub fn new(
        edits: &'a [Edit<'a>],
        schema: &'a SchemaDiff<'a>,
        new: &'a Spec,
        validator: Option<&'a Validator>,
    ) -> Self {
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
            validator,
            by_rule,
            of_schema,
        }
    }

    /// The edits outside the schema that can bear on a rule: its own, and the shared ones.
    pub fn candidates<'s>(&'s self, rule: &'s str) -> impl Iterator<Item = usize> {
        let lists = [Some(rule), None].map(|it| self.by_rule.get(&it));
        lists.into_iter().flatten().flatten().copied()
    }

    /// Whether one edit is behind a finding.
    pub fn is_behind(&self, index: usize, difference: &Difference, trial: &mut Trial) -> bool {
        !self
            .edits_behind(difference, trial, |it| it == index)
            .is_empty()
    }

    /// The edits behind a finding, of those that are `asked` about.
    pub fn edits_behind(
        &self,
        difference: &Difference,
        trial: &mut Trial,
        asked: impl Fn(usize) -> bool,
    ) -> Vec<usize> {
        let mut behind = Vec::from_iter(
            self.candidates(&difference.finding.rule)
                .filter(|&it| asked(it)),
        );
        behind.retain(|&it| self.explains(it, difference, trial));
        if !difference.is_masked && !difference.lacks_check {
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
            // This holds for a masked finding too: the other side's record rules it out anyway.
            Test::Record => match &edit.cause.location {
                // A table doesn't gate the findings of the schema.
                Some(cell) => is_of_check && (versions.is_empty() || versions.contains(cell)),
                None => true,
            },
            Test::Undo(undo)
                if !difference.is_masked
                    && (difference.is_beyond_schema() || edit.cause.kind == CauseKind::Level) =>
            {
                let run = || undo.report(self.new, self.validator, trial.document);
                let Some(undone) = trial.undone.entry(index).or_insert_with(run) else {
                    return false;
                };
                let (with, without) = (
                    difference.count_in(trial.report),
                    difference.count_in(undone),
                );
                match difference.side {
                    Side::New => with > without,
                    Side::Old => with < without,
                }
            }
            _ => false,
        }
    }

    /// The schema's edits behind a finding. Those of another rule, as to a guard, count only if the
    /// finding's own rule has none.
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
    cause.direction.includes(Behavior::of_finding(side))
}
