//! Values that others have to be among.

use std::collections::HashMap;

use mcprules_model::Value;

/// Distinct values, each with the versions for which it is declared.
#[derive(Default)]
pub(crate) struct Declared<'a> {
    versions: HashMap<&'a Value, u64>,
    /// Those that are strings, in the order of their first places.
    texts: Vec<&'a str>,
}

impl<'a> Declared<'a> {
    pub fn add(&mut self, value: &'a Value, versions: u64) {
        let all = self.versions.entry(value).or_insert_with(|| {
            self.texts.extend(value.as_str());
            0
        });
        *all |= versions;
    }

    pub fn is_empty(&self) -> bool {
        self.versions.is_empty()
    }

    /// The first place of an equal value, and the versions of all.
    pub fn get(&self, value: &Value) -> Option<(&'a Value, u64)> {
        let (first, versions) = self.versions.get_key_value(value)?;
        Some((first, *versions))
    }

    pub fn texts(&self) -> impl Iterator<Item = &'a str> {
        self.texts.iter().copied()
    }
}
