//! What each place in a description holds. The operations all walk a document along its shape.

use mcprules_model::Value;
use mcprules_validate::components::REFERENCE;

/// The member that scopes a declaration, and that lists the root's versions.
pub(crate) const SCOPE: &str = "protocolVersions";

/// The structure of a value. The module `layout` holds the shapes themselves.
pub(crate) enum Shape {
    /// Data that is kept and compared as it is.
    Opaque,
    /// An object with known fields, in the order of section 18.
    Fields(&'static [(&'static str, Shape)]),
    /// An object whose shape is selected by the value of the named member.
    Variants(&'static str, &'static [(&'static [&'static str], Shape)]),
    /// An array whose order counts. Sampling content can also be one item without an array.
    List(&'static Shape),
    /// An object whose member names the author chooses.
    Map(&'static Shape),
    /// An array of objects that protocol versions scope, and whose order doesn't count.
    Declarations(Key, &'static Shape),
    /// A value, or a reference to a component that holds it.
    Reusable(&'static Shape),
    /// A value of MCP's own, in which `x-` marks no specification extension.
    Carried(&'static Shape),
    /// An array of names whose order doesn't count.
    Names,
    /// A Security Requirement Array.
    Security,
    /// An object that means the same whether it is empty or omitted.
    Arguments,
}

/// What tells the declarations of one collection apart, within one protocol version.
#[derive(Clone, Copy)]
pub(crate) enum Key {
    /// The value of this member.
    Member(&'static str),
    /// Everything in them, since they have no name.
    Content,
    /// Nothing, since a version has at most one.
    Single,
}

impl Shape {
    /// The shape of a value that is here, once variants and wrappers are settled.
    pub(crate) fn of(&self, value: &Value) -> &Self {
        match self {
            Self::Variants(selector, variants) => {
                let selected = value.get(selector).and_then(Value::as_str).unwrap_or("");
                let variant = variants.iter().find(|(names, _)| names.contains(&selected));
                variant.map_or(&Self::Opaque, |(_, shape)| shape)
            }
            Self::List(item) if value.as_array().is_none() => item.of(value),
            Self::Reusable(_) if reference_in(value).is_some() => &Self::Opaque,
            Self::Reusable(inner) | Self::Carried(inner) => inner.of(value),
            _ => self,
        }
    }

    /// The shape of a member, if this is the shape of an object.
    pub(crate) fn member(&self, name: &str) -> &Self {
        match self {
            Self::Fields(fields) => (fields.iter().find(|(field, _)| *field == name))
                .map_or(&Self::Opaque, |(_, shape)| shape),
            Self::Map(value) => value,
            _ => &Self::Opaque,
        }
    }

    /// The members that hold declarations: their names, keys and the shape of their items.
    pub(crate) fn collections(&self) -> impl Iterator<Item = (&'static str, Key, &'static Self)> {
        let fields = match self {
            Self::Fields(fields) => *fields,
            _ => &[],
        };
        fields.iter().filter_map(|(name, shape)| match shape {
            Self::Declarations(key, item) => Some((*name, *key, *item)),
            _ => None,
        })
    }

    /// Calls `visit` with each member or item of a value that isn't opaque, and its shape.
    fn each_child(&self, value: &mut Value, mut visit: impl FnMut(&Self, &mut Value)) {
        match (self.of(value), value) {
            (Self::List(item) | Self::Declarations(_, item), Value::Array(items)) => {
                items.iter_mut().for_each(|value| visit(item, value));
            }
            (shape @ (Self::Fields(_) | Self::Map(_)), Value::Object(object)) => {
                for (name, value) in object.iter_mut() {
                    match shape.member(name) {
                        Self::Opaque => {}
                        member => visit(member, value),
                    }
                }
            }
            _ => {}
        }
    }

    /// Puts known fields in the order of section 18, and the others after them.
    pub(crate) fn order(&self, value: &mut Value) {
        if let (Self::Fields(fields), Value::Object(object)) = (self.of(value), &mut *value) {
            let rank = |name: &str| {
                let known = fields.iter().position(|(field, _)| *field == name);
                known.unwrap_or(usize::MAX)
            };
            if !object.iter().map(|(name, _)| rank(name)).is_sorted() {
                let mut members: Vec<_> = std::mem::take(object).into_iter().collect();
                members.sort_by_key(|(name, _)| rank(name));
                *object = members.into_iter().collect();
            }
        }
        self.each_child(value, Self::order);
    }
}

/// Where a value points, if it is a reference. It is one only where the shape is `Reusable`.
pub(crate) fn reference_in(value: &Value) -> Option<&str> {
    value.get(REFERENCE)?.as_str()
}

/// Whether a member of an object with known fields is a specification extension.
pub(crate) fn is_extension(name: &str) -> bool {
    name.starts_with("x-")
}

/// The strings in an array member.
pub(crate) fn strings<'a>(object: &'a Value, name: &str) -> impl Iterator<Item = &'a str> {
    items(object, name).iter().filter_map(Value::as_str)
}

/// The items of an array member; none if it is omitted.
pub(crate) fn items<'a>(object: &'a Value, name: &str) -> &'a [Value] {
    object.get(name).map_or(&[], Value::items)
}

/// Whether a declaration applies to a version that its parent applies to.
pub(crate) fn applies(declaration: &Value, version: &str) -> bool {
    declaration.get(SCOPE).is_none() || strings(declaration, SCOPE).any(|own| own == version)
}

/// Sets a member of an object, or with `None` omits it.
pub(crate) fn set(object: &mut Value, name: &str, value: Option<Value>) {
    match (object, value) {
        (Value::Object(object), Some(value)) => object.insert(name, value),
        (Value::Object(object), None) => drop(object.remove(name)),
        _ => {}
    }
}

/// An array of declarations, unless there are none: an empty collection is omitted.
pub(crate) fn collection(declarations: Vec<Value>) -> Option<Value> {
    (!declarations.is_empty()).then(|| Value::Array(declarations.into()))
}
