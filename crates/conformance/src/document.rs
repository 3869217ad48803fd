//! A document that an engine is given, and what can come of it.

use std::fmt;
use std::path::PathBuf;

use mcprules_model::{DecodeError, Diagnostic, Files, Report, Source, Value};
use serde::Serialize;

/// A document, decoded once for all the engines that get it.
#[derive(Debug)]
pub struct Document {
    /// Its name and text.
    pub source: Source,
    /// Its tree, or why it has none.
    pub decoded: Result<mcprules_model::Document, DecodeError>,
    /// Its bytes, exactly as stored.
    pub bytes: Vec<u8>,
    /// Where an external validator finds it. Without this, that gets a temporary file.
    pub(crate) on_disk: Option<PathBuf>,
}

impl Document {
    /// A document in memory. The extension of its name tells its syntax.
    pub fn new(name: &str, bytes: Vec<u8>) -> Self {
        Self::decode(Source::new(name, &bytes), bytes, None)
    }

    /// One of a spec's files.
    pub(crate) fn read(files: &Files, path: &str) -> Result<Self, Diagnostic> {
        let bytes = files.bytes(path)?;
        let source = files.source_of(path, &bytes);
        Ok(Self::decode(source, bytes, files.on_disk(path)))
    }

    fn decode(source: Source, bytes: Vec<u8>, on_disk: Option<PathBuf>) -> Self {
        Self {
            decoded: source.decode(),
            source,
            bytes,
            on_disk,
        }
    }

    /// The tree; null if there is none.
    pub fn value(&self) -> &Value {
        (self.decoded.as_ref()).map_or(&Value::Null, |decoded| &decoded.value)
    }
}

/// An engine's report on a document. An external one's has findings and rule results only.
pub type Answer = Result<Report, NoReport>;

/// Why an engine gave no usable report.
#[derive(Clone, Debug)]
pub struct NoReport {
    /// What happened instead.
    pub status: Status,
    /// That in words, with the document's name.
    pub error: Box<Diagnostic>,
}

/// How a fixture, case or example went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// As expected.
    #[default]
    Passed,
    /// It has a result, and not the right one, or one that isn't in the result format.
    Wrong,
    /// The validator ended by a signal, with a status above 1, or with 1 and a complaint in place
    /// of a result.
    Crashed,
    /// The validator had to be stopped.
    TimedOut,
    /// The validator ended normally, and printed nothing about it.
    Silent,
    /// It is past a limit, or needs a protocol version that the operations don't know.
    Unjudged,
    /// It has no errors, but a rule that bears on it has no check.
    NotChecked,
}

impl Status {
    /// Whether there was a result to judge.
    pub fn is_judged(self) -> bool {
        matches!(self, Self::Passed | Self::Wrong)
    }

    /// This status as the reason why there is no report.
    pub(crate) fn because(self, error: Diagnostic) -> NoReport {
        let (status, error) = (self, error.into());
        NoReport { status, error }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TimedOut => f.write_str("timed out"),
            Self::NotChecked => f.write_str("not checked"),
            _ => self.serialize(f),
        }
    }
}
