//! Compares two specs: their catalogs, their schemas, and what their rules report.
//!
//! [`compare`] gives a [`Comparison`], which is plain data. [`Comparison::summary`] and
//! [`Comparison::sections`] put it into words that any format can render.
//!
//! ```
//! use mcprules_diff::{Behavior, Impact, Options, compare};
//! use mcprules_model::{Files, Settings, Source, Spec};
//!
//! let files = Files::embedded(&[
//!     ("mcprules.yaml", b"{version: 0.9.0, paths: {rules: rules, schema: schema.json}}"),
//!     ("schema.json", br#"{"required": ["info"]}"#),
//!     ("rules/root.yaml", b"rules: [{id: mcpdesc.root, owner: mcpdesc, documentSchema: ['#'],
//!         title: Root, summary: Has info, description: Add info, surface: Root, kind: structural,
//!         enforcement: internal, status: internal, specification: [], fixtures: []}]"),
//! ]);
//! let old = Spec::load("tiny", files, &Settings::default())?;
//! let schema = Source::new("schema.yaml", "required: [info, tools]").decode()?.value;
//! let new = Spec { schema, ..old.clone() };
//!
//! let comparison = compare(&old, &new, &Options::default())?;
//! assert_eq!(comparison.impact, Impact::Breaking);
//! assert_eq!(comparison.rules[0].behavior, Behavior::Stricter);
//! assert_eq!(
//!     comparison.rules[0].causes[0].line().to_string(),
//!     "schema `#/required`: `tools` is now required (stricter, generated witness)",
//! );
//! assert!(comparison.rules[0].witness.as_ref().unwrap().get("info").is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod behavior;
mod blame;
mod catalog;
mod causes;
mod compare;
mod comparison;
mod data;
mod documents;
mod edit;
mod entries;
mod example;
mod findings;
mod fixtures;
mod impact;
mod line;
mod matching;
mod missing_checks;
mod outline;
mod record;
mod requirements;
mod schema;
mod sides;
mod summary;
mod uncataloged;
mod version;
mod witnesses;

pub use behavior::Options;
pub use compare::{compare, compare_catalogs};
pub use comparison::*;
pub use line::{Line, Mark, Segment};
pub use outline::Item;
pub use sides::{Side, Sides};
