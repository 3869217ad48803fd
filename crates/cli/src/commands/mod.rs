//! One module for each command: its arguments, and what it prints.

pub(crate) mod add_protocol_version;
pub(crate) mod conform;
pub(crate) mod coverage;
pub(crate) mod diff;
pub(crate) mod explain;
pub(crate) mod operations;
pub(crate) mod server;
pub(crate) mod site;
pub(crate) mod upgrade;
pub(crate) mod validate;
