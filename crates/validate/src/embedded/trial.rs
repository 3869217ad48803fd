//! Tries out the safe fixes of a value that fails a schema. One that brings out a new error isn't safe.

use jsonschema::{ValidationError, Validator};
use mcprules_model::{Edit, NodeId, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::steps::spend_if_left;
use crate::failure::{Defect, KeywordError};
use crate::tree::Tree;

#[derive(Default)]
pub(super) struct Trial {
    /// Those of all safe fixes.
    edits: Vec<Edit>,
    /// The values that the edits change, by their pointers.
    changed: FxHashMap<String, NodeId>,
    /// The [`pointers`] of each error without a safe fix.
    remaining: FxHashSet<[String; 2]>,
}

/// The pointers of the keyword that failed, and of the value that it failed on.
fn pointers(error: &ValidationError) -> [String; 2] {
    [error.schema_path(), error.instance_path()].map(|it| it.as_str().into())
}

impl Trial {
    /// Notes an error of `value`, and the mismatch that words it.
    pub fn add(&mut self, error: &ValidationError, mismatch: &Defect, value: &Value) {
        let Some(fix) = mismatch.fix.as_ref().filter(|fix| fix.is_safe) else {
            self.remaining.insert(pointers(error));
            return;
        };
        let path = KeywordError::new(error, value).path;
        (self.edits).extend(fix.edits.iter().map(|it| it.clone().under(&path)));
        let pointer = error.instance_path().as_str().into();
        self.changed.insert(pointer, NodeId::of(mismatch.at));
    }

    /// Makes a guess of each fix that brings out an error. Evaluating the value takes `steps`.
    pub fn judge(
        &self,
        mismatches: &mut [Defect],
        value: &Value,
        schema: &Validator<Tree>,
        steps: usize,
    ) {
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
    fn blamed(&self, value: &Value, schema: &Validator<Tree>) -> Option<FxHashSet<NodeId>> {
        let fixed = value.edited(&self.edits)?;
        let errors = schema.iter_errors(&fixed).map(|error| pointers(&error));
        let new = errors.filter(|it| !self.remaining.contains(it));
        new.map(|[_, at]| self.changed.get(&at).copied()).collect()
    }
}
