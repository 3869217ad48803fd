//! One module for each command: its arguments, and what it prints.

pub(crate) mod conform;
pub(crate) mod coverage;
pub(crate) mod diff;
pub(crate) mod explain;
pub(crate) mod operations;
pub(crate) mod site;
pub(crate) mod validate;
