//! One thing that MCP's types name: what a version says of it, and where it is.

use mcprules_conformance::witness::Place;
use mcprules_model::{Field, McpTypes, Named, Path};

use crate::line::{Line, code, text};

/// Something that the types name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Part<'a> {
    Type(&'a str),
    /// A type, and one of its fields.
    Field(&'a str, &'a str),
    /// A type, and one of its kinds.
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
    pub fn undo(self, property: Property, old: &'a McpTypes, new: &mut McpTypes) {
        match self {
            Self::Type(name) => {
                if let Some((new, old)) = new.types.get_mut(name).zip(old.get(name)) {
                    match property {
                        Property::Open => new.open.clone_from(&old.open),
                        _ => new.defined.clone_from(&old.defined),
                    }
                }
            }
            Self::Field(of, name) => {
                if let Some(new) = new.types.get_mut(of) {
                    undo_field(&mut new.fields, name, property, self.field(old));
                }
            }
            Self::Kind(of, name) => {
                if let Some(new) = new.types.get_mut(of) {
                    undo_field(&mut new.kinds, name, property, self.field(old));
                }
            }
            Self::MetaKey(name) => undo_field(&mut new.meta, name, property, self.field(old)),
            Self::Feature(name) => restore(&mut new.features, name, old.features.get(name)),
            Self::Extension(id) => {
                let had = old.extensions.iter().find(|it| *it == id);
                new.extensions.retain(|it| it != id);
                new.extensions.extend(had.cloned());
            }
        }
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

/// A field that only one side has is taken back as a whole.
fn undo_field(fields: &mut Named<Field>, name: &str, property: Property, old: Option<&Field>) {
    let Some((new, old)) = fields.get_mut(name).zip(old.cloned()) else {
        return restore(fields, name, old);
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
}

fn restore<T: Clone>(all: &mut Named<T>, name: &str, old: Option<&T>) {
    match old {
        Some(value) => all.insert(name.into(), value.clone()),
        None => all.shift_remove(name),
    };
}
