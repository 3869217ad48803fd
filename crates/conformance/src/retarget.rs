//! Moves a description from one version of MCP Description to another.

use mcprules_model::{Path, Replacement, Spec, Value};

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
    let placed = places.into_iter().zip(edits);
    let mut replacements: Vec<_> = placed
        .map(|(place, (_, wanted))| Replacement::new(place.value, wanted.to_string()))
        .collect();
    replacements.sort_by_key(|it| it.span.start);
    let text = Replacement::apply_all(&replacements, &source.text);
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
