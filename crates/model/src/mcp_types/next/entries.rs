//! Facts as a types file writes them.

use crate::{Field, Object, Value, VersionRange, When};

/// Makes a fact hold, or cease to, from `version` on. `last` is the version before it.
pub(super) fn turned(when: &When, holds: bool, last: &str, version: &str) -> When {
    let all = [VersionRange {
        from: None,
        until: None,
    }];
    let ranges = if when.is_always() {
        &all
    } else {
        when.ranges()
    };
    let mut ranges = Vec::from(ranges);
    ranges.retain(|it| it.from.as_deref().is_none_or(|first| first <= last));
    let mut reaches_last = false;
    for range in &mut ranges {
        if range.until.as_deref().is_none_or(|end| last <= end) {
            range.until = (!holds).then(|| last.into());
            reaches_last = true;
        }
    }
    if holds && !reaches_last {
        let (from, until) = (Some(version.into()), None);
        ranges.push(VersionRange { from, until });
    }
    match &ranges[..] {
        [] => When::Always(false),
        _ if ranges == all => When::Always(true),
        [one] => When::Range(one.clone()),
        _ => When::Ranges(ranges),
    }
}

pub(super) fn of_when(when: &When) -> Value {
    let of_range = |range: &VersionRange| {
        let ends = [("from", &range.from), ("until", &range.until)].into_iter();
        let ends = ends.filter_map(|(end, version)| Some((end, version.as_deref()?.into())));
        Value::Object(ends.collect())
    };
    match when {
        When::Always(holds) => Value::Bool(*holds),
        When::Range(range) => of_range(range),
        When::Ranges(ranges) => ranges.iter().map(of_range).collect(),
    }
}

/// The entry of a new field, without the facts that have their default.
pub(super) fn of_field(field: &Field) -> Value {
    let mut entry = Object::default();
    if let Some(value_type) = &field.value_type {
        entry.insert("type", value_type.to_string().as_str().into());
    }
    if !field.words.is_empty() {
        entry.insert("enum", of_words(&field.words));
    }
    let is_required = field.required.is_always();
    for (name, is_set) in [
        ("list", field.list),
        ("map", field.map),
        ("required", is_required),
    ] {
        if is_set {
            entry.insert(name, Value::Bool(true));
        }
    }
    if !field.defined.is_always() {
        entry.insert("defined", of_when(&field.defined));
    }
    entry.into()
}

pub(super) fn of_words(words: &[String]) -> Value {
    words.iter().map(|word| word.as_str().into()).collect()
}

/// Sets the value below some names, and makes the objects on the way.
pub(super) fn put(entries: &mut Object, steps: &[&str], value: Value) {
    let [first, rest @ ..] = steps else {
        return;
    };
    if rest.is_empty() {
        return entries.insert(first, value);
    }
    if entries.get(first).is_none() {
        entries.insert(first, Object::default().into());
    }
    if let Some(inner) = entries.get_mut(first).and_then(Value::as_object_mut) {
        put(inner, rest, value);
    }
}
