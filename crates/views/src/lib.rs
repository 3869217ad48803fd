//! Protocol views, merge and native projection of MCP descriptions.
//!
//! [`view`], [`merge`] and [`project`] each validate their inputs first, and give a result or a
//! named [`Failure`]. [`write()`] turns a result into JSON or YAML.
//!
//! ```
//! use mcprules_model::{Source, Syntax};
//!
//! let text = r#"{"protocolVersions": ["2025-11-25"], "x-reviewed": "no"}"#;
//! let document = Source::new("notes.json", text).decode()?.value;
//!
//! let mut yaml = Vec::new();
//! mcprules_views::write(&mut yaml, Syntax::Yaml, &document)?;
//! assert_eq!(yaml, b"protocolVersions:\n  - \"2025-11-25\"\nx-reviewed: \"no\"\n");
//!
//! let decoded = Source::new("notes.yaml", yaml).decode()?.value;
//! assert_eq!(mcprules_views::exact_difference(&document, &decoded), None);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod checked;
mod compare;
mod components;
mod difference;
mod failure;
mod format;
mod members;
mod merge;
mod native;
mod order;
mod upgrade;
mod view;
mod yaml;

pub use checked::Output;
pub use compare::difference;
#[doc(hidden)]
pub use components::prune;
pub use difference::{Difference, Side, exact_difference};
pub use failure::{Error, Failure};
#[doc(hidden)]
pub use format::readable_json;
pub use format::write;
pub use merge::merge;
pub use native::{PROJECTION_FAILURES, Projection, check_kind, kinds_in, project};
pub use upgrade::{Upgraded, upgradable, upgrade};
pub use view::view;
