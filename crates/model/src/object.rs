//! JSON objects that keep their members in order.

use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::FxBuildHasher;

use crate::{Text, Value};

/// An object's members, in source order. Order doesn't count for equality.
#[derive(Clone, Debug)]
pub struct Object(Members);

#[derive(Clone, Debug)]
enum Members {
    Few(Box<[(Text, Value)]>),
    Many(Box<Indexed>),
}

#[derive(Clone, Debug)]
struct Indexed {
    members: Box<[(Text, Value)]>,
    by_name: Box<[usize]>,
}

/// Up to this many members, a scan finds a name sooner than an index does.
const FEW: usize = 16;

impl Object {
    /// Builds an object in which a repeated name keeps its first position and its last value.
    /// `on_repeat` gets the name and the positions in `members` of each two uses in a row.
    pub(crate) fn build(
        mut members: Vec<(Text, Value)>,
        mut on_repeat: impl FnMut(&str, usize, usize),
    ) -> Self {
        let fresh = |(at, (name, _)): (usize, &(Text, Value))| {
            members[..at].iter().all(|(other, _)| other != name)
        };
        if members.len() <= FEW && members.iter().enumerate().all(fresh) {
            return Self(Members::Few(members.into()));
        }
        let mut by_name: Vec<usize> = (0..members.len()).collect();
        by_name.sort_by_key(|&at| &members[at].0);
        let repeats: Vec<[usize; 2]> = (by_name.array_windows().copied())
            .filter(|&[earlier, later]| members[earlier].0 == members[later].0)
            .collect();
        if repeats.is_empty() {
            let (members, by_name) = (members.into(), by_name.into());
            return Self(Members::Many(Box::new(Indexed { members, by_name })));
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
    pub fn members(&self) -> &[(Text, Value)] {
        match &self.0 {
            Members::Few(members) => members,
            Members::Many(indexed) => &indexed.members,
        }
    }

    fn members_mut(&mut self) -> &mut Box<[(Text, Value)]> {
        match &mut self.0 {
            Members::Few(members) => members,
            Members::Many(indexed) => &mut indexed.members,
        }
    }

    #[inline]
    fn position(&self, name: &str) -> Option<usize> {
        match &self.0 {
            Members::Few(members) => members.iter().position(|(key, _)| key == name),
            Members::Many(indexed) => {
                let Indexed { members, by_name } = &**indexed;
                let found = by_name.binary_search_by_key(&name, |&at| &members[at].0);
                Some(by_name[found.ok()?])
            }
        }
    }

    /// The value of a member.
    #[inline]
    pub fn get(&self, name: &str) -> Option<&Value> {
        Some(&self.members()[self.position(name)?].1)
    }

    /// The value of a member, to change in place.
    pub fn get_mut(&mut self, name: &str) -> Option<&mut Value> {
        let at = self.position(name)?;
        Some(&mut self.members_mut()[at].1)
    }

    /// Names and values, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Value)> + Clone {
        (self.members().iter()).map(|(name, value)| (name.as_str(), value))
    }

    /// Names and values, in order, to change the values in place.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (&str, &mut Value)> {
        (self.members_mut().iter_mut()).map(|(name, value)| (name.as_str(), value))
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
    pub fn insert(&mut self, name: &str, value: Value) {
        let members = std::mem::take(self).into_iter();
        *self = members.chain([(name.into(), value)]).collect();
    }

    /// Removes a member and returns its value. This rebuilds the object.
    pub fn remove(&mut self, name: &str) -> Option<Value> {
        let at = self.position(name)?;
        let mut members: Vec<_> = std::mem::take(self).into_iter().collect();
        let (_, value) = members.remove(at);
        *self = members.into_iter().collect();
        Some(value)
    }
}

impl Default for Object {
    fn default() -> Self {
        Self(Members::Few(Box::default()))
    }
}

impl<K: Into<Text>> FromIterator<(K, Value)> for Object {
    fn from_iter<I: IntoIterator<Item = (K, Value)>>(members: I) -> Self {
        let members = members.into_iter().map(|(k, v)| (k.into(), v)).collect();
        Self::build(members, ignore_repeat)
    }
}

fn ignore_repeat(_: &str, _: usize, _: usize) {}

impl IntoIterator for Object {
    type Item = (Text, Value);
    type IntoIter = std::vec::IntoIter<(Text, Value)>;

    fn into_iter(mut self) -> Self::IntoIter {
        std::mem::take(self.members_mut()).into_iter()
    }
}

impl PartialEq for Object {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.iter().all(|(k, v)| other.get(k) == Some(v))
    }
}

impl Eq for Object {}

impl Hash for Object {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // A sum, because order doesn't count.
        let hashes = self.iter().map(|member| FxBuildHasher.hash_one(member));
        hashes.fold(0, u64::wrapping_add).hash(state);
    }
}
