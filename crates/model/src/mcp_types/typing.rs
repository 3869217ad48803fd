//! Whether a value has its MCP type.

use std::fmt;

use super::{Field, McpType, McpTypes, ValueType};
use crate::text::listed;
use crate::{Number, Path, Step, Value};

/// The first place where a value departs from its MCP type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    /// Where in the value.
    pub path: Path,
    /// What MCP requires there.
    pub required: String,
}

impl Violation {
    /// What MCP requires, and where if that is inside the value.
    pub fn expected(&self) -> String {
        match self.path.is_empty() {
            true => self.required.clone(),
            false => format!("{} at `{}`", self.required, self.path),
        }
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "MCP requires {}", self.expected())
    }
}

fn require(holds: bool, what: impl fmt::Display) -> Result<(), Violation> {
    holds.then_some(()).ok_or_else(|| Violation {
        path: Path::default(),
        required: what.to_string(),
    })
}

/// A child's result, with the step to that child at the start of its path.
fn at(step: impl Into<Step>, result: Result<(), Violation>) -> Result<(), Violation> {
    result.map_err(|mut violation| {
        violation.path.0.insert(0, step.into());
        violation
    })
}

/// Holds values to the types of one version.
#[derive(Clone, Copy, Debug)]
pub struct Typing<'a> {
    types: &'a McpTypes,
    version: &'a str,
    is_strict: bool,
    is_deep: bool,
}

impl McpTypes {
    /// Holds values to the types of a version. Closed types and URIs are enforced.
    pub fn typing<'a>(&'a self, version: &'a str) -> Typing<'a> {
        Typing {
            types: self,
            version,
            is_strict: true,
            is_deep: true,
        }
    }
}

impl Typing<'_> {
    /// Without closed types and URIs, neither of which MCP's `schema.json` enforces.
    pub fn lenient(mut self) -> Self {
        self.is_strict = false;
        self
    }

    /// Without looking into the objects that fields hold.
    pub fn shallow(mut self) -> Self {
        self.is_deep = false;
        self
    }

    /// Checks an object of a type.
    pub fn object(self, of: &McpType, object: &Value) -> Result<(), Violation> {
        require(object.as_object().is_some(), "an object")?;
        for (name, field) in &of.fields {
            let result = match object.get(name) {
                Some(value) if field.defined.contains(self.version) => self.field(field, value),
                _ => require(!field.is_required_in(self.version), "a value"),
            };
            at(name.as_str(), result)?;
        }
        if self.is_strict && of.kinds.is_empty() && !of.open.contains(self.version) {
            for (name, _) in object.members() {
                at(name, require(of.defines(name, self.version), "no member"))?;
            }
        }
        Ok(())
    }

    /// Checks the value of a field.
    pub fn field(self, field: &Field, value: &Value) -> Result<(), Violation> {
        if field.untyped.contains(self.version) {
            Ok(())
        } else if field.list {
            require(value.as_array().is_some(), "an array")?;
            (value.items().iter().enumerate())
                .try_for_each(|(index, it)| at(index, self.one(field, it)))
        } else if field.map {
            require(value.as_object().is_some(), "an object")?;
            (value.members()).try_for_each(|(name, it)| at(name, self.one(field, it)))
        } else {
            self.one(field, value)
        }
    }

    fn one(self, field: &Field, value: &Value) -> Result<(), Violation> {
        let (text, number) = (value.as_str(), value.as_number());
        if !field.words.is_empty() && !field.words.iter().any(|word| text == Some(word)) {
            let words = field.words.iter().map(|word| format!("\"{word}\""));
            return require(false, listed(words, "or"));
        }
        let Some(value_type) = &field.value_type else {
            return Ok(());
        };
        match value_type {
            ValueType::Uri if self.is_strict => require(
                text.is_some_and(|text| fluent_uri::Uri::parse(text).is_ok()),
                "a URI",
            ),
            ValueType::String | ValueType::Uri => require(text.is_some(), "a string"),
            ValueType::NonEmptyString => {
                require(text.is_some_and(|it| !it.is_empty()), "a non-empty string")
            }
            ValueType::Boolean => require(value.as_bool().is_some(), "a boolean"),
            ValueType::Integer => require(number.is_some_and(Number::is_integer), "an integer"),
            ValueType::Number => require(number.is_some(), "a number"),
            ValueType::Fraction => {
                let in_range = number.is_some_and(|number| (0.0..=1.0).contains(&number.as_f64()));
                require(in_range, "a number from 0 to 1")
            }
            ValueType::Named(name) if self.is_deep => {
                (self.types.get(name)).map_or(Ok(()), |of| self.object(of, value))
            }
            ValueType::Object | ValueType::Named(_) => {
                require(value.as_object().is_some(), "an object")
            }
        }
    }
}
