//! The edits to MCP's types, and what a new protocol version changes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use mcprules_model::text::listed;
use mcprules_model::{APPLIES, Field, McpTypes, Spec, ValueType};
use mcprules_validate::Validator;

use super::part::{Part, Property, View};
use super::readers::readers;
use crate::comparison::Behavior::{self, Looser, Stricter, Unknown};
use crate::comparison::{Cause, CauseKind, NewVersion, SharedEdit};
use crate::edit::Edit;
use crate::line::{Line, text};
use crate::sides::Sides;

/// The properties that hold or don't, each with its word and the direction of its coming to hold.
const FLAGS: [(Property, &str, Behavior); 4] = [
    (Property::Defined, "defined", Looser),
    (Property::Open, "open", Looser),
    (Property::Required, "required", Stricter),
    (Property::Deprecated, "deprecated", Stricter),
];

/// One way in which two views differ.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct TypeChange<'a> {
    part: Part<'a>,
    property: Property,
    direction: Behavior,
    words: Line,
}

impl<'a> TypeChange<'a> {
    /// `predicate` follows the part's name.
    fn new(part: Part<'a>, property: Property, direction: Behavior, predicate: Line) -> Self {
        Self {
            part,
            property,
            direction,
            words: part.name().append(predicate),
        }
    }

    fn cause(self) -> Cause {
        Cause::new(CauseKind::Types, self.words, self.direction).at(self.part.location())
    }

    fn edit(self, old: &'a McpTypes, rules: Vec<String>) -> Edit<'a> {
        let Self { part, property, .. } = self;
        Edit::with_undo(self.cause(), rules, part.place(), move |spec| {
            part.undo(property, old, Arc::make_mut(&mut spec.types));
        })
    }
}

/// The edits between two sides' types, for the protocol versions that both have.
pub(crate) fn edits<'a>(
    specs: Sides<&'a Spec>,
    validators: Sides<Option<&Validator>>,
    shared_versions: &'a BTreeSet<String>,
) -> Vec<Edit<'a>> {
    let types = specs.map(|it| &*it.types);
    if types.old == types.new {
        return Vec::new();
    }
    let is_described = |version: &&String| types.iter().all(|it| it.knows(version));
    let mut versions_of = BTreeMap::<TypeChange, Vec<&str>>::new();
    for version in shared_versions.iter().filter(is_described) {
        for change in changes(types.map(|it| (*it, &**version))) {
            versions_of.entry(change).or_default().push(version);
        }
    }
    let changed = BTreeSet::from_iter(versions_of.keys().map(|it| it.part));
    let unchanged = &parts(types) - &changed;
    let mut edits = Vec::from_iter(
        unchanged
            .iter()
            .filter_map(|&it| named_elsewhere(it, types)),
    );
    for (mut change, versions) in versions_of {
        // Only a side that names a field can tell which rules read it.
        let validator = match types.map(|it| change.part.field(it)).presence() {
            Looser => validators.old,
            _ => validators.new,
        };
        let mut rules = readers(validator, change.part, change.property, &versions);
        rules.retain(|id| specs.new.rule(id).is_some_and(|it| it.is_active()));
        // A feature can switch a check on as well as off.
        if matches!(change.part, Part::Feature(_)) {
            change.direction = Unknown;
        }
        if versions.len() < shared_versions.len() {
            change.words = change.words.text(" in MCP ").text(listed(&versions, "and"));
        }
        edits.push(change.edit(types.old, rules));
    }
    edits
}

/// The edit of a field that comes or goes in none of the shared versions. It still counts in an
/// open type, where a member that the types don't name at all is free.
fn named_elsewhere<'a>(part: Part<'a>, types: Sides<&'a McpTypes>) -> Option<Edit<'a>> {
    let words = match types.map(|it| part.field(it)).presence() {
        Stricter => " is now known from other versions",
        Looser => " is no longer known from other versions",
        _ => return None,
    };
    let change = TypeChange::new(part, Property::Defined, Unknown, text(words));
    Some(Edit {
        is_doubtful: true,
        ..change.edit(types.old, Vec::new())
    })
}

/// How a protocol version of a spec differs from the one before it, in the types and the tables.
pub(crate) fn new_version(
    spec: &Spec,
    validator: Option<&Validator>,
    version: &str,
) -> Option<NewVersion> {
    let follows = spec.protocol_versions.iter().rfind(|it| ***it < *version)?;
    let versions = Sides {
        old: &**follows,
        new: version,
    };
    let mut differences = Vec::new();
    if versions.iter().all(|it| spec.types.knows(it)) {
        for change in changes(versions.map(|it| (&*spec.types, *it))) {
            let rules = readers(validator, change.part, change.property, &[follows, version]);
            differences.push(SharedEdit::of(change.cause(), rules));
        }
    }
    for rule in spec.rules.iter().filter(|it| it.is_active()) {
        let cells = versions.map(|it| rule.table()?.get(*it));
        if let Some(cells) = cells.both().filter(|it| it.old != it.new) {
            let words = text("the table cell is ").instead_of(cells);
            let direction = Behavior::of_presence(cells.map(|it| *it == APPLIES));
            let cause = Cause::new(CauseKind::Table, words, direction);
            differences.push(SharedEdit::of(cause, vec![rule.id.clone()]));
        }
    }
    Some(NewVersion {
        protocol_version: version.into(),
        follows: follows.clone(),
        differences,
    })
}

/// All that either side names, but for what is inside a type that the other lacks.
fn parts(types: Sides<&McpTypes>) -> BTreeSet<Part<'_>> {
    let is_shared = |name: &str| types.iter().all(|it| it.get(name).is_some());
    let mut parts = BTreeSet::new();
    for all in [types.old, types.new] {
        for (name, of) in all.types.iter().filter(|(name, _)| is_shared(name)) {
            parts.insert(Part::Type(name));
            parts.extend(of.fields.keys().map(|it| Part::Field(name, it)));
            parts.extend(of.kinds.keys().map(|it| Part::Kind(name, it)));
        }
        parts.extend(all.meta.keys().map(|it| Part::MetaKey(it)));
        parts.extend(all.features.keys().map(|it| Part::Feature(it)));
        parts.extend(all.extensions.iter().map(|it| Part::Extension(it)));
    }
    parts
}

fn changes(views: Sides<View<'_>>) -> Vec<TypeChange<'_>> {
    let mut changes = Vec::new();
    for part in parts(views.map(|(types, _)| *types)) {
        let mut add = |property, direction, words| {
            changes.push(TypeChange::new(part, property, direction, words));
        };
        let is_defined = views.map(|it| part.has(Property::Defined, *it));
        for (property, word, direction) in FLAGS {
            match (part.has(property, views.old), part.has(property, views.new)) {
                // Of a field that goes, nothing else need be said.
                _ if property != Property::Defined && !is_defined.new => {}
                (false, true) => add(property, direction, text(" is now ").text(word)),
                (true, false) => add(
                    property,
                    direction.reversed(),
                    text(" is no longer ").text(word),
                ),
                _ => {}
            }
        }
        let fields = views.map(|(types, _)| part.field(types)).both();
        let Some(fields) = fields.filter(|_| is_defined.old && is_defined.new) else {
            continue;
        };
        let typed = Sides::from_fn(|side| {
            let (_, version) = views[side];
            Some(fields[side]).filter(|it| !it.untyped.contains(version))
        });
        let takes = typed.map(|it| describe(*it));
        if takes.old != takes.new {
            add(
                Property::Value,
                narrowing(typed),
                text(" takes ").instead_of(takes),
            );
        }
        let Sides { old, new } = fields.map(|it| match it.belongs {
            Some(messages) => format!("{messages:?}").to_lowercase(),
            None => "any message".into(),
        });
        if old != new {
            let words = format!(" belongs to {new}, and not to {old}");
            add(Property::Belongs, Unknown, text(words));
        }
    }
    changes
}

/// What a field takes, much as the file says it.
fn describe(field: Option<&Field>) -> String {
    let Some(field) = field else {
        return "any".into();
    };
    let words = BTreeSet::from_iter(field.words.iter().map(String::as_str));
    let one = match &field.value_type {
        _ if !words.is_empty() => Vec::from_iter(words).join(" | "),
        None => "any".into(),
        Some(value_type) => value_type.to_string(),
    };
    match field {
        Field { list: true, .. } => format!("list of {one}"),
        Field { map: true, .. } => format!("map of {one}"),
        _ => one,
    }
}

/// The direction of a change to what a field takes. `None` takes anything.
fn narrowing(Sides { old, new }: Sides<Option<&Field>>) -> Behavior {
    Behavior::of(!is_within(old, new), !is_within(new, old)).or_unknown()
}

/// Whether `wide` is sure to take every value that `narrow` takes.
fn is_within(narrow: Option<&Field>, wide: Option<&Field>) -> bool {
    use ValueType::*;
    let Some(wide) = wide.filter(|_| describe(wide) != "any") else {
        return true;
    };
    let Some(narrow) = narrow.filter(|it| (it.list, it.map) == (wide.list, wide.map)) else {
        return false;
    };
    let has_words = !narrow.words.is_empty();
    if !wide.words.is_empty() {
        return has_words && narrow.words.iter().all(|it| wide.words.contains(it));
    }
    match (&narrow.value_type, &wide.value_type) {
        (_, Some(String | NonEmptyString)) if has_words => true,
        (_, None)
        | (Some(Uri | NonEmptyString), Some(String))
        | (Some(Uri), Some(NonEmptyString))
        | (Some(Integer | Fraction), Some(Number))
        | (Some(Named(_)), Some(Object)) => true,
        _ => false,
    }
}
