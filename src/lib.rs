//! Validates [MCP Description](https://mcpdesc.org) 0.9.0 documents against a built-in spec.
//!
//! ```
//! use mcprules::{Source, Validator};
//!
//! let validator = Validator::new(&mcprules::builtin())?;
//! let source = Source::new("notes.mcpdesc.yaml", "
//! mcpdesc: 0.9.0
//! info: {name: notes, version: 1.0}
//! protocolVersions: ['2026-07-28']
//! ");
//! let report = validator.validate(&source)?;
//!
//! assert!(!report.is_valid());
//! assert_eq!(report.findings[0].rule, "mcpdesc.info.members");
//! assert_eq!(report.findings[0].path.to_string(), "/info/version");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`JsonResult`] is what `mcprules validate --format json` prints, with lines and columns:
//!
//! ```
//! use mcprules::{JsonResult, Source, Validator};
//!
//! let spec = mcprules::builtin();
//! let source = Source::new("a.yaml", "mcpdesc: 0.9.0\ninfo: []\nprotocolVersions: ['2026-07-28']");
//! let report = Validator::new(&spec)?.validate(&source)?;
//!
//! let result = JsonResult::new(&spec, &source, &report);
//! assert_eq!(result.diagnostics[0].region.line, 2);
//! assert!(result.to_string().contains(r#""valid":false"#));
//! # Ok::<(), mcprules::Diagnostic>(())
//! ```
//!
//! The default feature `cli` builds the `mcprules` command. A library user can turn it off.

pub use mcprules_model as model;
pub use mcprules_model::{Diagnostic, Finding, JsonResult, Report, Severity, Source, Spec};
pub use mcprules_validate::{Fixed, Fixes, Validator};
#[cfg(not(target_family = "wasm"))]
pub use mcprules_views as views;

/// As WebAssembly it only validates, and its size counts.
const IS_WASM: bool = cfg!(target_family = "wasm");

static PREPARED: &str = include_str!(concat!(env!("OUT_DIR"), "/spec.json"));
static WITHOUT_PROSE: &str = include_str!(concat!(env!("OUT_DIR"), "/without-prose.json"));
static FILES: model::Embedded = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// This project's own spec of MCP Description 0.9.0: its rules, schema and fixtures.
pub fn builtin() -> Spec {
    from_prepared(if IS_WASM { WITHOUT_PROSE } else { PREPARED })
}

/// That spec without its descriptions and citations, which are most of the time to read it.
#[doc(hidden)]
pub fn builtin_without_prose() -> Spec {
    from_prepared(WITHOUT_PROSE)
}

fn from_prepared(text: &str) -> Spec {
    let files = if IS_WASM { &[] } else { FILES };
    Spec::from_prepared(text, files).expect("the build wrote this spec with the same code")
}

/// A spec of files in memory: each path, with its text or bytes. They are those of a spec folder,
/// or of a repository in the published layout.
///
/// ```
/// let rules = "rules: [{id: mcpdesc.root, documentSchema: ['#']}]";
/// let spec = mcprules::spec_from_files([
///     ("mcprules.yaml", "{version: 1.0.0, paths: {rules: rules, schema: schema.json}}".to_owned()),
///     ("schema.json", r#"{"required": ["info"]}"#.to_owned()),
///     ("rules/root.yaml", rules.to_owned()),
/// ])?;
/// let report = mcprules::Validator::new(&spec)?.validate(&mcprules::Source::new("a.json", "{}"))?;
/// assert_eq!(report.findings[0].rule, "mcpdesc.root");
/// # Ok::<(), mcprules::Diagnostic>(())
/// ```
pub fn spec_from_files(
    files: impl IntoIterator<Item = (impl AsRef<str>, impl Into<Vec<u8>>)>,
) -> Result<Spec, Diagnostic> {
    Spec::load(
        "in-memory",
        model::Files::memory(files)?,
        &model::Settings::default(),
    )
}
