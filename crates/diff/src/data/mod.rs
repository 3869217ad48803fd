//! The edits to what a spec checks beyond its schema: entries, aliases, levels, types and shape.

mod checks;
mod part;
mod readers;
mod shape;
mod types;

pub(crate) use checks::edits as check_edits;
pub(crate) use shape::edits as shape_edits;
pub(crate) use types::{edits as type_edits, new_version};
