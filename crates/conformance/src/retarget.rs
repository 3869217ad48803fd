//! Moves a description from one version of MCP Description to another.

use mcprules_model::{Path, Spec, Value};

use crate::document::Document;

/// The version that a spec expects in a document's `mcpdesc`.
pub fn expected_version(spec: &Spec) -> &str {
    schema_text(spec, "/properties/mcpdesc/const").unwrap_or(&spec.version)
}

fn schema_text<'a>(spec: &'a Spec, pointer: &str) -> Option<&'a str> {
    spec.schema.pointer(pointer)?.as_str()
}

/// A document with the `mcpdesc` and `$schema` that a spec expects. The rest of its text stays,
/// since rules also judge how that is written.
pub fn retargeted(document: &Document, spec: &Spec) -> Document {
    let source = &document.source;
    let id = schema_text(spec, "/properties/$schema/const").or(schema_text(spec, "/$id"));
    let mut edits = Vec::new();
    for (name, wanted) in [("mcpdesc", Some(expected_version(spec))), ("$schema", id)] {
        if let (Some(_), Some(wanted)) = (document.value().text(name), wanted) {
            edits.push((Path::from_iter([name]), Value::from(wanted)));
        }
    }
    let places = source.locate(edits.iter().map(|(path, _)| path));
    let mut edits = Vec::from_iter(places.into_iter().zip(edits));
    edits.sort_by_key(|(place, _)| place.value.start);
    let (mut text, mut done) = (String::new(), 0);
    for (place, (_, wanted)) in edits {
        text += source.text.get(done..place.value.start).unwrap_or_default();
        text += &wanted.to_string();
        done = place.value.end;
    }
    text += source.text.get(done..).unwrap_or_default();
    Document::new(&source.name, text.into_bytes())
}

/// Changes a tree's `mcpdesc` from one version to another. Any other value is wrong on purpose,
/// and stays.
pub(crate) fn retarget_tree(document: &mut Value, from: &str, to: &str) {
    if let Some(version) = document.get_mut("mcpdesc")
        && version.as_str() == Some(from)
    {
        *version = to.into();
    }
}
