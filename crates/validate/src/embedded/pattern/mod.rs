//! The regular expressions of ECMA-262, read and matched as JavaScript does.
//!
//! The libraries that read this syntax exactly can't be stopped, and those that can be stopped
//! read another one. Here every step of a match is counted.

mod class;
mod matcher;
mod parser;

use std::ops::Range;

use class::{Class, Set};

/// A pattern that JavaScript accepts.
pub(super) struct Pattern {
    /// Whether it does so with the `u` flag. Without it, a character is a UTF-16 code unit.
    pub is_unicode: bool,
    root: Node,
    /// The capturing groups, from the first on.
    groups: Vec<Group>,
}

/// Why a pattern can't be matched.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Unreadable {
    Syntax,
    TooDeep,
}

struct Group {
    name: Option<String>,
    /// Whether a back-reference reads what it captures.
    is_read: bool,
}

enum Node {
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
    Look {
        body: Box<Node>,
        behind: bool,
        negated: bool,
    },
    Repeat(Box<Repeat>),
    BackReference {
        to: Reference,
        ignore_case: bool,
    },
}

struct Repeat {
    body: Node,
    min: usize,
    max: usize,
    greedy: bool,
    /// The groups in the body, which each round starts without.
    groups: Range<usize>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Reference {
    Index(usize),
    Name(String),
}

impl Pattern {
    /// Reads a pattern with the `u` flag or, where that fails, without it.
    pub fn new(source: &str) -> Result<Self, Unreadable> {
        parser::parse(source, true).or_else(|_| parser::parse(source, false))
    }

    /// Whether the pattern matches anywhere in a text. `None` if the steps run out.
    pub fn is_match(&self, text: &str) -> Option<bool> {
        matcher::is_match(self, text)
    }
}

/// The characters of a text, as a pattern with or without the `u` flag sees them.
fn units(text: &str, is_unicode: bool) -> Vec<u32> {
    if is_unicode {
        text.chars().map(u32::from).collect()
    } else {
        text.encode_utf16().map(u32::from).collect()
    }
}
