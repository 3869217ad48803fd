//! Why an operation gives no result.

use std::fmt;

use mcprules_model::{FileError, Path, Position, Report, Source, Span};

/// An operation without a result.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The inputs were judged, and the specification has the operation fail.
    #[error(transparent)]
    Failed(#[from] Failure),
    /// The job couldn't be done, which says nothing about the inputs.
    #[error(transparent)]
    Unjudged(#[from] FileError),
}

/// A failure that the specification calls for. `Display` puts it on one line, with its places.
#[derive(Clone, Debug, thiserror::Error)]
pub struct Failure {
    /// The `projection-…` identifier of section 4.14, or the `req-…` anchor of the requirement.
    pub id: &'static str,
    /// What is wrong. It can quote the document, so escape it for wherever it is shown.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// The places in the inputs that show it. A conflict has two.
    pub places: Vec<Place>,
    /// The documents that are invalid, with their findings.
    pub invalid: Vec<(Source, Report)>,
}

/// A place in one of an operation's inputs.
#[derive(Clone, Debug)]
pub struct Place {
    /// The input's index.
    pub input: usize,
    /// The input's name.
    pub file: String,
    /// The text to underline.
    pub span: Span,
    /// Where that starts.
    pub position: Position,
    /// What is there.
    pub label: String,
}

impl Place {
    pub(crate) fn new(
        input: usize,
        source: &Source,
        path: &Path,
        label: impl Into<String>,
    ) -> Self {
        let span = source.locate([path]).pop().unwrap_or_default().mark();
        Self {
            input,
            file: source.name.clone(),
            position: source.lines().position(span.start),
            span,
            label: label.into(),
        }
    }
}

impl Failure {
    pub(crate) fn new(id: &'static str, message: impl Into<String>) -> Self {
        Self {
            id,
            message: message.into(),
            help: None,
            places: Vec::new(),
            invalid: Vec::new(),
        }
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    pub(crate) fn at(mut self, place: Place) -> Self {
        self.places.push(place);
        self
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.id, self.message)?;
        for place in &self.places {
            let Position { line, column } = place.position;
            write!(f, "; {}:{line}:{column}: {}", place.file, place.label)?;
        }
        Ok(())
    }
}
