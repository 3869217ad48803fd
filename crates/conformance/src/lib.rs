//! The conformance gate and coverage of mcprules.
//!
//! ```
//! use mcprules_conformance::expectations::Expectations;
//! use mcprules_model::{Finding, Severity, Source};
//!
//! let text = "expected-invalid/no-name.json:\n  errors: {mcpdesc.info.members: [/info]}\n";
//! let expectations = Expectations::parse(Source::new("expectations.yaml", text))?;
//! let expected = &expectations.entries["expected-invalid/no-name.json"];
//!
//! let path = ["info"].into_iter().collect();
//! let finding = Finding::new("mcpdesc.info.members", Severity::Error, path, "`name` is missing");
//! assert!(expected.is_met_by(&[finding]));
//! assert!(!expected.is_met_by(&[]));
//! # Ok::<(), mcprules_model::Diagnostic>(())
//! ```

pub mod cases;
pub mod citations;
pub mod coverage;
mod document;
pub mod expectations;
pub mod external;
pub mod fixtures;
pub mod gate;
pub mod markdown;
pub mod mutation;
mod records;
pub mod run;
pub mod sections;

/// Whether a text has the form of an MCP version, `YYYY-MM-DD`.
fn is_protocol_version(text: &str) -> bool {
    let shape = text
        .bytes()
        .map(|b| if b.is_ascii_digit() { b'0' } else { b });
    shape.eq(*b"0000-00-00")
}
