//! The fix that an entry declares.

use serde::{Deserialize, Serialize};

use crate::{Named, Value};

/// One edit of the selected value. Exactly one of the first five is set.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EntryFix {
    /// The value that replaces it.
    pub set: Option<Value>,
    /// The members to give it, where it lacks them.
    pub add: Named<Value>,
    /// The new name of its member.
    pub rename: Option<String>,
    /// Whether to put it in a list.
    pub wrap: bool,
    /// Whether to remove it.
    pub remove: bool,
    /// Whether the edit has one reading and loses nothing.
    pub safe: bool,
}

impl EntryFix {
    /// What is wrong with it, and what to do.
    pub(super) fn fault(&self) -> Option<(&'static str, &'static str)> {
        let edits = [
            self.set.is_some(),
            !self.add.is_empty(),
            self.rename.is_some(),
            self.wrap,
            self.remove,
        ];
        if edits.into_iter().filter(|is_set| *is_set).count() != 1 {
            return Some((
                "a fix is one edit",
                "give one of `set`, `add`, `rename`, `wrap` and `remove`",
            ));
        }
        (self.remove && self.safe)
            .then_some(("a removal loses data, so it isn't safe", "remove `safe`"))
    }
}
