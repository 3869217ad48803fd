//! Keeps a new spec version from showing as a change in every text, schema and document.

use mcprules_model::Value;
use regex::{NoExpand, Regex};

pub(crate) use mcprules_conformance::retarget::{expected_version, retargeted};

/// The step from the old side's version to the new side's.
#[derive(Clone, Debug, Default)]
pub(crate) struct VersionBump {
    /// What matches either version, and the new one. `None` if they are the same.
    replacement: Option<(Regex, String)>,
}

impl VersionBump {
    pub fn new(old: &str, new: &str) -> Self {
        if old == new || old.is_empty() || new.is_empty() {
            return Self::default();
        }
        let mut versions = [old, new];
        // The longer goes first, since `0.9.0-rc.1` opens with `0.9.0`.
        versions.sort_by_key(|version| std::cmp::Reverse(version.len()));
        let either = versions.map(regex::escape).join("|");
        // A schema's `pattern` writes a dot as `\.`.
        let either = either.replace(r"\.", r"\\?\.");
        let either = Regex::new(&format!(r"(?-u:\b|v)(?:{either})(?-u:\b)")).ok();
        let replacement = either.map(|either| (either, new.into()));
        Self { replacement }
    }

    /// A text with the new version wherever it names either.
    pub fn apply(&self, text: &str) -> String {
        match &self.replacement {
            Some((either, new)) => either.replace_all(text, NoExpand(new)).into_owned(),
            None => text.into(),
        }
    }

    /// The same for each string in a value.
    pub fn apply_inside(&self, value: &Value) -> Value {
        let apply = |value: &Value| self.apply_inside(value);
        match value {
            Value::String(text) => self.apply(text).as_str().into(),
            Value::Array(items) => items.iter().map(apply).collect(),
            Value::Object(all) => all.map_values(apply).into(),
            other => other.clone(),
        }
    }

    /// Whether two texts have the same words, but for the version.
    pub fn same_text(&self, old: &str, new: &str) -> bool {
        old == new || (self.apply(old).split_whitespace()).eq(self.apply(new).split_whitespace())
    }
}

/// A value without the `mcpdesc` and `$schema` of any description in it.
pub(crate) fn unversioned(value: &Value) -> Value {
    let member = |(name, member)| match name {
        "$schema" if value.get("mcpdesc").is_some() => None,
        "mcpdesc" => Some((name, Value::Null)),
        _ => Some((name, unversioned(member))),
    };
    match value {
        Value::Array(items) => items.iter().map(unversioned).collect(),
        Value::Object(members) => Value::Object(members.iter().filter_map(member).collect()),
        other => other.clone(),
    }
}
