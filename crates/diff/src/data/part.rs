//! One thing that MCP's types name: what a version says of it, where it is, and who reads it.

use std::collections::BTreeSet;

use mcprules_conformance::witness::Place;
use mcprules_model::{CheckEntry, Field, McpTest, McpType, McpTypes, Named, Path};
use mcprules_validate::Validator;

use crate::line::{Line, code, text};

/// Something that the types name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Part<'a> {
    Type(&'a str),
    Field(&'a str, &'a str),
    Kind(&'a str, &'a str),
    MetaKey(&'a str),
    Feature(&'a str),
    Extension(&'a str),
}

/// What can be said of a part.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Property {
    Defined,
    Open,
    Required,
    Deprecated,
    Value,
    Belongs,
}

/// The types, as they are in one protocol version.
pub(super) type View<'a> = (&'a McpTypes, &'a str);

impl<'a> Part<'a> {
    pub fn field(self, types: &'a McpTypes) -> Option<&'a Field> {
        match self {
            Self::Field(of, name) => types.get(of)?.fields.get(name),
            Self::Kind(of, name) => types.get(of)?.kinds.get(name),
            Self::MetaKey(name) => types.meta.get(name),
            _ => None,
        }
    }

    pub fn has(self, property: Property, (types, version): View<'a>) -> bool {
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
    pub fn undo(self, property: Property, old: &'a McpTypes, new: &mut McpTypes) -> Option<()> {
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

    pub fn name(self) -> Line {
        match self {
            Self::Type(name) => code(name),
            Self::Field(of, name) => code(format!("{of}.{name}")),
            Self::Kind(of, name) => text("the kind ").code(name).text(" of ").code(of),
            Self::MetaKey(name) => text("the reserved key ").code(name),
            Self::Feature(name) => text("the feature ").code(name),
            Self::Extension(id) => text("the official extension ").code(id),
        }
    }

    pub fn location(self) -> String {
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

    pub fn place(self) -> Place {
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

/// The rules whose checks read a property of a part, in any of some versions.
pub(super) fn readers(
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
    let Some(validator) = validator else {
        return Vec::new();
    };
    let is_in_code = |fact: &str| match part {
        _ if property == Property::Deprecated => false,
        Part::Feature(name) => fact == name,
        Part::MetaKey(_) => fact == "_meta",
        Part::Type(of) | Part::Field(of, _) | Part::Kind(of, _) if fact == "_meta" => {
            is_in_meta(validator.types(), of)
        }
        Part::Field(of, name) => fact == of || fact.split_once('/') == Some((of, name)),
        _ => false,
    };
    let in_code = validator
        .facts_in_code()
        .into_iter()
        .filter(|it| is_in_code(it.1));
    let in_entries = versions
        .iter()
        .flat_map(|it| validator.rules_reading(it, reads));
    let rules = BTreeSet::from_iter(in_entries.chain(in_code.map(|it| it.0)));
    rules.into_iter().map(String::from).collect()
}

/// Whether the value of a reserved key can hold a type.
fn is_in_meta(types: &McpTypes, name: &str) -> bool {
    let (mut waiting, mut seen) = (Vec::from_iter(types.meta.values()), BTreeSet::new());
    while let Some(field) = waiting.pop() {
        let of = types.type_of(field).filter(|it| seen.insert(&*it.name));
        waiting.extend(of.iter().flat_map(|it| it.fields.values()));
    }
    seen.contains(name)
}
