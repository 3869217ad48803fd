//! Lets `jsonschema` evaluate the document tree in place.

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::HashSet;
use std::iter::Map;
use std::slice::Iter;

use jsonschema::JsonType;
use jsonschema::json::{self, Json, Node, NodeIdentity};
use jsonschema_value::LazyInstance;
use mcprules_model::{NodeId, Object, Text, Value};

/// Names the document tree as a representation of JSON.
pub(crate) struct Tree;

thread_local! {
    /// How many more errors the evaluation on this thread may make.
    static ERRORS_LEFT: Cell<usize> = const { Cell::new(usize::MAX) };
}

/// Runs an evaluation, unless it makes more than so many errors. The library gathers all before it
/// gives any, so past that number it is shown no more items or members.
pub(crate) fn with_most_errors<T>(most: usize, evaluate: impl FnOnce() -> T) -> Option<T> {
    ERRORS_LEFT.set(most + 1);
    let outcome = evaluate();
    (ERRORS_LEFT.replace(usize::MAX) > 0).then_some(outcome)
}

/// Items or members, for as long as errors may be made.
pub(crate) struct WhileErrorsLeft<I>(I);

impl<I: Iterator> Iterator for WhileErrorsLeft<I> {
    type Item = I::Item;

    #[inline]
    fn next(&mut self) -> Option<I::Item> {
        self.0.next().filter(|_| ERRORS_LEFT.get() > 0)
    }
}

impl Json for Tree {
    type Node<'a> = &'a Value;
    type PreparedKey = Text;
    type StringBuffer = ();

    const ACYCLIC: bool = true;

    fn prepare_key(key: &str) -> Text {
        key.into()
    }

    fn with_string_node<T>(_: &mut (), string: &str, f: impl FnOnce(&Value) -> T) -> T {
        f(&string.into())
    }
}

impl<'a> Node<'a, Tree> for &'a Value {
    type Object = &'a Object;
    type Array = &'a [Value];
    type Number = serde_json::Number;

    fn as_object(&self) -> Option<&'a Object> {
        Value::as_object(self)
    }

    fn as_array(&self) -> Option<&'a [Value]> {
        Value::as_array(self)
    }

    fn as_string(&self) -> Option<Cow<'a, str>> {
        Value::as_str(self).map(Cow::Borrowed)
    }

    fn as_number(&self) -> Option<serde_json::Number> {
        Some(Value::as_number(self)?.to_serde())
    }

    fn as_boolean(&self) -> Option<bool> {
        self.as_bool()
    }

    fn is_null(&self) -> bool {
        matches!(self, Value::Null)
    }

    fn json_type(&self) -> JsonType {
        match self {
            Value::Null => JsonType::Null,
            Value::Bool(_) => JsonType::Boolean,
            Value::Number(_) => JsonType::Number,
            Value::String(_) => JsonType::String,
            Value::Array(_) => JsonType::Array,
            Value::Object(_) => JsonType::Object,
        }
    }

    fn equals_value(&self, expected: &serde_json::Value) -> bool {
        use serde_json::Value as Serde;
        match (self, expected) {
            (Value::String(text), Serde::String(expected)) => text == expected,
            (Value::Array(items), Serde::Array(expected)) => {
                let mut pairs = items.iter().zip(expected);
                items.len() == expected.len() && pairs.all(|(item, e)| item.equals_value(e))
            }
            (Value::Object(object), Serde::Object(expected)) => {
                let matches =
                    |(name, e): (&String, _)| object.get(name).is_some_and(|v| v.equals_value(e));
                object.len() == expected.len() && expected.iter().all(matches)
            }
            (Value::String(_) | Value::Array(_) | Value::Object(_), _) => false,
            _ => json::cmp::equal(&self.to_serde(), expected),
        }
    }

    fn to_value(&self) -> Cow<'a, serde_json::Value> {
        Cow::Owned(self.to_serde())
    }

    /// Messages read a failing value from the tree: a copy for each of many errors on one large
    /// object would take quadratic time. Only a string is copied, as it may be a member's name.
    fn lazy_value(&self) -> LazyInstance<'a> {
        // The library asks for this once for each error.
        ERRORS_LEFT.set(ERRORS_LEFT.get().saturating_sub(1));
        LazyInstance::Ready(Cow::Owned(self.as_str().into()))
    }

    fn identity(&self) -> Option<NodeIdentity> {
        Some(NodeIdentity::new(NodeId::of(self).into()))
    }
}

type Member = (Text, Value);

impl<'a> json::Object<'a, Tree> for &'a Object {
    type Node = &'a Value;
    type MemberName = &'a str;
    type MembersIter =
        Map<WhileErrorsLeft<Iter<'a, Member>>, fn(&'a Member) -> (&'a str, &'a Value)>;

    fn len(&self) -> usize {
        Object::len(self)
    }

    fn get(&self, key: &Text) -> Option<&'a Value> {
        Object::get(self, key)
    }

    fn members(&self) -> Self::MembersIter {
        WhileErrorsLeft(Object::members(self).iter()).map(|(name, value)| (name, value))
    }
}

impl<'a> json::Array<'a, Tree> for &'a [Value] {
    type Node = &'a Value;
    type ElementsIter = WhileErrorsLeft<Iter<'a, Value>>;

    fn len(&self) -> usize {
        <[Value]>::len(self)
    }

    fn elements(&self) -> Self::ElementsIter {
        WhileErrorsLeft(self.iter())
    }

    fn is_unique(&self) -> bool {
        let mut seen = HashSet::new();
        self.len() < 2 || self.iter().all(|item| seen.insert(item))
    }
}
