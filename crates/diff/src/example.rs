//! Cuts the part around a finding out of its document, small enough to show inline.

use mcprules_model::{Finding, Path, Step, Value};

use super::findings::is_unexpected_member;

const ELLIPSIS: &str = "…";
const MOST_CHILDREN: usize = 8;
const MOST_CHARACTERS: usize = 60;
/// How many levels are shown beside the way to the finding.
const DEPTH: usize = 2;

/// The nearest object around a finding, and where it is.
pub(super) fn around(document: &Value, finding: &Finding) -> Option<(Path, Value)> {
    let location = finding.definition().unwrap_or(&finding.path);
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
    let (count, first): (usize, Vec<Step>) = match value {
        Value::String(text) if text.chars().nth(MOST_CHARACTERS).is_some() => {
            let start: String = text.chars().take(MOST_CHARACTERS).collect();
            return (start + ELLIPSIS).as_str().into();
        }
        Value::Array(all) => (
            all.len(),
            (0..all.len()).take(MOST_CHILDREN).map(Step::from).collect(),
        ),
        Value::Object(all) => (
            all.len(),
            all.iter()
                .take(MOST_CHILDREN)
                .map(|it| it.0.into())
                .collect(),
        ),
        other => return other.clone(),
    };
    if depth == 0 && count > 0 {
        return ELLIPSIS.into();
    }
    let focused = focus.first().filter(|step| !first.contains(step));
    let child = |step: &Step| {
        let child = value.child(step)?;
        let child = match focus.split_first() {
            Some((next, rest)) if next == step => abridged(child, rest, DEPTH),
            _ => abridged(child, &[], depth - 1),
        };
        Some((step.clone(), child))
    };
    let mut children: Vec<_> = first.iter().chain(focused).filter_map(child).collect();
    if children.len() < count {
        children.push((ELLIPSIS.into(), ELLIPSIS.into()));
    }
    let named = |(step, child)| match step {
        Step::Name(name) => Some((name, child)),
        Step::Index(_) => None,
    };
    match value {
        Value::Array(_) => children.into_iter().map(|(_, child)| child).collect(),
        _ => Value::Object(children.into_iter().filter_map(named).collect()),
    }
}
