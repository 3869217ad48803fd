//! Reads a spec's own YAML into a tree, and refuses what serde lets through: a repeated key, of
//! which it keeps the last value, and aliases that repeat more than memory holds.

use std::fmt;

use serde::de::{DeserializeSeed, EnumAccess, Error, IgnoredAny, MapAccess, SeqAccess};
use serde::de::{Deserializer, VariantAccess, Visitor};
use serde_yaml::{Mapping, Value};

/// With its aliases written out, a file can be this many times as long, plus [`ALLOWANCE`].
const MAX_GROWTH: usize = 10;
const ALLOWANCE: usize = 1 << 20;

pub(crate) fn listed_twice(key: &str) -> String {
    format!("`{key}` is listed twice")
}

pub(crate) fn read(text: &str) -> Result<Value, serde_yaml::Error> {
    let longest = text.len().saturating_mul(MAX_GROWTH);
    let room = &mut longest.saturating_add(ALLOWANCE);
    Node { room, keys: None }.deserialize(serde_yaml::Deserializer::from_str(text))
}

/// Reads one key or one value.
struct Node<'a> {
    /// How many more bytes the file can come to.
    room: &'a mut usize,
    /// If it reads a key, the members that come before it.
    keys: Option<&'a Mapping>,
}

impl Node<'_> {
    fn spend<E: Error>(&mut self, bytes: usize) -> Result<(), E> {
        *self.room = self.room.checked_sub(bytes).ok_or_else(|| {
            E::custom(format!(
                "aliases make the file more than {MAX_GROWTH} times as long, which is the limit"
            ))
        })?;
        Ok(())
    }

    fn value(&mut self) -> Node<'_> {
        Node {
            room: self.room,
            keys: None,
        }
    }
}

impl<'de> DeserializeSeed<'de> for Node<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(mut self, deserializer: D) -> Result<Value, D::Error> {
        self.spend(1)?;
        match self.keys {
            Some(_) => deserializer.deserialize_str(self),
            None => deserializer.deserialize_any(self),
        }
    }
}

/// Numbers, Booleans and nulls hold nothing to check.
macro_rules! pass {
    ($($visit:ident($($name:ident: $type:ty)?) => $value:expr),*) => {
        $(fn $visit<E>(self $(, $name: $type)?) -> Result<Value, E> {
            Ok($value.into())
        })*
    };
}

impl<'de> Visitor<'de> for Node<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a name")
    }

    pass! {
        visit_none() => Value::Null, visit_unit() => Value::Null, visit_bool(it: bool) => it,
        visit_i64(it: i64) => it, visit_u64(it: u64) => it, visit_f64(it: f64) => it,
        visit_i128(it: i128) => it as f64, visit_u128(it: u128) => it as f64
    }

    fn visit_str<E: Error>(mut self, text: &str) -> Result<Value, E> {
        self.spend(text.len())?;
        match self.keys.is_some_and(|keys| keys.contains_key(text)) {
            true => Err(E::custom(listed_twice(text))),
            false => Ok(text.into()),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| items.next_element_seed(self.value()).transpose()).collect()
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Value, A::Error> {
        let mut members = Mapping::new();
        while let Some(key) = map.next_key_seed(Node {
            room: self.room,
            keys: Some(&members),
        })? {
            members.insert(key, map.next_value_seed(self.value())?);
        }
        Ok(members.into())
    }

    /// A value with a tag.
    fn visit_enum<A: EnumAccess<'de>>(self, tagged: A) -> Result<Value, A::Error> {
        let (IgnoredAny, value) = tagged.variant()?;
        value.newtype_variant_seed(self)
    }
}
