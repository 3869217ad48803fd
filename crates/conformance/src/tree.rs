//! Walks over a document tree, and copies of one with a single change.

use mcprules_model::keywords::Dialect;
use mcprules_model::{Path, Step, Value};

/// The dialect of document schemas, check entries and formats.
pub(crate) const DIALECT: Dialect = Dialect::Draft202012;

/// The members of an object or the items of an array, each with the step to it.
pub(crate) fn children(value: &Value) -> impl Iterator<Item = (Step, &Value)> {
    let members = value.members().map(|(name, it)| (name.into(), it));
    members.chain((0..).map(Step::Index).zip(value.items()))
}

/// Visits a value and all that it holds, in document order.
pub(crate) fn each_value(root: &Value, visit: &mut impl FnMut(&Path, &Value)) {
    fn descend(value: &Value, path: &mut Path, visit: &mut impl FnMut(&Path, &Value)) {
        visit(path, value);
        for (step, child) in children(value) {
            path.0.push(step);
            descend(child, path, visit);
            path.0.pop();
        }
    }
    descend(root, &mut Path::default(), visit);
}

/// The subschemas directly inside the schema at a path, each with its keyword and its own path.
pub(crate) fn inner_schemas<'a>(schema: &'a Value, path: &Path) -> Vec<(&'a str, Path, &'a Value)> {
    let mut all = Vec::new();
    for (keyword, value) in schema.members() {
        for (step, inner) in DIALECT.subschemas(keyword, value) {
            let mut path = path.join(keyword);
            path.0.extend(step);
            all.push((keyword, path, inner));
        }
    }
    all
}

/// A schema and all those in it, each with its path, the outer ones first.
pub(crate) fn subschemas(root: &Value) -> Vec<(Path, &Value)> {
    let (mut all, mut next) = (vec![(Path::default(), root)], 0);
    while let Some((path, schema)) = all.get(next) {
        let inner = inner_schemas(schema, path);
        all.extend(inner.into_iter().map(|(_, path, it)| (path, it)));
        next += 1;
    }
    all
}

/// An object with a member set, or an array with an item set or appended.
pub(crate) fn put(value: &Value, step: &Step, child: Value) -> Option<Value> {
    let mut value = value.clone();
    match step {
        Step::Name(name) => value.as_object_mut()?.insert(name, child),
        Step::Index(index) if *index < value.as_array()?.len() => value.items_mut()[*index] = child,
        Step::Index(_) => value = value.items().iter().cloned().chain([child]).collect(),
    }
    Some(value)
}

/// An object or an array without one of its entries.
pub(crate) fn without(value: &Value, step: &Step) -> Option<Value> {
    value.child(step)?;
    let mut value = value.clone();
    match step {
        Step::Name(name) => drop(value.as_object_mut()?.remove(name)),
        Step::Index(index) => {
            let (before, after) = value.items().split_at(*index);
            value = before.iter().chain(&after[1..]).cloned().collect();
        }
    }
    Some(value)
}
