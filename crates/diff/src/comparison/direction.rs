//! Stricter and looser, and how they add up.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::sides::{Side, Sides};

/// Which way a rule's findings move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Behavior {
    /// It reports more.
    Stricter,
    /// It reports less.
    Looser,
    /// It does both, or an edit may do either.
    Both,
    /// It can't be told. In a result, the rule lacks a check on some side.
    Unknown,
    /// It reports the same.
    #[default]
    Same,
}

impl Behavior {
    pub(crate) fn gains(self) -> bool {
        matches!(self, Self::Stricter | Self::Both)
    }

    pub(crate) fn loses(self) -> bool {
        matches!(self, Self::Looser | Self::Both)
    }

    pub(crate) fn of(gains: bool, loses: bool) -> Self {
        match (gains, loses) {
            (true, true) => Self::Both,
            (true, false) => Self::Stricter,
            (false, true) => Self::Looser,
            (false, false) => Self::Same,
        }
    }

    /// The direction of a finding that only one side has.
    pub(crate) fn of_finding(side: Side) -> Self {
        Self::of(side == Side::New, side == Side::Old)
    }

    /// The direction of a check or constraint, from whether each side has it.
    pub(crate) fn of_presence(has: Sides<bool>) -> Self {
        Self::of(has.new && !has.old, has.old && !has.new)
    }

    /// The direction of a check, from what it looks at on each side.
    pub(crate) fn of_sets<T: Ord>(Sides { old, new }: &Sides<BTreeSet<T>>) -> Self {
        Self::of(!new.is_subset(old), !old.is_subset(new))
    }

    /// The direction of two changes together.
    pub(crate) fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Unknown, _) | (_, Self::Unknown) => Self::Unknown,
            _ => Self::of(self.gains() || other.gains(), self.loses() || other.loses()),
        }
    }

    /// Whether another change adds nothing to this one. `Unknown` includes all.
    pub(crate) fn includes(self, other: Self) -> bool {
        self.and(other) == self
    }

    /// For an edit that is known to change something: `Same` then means that its direction is unknown.
    pub(crate) fn or_unknown(self) -> Self {
        match self {
            Self::Same => Self::Unknown,
            known => known,
        }
    }

    pub(crate) fn reversed(self) -> Self {
        match self {
            Self::Stricter => Self::Looser,
            Self::Looser => Self::Stricter,
            other => other,
        }
    }
}

impl std::fmt::Display for Behavior {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}
