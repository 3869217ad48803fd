//! Why a text has no tree.

use crate::{Fix, MAX_DEPTH, Span};

pub(crate) const SAVE_AS_UTF8: &str = "save the file as UTF-8";
pub(super) const START_ONE: &str = "write an object with its members";

/// Why a text has no tree.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct DecodeError {
    /// Where the fault is.
    pub span: Span,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// The edits that mend it.
    pub fix: Option<Box<Fix>>,
    /// The text may well conform, but it is past a limit, such as [`MAX_DEPTH`].
    pub past_limit: bool,
}

impl DecodeError {
    /// An empty `help` stands for none.
    pub(crate) fn new(span: Span, message: impl Into<String>, help: &str) -> Self {
        Self {
            span,
            message: message.into(),
            help: (!help.is_empty()).then(|| help.into()),
            fix: None,
            past_limit: false,
        }
    }

    pub(super) fn with_fix(self, fix: Fix) -> Self {
        let fix = Some(Box::new(fix));
        Self { fix, ..self }
    }

    pub(super) fn too_deep(span: Span) -> Self {
        let message = format!("nested deeper than the limit of {MAX_DEPTH} levels");
        Self::beyond_limit(span, message)
    }

    pub(super) fn beyond_limit(span: Span, message: String) -> Self {
        Self {
            past_limit: true,
            ..Self::new(span, message, "")
        }
    }

    pub(super) fn not_finite(span: Span) -> Self {
        let help = "use a finite number, or quote it if it is text";
        Self::new(span, "this number is not finite as a double", help)
    }
}

/// The span of the character at an offset; empty at the end of the text.
pub(super) fn character_at(text: &str, offset: usize) -> Span {
    let start = text.floor_char_boundary(offset);
    start..text.ceil_char_boundary(start + 1)
}
