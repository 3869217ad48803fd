//! Which rule reports the failures of each part of the document schema.

use rustc_hash::FxHashMap;

use crate::Rule;

/// The pointers that rules list in `documentSchema`, without their `#`, each with a `T` that stands
/// for its rule.
#[derive(Clone, Debug, PartialEq)]
pub struct Owners<T> {
    listed: FxHashMap<String, T>,
    default: T,
}

impl<T: Copy> Owners<T> {
    /// Retired rules own nothing, and `default` owns what no rule lists.
    pub fn new<'a>(rules: impl IntoIterator<Item = (&'a Rule, T)>, default: T) -> Self {
        let mut listed = FxHashMap::default();
        for (rule, owner) in rules.into_iter().filter(|(rule, _)| rule.is_active()) {
            let pointers = rule.document_schema.iter();
            listed.extend(pointers.filter_map(|it| Some((it.strip_prefix('#')?.into(), owner))));
        }
        Self { listed, default }
    }

    /// The longest listed prefix of a JSON Pointer, and its owner.
    pub fn find<'p>(&self, pointer: &'p str) -> (&'p str, T) {
        let mut prefixes = std::iter::successors(Some(pointer), |it| Some(it.rsplit_once('/')?.0));
        let found = prefixes.find_map(|prefix| Some((prefix, *self.listed.get(prefix)?)));
        found.unwrap_or(("", self.default))
    }

    /// The owner of a JSON Pointer.
    pub fn of(&self, pointer: &str) -> T {
        self.find(pointer).1
    }

    /// Each listed pointer with its owner, in no order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, T)> {
        (self.listed.iter()).map(|(pointer, owner)| (pointer.as_str(), *owner))
    }
}
