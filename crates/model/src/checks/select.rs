//! JSON Pointers with wildcards.

use serde::{Deserialize, Serialize};

use crate::unescape_name;

/// A JSON Pointer from a subject, in which `*` is every item or member, and `**` every one at any depth.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Select {
    text: String,
    segments: Vec<Segment>,
}

/// One segment of a [`Select`].
#[derive(Clone, Debug, PartialEq)]
pub enum Segment {
    /// The member with a name, or the item with that index.
    Name(String),
    /// Every item or member.
    Each,
    /// Every item or member, and all that is in those.
    Descendants,
}

impl Select {
    /// The pointer as it is written.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its segments; none for the subject itself.
    pub fn segments(&self) -> &[Segment] {
        &self.segments
    }

    /// Whether it can select several values.
    pub(super) fn has_wildcard(&self) -> bool {
        !(self.segments.iter()).all(|it| matches!(it, Segment::Name(_)))
    }
}

impl From<String> for Select {
    fn from(text: String) -> Self {
        let segment = |written: &str| match written {
            "*" => Segment::Each,
            "**" => Segment::Descendants,
            _ => Segment::Name(unescape_name(written)),
        };
        let segments = text.split('/').skip(1).map(segment).collect();
        Self { text, segments }
    }
}

impl From<Select> for String {
    fn from(select: Select) -> Self {
        select.text
    }
}
