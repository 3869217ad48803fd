//! The conformance gate and coverage of mcprules.
//!
//! [`run`] executes a spec's [`fixtures`] and [`cases`]. The [`gate`] judges that run by its
//! [`expectations`] and [`citations`], while [`coverage`] and [`mutation`] tell what it leaves
//! untested. [`witness`] generates documents, and [`next_version`] adds an MCP version to a spec.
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
mod formats;
pub mod gate;
#[doc(hidden)]
pub mod markdown;
pub mod mutation;
pub mod next_version;
#[doc(hidden)]
pub mod pins;
mod records;
#[doc(hidden)]
pub mod retarget;
pub mod run;
#[doc(hidden)]
pub mod sections;
#[doc(hidden)]
pub mod text;
mod transaction;
mod tree;
pub mod witness;

type Result<T, E = mcprules_model::Diagnostic> = std::result::Result<T, E>;
