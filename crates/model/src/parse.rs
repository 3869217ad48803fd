//! Reads a spec's own files, such as its records, settings and schemas.

use serde::de::DeserializeOwned;

use crate::text::nearest;
use crate::{Diagnostic, Position, Source, Value, repeats};

impl Source {
    /// Builds the tree of one of a spec's own files, in which no name can be repeated.
    pub fn parse_tree(&self) -> Result<Value, Diagnostic> {
        let document = self.decode().map_err(|error| self.decode_error(error))?;
        let Some(repeat) = document.repeated_names.first() else {
            return Ok(document.value);
        };
        let name = repeat.path.name().unwrap_or_default();
        let label = self.label(&self.lines(), repeat.later.clone(), "");
        Err(Diagnostic::new(&self.name, repeats::listed_twice(name)).labeled(label))
    }

    /// Reads typed data, such as rule records, from ordinary YAML. Aliases are fine here, and
    /// repeated keys aren't.
    pub fn parse_yaml<T: DeserializeOwned>(&self) -> Result<T, Diagnostic> {
        (self.check_encoding()).map_err(|error| self.decode_error(error))?;
        // Only the text can tell a fault's line, or give `1.0` to a field that wants a string.
        let typed =
            |tree| serde_yaml::from_value(tree).or_else(|_| serde_yaml::from_str(&self.text));
        let parsed = repeats::read(&self.text).and_then(typed);
        parsed.map_err(|error| {
            let place = error.location().map(|at| (at.line(), at.column()));
            self.serde_error(place, error.to_string())
        })
    }

    /// Reads typed data, such as a manifest, from JSON without repeated names.
    pub fn parse_json<T: DeserializeOwned>(&self) -> Result<T, Diagnostic> {
        (self.check_encoding()).map_err(|error| self.decode_error(error))?;
        let parsed = serde_json::from_str(&self.text).map_err(|error| {
            self.serde_error(Some((error.line(), error.column())), error.to_string())
        })?;
        Self::new(&self.name, &self.text).parse_tree()?;
        Ok(parsed)
    }

    fn serde_error(&self, place: Option<(usize, usize)>, message: String) -> Diagnostic {
        let Some((line, column)) = place else {
            return Diagnostic::new(&self.name, message);
        };
        let message = message.replacen(&format!(" at line {line} column {column}"), "", 1);
        // Serde quotes the unknown word, and then those that it knows.
        let choice = message.split_once("unknown ").map_or("", |(_, rest)| rest);
        let mut words = choice.split('`').skip(1).step_by(2);
        let meant = words.next().and_then(|word| nearest(word, words));
        Diagnostic {
            position: Some(Position { line, column }),
            ..Diagnostic::new(&self.name, &message).suggest(meant)
        }
    }
}
