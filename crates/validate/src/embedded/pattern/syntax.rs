//! A pattern as a tree.

use std::ops::Range;

use super::class::{Class, Set};

/// A pattern that JavaScript accepts.
pub(in crate::embedded) struct Pattern {
    /// Whether it does so with the `u` flag. Without it, a character is a UTF-16 code unit.
    pub is_unicode: bool,
    pub(super) root: Node,
    /// The capturing groups, from the first on.
    pub(super) groups: Vec<Group>,
}

/// Why a pattern can't be matched.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::embedded) enum Unreadable {
    Syntax,
    TooDeep,
}

pub(super) struct Group {
    pub(super) name: Option<String>,
    /// Whether a back-reference reads what it captures.
    pub(super) is_read: bool,
}

pub(super) enum Node {
    Unit(u32),
    Class(Class),
    Start {
        multiline: bool,
    },
    End {
        multiline: bool,
    },
    /// `\b` or `\B`, with what counts as a word character.
    Boundary {
        word: Set,
        negated: bool,
    },
    Sequence(Vec<Node>),
    Alternatives(Vec<Node>),
    Group(usize, Box<Node>),
    Lookaround(Box<Lookaround>),
    Repeat(Box<Repeat>),
    BackReference {
        to: Reference,
        ignore_case: bool,
    },
}

pub(super) struct Lookaround {
    pub(super) body: Node,
    pub(super) behind: bool,
    pub(super) negated: bool,
}

pub(super) struct Repeat {
    pub(super) body: Node,
    pub(super) min: usize,
    pub(super) max: usize,
    pub(super) greedy: bool,
    /// The groups in the body, which each round starts without.
    pub(super) groups: Range<usize>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Reference {
    Index(usize),
    Name(String),
}

/// The characters of a text, as a pattern with or without the `u` flag sees them.
pub(super) fn units(text: &str, is_unicode: bool) -> Vec<u32> {
    if is_unicode {
        text.chars().map(u32::from).collect()
    } else {
        text.encode_utf16().map(u32::from).collect()
    }
}
