//! The error for a spec file that can't be used.

use std::fmt;

use serde::de::DeserializeOwned;

use crate::{DecodeError, Position, Source};

/// A file that can't be used: which, where and why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct FileError {
    /// The file or spec, as the user would name it.
    pub file: String,
    /// The place in it, where there is one.
    pub position: Option<Position>,
    /// The cause.
    pub message: String,
}

impl FileError {
    /// An error about a file as a whole.
    pub fn new(file: impl Into<String>, message: impl ToString) -> Self {
        Self {
            file: file.into(),
            position: None,
            message: message.to_string(),
        }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        if let Some(Position { line, column }) = self.position {
            write!(f, ":{line}:{column}")?;
        }
        write!(f, ": {}", self.message)
    }
}

impl Source {
    /// An error at a byte offset of this source.
    pub fn error_at(&self, offset: usize, message: impl ToString) -> FileError {
        FileError {
            position: Some(self.lines().position(offset)),
            ..FileError::new(&self.name, message)
        }
    }

    /// A decoding error of this source, with its file and position.
    pub fn decode_error(&self, error: DecodeError) -> FileError {
        self.error_at(error.span.start, error.message)
    }

    /// Reads typed data, such as rule records, from ordinary YAML. Aliases are fine here.
    pub fn parse_yaml<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        (self.check_encoding()).map_err(|error| self.decode_error(error))?;
        serde_yaml::from_str(&self.text).map_err(|error| {
            let place = error.location().map(|at| (at.line(), at.column()));
            self.serde_error(place, error.to_string())
        })
    }

    /// Reads typed data, such as a manifest, from JSON.
    pub fn parse_json<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        (self.check_encoding()).map_err(|error| self.decode_error(error))?;
        serde_json::from_str(&self.text).map_err(|error| {
            self.serde_error(Some((error.line(), error.column())), error.to_string())
        })
    }

    fn serde_error(&self, place: Option<(usize, usize)>, message: String) -> FileError {
        let Some((line, column)) = place else {
            return FileError::new(&self.name, message);
        };
        let message = message.replacen(&format!(" at line {line} column {column}"), "", 1);
        FileError {
            position: Some(Position { line, column }),
            ..FileError::new(&self.name, message)
        }
    }
}
