//! A line of text with marked segments, which each format renders in its own way.

use std::fmt::{self, Display};

use mcprules_conformance::text::code_spans;
use serde::Serialize;
use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::comparison::Behavior;
use crate::sides::Sides;

/// What a segment of text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mark {
    /// Ordinary words.
    Plain,
    /// A name, location or value.
    Code,
    /// Words that only the old side has.
    Removed,
    /// Words that only the new side has.
    Added,
}

/// A piece of a line. It can quote a user's files, so escape it for wherever it is shown.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Segment {
    /// What it is.
    pub mark: Mark,
    /// The text itself.
    pub text: String,
}

/// One line of marked text. Its segments are shown one after another, with nothing between them.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Line(pub Vec<Segment>);

/// A line that opens with ordinary words.
pub(crate) fn text(text: impl ToString) -> Line {
    Line::default().text(text)
}

/// A line that opens with a name, location or value.
pub(crate) fn code(text: impl ToString) -> Line {
    Line::default().code(text)
}

/// Says that a value changed, came or went.
pub(crate) fn became(values: &Sides<Option<impl Display>>) -> Line {
    match (&values.old, &values.new) {
        (Some(old), Some(new)) => code(old).text(" became ").code(new),
        (None, Some(new)) => code(new).text(" was added"),
        (Some(old), None) => code(old).text(" was removed"),
        (None, None) => Line::default(),
    }
}

/// Both texts as one line, with the removed and added words marked. White space doesn't count.
pub(crate) fn word_diff(old: &str, new: &str) -> Line {
    let [old, new] = [old, new].map(|text| text.split_whitespace().collect::<Vec<_>>());
    let mut line = Line::default();
    for operation in capture_diff_slices(Algorithm::Myers, &old, &new) {
        let (tag, before, after) = operation.as_tag_tuple();
        let (before, after) = (old[before].join(" "), new[after].join(" "));
        if !line.0.is_empty() {
            line = line.text(" ");
        }
        line = match tag {
            DiffTag::Equal => line.text(after),
            _ => (line.marked(Mark::Removed, before)).marked(Mark::Added, after),
        };
    }
    line
}

/// Says how the words of a text changed.
pub(crate) fn reworded(old: &str, new: &str) -> Line {
    text("reworded: ").append(word_diff(old, new).abridged())
}

impl Line {
    pub(crate) fn text(self, text: impl ToString) -> Self {
        self.marked(Mark::Plain, text)
    }

    pub(crate) fn code(self, text: impl ToString) -> Self {
        self.marked(Mark::Code, text)
    }

    /// This line with a list of names after some words, unless the list is empty.
    pub(crate) fn codes(self, lead: &str, names: impl IntoIterator<Item = impl ToString>) -> Self {
        let leads = [lead].into_iter().chain(std::iter::repeat(", "));
        (leads.zip(names)).fold(self, |line, (lead, name)| line.text(lead).code(name))
    }

    /// This line with a text in which backticks mark code.
    pub(crate) fn quoting(self, text: &str) -> Self {
        let mark = |is_code| if is_code { Mark::Code } else { Mark::Plain };
        code_spans(text).fold(self, |line, (it, is_code)| line.marked(mark(is_code), it))
    }

    /// This line with the new value, and not the old.
    pub(crate) fn instead_of(self, values: Sides<impl ToString>) -> Self {
        self.code(values.new).text(", and not ").code(values.old)
    }

    /// This line, which names a check, with what happened to that.
    pub(crate) fn came_or_went(self, presence: Behavior) -> Self {
        self.text(match presence {
            Behavior::Stricter => " was added",
            _ => " was removed",
        })
    }

    pub(crate) fn append(mut self, rest: Self) -> Self {
        self.0.extend(rest.0);
        self
    }

    fn marked(mut self, mark: Mark, text: impl ToString) -> Self {
        let text = text.to_string();
        match self.0.last_mut() {
            _ if text.is_empty() => {}
            Some(last) if last.mark == mark => last.text += &text,
            _ => self.0.push(Segment { mark, text }),
        }
        self
    }

    /// Writes the line as one string, in the notation of its `Display`.
    pub(crate) fn serialize_flat<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }

    /// This line with long unchanged segments cut to the words next to a change.
    pub(crate) fn abridged(&self) -> Self {
        const CONTEXT: usize = 8;
        let mut line = self.clone();
        for (at, segment) in line.0.iter_mut().enumerate() {
            let words: Vec<&str> = segment.text.split(' ').collect();
            let head = if at == 0 { 0 } else { CONTEXT };
            let tail = if at + 1 == self.0.len() { 0 } else { CONTEXT };
            if segment.mark == Mark::Plain && words.len() > head + tail + CONTEXT / 2 {
                let kept = [&words[..head], &["…"], &words[words.len() - tail..]];
                segment.text = kept.concat().join(" ");
            }
        }
        line
    }
}

/// Puts code between backticks, and marks words as `git diff --word-diff` does.
impl Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|segment| segment.fmt(f))
    }
}

impl Display for Segment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = &self.text;
        match self.mark {
            Mark::Plain => f.write_str(text),
            Mark::Code => write!(f, "`{text}`"),
            Mark::Removed => write!(f, "[-{text}-]"),
            Mark::Added => write!(f, "{{+{text}+}}"),
        }
    }
}
