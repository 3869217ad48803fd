//! The error for a spec file that can't be used.

use std::fmt;

use serde::de::DeserializeOwned;

use crate::{DecodeError, Position, Source, Value, repeats};

/// A file that can't be used: which, where and why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct FileError {
    /// The file or spec, as the user would name it.
    pub file: String,
    /// The place in it, where there is one.
    pub position: Option<Position>,
    /// The cause.
    pub message: String,
    /// Whether the file is to blame.
    pub failing: Failing,
}

/// Why a file can't be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failing {
    /// It is missing, or something in it is wrong.
    Faulty,
    /// It couldn't be read, or is past a limit.
    Unreadable,
    /// It has no errors, but a rule that bears on it has no check.
    NotChecked,
}

impl FileError {
    /// An error about a file as a whole.
    pub fn new(file: impl Into<String>, message: impl ToString) -> Self {
        Self {
            file: file.into(),
            position: None,
            message: message.to_string(),
            failing: Failing::Faulty,
        }
    }

    /// This error, with another sort of cause.
    pub fn failing(self, failing: Failing) -> Self {
        Self { failing, ..self }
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
        let fault = self.error_at(error.span.start, error.message);
        match error.past_limit {
            true => fault.failing(Failing::Unreadable),
            false => fault,
        }
    }

    /// Builds the tree of one of a spec's own files, in which no name can be repeated.
    pub fn parse_tree(&self) -> Result<Value, FileError> {
        let document = self.decode().map_err(|error| self.decode_error(error))?;
        let Some(repeat) = document.repeated_names.first() else {
            return Ok(document.value);
        };
        let name = repeat.path.name().unwrap_or_default();
        Err(self.error_at(repeat.later.start, repeats::listed_twice(name)))
    }

    /// Reads typed data, such as rule records, from ordinary YAML. Aliases are fine here, and
    /// repeated keys aren't.
    pub fn parse_yaml<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        (self.check_encoding()).map_err(|error| self.decode_error(error))?;
        let parsed = repeats::check(&self.text).and_then(|()| serde_yaml::from_str(&self.text));
        parsed.map_err(|error| {
            let place = error.location().map(|at| (at.line(), at.column()));
            self.serde_error(place, error.to_string())
        })
    }

    /// Reads typed data, such as a manifest, from JSON without repeated names.
    pub fn parse_json<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        (self.check_encoding()).map_err(|error| self.decode_error(error))?;
        let parsed = serde_json::from_str(&self.text).map_err(|error| {
            self.serde_error(Some((error.line(), error.column())), error.to_string())
        })?;
        Self::new(&self.name, &self.text).parse_tree()?;
        Ok(parsed)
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
