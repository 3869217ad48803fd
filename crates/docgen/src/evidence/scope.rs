//! The protocol versions for which a part of a document holds.

use std::collections::BTreeSet;

use mcprules_model::{Holds, Path, Report, Rule, SCOPE, Shape, Step, SubjectShape, Value};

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
    // Each turn goes down to the next subject along the path, which is `depth` steps from the root.
    let (mut subject, mut value, mut depth) = (shape.document(), document, 0);
    let mut nearest = document.get(SCOPE).map(|_| 0);
    while let Some((inner, held, steps)) = enter(shape, subject, value, &path[depth..]) {
        (subject, value, depth) = (inner, held, depth + steps);
        if subject.scoped && value.get(SCOPE).is_some() {
            nearest = Some(depth);
        }
    }
    Some(Path(path[..nearest?].to_vec()).join(SCOPE))
}

/// The subject and the value that some steps first lead to, and how many steps that takes.
fn enter<'a>(
    shape: &'a Shape,
    subject: &'a SubjectShape,
    value: &'a Value,
    steps: &[Step],
) -> Option<(&'a SubjectShape, &'a Value, usize)> {
    let member = steps.first()?.name()?;
    let (holds, held) = (subject.holds(member)?, value.get(member)?);
    let (value, taken) = match (holds, held) {
        (Holds::List(_), Value::Array(_)) | (Holds::Map { .. }, _) => {
            (held.child(steps.get(1)?)?, 2)
        }
        _ => (held, 1),
    };
    Some((shape.subject_of(holds, value)?, value, taken))
}

/// The versions that some scopes list, oldest first.
pub fn versions(document: &Value, scopes: &[Path]) -> Vec<String> {
    let lists = scopes.iter().filter_map(|scope| document.at(scope));
    let all = BTreeSet::from_iter(lists.flat_map(Value::items).filter_map(Value::as_str));
    all.into_iter().map(str::to_owned).collect()
}
