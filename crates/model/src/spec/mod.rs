//! A spec: a rule catalog, a document schema and fixtures, from a folder or a git revision.

mod checks;
mod edition;
mod entry;
mod files;
#[cfg(feature = "git")]
mod git;
mod inherited;
mod load;
mod settings;
mod store;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use files::{Embedded, Files};
pub use settings::{Layout, Links, Settings};

use crate::{Checks, Diagnostic, McpTypes, Rule, Shape, Source, Unchecked, Unshaped, Value};

/// Everything that drives validation, with access to the spec's other files.
///
/// It serializes, without its schema, shape, types, checks and files, so that a build can prepare it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Spec {
    /// How the user named it: a folder, a revision, or `built-in`.
    pub origin: String,
    /// What its site is called.
    pub name: String,
    /// The MCP Description version.
    pub version: String,
    /// The tag that it is or will be released under.
    pub tag: Option<String>,
    /// Whether it was read from that tag.
    pub at_tag: bool,
    /// Whether it is a draft or a release candidate.
    pub is_draft: bool,
    /// Whether its rules are where the published repository keeps them.
    pub published_layout: bool,
    /// A sentence for every page of its site.
    pub notice: Option<String>,
    /// The path of its Markdown pages in the site that takes them in.
    pub slug_prefix: Option<String>,
    /// Where its parts are.
    pub layout: Layout,
    /// Where its pages link to.
    pub links: Links,
    /// The records, sorted by ID. Only the gate rejects a repeated ID.
    pub rules: Vec<Rule>,
    /// The IDs in each rule file, in the file's order.
    pub rule_files: BTreeMap<String, Vec<String>>,
    /// The requirements that no rule checks.
    pub unchecked: Vec<Unchecked>,
    /// The document schema.
    #[serde(skip)]
    pub schema: Value,
    /// Where the subjects of a document are.
    #[serde(skip, default = "inherited::built_in_shape")]
    pub shape: Arc<Shape>,
    /// What each MCP version defines.
    #[serde(skip, default = "inherited::built_in_types")]
    pub types: Arc<McpTypes>,
    /// The entries of the rules whose check is data, be it the spec's own or inherited.
    #[serde(skip, default = "checks::built_in_checks")]
    pub checks: Arc<Checks>,
    /// For each renamed rule, the ID under which its check is built in. Some are inherited.
    pub aliases: BTreeMap<String, String>,
    /// An error at each of its own checks that is of a built-in rule for which it has no record.
    #[serde(skip)]
    pub unused_checks: Vec<Diagnostic>,
    /// An error at each of its own aliases that is for a rule without a record.
    #[serde(skip)]
    pub unused_aliases: Vec<Diagnostic>,
    /// The scopes and references that the schema allows, and the shape knows nothing of.
    pub unshaped: Vec<Unshaped>,
    /// The MCP versions that the schema accepts, oldest first.
    pub protocol_versions: Vec<String>,
    /// Its files.
    #[serde(skip)]
    pub files: Files,
}

impl Spec {
    /// The record with an ID.
    pub fn rule(&self, id: &str) -> Option<&Rule> {
        let at = self.rules.partition_point(|rule| rule.id.as_str() < id);
        self.rules.get(at).filter(|rule| rule.id == id)
    }

    /// The file that holds a rule, and the rule's index in it.
    pub fn rule_file(&self, id: &str) -> Option<(&str, usize)> {
        let mut files = self.rule_files.iter();
        files.find_map(|(file, ids)| Some((file.as_str(), ids.iter().position(|i| i == id)?)))
    }

    /// The file that a citation or an expectation names.
    pub fn fixture_path(&self, cited: &str) -> String {
        let (folder, _) = cited.split_once('/').unwrap_or_default();
        let is_case = folder.ends_with("-fixtures");
        let Layout {
            cases, fixtures, ..
        } = &self.layout;
        match (if is_case { cases } else { fixtures }).as_str() {
            "." => cited.into(),
            base => format!("{base}/{cited}"),
        }
    }

    /// Whether this is a draft that was read from anywhere but its tag.
    pub fn is_preview(&self) -> bool {
        self.is_draft && !self.at_tag
    }

    /// How reports name the spec, such as `v0.9.0 (MCP Description 0.9.0)`.
    pub fn label(&self) -> String {
        let preview = if self.is_preview() { ", preview" } else { "" };
        format!(
            "{} (MCP Description {}{preview})",
            self.origin, self.version
        )
    }

    /// Reads the shape and the types that every spec inherits ahead of their use, as a spare thread can.
    #[doc(hidden)]
    pub fn warm_up() {
        drop((inherited::built_in_shape(), inherited::built_in_types()));
    }

    /// The built-in spec without its files, as text that [`Spec::from_prepared`] reads quickly.
    #[doc(hidden)]
    pub fn prepare(&self) -> Result<String, Diagnostic> {
        let rest =
            serde_json::to_string(self).map_err(|error| Diagnostic::new(&self.origin, error))?;
        Ok(format!("{}\n{rest}", self.schema))
    }

    /// A spec that was compiled into the program.
    #[doc(hidden)]
    pub fn from_prepared(prepared: &str, files: Embedded) -> Result<Self, Diagnostic> {
        let (schema, rest) = prepared.split_once('\n').unwrap_or_default();
        let schema = Source::new("the prepared spec", schema);
        Ok(Self {
            schema: schema.parse_tree()?,
            files: Files::embedded(files),
            ..serde_json::from_str(rest).map_err(|error| Diagnostic::new(&schema.name, error))?
        })
    }
}

/// Whether a name is that of a folder's note to its readers.
pub fn is_readme(name: &str) -> bool {
    name.eq_ignore_ascii_case("README.md")
}

/// Whether a name is of the sort that git, editors and file managers leave in folders.
pub fn is_litter(name: &str) -> bool {
    name.starts_with('.') || name.ends_with('~') || matches!(name, "Thumbs.db" | "desktop.ini")
}
