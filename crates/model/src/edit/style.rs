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
#[derive(Clone)]
pub(super) struct Fragment {
    pub text: String,
    pub form: Form,
}

impl Fragment {
    pub fn new(text: String, form: Form) -> Self {
        Self { text, form }
    }
}

/// What a new value takes after.
#[derive(Clone, Copy, Default)]
pub(super) struct Model<'a> {
    /// The text of the value that it replaces or follows.
    pub text: &'a str,
    pub form: Option<Form>,
    pub in_flow: bool,
    /// Whether it has a line to itself.
    pub has_room: bool,
}

/// A document's habits.
pub(super) struct Style<'a> {
    pub is_json: bool,
    pub newline: &'a str,
    /// One level of indentation.
    pub unit: &'a str,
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
        let lines = sample.split(['\r', '\n']).map(|line| {
            let content = line.trim_ascii_start();
            (&line[..line.len() - content.len()], content.trim_end())
        });
        let lines = lines.filter(|(_, content)| !content.is_empty() && !content.starts_with('#'));
        // For each line that opens a collection, how the next is indented, and whether it is an item.
        let openings =
            (lines.clone().zip(lines.skip(1))).filter_map(|((outer, line), (inner, next))| {
                let opens = line.ends_with([':', '{', '[']) && !line.starts_with('-');
                Some((
                    inner.strip_prefix(outer).filter(|_| opens)?,
                    next.starts_with("- "),
                ))
            });
        let unit = (openings.clone()).find(|&(step, is_item)| !is_item && !step.is_empty());
        let list = openings.clone().find(|&(_, is_item)| is_item);
        let quotes = |mark: &str| sample.matches(mark).count();
        Self {
            is_json,
            newline,
            unit: unit.map_or("  ", |(step, _)| step),
            space: if is_json && !sample.contains("\": ") && sample.contains("\":") {
                ""
            } else {
                " "
            },
            flush_lists: list.is_some_and(|(step, _)| step.is_empty()),
            quote: if quotes(" '") > quotes(" \"") {
                '\''
            } else {
                '"'
            },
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
    pub fn string(&self, text: &str, model: &str) -> String {
        let quote = match model.chars().next() {
            _ if self.is_json => '"',
            Some(quote @ ('"' | '\'')) => quote,
            _ if is_word(text) => return text.into(),
            // Versions and dates are plain only beside their like, as other tools may misread them.
            _ if is_numeral(text) && is_numeral(model) => return text.into(),
            _ if is_numeral(text) && text.matches('.').count() > 1 => return text.into(),
            _ => self.quote,
        };
        if quote == '\'' && !text.contains(is_unprintable) {
            return format!("'{}'", text.replace('\'', "''"));
        }
        Value::from(text).to_string()
    }

    pub fn value(&self, value: &Value, model: Model) -> Fragment {
        let is_flat = value.items().iter().all(is_leaf) && value.members().len() == 0;
        let in_brackets = model.in_flow
            || model.form == Some(Form::Flow)
            || is_leaf(value)
            || (is_flat && model.form != Some(Form::BlockSequence));
        let inner = Model {
            text: model.text.trim_start_matches(['[', ' ']),
            form: None,
            in_flow: in_brackets,
            has_room: model.has_room && self.is_json && !is_flat,
        };
        let entry = |name: Option<&str>, value| {
            let name = name.map(|name| self.string(name, ""));
            let model = Model {
                text: if name.is_some() { "" } else { inner.text },
                ..inner
            };
            self.entry(name.as_deref(), &self.value(value, model), in_brackets)
        };
        let entries = (value
            .members()
            .map(|(name, member)| entry(Some(name), member)))
        .chain(value.items().iter().map(|item| entry(None, item)));
        match value {
            Value::String(text) => Fragment::new(self.string(text, model.text), Form::Scalar),
            Value::Array(_) | Value::Object(_) => {
                let is_object = value.as_object().is_some();
                self.collection(entries.collect(), is_object, in_brackets, inner.has_room)
            }
            _ => Fragment::new(value.to_string(), Form::Scalar),
        }
    }

    /// A member, given its name as written, or an item.
    pub fn entry(&self, name: Option<&str>, value: &Fragment, in_flow: bool) -> String {
        let Fragment { text, form } = value;
        match name {
            None if in_flow => text.clone(),
            None if form.is_block() => format!("- {}", reindent(text, 0, "  ")),
            None => format!("- {text}"),
            Some(name) if form.is_block() => reindent(
                &format!("{name}:{}{text}", self.newline),
                0,
                self.step(*form),
            ),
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
        let inside = match entries.is_empty() {
            false if !in_brackets => return Fragment::new(entries.join(newline), block),
            false if has_room && self.is_json => {
                let lines = newline.to_owned() + &entries.join(&format!(",{newline}"));
                reindent(&lines, 0, self.unit) + newline
            }
            _ => entries.join(&format!(",{}", self.space)),
        };
        Fragment::new(format!("{open}{inside}{close}"), Form::Flow)
    }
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

fn is_numeral(text: &str) -> bool {
    text.starts_with(|it: char| it.is_ascii_digit())
        && (text.chars()).all(|it| it.is_ascii_digit() || ".-".contains(it))
        && resolves_to_string(text)
}
