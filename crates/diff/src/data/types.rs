//! The edits to MCP's types, and what a new protocol version changes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use mcprules_model::text::listed;
use mcprules_model::{APPLIES, Field, McpTypes, Spec, ValueType};
use mcprules_validate::Validator;

use super::part::{Part, Property, View, readers};
use crate::comparison::Behavior::{self, Same, Stricter, Unknown};
use crate::comparison::{Cause, CauseKind, NewVersion, SharedEdit};
use crate::edit::Edit;
use crate::line::{Line, text};
use crate::sides::{Side, Sides};

/// One way in which two views differ.
type Change<'a> = (Part<'a>, Property, Behavior, Line);

/// The edits between two sides' types, for the protocol versions that both have.
pub(crate) fn edits<'a>(
    specs: Sides<&'a Spec>,
    shared_versions: &'a BTreeSet<String>,
) -> Vec<Edit<'a>> {
    let types = specs.map(|it| &*it.types);
    if types.old == types.new {
        return Vec::new();
    }
    let mut all = BTreeMap::<Change, Vec<&str>>::new();
    for version in shared_versions
        .iter()
        .filter(|version| types.iter().all(|it| it.knows(version)))
    {
        for change in changes(types.map(|it| (*it, &**version))) {
            all.entry(change).or_default().push(version);
        }
    }
    let edit = |part: Part<'a>, property, cause: Cause, rules| {
        let undo = move |spec: &mut Spec| {
            part.undo(property, types.old, Arc::make_mut(&mut spec.types));
        };
        Edit::with_undo(cause.at(part.location()), rules, part.place(), undo)
    };
    let mut edits = Vec::new();
    // To name a member for other versions alone changes what its name means in an open type.
    for part in parts(types)
        .into_iter()
        .filter(|part| !all.keys().any(|it| it.0 == *part))
    {
        let has = types.map(|it| part.field(it).is_some());
        if has.old != has.new {
            let words = part
                .name()
                .text(if has.new { " is now" } else { " is no longer" });
            let cause = Cause::new(
                CauseKind::Types,
                words.text(" known from other versions"),
                Unknown,
            );
            edits.push(Edit {
                is_doubtful: true,
                ..edit(part, Property::Defined, cause, Vec::new())
            });
        }
    }
    let validators = specs.map(|it| Validator::new(it).ok());
    for ((part, property, direction, words), versions) in all {
        // Only a side that names a part can tell what meets it.
        let validator =
            &validators[if part.field(types.new).is_none() && part.field(types.old).is_some() {
                Side::Old
            } else {
                Side::New
            }];
        let mut rules = readers(validator.as_ref(), part, property, &versions);
        rules.retain(|id| specs.new.rule(id).is_some_and(|it| it.is_active()));
        // A feature can switch a check on as well as off.
        let direction = if matches!(part, Part::Feature(_)) {
            Unknown
        } else {
            direction
        };
        let words = match versions.len() == shared_versions.len() {
            true => words,
            false => words.text(format!(" in MCP {}", listed(&versions, "and"))),
        };
        edits.push(edit(
            part,
            property,
            Cause::new(CauseKind::Types, words, direction),
            rules,
        ));
    }
    edits
}

/// How a protocol version of a spec differs from the one before it, in the types and the tables.
pub(crate) fn new_version(spec: &Spec, version: &str) -> Option<NewVersion> {
    let follows = spec.protocol_versions.iter().rfind(|it| ***it < *version)?;
    let views = Sides {
        old: (&*spec.types, &**follows),
        new: (&*spec.types, version),
    };
    let is_described = views.iter().all(|(types, version)| types.knows(version));
    let (validator, mut differences) = (Validator::new(spec).ok(), Vec::new());
    for (part, property, direction, words) in changes(views).into_iter().filter(|_| is_described) {
        let cause = Cause::new(CauseKind::Types, words, direction).at(part.location());
        differences.push(SharedEdit::of(
            cause,
            readers(validator.as_ref(), part, property, &[follows, version]),
        ));
    }
    for rule in spec.rules.iter().filter(|it| it.is_active()) {
        let cells = views.map(|(_, version)| rule.table()?.get(*version));
        if let Some(cells) = cells.both().filter(|it| it.old != it.new) {
            let words = text("the table cell is ")
                .code(cells.new)
                .text(", and not ")
                .code(cells.old);
            let direction = Behavior::of_presence(cells.map(|it| **it == APPLIES));
            differences.push(SharedEdit::of(
                Cause::new(CauseKind::Table, words, direction),
                vec![rule.id.clone()],
            ));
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
    let mut parts = BTreeSet::new();
    for all in [types.old, types.new] {
        for (name, of) in
            (all.types.iter()).filter(|(name, _)| types.iter().all(|it| it.get(name).is_some()))
        {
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

fn changes(views: Sides<View<'_>>) -> Vec<Change<'_>> {
    let mut changes = Vec::new();
    for part in parts(views.map(|it| it.0)) {
        for (property, word, when_it_holds) in [
            (Property::Defined, "defined", Behavior::Looser),
            (Property::Open, "open", Behavior::Looser),
            (Property::Required, "required", Stricter),
            (Property::Deprecated, "deprecated", Stricter),
        ] {
            let holds = views.map(|it| part.has(property, *it));
            // Of a field that goes, nothing else need be said.
            if holds.old != holds.new
                && (property == Property::Defined || part.has(Property::Defined, views.new))
            {
                let (adverb, direction) = match holds.new {
                    true => ("now", when_it_holds),
                    false => ("no longer", when_it_holds.reversed()),
                };
                changes.push((
                    part,
                    property,
                    direction,
                    part.name().text(format!(" is {adverb} {word}")),
                ));
            }
        }
        let fields = views.map(|view| {
            Some((part.field(view.0)?, view.1)).filter(|_| part.has(Property::Defined, *view))
        });
        let Some(fields) = fields.both() else {
            continue;
        };
        let values =
            fields.map(|(field, version)| Some(*field).filter(|it| !it.untyped.contains(version)));
        let shown = values.map(|it| describe(*it));
        if shown.old != shown.new {
            let words = part
                .name()
                .text(" takes ")
                .code(&shown.new)
                .text(", and not ")
                .code(&shown.old);
            changes.push((part, Property::Value, narrowing(values), words));
        }
        let belongs = fields.map(|it| {
            it.0.belongs
                .map_or("any message".into(), |it| format!("{it:?}").to_lowercase())
        });
        if belongs.old != belongs.new {
            let words = part.name().text(format!(
                " belongs to {}, and not to {}",
                belongs.new, belongs.old
            ));
            changes.push((part, Property::Belongs, Unknown, words));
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
        Some(ValueType::Named(name)) => name.clone(),
        Some(ValueType::NonEmptyString) => "non-empty-string".into(),
        Some(other) => format!("{other:?}").to_lowercase(),
    };
    match field {
        Field { list: true, .. } => format!("list of {one}"),
        Field { map: true, .. } => format!("map of {one}"),
        _ => one,
    }
}

/// The direction of a change to what a field takes.
fn narrowing(fields: Sides<Option<&Field>>) -> Behavior {
    use ValueType::*;
    let is_within = |a: Option<&Field>, b: Option<&Field>| match (a, b) {
        _ if describe(b) == "any" => true,
        (Some(a), Some(b)) if (a.list, a.map) == (b.list, b.map) => {
            match (&a.value_type, &b.value_type) {
                _ if !b.words.is_empty() => {
                    !a.words.is_empty() && a.words.iter().all(|it| b.words.contains(it))
                }
                (_, None) => true,
                (_, Some(String | NonEmptyString)) if !a.words.is_empty() => true,
                (Some(a), Some(b)) => matches!(
                    (a, b),
                    (Uri | NonEmptyString, String)
                        | (Uri, NonEmptyString)
                        | (Integer | Fraction, Number)
                        | (Named(_), Object)
                ),
                _ => false,
            }
        }
        _ => false,
    };
    match Behavior::of(
        !is_within(fields.old, fields.new),
        !is_within(fields.new, fields.old),
    ) {
        Same => Unknown,
        direction => direction,
    }
}
