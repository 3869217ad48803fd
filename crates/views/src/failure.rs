//! Why an operation gives no result.

use std::fmt;

use mcprules_model::{Diagnostic, Label, Position, Report, Source};

/// An operation without a result.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The inputs have a verdict, and the specification has the operation fail.
    #[error(transparent)]
    Failed(#[from] Failure),
    /// The job couldn't be done, which says nothing about the inputs.
    #[error(transparent)]
    Unjudged(#[from] Diagnostic),
}

/// A failure that the specification calls for. `Display` puts it on one line, with its labels.
#[derive(Clone, Debug, thiserror::Error)]
pub struct Failure {
    /// Its code is the `projection-…` identifier of section 4.14, or the `req-…` anchor of the
    /// requirement. Its labels are in the inputs, and a conflict has two.
    pub diagnostic: Diagnostic,
    /// The documents that are invalid, with their findings.
    pub invalid: Vec<(Source, Report)>,
}

impl Failure {
    pub(crate) fn new(id: &str, message: impl ToString) -> Self {
        Self {
            diagnostic: Diagnostic {
                code: id.into(),
                ..Diagnostic::new("", message)
            },
            invalid: Vec::new(),
        }
    }

    pub(crate) fn help(mut self, help: impl ToString) -> Self {
        self.diagnostic = self.diagnostic.help(help);
        self
    }

    pub(crate) fn at(mut self, label: Label) -> Self {
        self.diagnostic = self.diagnostic.labeled(label);
        self
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.diagnostic.code, self.diagnostic.message)?;
        for label in &self.diagnostic.labels {
            let Position { line, column } = label.position;
            write!(f, "; {}:{line}:{column}: {}", label.file, label.text)?;
        }
        Ok(())
    }
}
