//! The fix that an entry declares.

use serde::{Deserialize, Deserializer, Serialize};

use crate::named::error_at;
use crate::{Diagnostic, Named, Value};

/// One edit of the selected value. Exactly one of the first five is set.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EntryFix {
    /// The value that replaces it.
    #[serde(
        deserialize_with = "even_null",
        skip_serializing_if = "Option::is_none"
    )]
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

/// By default, `null` would be read as if the field were left out.
fn even_null<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Value>, D::Error> {
    Value::deserialize(input).map(Some)
}

impl EntryFix {
    /// Fails unless it is exactly one edit, and loses nothing if it is called safe.
    pub(super) fn check(&self) -> Result<(), Diagnostic> {
        let edits = [
            self.set.is_some(),
            !self.add.is_empty(),
            self.rename.is_some(),
            self.wrap,
            self.remove,
        ];
        if edits.into_iter().filter(|is_set| *is_set).count() != 1 {
            let help = "give one of `set`, `add`, `rename`, `wrap` and `remove`";
            return Err(error_at(["fix"], "a fix is one edit").help(help));
        }
        if self.remove && self.safe {
            let cause = "a removal loses data, so it isn't safe";
            return Err(error_at(["fix"], cause).help("remove `safe`"));
        }
        Ok(())
    }
}
