//! A first pass over a spec's own YAML, for what serde lets through: a repeated key, of which it
//! keeps the last value, and aliases that repeat more than memory holds.

use std::collections::HashSet;
use std::fmt;

use serde::de::{DeserializeSeed, EnumAccess, Error, IgnoredAny, MapAccess, SeqAccess};
use serde::de::{Deserializer, VariantAccess, Visitor};

/// With its aliases written out, a file can be this many times as long, plus [`ALLOWANCE`].
const MAX_GROWTH: usize = 10;
const ALLOWANCE: usize = 1 << 20;

pub(crate) fn listed_twice(key: &str) -> String {
    format!("`{key}` is listed twice")
}

pub(crate) fn check(text: &str) -> Result<(), serde_yaml::Error> {
    let room = &mut text
        .len()
        .saturating_mul(MAX_GROWTH)
        .saturating_add(ALLOWANCE);
    Node { room, keys: None }.deserialize(serde_yaml::Deserializer::from_str(text))
}

struct Node<'a> {
    /// How many more bytes the file can come to.
    room: &'a mut usize,
    /// For a key, the earlier keys of its map.
    keys: Option<&'a mut HashSet<String>>,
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
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(mut self, deserializer: D) -> Result<(), D::Error> {
        self.spend(1)?;
        match self.keys {
            Some(_) => deserializer.deserialize_str(self),
            None => deserializer.deserialize_any(self),
        }
    }
}

/// Numbers, Booleans and nulls hold nothing to check.
macro_rules! pass {
    ($($visit:ident($($value:ty)?)),*) => {
        $(fn $visit<E>(self $(, _: $value)?) -> Result<(), E> {
            Ok(())
        })*
    };
}

impl<'de> Visitor<'de> for Node<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a name")
    }

    pass! {
        visit_none(), visit_unit(), visit_bool(bool), visit_f64(f64),
        visit_i64(i64), visit_u64(u64), visit_i128(i128), visit_u128(u128)
    }

    fn visit_str<E: Error>(mut self, text: &str) -> Result<(), E> {
        self.spend(text.len())?;
        match self.keys.is_none_or(|keys| keys.insert(text.into())) {
            true => Ok(()),
            false => Err(E::custom(listed_twice(text))),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        while items.next_element_seed(self.value())?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<(), A::Error> {
        let mut keys = HashSet::new();
        while let Some(()) = map.next_key_seed(Node {
            room: self.room,
            keys: Some(&mut keys),
        })? {
            map.next_value_seed(self.value())?;
        }
        Ok(())
    }

    /// A value with a tag.
    fn visit_enum<A: EnumAccess<'de>>(self, tagged: A) -> Result<(), A::Error> {
        let (IgnoredAny, value) = tagged.variant()?;
        value.newtype_variant_seed(self)
    }
}
