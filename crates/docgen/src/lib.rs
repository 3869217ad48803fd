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

mod catalog;
mod checks;
mod evidence;
mod folder;
mod links;
mod listing;
mod names;
mod overview;
mod package;
mod pages;
mod prose;
mod site;
mod versions;

use mcprules_model::{Diagnostic, Spec};

pub use checks::check_entries;
pub use folder::{Difference, Update};
pub use package::Package;
use prose::Prose;
pub use site::{BuildError, Format, Options, Site};

/// Builds the site of one spec, or one folder for each of several versions.
pub fn build(specs: &[Spec], options: &Options) -> Result<Site, BuildError> {
    let mut site = Site {
        only: options.only,
        ..Site::default()
    };
    let versions = versions::Versions::new(specs)?;
    for index in 0..specs.len() {
        let edition = pages::Edition::new(&versions, index, options)?;
        for example in edition.evidence.examples.iter().flatten() {
            match example.is_executed {
                true => site.executed += 1,
                false => site.not_executed += 1,
            }
        }
        site.rules += edition.spec.rules.len();
        site.files.extend(pages::files(&edition)?);
    }
    let package = (options.playground.iter()).filter(|_| options.only != Some(Format::Markdown));
    for (path, bytes) in package.flat_map(|package| &package.files) {
        site.copied
            .insert(format!("{}/{path}", names::PACKAGE), bytes.clone());
    }
    Ok(site)
}

/// The description of each of a spec's rules, in their order, as plain text and as Markdown. As on
/// its page, it has no raw HTML, images or unsafe links.
#[doc(hidden)]
pub fn descriptions(spec: &Spec) -> Result<Vec<(String, String)>, Diagnostic> {
    let links = links::Links::new(spec)?;
    let all = spec.rules.iter().map(|it| Prose::description(it, &links));
    Ok(all.map(|it| (it.text(), it.markdown().0)).collect())
}
