//! Text with marked stretches, and the word-level comparison that makes it.

use regex::{NoExpand, Regex};
use serde::Serialize;
use similar::{Algorithm, DiffTag, capture_diff_slices};

/// What a stretch of text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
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

/// A stretch of text. It can quote a user's files, so escape it for wherever it is shown.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Stretch {
    /// What it is.
    pub mark: Mark,
    /// The text itself.
    pub text: String,
}

/// One line of marked text. Its stretches are shown one after another, with nothing between them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Line(pub Vec<Stretch>);

impl Line {
    pub(super) fn new(text: impl ToString) -> Self {
        Self::default().text(text)
    }

    pub(super) fn text(self, text: impl ToString) -> Self {
        self.marked(Mark::Plain, text)
    }

    pub(super) fn code(self, text: impl ToString) -> Self {
        self.marked(Mark::Code, text)
    }

    pub(super) fn then(mut self, rest: Self) -> Self {
        self.0.extend(rest.0);
        self
    }

    fn marked(mut self, mark: Mark, text: impl ToString) -> Self {
        let text = text.to_string();
        match self.0.last_mut() {
            _ if text.is_empty() => {}
            Some(last) if last.mark == mark => last.text += &text,
            _ => self.0.push(Stretch { mark, text }),
        }
        self
    }

    /// Writes the line as one string, in the notation of its `Display`.
    pub(super) fn serialize_flat<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }

    /// This line with long unchanged stretches cut to the words next to a change.
    pub fn abridged(&self) -> Self {
        const CONTEXT: usize = 8;
        let abridge = |(at, stretch): (usize, &Stretch)| {
            let words: Vec<&str> = stretch.text.split(' ').collect();
            let head = if at == 0 { 0 } else { CONTEXT };
            let tail = if at + 1 == self.0.len() { 0 } else { CONTEXT };
            let mut stretch = stretch.clone();
            if stretch.mark == Mark::Plain && words.len() > head + tail + CONTEXT / 2 {
                let kept = [&words[..head], &["…"], &words[words.len() - tail..]];
                stretch.text = kept.concat().join(" ");
            }
            stretch
        };
        Self(self.0.iter().enumerate().map(abridge).collect())
    }
}

/// Puts code between backticks, and marks words as `git diff --word-diff` does.
impl std::fmt::Display for Line {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.iter().try_for_each(|stretch| stretch.fmt(f))
    }
}

impl std::fmt::Display for Stretch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let text = &self.text;
        match self.mark {
            Mark::Plain => f.write_str(text),
            Mark::Code => write!(f, "`{text}`"),
            Mark::Removed => write!(f, "[-{text}-]"),
            Mark::Added => write!(f, "{{+{text}+}}"),
        }
    }
}

/// Both texts as one line, with the removed and added words marked. White space doesn't count.
pub fn word_diff(old: &str, new: &str) -> Line {
    let [old, new] = [old, new].map(|text| text.split_whitespace().collect::<Vec<_>>());
    let mut line = Line::default();
    for operation in capture_diff_slices(Algorithm::Myers, &old, &new) {
        let (tag, before, after) = operation.as_tag_tuple();
        let [before, after] = [&old[before], &new[after]].map(|words| words.join(" "));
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

/// The spec versions of two sides. Text that differs only in them is unchanged.
#[derive(Clone, Debug, Default)]
pub struct Versions {
    /// What matches either version, and the new one.
    change: Option<(Regex, String)>,
}

impl Versions {
    /// The versions of the old and the new side.
    pub fn new(old: &str, new: &str) -> Self {
        let mut versions = [old, new];
        // The longer goes first, since `0.9.0-rc.1` opens with `0.9.0`.
        versions.sort_by_key(|version| std::cmp::Reverse(version.len()));
        // A schema's `pattern` writes a dot as `\.`.
        let either = versions
            .map(regex::escape)
            .join("|")
            .replace(r"\.", r"\\?\.");
        let either = Regex::new(&format!(r"(?-u:\b|v)(?:{either})(?-u:\b)")).ok();
        let is_change = old != new && !old.is_empty() && !new.is_empty();
        Self {
            change: either.filter(|_| is_change).zip(Some(new.into())),
        }
    }

    /// A text with the new version wherever it names either.
    pub(super) fn raise(&self, text: &str) -> String {
        match &self.change {
            Some((either, new)) => either.replace_all(text, NoExpand(new)).into_owned(),
            None => text.into(),
        }
    }

    /// Whether two texts have the same words, but for the version.
    pub(super) fn same_text(&self, old: &str, new: &str) -> bool {
        old == new || (self.raise(old).split_whitespace()).eq(self.raise(new).split_whitespace())
    }
}
