//! The kinds of declaration that a server lists.

use std::fmt;
use std::str::FromStr;

use mcprules_model::Value;
use mcprules_model::text::listed;
use mcprules_validate::mcp::{self, Type};

/// A kind of declaration that has an MCP type. It displays as cases and `--kind` write it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Primitive {
    /// An entry of `tools`.
    Tool,
    /// An entry of `resources`.
    Resource,
    /// An entry of `resourceTemplates`.
    ResourceTemplate,
    /// An entry of `prompts`.
    Prompt,
}

impl Primitive {
    /// All four.
    pub const ALL: [Self; 4] = [
        Self::Tool,
        Self::Resource,
        Self::ResourceTemplate,
        Self::Prompt,
    ];

    /// The word for it.
    pub fn name(self) -> &'static str {
        self.collection().trim_end_matches('s')
    }

    /// The root member that declares them.
    pub fn collection(self) -> &'static str {
        match self {
            Self::Tool => "tools",
            Self::Resource => "resources",
            Self::ResourceTemplate => "resourceTemplates",
            Self::Prompt => "prompts",
        }
    }

    /// The member that identifies one.
    pub const fn key(self) -> &'static str {
        match self {
            Self::Tool | Self::Prompt => "name",
            Self::Resource => "uri",
            Self::ResourceTemplate => "uriTemplate",
        }
    }

    /// Its entry in the table of MCP types.
    pub fn mcp_type(self) -> &'static Type {
        match self {
            Self::Tool => &mcp::TOOL,
            Self::Resource => &mcp::RESOURCE,
            Self::ResourceTemplate => &mcp::RESOURCE_TEMPLATE,
            Self::Prompt => &mcp::PROMPT,
        }
    }

    pub(super) fn identifier_of(self, declaration: &Value) -> Option<&str> {
        declaration.get(self.key())?.as_str()
    }
}

impl fmt::Display for Primitive {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Primitive {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|kind| kind.name() == name);
        found.ok_or_else(|| {
            format!(
                "the kind must be {}",
                listed(Self::ALL.map(Self::name), "or")
            )
        })
    }
}
