//! The edits to MCP's types, and what a new protocol version changes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use mcprules_conformance::witness::Place;
use mcprules_model::text::listed;
use mcprules_model::{
    APPLIES, CheckEntry, Field, McpTest, McpType, McpTypes, Named, Path, Spec, ValueType,
};
use mcprules_validate::Validator;

use crate::comparison::Behavior::{self, Same, Stricter, Unknown};
use crate::comparison::{Cause, CauseKind, NewVersion, SharedEdit};
use crate::edit::Edit;
use crate::line::{Line, code, text};
use crate::sides::{Side, Sides};

/// Something that the types name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part<'a> {
    Type(&'a str),
    Field(&'a str, &'a str),
    Kind(&'a str, &'a str),
    MetaKey(&'a str),
    Feature(&'a str),
    Extension(&'a str),
}

/// What can be said of a part.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Property {
    Defined,
    Open,
    Required,
    Deprecated,
    Value,
    Belongs,
}

/// The types, as they are in one protocol version.
type View<'a> = (&'a McpTypes, &'a str);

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

/// The rules whose entries read a property of a part, in any of some versions.
fn readers(
    validator: Option<&Validator>,
    part: Part,
    property: Property,
    versions: &[&str],
) -> Vec<String> {
    let reads = |entry: &CheckEntry, own: Option<&McpType>, met: &[(&str, &str)]| {
        let is_fact = |fact: &str| match (part, fact.split_once('/')) {
            (Part::Feature(name), None) => fact == name,
            (Part::Field(of, name) | Part::Kind(of, name), Some((its, member))) => {
                member == name
                    && (its == of || (its.is_empty() && own.is_some_and(|it| it.name == of)))
            }
            _ => false,
        };
        let is_tested = match (part, property, entry.mcp) {
            (Part::Type(name), Property::Open, _) => {
                entry.versions.open.is_some() && met.iter().any(|it| it.0 == name)
            }
            (Part::MetaKey(_), Property::Defined, Some(McpTest::ReservedKey))
            | (Part::Extension(_), _, Some(McpTest::OfficialExtension)) => true,
            (Part::Field(of, name), Property::Defined, Some(McpTest::Defined))
            | (Part::Field(of, name), Property::Required, Some(McpTest::Required))
            | (Part::Field(of, name), Property::Deprecated, Some(McpTest::NotDeprecated))
            | (Part::Field(of, name), Property::Value, Some(McpTest::Typed | McpTest::Listed))
            | (Part::Kind(of, name), Property::Defined, Some(McpTest::KindDefined))
            | (Part::Kind(of, name), Property::Deprecated, Some(McpTest::KindNotDeprecated)) => {
                met.contains(&(of, name))
            }
            _ => false,
        };
        is_tested || (property == Property::Defined && entry.facts().any(|(_, it)| is_fact(it)))
    };
    let rules = (versions.iter()).flat_map(|version| {
        validator
            .into_iter()
            .flat_map(|it| it.rules_reading(version, reads))
    });
    BTreeSet::from_iter(rules)
        .into_iter()
        .map(String::from)
        .collect()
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

impl<'a> Part<'a> {
    fn field(self, types: &'a McpTypes) -> Option<&'a Field> {
        match self {
            Self::Field(of, name) => types.get(of)?.fields.get(name),
            Self::Kind(of, name) => types.get(of)?.kinds.get(name),
            Self::MetaKey(name) => types.meta.get(name),
            _ => None,
        }
    }

    fn has(self, property: Property, (types, version): View<'a>) -> bool {
        let field = self.field(types).filter(|it| it.defined.contains(version));
        let when = match (self, property) {
            (Self::Extension(id), Property::Defined) => {
                return types.extensions.iter().any(|it| it == id);
            }
            (Self::Feature(name), Property::Defined) => types.features.get(name),
            (Self::Type(name), Property::Defined) => types.get(name).map(|it| &it.defined),
            (Self::Type(name), Property::Open) => types.get(name).map(|it| &it.open),
            (_, Property::Defined) => field.map(|it| &it.defined),
            (_, Property::Required) => field.map(|it| &it.required),
            (_, Property::Deprecated) => field.map(|it| &it.deprecated),
            _ => None,
        };
        when.is_some_and(|it| it.contains(version))
    }

    /// Gives one of its properties the old value.
    fn undo(self, property: Property, old: &'a McpTypes, new: &mut McpTypes) -> Option<()> {
        fn put<T: Clone>(all: &mut Named<T>, name: &str, value: Option<&T>) -> Option<()> {
            match value {
                Some(value) => all.insert(name.into(), value.clone()).map(drop),
                None => all.shift_remove(name).map(drop),
            }
        }
        let (fields, name) = match self {
            Self::Field(of, name) => (&mut new.types.get_mut(of)?.fields, name),
            Self::Kind(of, name) => (&mut new.types.get_mut(of)?.kinds, name),
            Self::MetaKey(name) => (&mut new.meta, name),
            Self::Feature(name) => return put(&mut new.features, name, old.features.get(name)),
            Self::Extension(id) => {
                new.extensions.retain(|it| it != id);
                new.extensions
                    .extend(old.extensions.iter().find(|it| *it == id).cloned());
                return Some(());
            }
            Self::Type(name) => {
                let (new, old) = (new.types.get_mut(name)?, old.get(name)?.clone());
                match property {
                    Property::Open => new.open = old.open,
                    _ => new.defined = old.defined,
                }
                return Some(());
            }
        };
        let Some((new, old)) = fields.get_mut(name).zip(self.field(old).cloned()) else {
            return put(fields, name, self.field(old));
        };
        match property {
            Property::Defined | Property::Open => new.defined = old.defined,
            Property::Required => new.required = old.required,
            Property::Deprecated => new.deprecated = old.deprecated,
            Property::Belongs => new.belongs = old.belongs,
            Property::Value => {
                (new.value_type, new.words, new.untyped) = (old.value_type, old.words, old.untyped);
                (new.list, new.map) = (old.list, old.map);
            }
        }
        Some(())
    }

    fn name(self) -> Line {
        match self {
            Self::Type(name) => code(name),
            Self::Field(of, name) => code(format!("{of}.{name}")),
            Self::Kind(of, name) => text("the kind ").code(name).text(" of ").code(of),
            Self::MetaKey(name) => text("the reserved key ").code(name),
            Self::Feature(name) => text("the feature ").code(name),
            Self::Extension(id) => text("the official extension ").code(id),
        }
    }

    fn location(self) -> String {
        let steps: &[&str] = match self {
            Self::Type(name) => &["types", name],
            Self::Field(of, name) => &["types", of, "fields", name],
            Self::Kind(of, name) => &["types", of, "kinds", name],
            Self::MetaKey(name) => &["meta", name],
            Self::Feature(name) => &["features", name],
            Self::Extension(_) => &["extensions"],
        };
        format!("#{}", Path::from_iter(steps.iter().copied()))
    }

    fn place(self) -> Place {
        match self {
            Self::Type(name) => Place::Type {
                name: name.into(),
                member: None,
            },
            Self::Field(of, name) | Self::Kind(of, name) => Place::Type {
                name: of.into(),
                member: Some(name.into()),
            },
            Self::MetaKey(name) => Place::MetaKey(name.into()),
            Self::Feature(_) | Self::Extension(_) => Place::Anywhere,
        }
    }
}
