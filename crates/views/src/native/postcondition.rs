//! Whether a value has its MCP type, judged from the table of types.
//!
//! Like MCP's `schema.json`, this accepts members that a version doesn't define. Formats are left
//! to validation, which has asserted them before anything is projected.

use std::collections::HashSet;
use std::{fmt, ptr};

use mcprules_model::text::listed;
use mcprules_model::{Number, Path, Step, Value};
use mcprules_validate::components::Components;
use mcprules_validate::mcp::{DIALECTS_SINCE, SchemaDemands, Shape, Type};

use super::{Primitive, resolved};

/// The first place where a value departs from its MCP type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    /// Where in the value.
    pub path: Path,
    /// What MCP requires there.
    pub required: String,
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "MCP requires {} at `{}`", self.required, self.path)
    }
}

/// Checks a native value against the type that one of the table's versions gives its kind.
pub fn postcondition(kind: Primitive, version: &str, value: &Value) -> Result<(), Violation> {
    Postcondition::new(version, &Components::new(&Value::Null)).fields(kind.mcp_type(), value)
}

type Verdict = Result<(), Violation>;

fn require(holds: bool, what: impl fmt::Display) -> Verdict {
    holds.then_some(()).ok_or_else(|| Violation {
        path: Path::default(),
        required: what.to_string(),
    })
}

fn at(step: impl Into<Step>, verdict: Verdict) -> Verdict {
    verdict.map_err(|mut violation| {
        violation.path.0.insert(0, step.into());
        violation
    })
}

/// The check for one version. It can take a declaration, since only its MCP fields are looked at.
pub(super) struct Postcondition<'a, 'c> {
    version: &'a str,
    components: &'c Components<'a>,
    /// A component is checked once for each role, however many tools use it.
    checked: HashSet<(*const Value, *const SchemaDemands)>,
}

impl<'a, 'c> Postcondition<'a, 'c> {
    pub(super) fn new(version: &'a str, components: &'c Components<'a>) -> Self {
        Self {
            version,
            components,
            checked: HashSet::new(),
        }
    }

    pub(super) fn fields(&mut self, of: &Type, object: &'a Value) -> Verdict {
        self.value(Shape::Object, object)?;
        for field in of.fields {
            let verdict = match object.get(field.name) {
                Some(value) if field.exists_in(self.version) => self.value(field.shape, value),
                _ => require(!field.is_required_in(self.version), "a value"),
            };
            at(field.name, verdict)?;
        }
        Ok(())
    }

    fn value(&mut self, shape: Shape, value: &'a Value) -> Verdict {
        let number = value.as_number();
        match shape {
            Shape::Any => Ok(()),
            Shape::String | Shape::Uri => require(value.as_str().is_some(), "a string"),
            Shape::OneOf(words) if value.as_str().is_some_and(|word| words.contains(&word)) => {
                Ok(())
            }
            Shape::OneOf(words) => require(
                false,
                listed(words.iter().map(|word| format!("\"{word}\"")), "or"),
            ),
            Shape::Boolean => require(value.as_bool().is_some(), "a boolean"),
            Shape::Integer => require(number.is_some_and(Number::is_integer), "an integer"),
            Shape::Fraction => {
                let in_range = number.is_some_and(|number| (0.0..=1.0).contains(&number.as_f64()));
                require(in_range, "a number from 0 to 1")
            }
            Shape::ObjectBefore(version) if version <= self.version => Ok(()),
            Shape::Object | Shape::ObjectBefore(_) => {
                require(value.as_object().is_some(), "an object")
            }
            Shape::List(shape) => {
                require(value.as_array().is_some(), "an array")?;
                let mut items = value.items().iter().enumerate();
                items.try_for_each(|(index, item)| at(index, self.value(*shape, item)))
            }
            Shape::Type(of) => self.fields(of, value),
            Shape::ToolSchema(demands) => self.schema(demands, resolved(self.components, value)),
        }
    }

    fn schema(&mut self, demands: &SchemaDemands, schema: &'a Value) -> Verdict {
        if !(self.checked).insert((ptr::from_ref(schema), ptr::from_ref(demands))) {
            return Ok(());
        }
        self.value(Shape::Object, schema)?;
        if demands.needs_object_root(self.version) {
            let root_type = schema.get("type").unwrap_or(&Value::Null);
            at("type", self.value(Shape::OneOf(&["object"]), root_type))?;
        }
        let is_plain = demands.needs_plain_members(self.version);
        schema.members().try_for_each(|(keyword, value)| {
            let verdict = match keyword {
                "$schema" if self.version >= DIALECTS_SINCE => self.value(Shape::String, value),
                "required" if is_plain => self.value(Shape::List(&Shape::String), value),
                "properties" if is_plain => self.properties(value),
                _ => Ok(()),
            };
            at(keyword, verdict)
        })
    }

    fn properties(&mut self, properties: &'a Value) -> Verdict {
        self.value(Shape::Object, properties)?;
        (properties.members())
            .try_for_each(|(name, schema)| at(name, self.value(Shape::Object, schema)))
    }
}
