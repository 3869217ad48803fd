//! Makes edits on a tree, which gives the data that the edited text must have.

use std::collections::BTreeMap;

use super::kinds::Edit;
use crate::{Object, Path, Step, Text, Value};

/// What happens to the members or items of one container.
#[derive(Default)]
struct Changes<'a> {
    /// The new name of each that is renamed, and `None` for each that goes.
    changed: BTreeMap<&'a Step, Option<&'a Text>>,
    added: Vec<(&'a Step, Value)>,
}

/// The tree doesn't know how a scalar is written, so one that is quoted gets its JSON spelling.
pub(super) fn intended<'a>(
    original: &Value,
    edits: impl IntoIterator<Item = &'a Edit>,
) -> Option<Value> {
    let mut tree = original.clone();
    let mut containers: BTreeMap<&[Step], Changes> = BTreeMap::new();
    for edit in edits {
        let (changed, added) = match edit {
            Edit::Set(path, value) => {
                *tree.at_mut(path)? = value.clone();
                continue;
            }
            Edit::Wrap(path) | Edit::Nest(path, _) => {
                let place = tree.at_mut(path)?;
                let value = std::mem::take(place);
                *place = match edit {
                    Edit::Nest(_, name) => Object::from_iter([(name.clone(), value)]).into(),
                    _ => Value::from_iter([value]),
                };
                continue;
            }
            Edit::Quote(path) => {
                let place = tree.at_mut(path)?;
                if place.as_str().is_none() {
                    *place = place.to_string().as_str().into();
                }
                continue;
            }
            Edit::Text(_) => continue,
            Edit::Rename(path, name) => (Some((path, Some(name))), None),
            Edit::Remove(path) => (Some((path, None)), None),
            Edit::Insert(path, value, _) => (None, Some((path, value))),
            Edit::Move(from, to, _) => (Some((from, None)), Some((to, original.at(from)?))),
        };
        if let Some((path, name)) = changed {
            let (step, parent) = path.split_last()?;
            containers
                .entry(parent)
                .or_default()
                .changed
                .insert(step, name);
        }
        if let Some((path, value)) = added {
            let (step, parent) = path.split_last()?;
            containers
                .entry(parent)
                .or_default()
                .added
                .push((step, value.clone()));
        }
    }
    // From the inside out, so that the paths of those that are left still hold.
    for (path, changes) in containers.into_iter().rev() {
        let container = tree.at_mut(&Path(path.to_vec()))?;
        *container = match std::mem::take(container) {
            Value::Object(object) => members(object, changes)?.into(),
            Value::Array(array) => items(array, changes),
            _ => return None,
        };
    }
    Some(tree)
}

fn members(object: Object, changes: Changes) -> Option<Object> {
    let kept = object.into_iter().filter_map(|(name, value)| {
        match changes.changed.get(&Step::Name(name.clone())) {
            Some(new) => Some(((*new)?.clone(), value)),
            None => Some((name, value)),
        }
    });
    let added =
        (changes.added.into_iter()).filter_map(|(step, value)| Some((step.name()?.into(), value)));
    let all: Vec<(Text, Value)> = kept.chain(added).collect();
    let count = all.len();
    Some(Object::from_iter(all)).filter(|object| object.len() == count)
}

fn items(array: Box<[Value]>, changes: Changes) -> Value {
    let end = Step::Index(array.len());
    let added = (changes.added.into_iter()).map(|(step, value)| (step.min(&end).clone(), value));
    let kept = (0..).map(Step::Index).zip(array);
    let kept = kept.filter(|(step, _)| !changes.changed.contains_key(step));
    let mut all: Vec<_> = added.chain(kept).collect();
    all.sort_by(|a, b| a.0.cmp(&b.0));
    all.into_iter().map(|(_, value)| value).collect()
}
