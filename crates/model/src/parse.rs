//! Reads a spec's own files, such as its records, settings and schemas.

use serde::de::{DeserializeOwned, IgnoredAny};

use crate::text::nearest;
use crate::{Diagnostic, Position, Source, Syntax, Value, decode, strict_yaml};

impl Source {
    /// Builds the tree of one of a spec's own files, in which no name can be repeated.
    pub fn parse_tree(&self) -> Result<Value, Diagnostic> {
        let document = self.decode().map_err(|error| self.decode_error(error))?;
        let Some(repeat) = document.repeated_names.first() else {
            return Ok(document.value);
        };
        let name = repeat.path.name().unwrap_or_default();
        let label = self.label(&self.lines(), repeat.later.clone(), "");
        Err(Diagnostic::new(&self.name, strict_yaml::listed_twice(name)).labeled(label))
    }

    /// Reads typed data, such as rule records, from ordinary YAML. Aliases are fine here, and
    /// repeated keys aren't.
    pub fn parse_yaml<T: DeserializeOwned>(&self) -> Result<T, Diagnostic> {
        (self.check_encoding()).map_err(|error| self.decode_error(error))?;
        // The text is read again only if the tree won't do: it can tell a fault's line, and give
        // `1.0` to a field that wants a string.
        let typed =
            |tree| serde_yaml::from_value(tree).or_else(|_| serde_yaml::from_str(&self.text));
        let parsed = strict_yaml::read(&self.text).and_then(typed);
        parsed.map_err(|error| {
            let position = error.location().map(|at| Position {
                line: at.line(),
                column: at.column(),
            });
            let explained = position.and_then(|at| self.syntax_fault_near(at.line));
            explained.unwrap_or_else(|| self.serde_error(position, error.to_string()))
        })
    }

    /// What the reader of documents says of a YAML text that doesn't parse, since it names the cause.
    /// It refuses more than a spec's files must avoid, so only a fault on or just above `line` counts.
    fn syntax_fault_near(&self, line: usize) -> Option<Diagnostic> {
        serde_yaml::from_str::<IgnoredAny>(&self.text).err()?;
        let fault = decode::build_with_aliases(&self.text, Syntax::Yaml).err()?;
        let above = line.checked_sub(self.lines().position(fault.span.start).line)?;
        (above <= 1).then(|| self.decode_error(fault))
    }

    /// Reads typed data, such as a manifest, from JSON without repeated names.
    pub fn parse_json<T: DeserializeOwned>(&self) -> Result<T, Diagnostic> {
        (self.check_encoding()).map_err(|error| self.decode_error(error))?;
        let parsed = serde_json::from_str(&self.text).map_err(|error| {
            let (line, column) = (error.line(), error.column());
            self.serde_error(Some(Position { line, column }), error.to_string())
        })?;
        // Serde would keep the last of two members with one name.
        Self::new(&self.name, &self.text).parse_tree()?;
        Ok(parsed)
    }

    fn serde_error(&self, position: Option<Position>, message: String) -> Diagnostic {
        let Some(Position { line, column }) = position else {
            return Diagnostic::new(&self.name, message);
        };
        let message = message.replacen(&format!(" at line {line} column {column}"), "", 1);
        // Serde quotes the unknown word, and then those that it knows.
        let choice = message.split_once("unknown ").map_or("", |(_, rest)| rest);
        let mut words = choice.split('`').skip(1).step_by(2);
        let meant = words.next().and_then(|word| nearest(word, words));
        Diagnostic {
            position,
            ..Diagnostic::new(&self.name, &message).suggest(meant)
        }
    }
}
