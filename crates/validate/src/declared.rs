//! Values that others have to be among.

use std::collections::HashMap;

use mcprules_model::Value;

/// Values in the order of their first places, each with the versions for which it is declared.
#[derive(Default)]
pub(crate) struct Declared<'a> {
    in_order: Vec<&'a Value>,
    versions: HashMap<&'a Value, u64>,
}

impl<'a> Declared<'a> {
    pub fn add(&mut self, value: &'a Value, versions: u64) {
        *self.versions.entry(value).or_insert_with(|| {
            self.in_order.push(value);
            0
        }) |= versions;
    }

    pub fn is_empty(&self) -> bool {
        self.in_order.is_empty()
    }

    /// The first place of an equal value, and the versions of all.
    pub fn get(&self, value: &Value) -> Option<(&'a Value, u64)> {
        let (first, versions) = self.versions.get_key_value(value)?;
        Some((first, *versions))
    }

    pub fn texts(&self) -> impl Iterator<Item = &'a str> {
        self.in_order
            .iter()
            .map(|value| value.as_str().unwrap_or_default())
    }
}
