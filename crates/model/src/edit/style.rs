//! Writes new text in the way that a document is written.

use super::outline::Form;
use crate::scan::reindent;
use crate::text::is_unprintable;
use crate::{Syntax, Value, resolves_to_string};

/// How much of a document is read for its habits.
const SAMPLE: usize = 64 << 10;
/// The words that other YAML tools don't read as strings.
const YAML_1_1_WORDS: [&str; 9] = ["y", "n", "yes", "no", "on", "off", "true", "false", "null"];

/// A value as text, apart from any document. Its later lines are indented from its own column if it
/// is a block collection, and otherwise from that of its member or item.
pub(super) struct Fragment {
    pub text: String,
    pub form: Form,
}

impl Fragment {
    pub fn new(text: String, form: Form) -> Self {
        Self { text, form }
    }
}

/// The value whose way of writing a new one follows.
#[derive(Clone, Copy, Default)]
pub(super) struct Precedent<'a> {
    /// The text of the value that it replaces or follows.
    pub text: &'a str,
    pub form: Option<Form>,
    pub in_flow: bool,
    /// Whether it may take several lines.
    pub has_room: bool,
}

/// A document's habits.
pub(super) struct Style<'a> {
    is_json: bool,
    pub newline: &'a str,
    /// One level of indentation.
    unit: &'a str,
    /// What follows a comma or a colon.
    pub space: &'a str,
    /// Whether a list's dashes stand under the name of its member.
    flush_lists: bool,
    quote: char,
}

impl<'a> Style<'a> {
    pub fn of(text: &'a str, syntax: Syntax) -> Self {
        let is_json = syntax == Syntax::Json;
        let newline = match text.find(['\r', '\n']).map(|at| &text[at..]) {
            Some(rest) if rest.starts_with("\r\n") => "\r\n",
            Some(rest) => &rest[..1],
            None => "\n",
        };
        let sample = &text[..text.floor_char_boundary(SAMPLE)];
        let (mut unit, mut flush_lists) = (None, None);
        for (step, first_line) in openings(sample) {
            if first_line.starts_with("- ") {
                flush_lists.get_or_insert(step.is_empty());
            } else if !step.is_empty() {
                unit.get_or_insert(step);
            }
        }
        let is_compact = is_json && !sample.contains("\": ") && sample.contains("\":");
        let prefers_single = sample.matches(" '").count() > sample.matches(" \"").count();
        Self {
            is_json,
            newline,
            unit: unit.unwrap_or("  "),
            space: if is_compact { "" } else { " " },
            flush_lists: flush_lists.unwrap_or(false),
            quote: if prefers_single { '\'' } else { '"' },
        }
    }

    /// How much deeper than its member's name a block collection stands.
    pub fn step(&self, form: Form) -> &'a str {
        match form {
            Form::BlockSequence if self.flush_lists => "",
            _ => self.unit,
        }
    }

    /// A string, in the quotes of the text that it takes after, or in none if it needs none.
    pub fn string(&self, text: &str, precedent: &str) -> String {
        let quote = match precedent.chars().next() {
            _ if self.is_json => '"',
            Some(quote @ ('"' | '\'')) => quote,
            _ if is_word(text) => return text.into(),
            // Versions and dates are plain only beside their like, as other tools may misread them.
            _ if is_numeral(text) && is_numeral(precedent) => return text.into(),
            _ if is_numeral(text) && text.matches('.').count() > 1 => return text.into(),
            _ => self.quote,
        };
        if quote == '\'' && !text.contains(is_unprintable) {
            return single_quoted(text);
        }
        Value::from(text).to_string()
    }

    /// A value, in the form of its precedent as far as that suits it.
    pub fn value(&self, value: &Value, precedent: Precedent) -> Fragment {
        let is_object = match value {
            Value::Object(_) => true,
            Value::Array(_) => false,
            Value::String(text) => {
                return Fragment::new(self.string(text, precedent.text), Form::Scalar);
            }
            _ => return Fragment::new(value.to_string(), Form::Scalar),
        };
        let is_flat = value.items().iter().all(is_leaf) && value.members().len() == 0;
        let in_brackets = precedent.in_flow
            || precedent.form == Some(Form::Flow)
            || is_leaf(value)
            || (is_flat && precedent.form != Some(Form::BlockSequence));
        let has_room = precedent.has_room && self.is_json && !is_flat;
        let inner = |text| Precedent {
            text,
            form: None,
            in_flow: in_brackets,
            has_room,
        };
        let mut entries = Vec::new();
        for (name, member) in value.members() {
            let (name, member) = (self.string(name, ""), self.value(member, inner("")));
            entries.push(self.entry(Some(&name), &member, in_brackets));
        }
        let first_item = precedent.text.trim_start_matches(['[', ' ']);
        for item in value.items() {
            entries.push(self.entry(None, &self.value(item, inner(first_item)), in_brackets));
        }
        self.collection(entries, is_object, in_brackets, has_room)
    }

    /// A member, given its name as written, or an item.
    pub fn entry(&self, name: Option<&str>, value: &Fragment, in_flow: bool) -> String {
        let Fragment { text, form } = value;
        match name {
            None if in_flow => text.clone(),
            None if form.is_block() => format!("- {}", reindent(text, 0, "  ")),
            None => format!("- {text}"),
            Some(name) if form.is_block() => {
                let lines = format!("{name}:{}{text}", self.newline);
                reindent(&lines, 0, self.step(*form))
            }
            Some(name) => format!("{name}:{}{text}", self.space),
        }
    }

    /// An object or an array of entries. Only JSON gets brackets on lines of their own, as YAML
    /// wouldn't take the closing one under its member's name.
    pub fn collection(
        &self,
        entries: Vec<String>,
        is_object: bool,
        in_brackets: bool,
        has_room: bool,
    ) -> Fragment {
        let newline = self.newline;
        let (open, close, block) = match is_object {
            true => ('{', '}', Form::BlockMapping),
            false => ('[', ']', Form::BlockSequence),
        };
        if !in_brackets && !entries.is_empty() {
            return Fragment::new(entries.join(newline), block);
        }
        let inside = if has_room && self.is_json && !entries.is_empty() {
            let lines = newline.to_owned() + &entries.join(&format!(",{newline}"));
            reindent(&lines, 0, self.unit) + newline
        } else {
            entries.join(&format!(",{}", self.space))
        };
        Fragment::new(format!("{open}{inside}{close}"), Form::Flow)
    }
}

/// The first line of each collection that a line above opens, with how much deeper it is indented.
fn openings(text: &str) -> Vec<(&str, &str)> {
    let (mut openings, mut open) = (Vec::new(), None);
    for line in text.split(['\r', '\n']) {
        let (indentation, content) = line.split_at(line.len() - line.trim_ascii_start().len());
        let content = content.trim_end();
        if content.is_empty() || content.starts_with('#') {
            continue;
        }
        if let Some(step) = open.and_then(|outer| indentation.strip_prefix(outer)) {
            openings.push((step, content));
        }
        let opens = content.ends_with([':', '{', '[']) && !content.starts_with('-');
        open = opens.then_some(indentation);
    }
    openings
}

/// A text in YAML's single quotes.
pub(crate) fn single_quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', "''"))
}

/// Whether a value has nothing in it.
pub(super) fn is_leaf(value: &Value) -> bool {
    value.children().next().is_none()
}

/// Whether every YAML tool reads a text without quotes as itself, in brackets too.
pub(super) fn is_word(text: &str) -> bool {
    text.starts_with(|it: char| it.is_alphabetic() || "_$/".contains(it))
        && (text.chars()).all(|it| it.is_alphanumeric() || " _$/.-:".contains(it))
        && !text.ends_with([' ', ':'])
        && !text.contains(": ")
        && !YAML_1_1_WORDS.contains(&text.to_lowercase().as_str())
}

/// Whether a text is a version or a date that needs no quotes here.
fn is_numeral(text: &str) -> bool {
    text.starts_with(|it: char| it.is_ascii_digit())
        && (text.chars()).all(|it| it.is_ascii_digit() || ".-".contains(it))
        && resolves_to_string(text)
}
