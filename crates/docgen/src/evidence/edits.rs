//! The edits that turn one value into another.

use mcprules_model::{Edit, Order, Path, Value};
use similar::{Algorithm, DiffTag, capture_diff_slices};

/// Edits of the value at `path`, each as small as it can be. Any selection of them can be made.
pub(super) fn between(path: &Path, old: &Value, new: &Value) -> Vec<Edit> {
    match (old, new) {
        _ if old == new => Vec::new(),
        (Value::Object(_), Value::Object(_)) => of_members(path, old, new),
        (Value::Array(old), Value::Array(new)) => of_items(path, old, new),
        _ => vec![Edit::Set(path.clone(), new.clone())],
    }
}

fn of_members(path: &Path, old: &Value, new: &Value) -> Vec<Edit> {
    let mut gone = Vec::from_iter(old.members().filter(|(name, _)| new.get(name).is_none()));
    let (mut edits, mut order) = (Vec::new(), Order::First);
    for (name, value) in new.members() {
        if let Some(former) = old.get(name) {
            edits.extend(between(&path.join(name), former, value));
            order = Order::After(name.into());
        } else if let Some(at) = gone.iter().position(|(_, former)| *former == value) {
            edits.push(Edit::Rename(path.join(gone.remove(at).0), name.into()));
        } else {
            edits.push(Edit::Insert(path.join(name), value.clone(), order.clone()));
        }
    }
    edits.extend(gone.iter().map(|&(name, _)| Edit::Remove(path.join(name))));
    edits
}

fn of_items(path: &Path, old: &[Value], new: &[Value]) -> Vec<Edit> {
    let [before, after] = [old, new].map(|it| Vec::from_iter(it.iter().map(Value::to_string)));
    let mut edits = Vec::new();
    for operation in capture_diff_slices(Algorithm::Myers, &before, &after) {
        let (tag, removed, added) = operation.as_tag_tuple();
        if tag == DiffTag::Equal {
            continue;
        }
        let paired = removed.len().min(added.len());
        for (from, to) in removed.clone().zip(added.clone()) {
            edits.extend(between(&path.join(from), &old[from], &new[to]));
        }
        let insert = |to: usize| Edit::Insert(path.join(removed.end), new[to].clone(), Order::Last);
        edits.extend(added.skip(paired).map(insert));
        edits.extend(removed.skip(paired).map(|at| Edit::Remove(path.join(at))));
    }
    edits
}
