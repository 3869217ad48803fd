//! The rule site generator of mcprules: HTML and Markdown pages whose examples were executed.
//!
//! [`build`] makes a site in memory, and [`Update`] brings a folder up to date with it.
//!
//! ```
//! use mcprules_docgen::{Options, Update, build};
//! use mcprules_model::{Files, Settings, Spec};
//!
//! const RULES: &[u8] = br##"rules:
//!   - { id: mcpdesc.document.schema, owner: mcpdesc, title: A document is an object,
//!       summary: The root is an object., description: Write an object., surface: Document,
//!       documentSchema: ["#"], kind: structural, enforcement: internal, status: internal,
//!       applicability: { protocolVersions: independent }, specification: [],
//!       fixtures: [{ path: expected-invalid/list.json, pointer: "", outcome: error }] }"##;
//! let files = Files::embedded(&[
//!     ("mcprules.yaml", b"{ version: 0.9.0, paths: { rules: rules, schema: schema.json } }"),
//!     ("schema.json", br#"{ "type": "object" }"#),
//!     ("rules/document.yaml", RULES),
//!     ("fixtures/expected-invalid/list.json", b"[]"),
//! ]);
//! let spec = Spec::load("example", files, &Settings::default())?;
//!
//! let site = build(&[spec], &Options::default())?;
//! assert!(site.files["mcpdesc/document-schema.md"].contains("### Invalid example"));
//!
//! let folder = tempfile::tempdir()?;
//! Update::new(site, folder.path())?.apply()?;
//! assert!(folder.path().join("index.html").is_file());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod assets;
mod catalog;
mod evidence;
mod folder;
mod links;
mod listing;
mod pages;
mod prose;
mod versions;

use std::collections::BTreeMap;

use mcprules_conformance::external::External;
use mcprules_model::{Diagnostic, Rule, Spec, text::counted};
use sha2::{Digest, Sha256};

pub use folder::{Difference, Update};
use prose::{Origin, Prose};

/// One of the two forms that pages have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A site of its own, with its stylesheet and scripts.
    Html,
    /// Pages for a Starlight site.
    Markdown,
}

/// How to build a site.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The one format to build, in place of both. A folder keeps what it has of the other.
    pub only: Option<Format>,
    /// The validator that runs the examples, in place of ours.
    pub validator: Option<External>,
}

/// A site in memory.
#[derive(Clone, Debug, Default)]
pub struct Site {
    /// The text of each file, by its path from the site's root.
    pub files: BTreeMap<String, String>,
    /// How many rules have pages, over all versions.
    pub rules: usize,
    /// How many examples were executed.
    pub executed: usize,
    /// How many examples weren't, for want of a check or because their rule is retired.
    pub not_executed: usize,
    only: Option<Format>,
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

/// Builds the site of one spec, or one folder for each of several versions.
pub fn build(specs: &[Spec], options: &Options) -> Result<Site, BuildError> {
    let mut site = Site {
        only: options.only,
        ..Site::default()
    };
    let versions = versions::Versions::new(specs)?;
    for index in 0..specs.len() {
        let edition = pages::Edition::new(&versions, index, options)?;
        let examples = edition.evidence.examples.iter().flatten();
        let executed = examples
            .clone()
            .filter(|example| example.is_executed)
            .count();
        site.rules += edition.spec.rules.len();
        site.executed += executed;
        site.not_executed += examples.count() - executed;
        site.files.extend(edition.files()?);
    }
    Ok(site)
}

/// A rule's description as its page has it: without raw HTML, images and unsafe links.
#[derive(Clone, Debug)]
pub struct Description {
    /// Its words alone.
    pub text: String,
    /// As Markdown.
    pub markdown: String,
}

/// The description of each of a spec's rules, in their order.
pub fn descriptions(spec: &Spec) -> Result<Vec<Description>, Diagnostic> {
    let links = links::Links::new(spec)?;
    let describe = |rule: &Rule| {
        let prose = Prose::parse(&rule.description, Origin::Record, |to| links.cited(to));
        Description {
            text: prose.text(),
            markdown: prose.markdown().0,
        }
    };
    Ok(spec.rules.iter().map(describe).collect())
}

impl Format {
    /// Whether a build of this format alone would have a file of this sort.
    fn has(self, path: &str) -> bool {
        path.ends_with(".json") || path.ends_with(".md") == (self == Self::Markdown)
    }
}

fn sha256(bytes: &[u8]) -> String {
    data_encoding::HEXLOWER.encode(&Sha256::digest(bytes))
}

/// A name that is safe as a file's, and needs no escaping in a URL.
fn file_name(name: &str) -> String {
    let safe = |(at, byte): (usize, u8)| match byte {
        b'.' if at > 0 => ".".into(),
        b'-' | b'_' | b'+' | b'~' => char::from(byte).into(),
        _ if byte.is_ascii_alphanumeric() => char::from(byte).into(),
        _ => format!("~{byte:02x}"),
    };
    name.bytes()
        .enumerate()
        .map(safe)
        .collect::<Vec<String>>()
        .concat()
}
