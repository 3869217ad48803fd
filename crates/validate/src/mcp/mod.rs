//! What each MCP version defines. The version checks, the checks on carried values and native
//! projection all read this one table.

mod capabilities;
mod carried;
mod declarations;

pub use capabilities::*;
pub use carried::*;
pub use declarations::*;

/// The first MCP version.
pub const V2024_11_05: &str = "2024-11-05";
/// Adds Streamable HTTP, audio and tool annotations.
pub const V2025_03_26: &str = "2025-03-26";
/// Adds elicitation, structured output, titles and `_meta` on declarations.
pub const V2025_06_18: &str = "2025-06-18";
/// Adds icons, tasks and schema dialects.
pub const V2025_11_25: &str = "2025-11-25";
/// Adds extensions and `resultType`, and closes the client's responses.
pub const V2026_07_28: &str = "2026-07-28";

/// The versions that this table describes, oldest first. Being dates, they compare as text.
pub const VERSIONS: [&str; 5] = [
    V2024_11_05,
    V2025_03_26,
    V2025_06_18,
    V2025_11_25,
    V2026_07_28,
];

/// Whether this table describes a version. Nothing is guessed about any other.
pub fn is_known(version: &str) -> bool {
    VERSIONS.contains(&version)
}

/// An object type of MCP.
#[derive(Debug)]
pub struct Type {
    /// Its name in MCP's schema.
    pub name: &'static str,
    /// The fields that any version defines.
    pub fields: &'static [Field],
    /// The last version in which it accepts other fields too, if there is one.
    pub open_until: Option<&'static str>,
}

/// A field of a [`Type`].
#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// Its name.
    pub name: &'static str,
    /// What it holds.
    pub shape: Shape,
    /// The first version that defines it.
    pub since: &'static str,
    /// The last version that defines it, if a later one drops it.
    pub until: Option<&'static str>,
    /// Whether the versions that define it require it.
    pub required: bool,
    /// The version from which it is deprecated.
    pub deprecated: Option<&'static str>,
}

/// What a [`Field`] holds.
#[derive(Clone, Copy, Debug)]
pub enum Shape {
    /// A value that this table doesn't describe.
    Any,
    /// A string.
    String,
    /// A string that is a URI.
    Uri,
    /// One of some strings.
    OneOf(&'static [&'static str]),
    /// A boolean.
    Boolean,
    /// A number without a fraction.
    Integer,
    /// A number from 0 to 1.
    Fraction,
    /// An object with any members.
    Object,
    /// An object before a version, and any value from it.
    ObjectBefore(&'static str),
    /// An array.
    List(&'static Shape),
    /// An object of another type.
    Type(&'static Type),
    /// A tool's input or output schema: an object, on which versions put more demands.
    ToolSchema(&'static SchemaDemands),
}

/// What MCP's `Tool` type demands of an embedded schema, whatever its dialect allows.
#[derive(Debug)]
pub struct SchemaDemands {
    /// The last version that needs `"type": "object"` at the root; `None` for all.
    pub object_root_until: Option<&'static str>,
    /// The last version in which `properties` holds only objects and `required` only strings.
    pub plain_members_until: &'static str,
}

impl SchemaDemands {
    /// Whether a version needs `"type": "object"` at the root.
    pub fn needs_object_root(&self, version: &str) -> bool {
        self.object_root_until.is_none_or(|last| version <= last)
    }

    /// Whether a version restricts `properties` and `required`.
    pub fn needs_plain_members(&self, version: &str) -> bool {
        version <= self.plain_members_until
    }
}

/// The first version in which a tool schema has a dialect, and may name it with `$schema`.
pub const DIALECTS_SINCE: &str = V2025_11_25;

impl Type {
    /// The field with a name, in whichever version.
    pub fn field(&self, name: &str) -> Option<&'static Field> {
        self.fields.iter().find(|field| field.name == name)
    }

    /// Whether a version defines a field of this type.
    pub fn defines(&self, name: &str, version: &str) -> bool {
        self.field(name)
            .is_some_and(|field| field.exists_in(version))
    }

    /// Whether a version accepts fields that it doesn't define.
    pub fn is_open_in(&self, version: &str) -> bool {
        self.open_until.is_some_and(|last| version <= last)
    }
}

impl Field {
    /// Whether a version defines this field.
    pub fn exists_in(&self, version: &str) -> bool {
        self.since <= version && self.until.is_none_or(|last| version <= last)
    }

    /// Whether a version requires this field.
    pub fn is_required_in(&self, version: &str) -> bool {
        self.required && self.exists_in(version)
    }

    const fn since(self, since: &'static str) -> Self {
        Self { since, ..self }
    }

    const fn until(mut self, last: &'static str) -> Self {
        self.until = Some(last);
        self
    }

    const fn only(self, version: &'static str) -> Self {
        self.since(version).until(version)
    }

    const fn required(mut self) -> Self {
        self.required = true;
        self
    }

    const fn deprecated(mut self, version: &'static str) -> Self {
        self.deprecated = Some(version);
        self
    }
}

const fn field(name: &'static str, shape: Shape) -> Field {
    Field {
        name,
        shape,
        since: V2024_11_05,
        until: None,
        required: false,
        deprecated: None,
    }
}

const fn text(name: &'static str) -> Field {
    field(name, Shape::String)
}

const fn flag(name: &'static str) -> Field {
    field(name, Shape::Boolean)
}

const fn object(name: &'static str) -> Field {
    field(name, Shape::Object)
}

const fn any(name: &'static str) -> Field {
    field(name, Shape::Any)
}

const fn nested(name: &'static str, of: &'static Type) -> Field {
    field(name, Shape::Type(of))
}

const fn closed(name: &'static str, fields: &'static [Field]) -> Type {
    Type {
        name,
        fields,
        open_until: None,
    }
}

const fn open_until(last: &'static str, name: &'static str, fields: &'static [Field]) -> Type {
    Type {
        name,
        fields,
        open_until: Some(last),
    }
}
