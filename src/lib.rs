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
//! The default feature `cli` builds the `mcprules` command. A library user can turn it off.

pub use mcprules_model as model;
pub use mcprules_model::{Diagnostic, Finding, JsonResult, Report, Severity, Source, Spec};
pub use mcprules_validate::Validator;
pub use mcprules_views as views;

static PREPARED: &str = include_str!(concat!(env!("OUT_DIR"), "/spec.json"));
static FILES: model::Embedded = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// This project's own spec of MCP Description 0.9.0: its rules, schema and fixtures.
pub fn builtin() -> Spec {
    Spec::from_prepared(PREPARED, FILES).expect("the build wrote this spec with the same code")
}
