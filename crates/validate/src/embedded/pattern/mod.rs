//! The regular expressions of ECMA-262, read and matched as JavaScript does.
//!
//! The libraries that read this syntax exactly can't be stopped, and those that can be stopped
//! read another one. Here every step of a match is counted.

mod class;
mod faults;
mod matcher;
mod parser;
mod syntax;

pub(super) use faults::{Fault, fault};
pub(super) use syntax::{Pattern, Unreadable};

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
