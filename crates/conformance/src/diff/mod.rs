//! Compares two specs: their catalogs, and what their rules report.
//!
//! Coming next: `compare(&Spec, &Spec, &Options) -> Result<Comparison, _>`, and
//! `Comparison::outline()`, `RuleChange::items()`: the report as nested [`Line`]s, ready to render.

mod catalog;
mod comparison;
mod matching;
mod prose;
mod record;

pub use catalog::{Background, Fate, RecordChange, Renames, RulePair, pair_rules};
pub use comparison::*;
pub use prose::{Line, Mark, Stretch, Versions, word_diff};
pub use record::RecordEdit;
