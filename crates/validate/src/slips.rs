//! The ordinary slips behind a wrong type or value: what to say of each, and its fix.
//!
//! The paths of the fixes start at the value.

use std::collections::HashSet;

use mcprules_model::text::{is_respelling, nearest};
use mcprules_model::{Edit, Fix, Number, Path, Value};

use crate::wording::{a, did_you_mean, quote, show};

/// What to do about a failure.
#[derive(Default)]
pub(crate) struct Advice {
    pub help: Option<String>,
    pub fix: Option<Fix>,
}

impl Advice {
    pub fn new(help: impl Into<String>, fix: impl Into<Option<Fix>>) -> Self {
        Self {
            help: Some(help.into()),
            fix: fix.into(),
        }
    }
}

fn here() -> Path {
    Path::default()
}

pub(crate) fn set(value: Value, is_safe: bool) -> Fix {
    let title = format!("write {}", show(&value));
    let fix = Fix::guess(title, [Edit::Set(here(), value)]);
    Fix { is_safe, ..fix }
}

/// The guess that a member's name, or else a value, was meant to be another.
pub(crate) fn guess(meant: &str, on_name: bool) -> Fix {
    match on_name {
        true => Fix::guess(
            format!("rename it to {}", quote(meant)),
            [Edit::Rename(here(), meant.into())],
        ),
        false => set(meant.into(), false),
    }
}

/// Gives a member the name that was meant, which is certain if only its spelling differs.
pub(crate) fn rename(written: &str, meant: &str) -> Fix {
    Fix {
        is_safe: is_respelling(written, meant),
        ..guess(meant, true)
    }
}

pub(crate) fn removal() -> Fix {
    Fix::guess("remove it", [Edit::Remove(here())])
}

pub(crate) fn wrapping() -> Fix {
    Fix::guess("put it in a list", [Edit::Wrap(here())])
}

fn add_quotes(value: &Value) -> Advice {
    let help = format!(
        "put it in quotes: without them, YAML and JSON read it as {}",
        a(value.type_name())
    );
    Advice::new(help, Fix::safe("put it in quotes", [Edit::Quote(here())]))
}

/// For a value that is none of some options.
pub(crate) fn among(options: &[serde_json::Value], value: &Value) -> Advice {
    let words = options.iter().filter_map(serde_json::Value::as_str);
    let Some(written) = value.as_str() else {
        if value.children().next().is_some() {
            return Advice::default();
        }
        let written = value.to_string();
        return match words.clone().any(|word| word == written) {
            true => add_quotes(value),
            false => full_version(words, value).unwrap_or_default(),
        };
    };
    if let Some(meant) = spelled_by(written).filter(|it| options.contains(&it.to_serde())) {
        let help = format!("write {}, without quotes", show(&meant));
        return Advice::new(help, set(meant, true));
    }
    let near = || {
        let meant = nearest(written, words.clone())?;
        let mut respelled = words.clone().filter(|word| is_respelling(written, word));
        let is_certain = respelled.next() == Some(meant) && respelled.next().is_none();
        let fix = set(meant.into(), is_certain);
        Some(Advice::new(did_you_mean(meant), fix))
    };
    full_version(words.clone(), value)
        .or_else(near)
        .unwrap_or_default()
}

/// The one version that is written short, as `0.9` or `v0.9.0` for `0.9.0`.
fn full_version<'a>(options: impl Iterator<Item = &'a str>, value: &Value) -> Option<Advice> {
    let is_meant = |option: &&str| {
        let short = option.strip_suffix(".0").filter(|it| it.contains('.'));
        match value {
            Value::Number(number) => short.and_then(|it| it.parse().ok()) == Some(number.as_f64()),
            Value::String(text) => {
                let text = text.strip_prefix(['v', 'V']).unwrap_or(text);
                short.is_some() && (Some(text) == short || text == *option)
            }
            _ => false,
        }
    };
    let mut meant = options.filter(is_meant);
    let (Some(full), None) = (meant.next(), meant.next()) else {
        return None;
    };
    let help = format!("write it in full, as {}", quote(full));
    Some(Advice::new(help, set(full.into(), true)))
}

/// The boolean or the number that a text stands for without its quotes, or in YAML 1.1.
fn spelled_by(text: &str) -> Option<Value> {
    Some(match text.to_ascii_lowercase().as_str() {
        "true" | "yes" | "on" | "y" => Value::Bool(true),
        "false" | "no" | "off" | "n" => Value::Bool(false),
        _ => {
            let number = text.parse::<serde_json::Number>().ok()?;
            (number.to_string() == text).then(|| Value::from(&serde_json::Value::from(number)))?
        }
    })
}

/// For a value that has none of some types.
pub(crate) fn of_type(expected: &[String], value: &Value) -> Advice {
    let wants = |name: &str| expected.iter().any(|one| one == name);
    let meant = value.as_str().and_then(spelled_by);
    let is_number = |text: &str| text.parse::<f64>().is_ok();
    match (value, meant) {
        (Value::Number(_) | Value::Bool(_), _) if wants("string") => add_quotes(value),
        (Value::Number(_), _) if wants("integer") => Advice::new("use a whole number", None),
        (Value::Null, _) => Advice::new(
            "give it a value, or leave it out if it is optional",
            removal(),
        ),
        (Value::String(text), _) if text.is_empty() => Advice::new(
            "give it a value: YAML reads a blank as an empty string",
            None,
        ),
        (_, Some(meant @ Value::Bool(_))) if wants("boolean") => {
            let help = format!(
                "write `{meant}`: only lowercase `true` and `false` without quotes are booleans"
            );
            Advice::new(help, set(meant, true))
        }
        (Value::String(text), meant)
            if (wants("number") || wants("integer")) && is_number(text) =>
        {
            let fits =
                |it: &Value| wants("number") || it.as_number().is_some_and(Number::is_integer);
            let help = "write the number without quotes, a plus sign or leading zeros";
            Advice::new(help, meant.filter(fits).map(|it| set(it, true)))
        }
        (Value::String(_) | Value::Number(_) | Value::Object(_), _) if wants("array") => {
            let is_safe = is_one_item(value);
            Advice::new(
                "put it in a list",
                Fix {
                    is_safe,
                    ..wrapping()
                },
            )
        }
        (Value::Bool(true), _) if wants("object") => {
            let edit = Edit::Set(here(), Value::Object(Default::default()));
            let fix = Fix::guess("write `{}`", [edit]);
            Advice::new("write an object, such as `{}`", fix)
        }
        _ if wants("boolean") && expected.len() == 1 => {
            Advice::new("write `true` or `false`", None)
        }
        _ => Advice::default(),
    }
}

/// Whether a value in the place of a list surely stands for one item. Several words may stand for
/// several, and `{}` or `~` for none.
fn is_one_item(value: &Value) -> bool {
    match value {
        Value::String(text) => {
            !text.contains([',', ';', '|', '[', ' ', '\t', '\n'])
                && !["~", "null", "none", "nil"].contains(&&*text.to_ascii_lowercase())
        }
        Value::Object(object) => !object.is_empty(),
        _ => true,
    }
}

/// For a list that repeats an item.
pub(crate) fn repeats(list: &Value) -> Advice {
    let mut seen = HashSet::new();
    let later = (list.items().iter().enumerate()).filter(|(_, item)| !seen.insert(*item));
    let edits = later.map(|(index, _)| Edit::Remove(here().join(index)));
    Advice::new(
        "keep each item once",
        Fix::guess("remove the repeats", edits),
    )
}
