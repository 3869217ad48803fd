//! What a new MCP version changes in one type.

use std::fmt;

use crate::text::listed;

/// One difference between a version's pinned schema and the types of the version before it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TypeChange {
    /// The type's name.
    pub of: String,
    /// `field` or `kind`, and its name; `None` for the type as a whole.
    pub member: Option<(&'static str, String)>,
    /// What happened to it.
    pub change: Change,
}

/// What happened to a type, a field or a kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// It exists, and didn't.
    Added,
    /// It existed, and doesn't.
    Removed,
    /// It was optional.
    Required,
    /// It was required.
    Optional,
    /// The type is at this new place in MCP's schema.
    Moved(String),
    /// The kind is gone from these places of its union, and stays in others.
    Left(Vec<String>),
    /// It takes other values, as described. Where some are new, the types now let it take any.
    Retyped(String),
    /// These paths below it changed, and the types don't go so deep.
    Inside(Vec<String>),
}

impl TypeChange {
    /// What changed, such as ``the field `title` of `Tool` ``.
    pub fn subject(&self) -> String {
        match &self.member {
            Some((noun, name)) => format!("the {noun} `{name}` of `{}`", self.of),
            None => format!("the type `{}`", self.of),
        }
    }
}

impl fmt::Display for TypeChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ", self.subject())?;
        match &self.change {
            Change::Added => f.write_str("is new"),
            Change::Removed => f.write_str("is gone"),
            Change::Required => f.write_str("is now required"),
            Change::Optional => f.write_str("is now optional"),
            Change::Moved(place) => write!(f, "is now at `{place}`"),
            Change::Left(places) => {
                let places = places.iter().map(|place| format!("`{place}`"));
                write!(f, "is gone from {} only", listed(places, "and"))
            }
            Change::Retyped(form) => write!(f, "is now {form}"),
            Change::Inside(paths) => {
                let paths = paths.iter().map(|path| format!("`{path}`"));
                write!(f, "differs at {}", listed(paths, "and"))
            }
        }
    }
}
