//! Cuts the part around a finding out of its document, small enough to show inline.

use mcprules_conformance::text::shortened;
use mcprules_model::{Finding, Path, Step, Value};

use crate::findings::{is_unexpected_member, location};

const ELLIPSIS: &str = "…";
const MOST_CHILDREN: usize = 8;
const MOST_CHARACTERS: usize = 60;
/// How many levels are shown beside the way to the finding.
const DEPTH: usize = 2;

/// The nearest object around a finding, and where it is.
pub(crate) fn around(document: &Value, finding: &Finding) -> Option<(Path, Value)> {
    let location = location(finding);
    let is_empty = |path| document.at(path).is_some_and(|it| it.members().len() == 0);
    let start = match location.parent() {
        Some(parent) if is_unexpected_member(finding) || is_empty(location) => parent,
        _ => location.clone(),
    };
    let is_object = |path: &Path| document.at(path).and_then(Value::as_object).is_some();
    let path = std::iter::successors(Some(start), Path::parent).find(is_object)?;
    let value = abridged(document.at(&path)?, location.get(path.len()..)?, DEPTH);
    Some((path, value))
}

/// A value without what is deep or long, except along `focus`.
fn abridged(value: &Value, focus: &[Step], depth: usize) -> Value {
    let names = value.members().map(|(name, _)| Step::from(name));
    let indexes = (0..value.items().len()).map(Step::from);
    let count = names.len() + indexes.len();
    match value {
        Value::String(text) => return shortened(text, MOST_CHARACTERS).as_str().into(),
        _ if count == 0 => return value.clone(),
        _ if depth == 0 => return ELLIPSIS.into(),
        _ => {}
    }
    let first: Vec<Step> = names.chain(indexes).take(MOST_CHILDREN).collect();
    let focused = focus.first().filter(|step| !first.contains(step));
    let mut children = Vec::new();
    for step in first.iter().chain(focused) {
        let child = value.child(step).map(|child| match focus.split_first() {
            Some((next, rest)) if next == step => abridged(child, rest, DEPTH),
            _ => abridged(child, &[], depth - 1),
        });
        children.extend(child.map(|child| (step.name().unwrap_or_default(), child)));
    }
    if children.len() < count {
        children.push((ELLIPSIS, ELLIPSIS.into()));
    }
    match value {
        Value::Array(_) => children.into_iter().map(|(_, child)| child).collect(),
        _ => Value::Object(children.into_iter().collect()),
    }
}
