//! Checks as data: the entries that a rule runs in place of code.

mod entry;
mod faults;
mod fix;
mod select;
mod template;

use std::collections::BTreeMap;

pub use entry::{Among, CheckEntry, EntryVersions, McpTest, OneOrMore};
pub(crate) use faults::Names;
pub use fix::EntryFix;
pub use select::{Segment, Select};
pub use template::MessageTemplate;

/// The checks that are data, by the ID of the rule that runs each.
pub type Checks = BTreeMap<String, DataCheck>;

/// The entries of one rule, and where they are written.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DataCheck {
    /// The entries, in order.
    pub entries: Vec<CheckEntry>,
    /// The spec's file that has them; `None` if they are built in.
    pub file: Option<String>,
    /// Their key in that file: the rule's ID, or the one that its alias gives.
    pub key: String,
}
