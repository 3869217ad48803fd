//! The document tree.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::path::unescape_name;
use crate::{Members, Number, Path, Step, Text};

/// A JSON object.
pub type Object = Members<Value>;

/// A JSON value. It holds no source positions: [`Source::locate`](crate::Source::locate) finds
/// the few that are wanted. `Display` writes compact JSON, and `{:#}` indents it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Value {
    /// `null`.
    #[default]
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// A finite number.
    Number(Number),
    /// A string.
    String(Text),
    /// An array.
    Array(Box<[Value]>),
    /// An object.
    Object(Object),
}

impl Value {
    /// The string, if this is one.
    #[inline]
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::String(text) => Some(text),
            _ => None,
        }
    }

    /// A string's text, or any other value as JSON.
    pub fn unquoted(&self) -> String {
        self.as_str().map_or_else(|| self.to_string(), Into::into)
    }

    /// How many values this is, with all that it holds.
    pub fn value_count(&self) -> usize {
        1 + self.children().map(Self::value_count).sum::<usize>()
    }

    /// The boolean, if this is one.
    #[inline]
    pub fn as_bool(&self) -> Option<bool> {
        match self {
            Self::Bool(flag) => Some(*flag),
            _ => None,
        }
    }

    /// The number, if this is one.
    #[inline]
    pub fn as_number(&self) -> Option<&Number> {
        match self {
            Self::Number(number) => Some(number),
            _ => None,
        }
    }

    /// The items, if this is an array.
    #[inline]
    pub fn as_array(&self) -> Option<&[Value]> {
        match self {
            Self::Array(items) => Some(items),
            _ => None,
        }
    }

    /// The object, if this is one.
    #[inline]
    pub fn as_object(&self) -> Option<&Object> {
        match self {
            Self::Object(object) => Some(object),
            _ => None,
        }
    }

    /// The object, if this is one, to change in place.
    pub fn as_object_mut(&mut self) -> Option<&mut Object> {
        match self {
            Self::Object(object) => Some(object),
            _ => None,
        }
    }

    /// A member, if this is an object that has it.
    #[inline]
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.as_object()?.get(name)
    }

    /// A member, to change in place.
    pub fn get_mut(&mut self, name: &str) -> Option<&mut Value> {
        self.as_object_mut()?.get_mut(name)
    }

    /// The items of an array; none for any other value.
    pub fn items(&self) -> &[Value] {
        self.as_array().unwrap_or_default()
    }

    /// The items of an array, to change in place; none for any other value.
    pub fn items_mut(&mut self) -> &mut [Value] {
        match self {
            Self::Array(items) => items,
            _ => &mut [],
        }
    }

    /// The members of an object; none for any other value.
    pub fn members(&self) -> impl ExactSizeIterator<Item = (&str, &Value)> + Clone {
        let members = self.as_object().map_or(&[][..], Object::members);
        members.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// The text of a member that is a string.
    #[inline]
    pub fn text(&self, name: &str) -> Option<&str> {
        self.get(name)?.as_str()
    }

    /// The [items](Value::items) of a member.
    pub fn items_of(&self, name: &str) -> &[Value] {
        self.get(name).map_or(&[], Self::items)
    }

    /// The [members](Value::members) of a member.
    pub fn members_of<'a>(
        &'a self,
        name: &str,
    ) -> impl Iterator<Item = (&'a str, &'a Value)> + Clone + use<'a> {
        self.get(name).unwrap_or(&Self::Null).members()
    }

    /// The items of a member that are strings.
    pub fn strings_of<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        self.items_of(name).iter().filter_map(Self::as_str)
    }

    /// The items of an array, or the values of an object's members.
    pub fn children(&self) -> impl Iterator<Item = &Value> {
        self.members().map(|(_, member)| member).chain(self.items())
    }

    /// The member or item one step down.
    pub fn child(&self, step: &Step) -> Option<&Value> {
        match step {
            Step::Name(name) => self.get(name),
            Step::Index(index) => self.items().get(*index),
        }
    }

    /// The value at a path.
    pub fn at(&self, path: &Path) -> Option<&Value> {
        path.iter().try_fold(self, Self::child)
    }

    /// The value at a path, to change in place.
    pub fn at_mut(&mut self, path: &Path) -> Option<&mut Value> {
        path.iter().try_fold(self, |value, step| match step {
            Step::Name(name) => value.get_mut(name),
            Step::Index(index) => value.items_mut().get_mut(*index),
        })
    }

    /// The value at a JSON Pointer.
    pub fn pointer(&self, pointer: &str) -> Option<&Value> {
        self.at(&Path::resolve(pointer, self)?)
    }

    /// The name of the value's JSON type.
    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Null => "null",
            Self::Bool(_) => "boolean",
            Self::Number(_) => "number",
            Self::String(_) => "string",
            Self::Array(_) => "array",
            Self::Object(_) => "object",
        }
    }

    /// A `serde_json` copy, which sorts members and rounds very long numbers.
    pub fn to_serde(&self) -> serde_json::Value {
        match self {
            Self::Null => serde_json::Value::Null,
            Self::Bool(flag) => (*flag).into(),
            Self::Number(number) => number.to_serde().into(),
            Self::String(text) => text.as_str().into(),
            Self::Array(items) => items.iter().map(Self::to_serde).collect(),
            Self::Object(object) => object.iter().map(|(k, v)| (k, v.to_serde())).collect(),
        }
    }
}

impl Path {
    /// The path that a JSON Pointer takes through `root`, if it leads to a value.
    pub fn resolve(pointer: &str, root: &Value) -> Option<Self> {
        let mut segments = pointer.split('/');
        segments.next().filter(|before| before.is_empty())?;
        let (mut path, mut value) = (Self::default(), root);
        for segment in segments {
            let step = match value {
                Value::Array(_) => {
                    let index: usize = segment.parse().ok()?;
                    (index.to_string() == segment).then_some(Step::Index(index))?
                }
                _ => Step::Name(unescape_name(segment).into()),
            };
            value = value.child(&step)?;
            path.0.push(step);
        }
        Some(path)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::String(text.into())
    }
}

impl From<Object> for Value {
    fn from(object: Object) -> Self {
        Self::Object(object)
    }
}

impl FromIterator<Value> for Value {
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> Self {
        Self::Array(items.into_iter().collect())
    }
}

impl From<&serde_json::Value> for Value {
    fn from(value: &serde_json::Value) -> Self {
        use serde_json::Value as Serde;
        match value {
            Serde::Null => Self::Null,
            Serde::Bool(flag) => Self::Bool(*flag),
            Serde::Number(n) => Number::parse(&n.to_string()).map_or(Self::Null, Self::Number),
            Serde::String(text) => text.as_str().into(),
            Serde::Array(items) => items.iter().map(Self::from).collect(),
            Serde::Object(map) => {
                Self::Object(map.iter().map(|(k, v)| (k.as_str(), v.into())).collect())
            }
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Bool(flag) => serializer.serialize_bool(*flag),
            Self::Number(number) => number.serialize(serializer),
            Self::String(text) => serializer.serialize_str(text),
            Self::Array(items) => serializer.collect_seq(items),
            Self::Object(object) => serializer.collect_map(object.iter()),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self::from(&serde_json::Value::deserialize(deserializer)?))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let json = if f.alternate() {
            serde_json::to_string_pretty(self)
        } else {
            serde_json::to_string(self)
        };
        f.write_str(&json.map_err(|_| fmt::Error)?)
    }
}
