//! Keeps a new spec version from showing as a change in every text, schema and document.

use mcprules_conformance::run::Document;
use mcprules_model::{Path, Spec, Value};
use regex::{NoExpand, Regex};

/// The step from the old side's version to the new side's.
#[derive(Clone, Debug, Default)]
pub(crate) struct VersionBump {
    /// What matches either version, and the new one. `None` if they are the same.
    replacement: Option<(Regex, String)>,
}

impl VersionBump {
    pub fn new(old: &str, new: &str) -> Self {
        let mut versions = [old, new];
        // The longer goes first, since `0.9.0-rc.1` opens with `0.9.0`.
        versions.sort_by_key(|version| std::cmp::Reverse(version.len()));
        let either = versions.map(regex::escape).join("|");
        // A schema's `pattern` writes a dot as `\.`.
        let either = either.replace(r"\.", r"\\?\.");
        let either = Regex::new(&format!(r"(?-u:\b|v)(?:{either})(?-u:\b)")).ok();
        let is_change = old != new && !old.is_empty() && !new.is_empty();
        let replacement = either.filter(|_| is_change).zip(Some(new.into()));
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

/// The version that a spec's schema expects in a document's `mcpdesc`.
pub(crate) fn expected_version(spec: &Spec) -> &str {
    schema_text(spec, "/properties/mcpdesc/const").unwrap_or(&spec.version)
}

fn schema_text<'a>(spec: &'a Spec, pointer: &str) -> Option<&'a str> {
    spec.schema.pointer(pointer)?.as_str()
}

/// A document with the `mcpdesc` and `$schema` that a spec expects. Only those values are
/// replaced, since rules also judge how the text is written.
pub(crate) fn retargeted(document: &Document, spec: &Spec) -> Document {
    let (source, tree) = (&document.source, document.value());
    let id = schema_text(spec, "/properties/$schema/const").or(schema_text(spec, "/$id"));
    let wanted = [("mcpdesc", Some(expected_version(spec))), ("$schema", id)];
    let (paths, values): (Vec<Path>, Vec<&str>) = (wanted.into_iter())
        .filter(|(name, _)| tree.text(name).is_some())
        .filter_map(|(name, value)| Some((Path::from_iter([name]), value?)))
        .unzip();
    let mut edits: Vec<_> = source.locate(&paths).into_iter().zip(values).collect();
    edits.sort_by_key(|(place, _)| place.value.start);
    let (mut text, mut done) = (String::new(), 0);
    for (place, value) in edits {
        text += source.text.get(done..place.value.start).unwrap_or_default();
        text += &Value::from(value).to_string();
        done = place.value.end;
    }
    text += source.text.get(done..).unwrap_or_default();
    Document::new(&source.name, text.into_bytes())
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
