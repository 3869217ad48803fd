//! One line of a listing.

use super::highlight::indent;

/// Why a line stands out, the gravest last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    /// It stands for lines that are left out.
    Gap,
    Selected,
    /// It is part of an object or a list that is at fault as a whole.
    Within,
    Warning,
    Error,
    /// It isn't in the document, and names a member that should be.
    Missing,
    Added,
    Removed,
}

impl Mark {
    /// Its classes in the stylesheet.
    pub fn classes(self) -> &'static str {
        match self {
            Self::Gap => "gap",
            Self::Selected => "tone selected",
            Self::Within => "within",
            Self::Warning => "tone warning",
            Self::Error => "tone error",
            Self::Missing => "tone missing",
            Self::Added => "tone added",
            Self::Removed => "tone removed",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub text: String,
    pub mark: Option<Mark>,
}

impl Line {
    pub fn new(text: &str, mark: Option<Mark>) -> Self {
        let text = text.into();
        Self { text, mark }
    }

    /// A gap, indented like the first line that it stands for.
    pub fn gap(first: &Line) -> Self {
        let margin = " ".repeat(indent(&first.text));
        Self::new(&format!("{margin}…"), Some(Mark::Gap))
    }

    /// Whether it ends an object or a list that an earlier line opened.
    pub fn closes(&self) -> bool {
        self.text.trim_start().starts_with(['}', ']'])
    }
}
