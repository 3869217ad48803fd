//! What one file of the specification's text holds.

use mcprules_model::text::last_segment;

/// One Markdown file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Page {
    /// Its path from the spec folder.
    pub path: String,
    /// Its headings, in order.
    pub headings: Vec<Heading>,
    /// Its requirement anchors, in order.
    pub requirements: Vec<Requirement>,
    /// The obligations that no anchor covers.
    pub uncovered: Vec<Sentence>,
}

/// A heading.
#[derive(Clone, Debug, PartialEq)]
pub struct Heading {
    /// Its plain text, such as `9.2 Tool Schemas`.
    pub text: String,
    /// The anchor that GitHub gives it.
    pub slug: String,
}

/// A requirement anchor, with the text that it covers.
#[derive(Clone, Debug, PartialEq)]
pub struct Requirement {
    /// The anchor, such as `req-tool-fields`.
    pub id: String,
    /// Its line.
    pub line: usize,
    /// The Markdown from the anchor to the next one, or to the end of its paragraph, list item or
    /// table cell. If that only introduces a list or a table, the list or table is included, with
    /// any anchors in it. It is the user's text, and may hold raw HTML.
    pub text: String,
}

/// A sentence in plain text.
#[derive(Clone, Debug, PartialEq)]
pub struct Sentence {
    /// The line of its key word.
    pub line: usize,
    /// The sentence.
    pub text: String,
}

impl Page {
    /// How records cite this page, wherever the spec keeps its sections.
    pub fn cited(&self) -> String {
        format!("sections/{}", last_segment(&self.path))
    }

    /// How records cite one of its requirements.
    pub fn location(&self, requirement: &Requirement) -> String {
        format!("{}#{}", self.cited(), requirement.id)
    }
}
