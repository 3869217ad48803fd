//! JSON objects that keep their members in order.

use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::FxBuildHasher;

use crate::Text;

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
    by_name: Box<[usize]>,
}

/// Up to this many members, a scan finds a name sooner than an index does.
const FEW: usize = 16;

impl<V> Members<V> {
    /// Builds an object in which a repeated name keeps its first position and its last value.
    /// `on_repeat` gets the name and the positions in `members` of each two uses in a row.
    pub(crate) fn build(
        mut members: Vec<(Text, V)>,
        mut on_repeat: impl FnMut(&str, usize, usize),
    ) -> Self {
        let fresh = |(at, (name, _)): (usize, &(Text, V))| {
            members[..at].iter().all(|(other, _)| other != name)
        };
        if members.len() <= FEW && members.iter().enumerate().all(fresh) {
            return Self(Storage::Few(members.into()));
        }
        let mut by_name: Vec<usize> = (0..members.len()).collect();
        by_name.sort_by_key(|&at| &members[at].0);
        let repeats: Vec<[usize; 2]> = (by_name.array_windows().copied())
            .filter(|&[earlier, later]| members[earlier].0 == members[later].0)
            .collect();
        if repeats.is_empty() {
            let (members, by_name) = (members.into(), by_name.into());
            return Self(Storage::Many(Box::new(Indexed { members, by_name })));
        }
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
            Storage::Many(indexed) => {
                let Indexed { members, by_name } = &**indexed;
                let found = by_name.binary_search_by_key(&name, |&at| &members[at].0);
                Some(by_name[found.ok()?])
            }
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
