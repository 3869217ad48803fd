//! Runs the checks that are data.

mod among;
mod compiled;
mod fault;
mod fix;
mod mcp;
mod placed;
mod reach;
mod report;
mod run;
mod schema;
mod select;

pub(crate) use compiled::Entry;
pub(crate) use placed::{Placed, names_in};
pub(crate) use schema::EntrySchemas;
