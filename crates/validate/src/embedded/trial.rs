//! Tries out the safe fixes of a value that fails a schema. One that brings out a new error isn't safe.

use mcprules_model::{Edit, NodeId, Path, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::compiled::Compiled;
use super::steps::spend_if_left;
use crate::failure::{Defect, KeywordError};

#[derive(Default)]
pub(super) struct Trial {
    /// Those of all safe fixes.
    edits: Vec<Edit>,
    /// The values that the edits change.
    changed: FxHashMap<Path, NodeId>,
    /// The [`identity`] of each error without a safe fix.
    remaining: FxHashSet<(String, Path)>,
}

/// The pointer of the keyword that failed, and the path of the value that it failed on.
fn identity(failure: KeywordError) -> (String, Path) {
    ([failure.holder, failure.keyword].join("/"), failure.path)
}

impl Trial {
    /// Notes an error, and the mismatch that words it.
    pub fn add(&mut self, failure: KeywordError, mismatch: &Defect) {
        let Some(fix) = mismatch.fix.as_ref().filter(|fix| fix.is_safe) else {
            self.remaining.insert(identity(failure));
            return;
        };
        let edits = fix.edits.iter().map(|it| it.clone().under(&failure.path));
        self.edits.extend(edits);
        self.changed.insert(failure.path, NodeId::of(mismatch.at));
    }

    /// Makes a guess of each fix that brings out an error. Evaluating the value takes `steps`.
    pub fn judge(&self, mismatches: &mut [Defect], value: &Value, schema: Compiled, steps: usize) {
        if self.edits.is_empty() {
            return;
        }
        let blamed = match spend_if_left(steps) {
            true => self.blamed(value, schema),
            false => None,
        };
        let is_cleared = |at| (blamed.as_ref()).is_some_and(|all| !all.contains(&NodeId::of(at)));
        for Defect { at, fix, .. } in mismatches {
            if let Some(fix) = fix {
                fix.is_safe &= is_cleared(at);
            }
        }
    }

    /// The changed values that have a new error after the edits. `None` if one is elsewhere, so that
    /// any fix may be its cause.
    fn blamed(&self, value: &Value, schema: Compiled) -> Option<FxHashSet<NodeId>> {
        let fixed = value.edited(&self.edits)?;
        let mut blamed = FxHashSet::default();
        schema.each_error(&fixed, |failure| {
            let error = identity(failure);
            if !self.remaining.contains(&error) {
                let (_, path) = error;
                blamed.insert(*self.changed.get(&path)?);
            }
            Some(())
        })?;
        Some(blamed)
    }
}
