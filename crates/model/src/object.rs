//! JSON objects that keep their members in order.

use std::hash::{BuildHasher, Hash, Hasher, RandomState};

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;

use crate::{NameBits, Text};

/// An object's members, in source order. Order doesn't count for equality.
#[derive(Clone, Debug)]
pub struct Members<V>(Storage<V>);

#[derive(Clone, Debug)]
enum Storage<V> {
    Few(Box<[(Text, V)]>),
    Many(Box<Indexed<V>>),
}

#[derive(Clone, Debug)]
struct Indexed<V> {
    members: Box<[(Text, V)]>,
    positions: HashTable<usize>,
    /// Random, so that no document can be made of names that collide.
    hasher: RandomState,
}

/// Up to this many members, a scan finds a name sooner than an index does.
const FEW: usize = 16;

impl<V> Indexed<V> {
    /// Also gives the positions of each two uses of a name in a row. It finds a name's last use.
    fn new(members: Box<[(Text, V)]>) -> (Self, Vec<[usize; 2]>) {
        let (hasher, mut repeats) = (RandomState::new(), Vec::new());
        let mut positions = HashTable::with_capacity(members.len());
        let hash = |&at: &usize| hasher.hash_one(members[at].0.as_str());
        for (at, (name, _)) in members.iter().enumerate() {
            match positions.entry(hash(&at), |&other| members[other].0 == name, hash) {
                Entry::Occupied(mut earlier) => {
                    repeats.push([std::mem::replace(earlier.get_mut(), at), at]);
                }
                Entry::Vacant(free) => drop(free.insert(at)),
            }
        }
        let indexed = Self {
            members,
            positions,
            hasher,
        };
        (indexed, repeats)
    }

    #[inline(never)]
    fn position(&self, name: &str) -> Option<usize> {
        let is_it = |&at: &usize| self.members[at].0 == name;
        let found = self.positions.find(self.hasher.hash_one(name), is_it);
        found.copied()
    }
}

/// Whether no name is repeated among a few members.
#[inline]
fn are_distinct<V>(members: &[(Text, V)]) -> bool {
    let mut seen = NameBits::NONE;
    members.iter().enumerate().all(|(at, (name, _))| {
        let own = NameBits::of(name);
        let may_repeat = seen.meets(own);
        seen = seen.with(own);
        !may_repeat || members[..at].iter().all(|(earlier, _)| earlier != name)
    })
}

impl<V> Members<V> {
    /// Builds an object in which a repeated name keeps its first position and its last value.
    /// `on_repeat` gets the name and the positions in `members` of each two uses in a row.
    pub(crate) fn build(
        members: Vec<(Text, V)>,
        mut on_repeat: impl FnMut(&str, usize, usize),
    ) -> Self {
        if members.len() <= FEW && are_distinct(&members) {
            return Self(Storage::Few(members.into()));
        }
        let (indexed, repeats) = Indexed::new(members.into());
        if repeats.is_empty() {
            return Self(Storage::Many(Box::new(indexed)));
        }
        let mut members = indexed.members.into_vec();
        let mut kept = vec![true; members.len()];
        for &[earlier, later] in repeats.iter().rev() {
            on_repeat(&members[later].0, earlier, later);
            members.swap(earlier, later);
            kept[later] = false;
        }
        let members = members.into_iter().zip(kept);
        members.filter_map(|(m, kept)| kept.then_some(m)).collect()
    }

    /// The members, in order.
    #[inline]
    pub fn members(&self) -> &[(Text, V)] {
        match &self.0 {
            Storage::Few(members) => members,
            Storage::Many(indexed) => &indexed.members,
        }
    }

    fn members_mut(&mut self) -> &mut Box<[(Text, V)]> {
        match &mut self.0 {
            Storage::Few(members) => members,
            Storage::Many(indexed) => &mut indexed.members,
        }
    }

    #[inline]
    fn position(&self, name: &str) -> Option<usize> {
        match &self.0 {
            Storage::Few(members) => members.iter().position(|(key, _)| key == name),
            Storage::Many(indexed) => indexed.position(name),
        }
    }

    /// The value of a member.
    #[inline]
    pub fn get(&self, name: &str) -> Option<&V> {
        Some(&self.members()[self.position(name)?].1)
    }

    /// A member's name as this object holds it, and its value.
    #[inline]
    pub fn get_key_value(&self, name: &str) -> Option<(&str, &V)> {
        let (name, value) = &self.members()[self.position(name)?];
        Some((name, value))
    }

    /// The value of a member, to change in place.
    pub fn get_mut(&mut self, name: &str) -> Option<&mut V> {
        let at = self.position(name)?;
        Some(&mut self.members_mut()[at].1)
    }

    /// Names and values, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &V)> + Clone {
        (self.members().iter()).map(|(name, value)| (name.as_str(), value))
    }

    /// Names and values, in order, to change the values in place.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (&str, &mut V)> {
        (self.members_mut().iter_mut()).map(|(name, value)| (name.as_str(), value))
    }

    /// The same names, each with what a function gives for its value.
    pub fn map_values(&self, change: impl Fn(&V) -> V) -> Self {
        (self.iter().map(|(name, value)| (name, change(value)))).collect()
    }

    /// The number of members.
    pub fn len(&self) -> usize {
        self.members().len()
    }

    /// Whether there are no members.
    pub fn is_empty(&self) -> bool {
        self.members().is_empty()
    }

    /// Replaces a member or appends it. This rebuilds the object: to add many, use `collect`.
    pub fn insert(&mut self, name: &str, value: V) {
        let members = std::mem::take(self).into_iter();
        *self = members.chain([(name.into(), value)]).collect();
    }

    /// Removes a member and returns its value. This rebuilds the object.
    pub fn remove(&mut self, name: &str) -> Option<V> {
        let at = self.position(name)?;
        let mut members: Vec<_> = std::mem::take(self).into_iter().collect();
        let (_, value) = members.remove(at);
        *self = members.into_iter().collect();
        Some(value)
    }
}

impl<V> Default for Members<V> {
    fn default() -> Self {
        Self(Storage::Few(Box::default()))
    }
}

impl<K: Into<Text>, V> FromIterator<(K, V)> for Members<V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(members: I) -> Self {
        let members = members.into_iter().map(|(k, v)| (k.into(), v)).collect();
        Self::build(members, ignore_repeat)
    }
}

fn ignore_repeat(_: &str, _: usize, _: usize) {}

impl<V> IntoIterator for Members<V> {
    type Item = (Text, V);
    type IntoIter = std::vec::IntoIter<(Text, V)>;

    fn into_iter(mut self) -> Self::IntoIter {
        std::mem::take(self.members_mut()).into_iter()
    }
}

impl<V: PartialEq> PartialEq for Members<V> {
    fn eq(&self, other: &Self) -> bool {
        // Equal objects mostly have their members in one order.
        let is_shared =
            |((name, value), (beside, its)): (&(Text, V), &(Text, V))| match name == beside {
                true => value == its,
                false => other.get(name) == Some(value),
            };
        self.len() == other.len() && self.members().iter().zip(other.members()).all(is_shared)
    }
}

impl<V: Eq> Eq for Members<V> {}

impl<V: Hash> Hash for Members<V> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // A sum, because order doesn't count.
        let hashes = self.iter().map(|member| FxBuildHasher.hash_one(member));
        hashes.fold(0, u64::wrapping_add).hash(state);
    }
}
