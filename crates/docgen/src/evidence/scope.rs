//! The protocol versions for which a part of a document holds.

use std::collections::BTreeSet;

use mcprules_model::{Holds, Path, Report, Rule, SCOPE, Shape, SubjectShape, Value};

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
pub fn at<'a>(shape: &'a Shape, document: &'a Value, path: &Path) -> Option<Path> {
    let inside = |&(subject, value, depth): &(&'a SubjectShape, &'a Value, usize)| {
        let member = path.get(depth)?.name()?;
        let (holds, held) = (subject.holds(member)?, value.get(member)?);
        let (value, depth) = match (holds, held) {
            (Holds::List(_), Value::Array(_)) | (Holds::Map { .. }, _) => {
                (held.child(path.get(depth + 1)?)?, depth + 2)
            }
            _ => (held, depth + 1),
        };
        Some((shape.subject_of(holds, value)?, value, depth))
    };
    let subjects = std::iter::successors(Some((shape.document(), document, 0)), inside);
    let scoped = subjects
        .filter(|(it, value, depth)| (*depth == 0 || it.scoped) && value.get(SCOPE).is_some());
    let (.., depth) = scoped.last()?;
    Some(Path(path[..depth].to_vec()).join(SCOPE))
}

/// The versions that some scopes list, oldest first.
pub fn versions(document: &Value, scopes: &[Path]) -> Vec<String> {
    let lists = scopes.iter().filter_map(|scope| document.at(scope));
    let all = BTreeSet::from_iter(lists.flat_map(Value::items).filter_map(Value::as_str));
    all.into_iter().map(str::to_owned).collect()
}
