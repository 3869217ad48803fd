//! The pieces that messages are made of.

use std::fmt;

use mcprules_model::Value;
use mcprules_model::text::{listed, nearest};

const LONGEST_QUOTE: usize = 80;
const LONGEST_LIST: usize = 12;

/// Text from a document, which displays in backticks and cut to a readable length.
pub(crate) struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.char_indices().nth(LONGEST_QUOTE) {
            Some((cut, _)) => write!(f, "`{}…`", &self.0[..cut]),
            None if self.0.is_empty() => f.write_str("`\"\"`"),
            None => write!(f, "`{}`", self.0),
        }
    }
}

pub(crate) fn quote(text: &str) -> String {
    Quoted(text).to_string()
}

/// A scalar in backticks, or the type of a container.
pub(crate) fn show(value: &Value) -> String {
    match value {
        Value::String(text) => quote(text),
        Value::Array(_) | Value::Object(_) => a(value.type_name()),
        _ => quote(&value.to_string()),
    }
}

/// The name of a JSON type with its article.
pub(crate) fn a(type_name: &str) -> String {
    match type_name {
        "null" => "null".into(),
        "array" | "object" | "integer" => format!("an {type_name}"),
        _ => format!("a {type_name}"),
    }
}

/// Some of a list of shown things, as prose.
pub(crate) fn some_of(shown: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let mut shown: Vec<String> = shown.into_iter().take(LONGEST_LIST + 1).collect();
    if let Some(last) = shown.get_mut(LONGEST_LIST) {
        *last = "more".into();
    }
    listed(shown, conjunction)
}

/// Names in backticks, as prose.
pub(crate) fn names<'a>(names: impl IntoIterator<Item = &'a str>, conjunction: &str) -> String {
    some_of(names.into_iter().map(quote), conjunction)
}

pub(crate) fn did_you_mean(name: &str) -> String {
    format!("did you mean {}?", quote(name))
}

/// Suggests the name that `written` misspells, or else gives other advice.
pub(crate) fn suggest<'a>(
    written: &str,
    candidates: impl IntoIterator<Item = &'a str>,
    otherwise: impl Into<String>,
) -> String {
    match nearest(written, candidates) {
        Some(name) => did_you_mean(name),
        None => otherwise.into(),
    }
}
