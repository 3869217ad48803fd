//! The protocol versions for which a part of a document holds.

use std::collections::BTreeSet;

use mcprules_model::{Path, Report, Rule, SCOPE, Shape, Value};

/// Where the scopes are written that govern what a rule examines in a fragment. That may be
/// declarations inside it, or those that use it as a component.
pub fn of_fragment(
    shape: &Shape,
    document: &Value,
    fragment: &Path,
    examined: Option<(&Rule, &Report)>,
) -> Vec<Path> {
    let mut places = Vec::new();
    if let Some((rule, report)) = examined {
        let all = report.examinations.iter().filter(|it| it.rule == rule.id);
        let is_inside = |path: &Path| path.starts_with(fragment);
        let inside = all.filter(|it| is_inside(&it.path) || it.definition.iter().any(is_inside));
        places.extend(inside.map(|it| &it.path));
    }
    if places.is_empty() {
        places.push(fragment);
    }
    let mut scopes = Vec::from_iter(places.into_iter().filter_map(|it| at(shape, document, it)));
    scopes.dedup();
    scopes
}

/// Where the nearest scope at or above a value is written.
pub fn at(shape: &Shape, document: &Value, path: &Path) -> Option<Path> {
    let (mut subject, mut value, mut depth) = (shape.document(), document, 0);
    let mut nearest = None;
    loop {
        if (depth == 0 || subject.scoped) && value.get(SCOPE).is_some() {
            nearest = Some(Path(path[..depth].to_vec()).join(SCOPE));
        }
        let mut next = None;
        shape.each_child(subject, value, |child| {
            let steps = Vec::from_iter(child.steps());
            if path[depth..].starts_with(&steps) {
                next = Some((child.subject, child.value, depth + steps.len()));
            }
        });
        let Some(child) = next else {
            return nearest;
        };
        (subject, value, depth) = child;
    }
}

/// The versions that some scopes list, oldest first.
pub fn versions(document: &Value, scopes: &[Path]) -> Vec<String> {
    let lists = scopes.iter().filter_map(|scope| document.at(scope));
    let all = BTreeSet::from_iter(lists.flat_map(Value::items).filter_map(Value::as_str));
    all.into_iter().map(str::to_owned).collect()
}
