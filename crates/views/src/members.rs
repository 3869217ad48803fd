//! Reads and sets the members of declarations.

use mcprules_model::{SCOPE, Shape, Value};

/// Whether a member of an object with known fields is a specification extension.
pub(crate) fn is_extension(name: &str) -> bool {
    name.starts_with("x-")
}

/// Whether a declaration applies to a version that its parent applies to.
pub(crate) fn applies(declaration: &Value, version: &str) -> bool {
    declaration.get(SCOPE).is_none() || declaration.strings_of(SCOPE).any(|own| own == version)
}

/// Sets a member of an object, or with `None` omits it.
pub(crate) fn set(object: &mut Value, name: &str, value: Option<Value>) {
    match (object, value) {
        (Value::Object(object), Some(value)) => object.insert(name, value),
        (Value::Object(object), None) => drop(object.remove(name)),
        _ => {}
    }
}

/// A `protocolVersions` array.
pub(crate) fn scope<'a>(versions: impl IntoIterator<Item = &'a str>) -> Value {
    versions.into_iter().map(Value::from).collect()
}

/// An array of declarations, unless there are none: an empty collection is omitted.
pub(crate) fn collection(declarations: Vec<Value>) -> Option<Value> {
    (!declarations.is_empty()).then(|| Value::Array(declarations.into()))
}

/// Whether a member of the root is a list of scoped declarations.
pub(crate) fn is_declaration_list(shape: &Shape, name: &str) -> bool {
    shape
        .scoped_lists(shape.document())
        .any(|(list, _)| list == name)
}
