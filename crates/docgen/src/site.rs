//! What a build takes and gives.

use std::collections::BTreeMap;

use mcprules_conformance::external::External;
use mcprules_model::{Diagnostic, text::counted};

use crate::package::Package;

/// One of the two forms that pages have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A site of its own.
    Html,
    /// Pages for an existing Starlight site.
    Markdown,
}

/// How to build a site.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The one format to build, in place of both. A folder keeps what it has of the other.
    pub only: Option<Format>,
    /// The validator that runs the examples, in place of ours.
    pub validator: Option<External>,
    /// The package with which the HTML pages get a playground.
    pub playground: Option<Package>,
}

/// A site in memory.
#[derive(Clone, Debug, Default)]
pub struct Site {
    /// The text of each file, by its path from the site's root.
    pub files: BTreeMap<String, String>,
    /// The files that are copied from the playground's package, likewise.
    pub copied: BTreeMap<String, Vec<u8>>,
    /// How many rules have pages, over all versions.
    pub rules: usize,
    /// How many examples were executed.
    pub executed: usize,
    /// How many examples weren't, for want of a check or because their rule is retired.
    pub not_executed: usize,
    pub(crate) only: Option<Format>,
}

/// Why there is no site.
#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    /// Examples don't do what their records say. Each error is at one citation.
    #[error("{} didn't hold", counted(.0.len(), "example"))]
    Examples(Vec<Diagnostic>),
    /// A file can't be used, or the validator gave no result for it.
    #[error(transparent)]
    File(#[from] Diagnostic),
    /// A template failed.
    #[error(transparent)]
    Template(#[from] askama::Error),
}

impl Format {
    /// Whether a build of this format alone would have a file of this sort.
    pub(crate) fn has(self, path: &str) -> bool {
        path.ends_with(".json") || path.ends_with(".md") == (self == Self::Markdown)
    }
}
