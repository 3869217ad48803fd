//! Tells which values the parts of the schema that each rule owns were applied to.
//!
//! The library doesn't say, so each such part gets one more keyword, which always holds.

use std::cell::RefCell;

use jsonschema::{Keyword, ValidationError};
use mcprules_model::{NodeId, Value};
use rustc_hash::FxHashMap;

use crate::tree::Tree;

/// The added keyword. Its value is the index of the rule.
pub(super) const OWNER: &str = "mcprules:owner";

/// A rule whose part of the schema was applied to a value.
#[derive(Clone, Copy)]
pub(super) struct Reached {
    pub rule: usize,
    pub value: NodeId,
}

thread_local! {
    static REACHED: RefCell<Vec<Reached>> = const { RefCell::new(Vec::new()) };
}

/// The [`OWNER`] keyword of one rule.
pub(super) struct OwnerKeyword(pub usize);

impl<'i> Keyword<'i, Tree> for OwnerKeyword {
    fn validate(&self, value: &'i Value) -> Result<(), ValidationError<'i>> {
        let (rule, value) = (self.0, NodeId::of(value));
        REACHED.with_borrow_mut(|reached| reached.push(Reached { rule, value }));
        Ok(())
    }

    /// Only guards are evaluated this way, and a guard checks nothing.
    fn is_valid(&self, _: &'i Value) -> bool {
        true
    }
}

/// Runs an evaluation, and also gives what it reached.
pub(super) fn record<T>(evaluate: impl FnOnce() -> T) -> (T, Vec<Reached>) {
    REACHED.with_borrow_mut(Vec::clear);
    (evaluate(), REACHED.take())
}

/// The rules that reached each value.
pub(super) type RulesByValue = FxHashMap<NodeId, Vec<usize>>;

pub(super) fn by_value(reached: Vec<Reached>) -> RulesByValue {
    let mut rules = RulesByValue::default();
    for Reached { rule, value } in reached {
        rules.entry(value).or_default().push(rule);
    }
    rules
}
