//! Finds which removed thing became which added one.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use crate::sides::{Side, Sides};

/// The share of their features from which two things count as one.
const SIMILAR: f64 = 0.55;

/// A token that more things than this have says little, and would make the search quadratic.
const COMMON: usize = 32;

/// Old names with their new ones.
pub(crate) type Renames = BTreeMap<String, String>;

/// The latest name of a thing.
pub(crate) fn renamed(name: &str, renames: &Renames) -> String {
    renames.get(name).map_or(name, String::as_str).into()
}

/// What a thing is recognized by.
pub(crate) struct Features {
    /// The hash of the content that makes two things the same, whatever else differs.
    digest: String,
    /// Weighted sets of tokens, in the same order for all things.
    sets: Vec<(f64, HashSet<String>)>,
}

impl Features {
    pub fn new(content: impl Hash) -> Self {
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(content);
        let (digest, sets) = (hash.to_string(), Vec::new());
        Self { digest, sets }
    }

    pub fn with(mut self, weight: f64, tokens: impl IntoIterator<Item = impl ToString>) -> Self {
        let tokens = tokens.into_iter().map(|token| token.to_string());
        self.sets.push((weight, tokens.collect()));
        self
    }

    pub fn with_words(self, weight: f64, text: &str) -> Self {
        let words = text.split(|c: char| !c.is_alphanumeric());
        let words = words.filter(|word| !word.is_empty());
        self.with(weight, words.map(str::to_lowercase))
    }

    /// Each token with the number of its set. The digest is a set of its own.
    fn tokens(&self) -> impl Iterator<Item = (usize, &str)> {
        let sets = self.sets.iter().zip(1..);
        let tokens = sets.flat_map(|((_, all), set)| all.iter().map(move |it| (set, it.as_str())));
        tokens.chain([(0, self.digest.as_str())])
    }

    /// The weighted mean of the Jaccard indexes of the sets that either thing has, and 1 more for
    /// the same digest.
    fn similarity(&self, other: &Self) -> f64 {
        let (mut score, mut most) = (0.0, f64::MIN_POSITIVE);
        for ((weight, ours), (_, theirs)) in self.sets.iter().zip(&other.sets) {
            let shared = ours.intersection(theirs).count();
            let all = ours.len() + theirs.len() - shared;
            if all > 0 {
                score += weight * shared as f64 / all as f64;
                most += weight;
            }
        }
        score / most + f64::from(self.digest == other.digest)
    }
}

/// Pairs the name of each thing that only the old side has with that of the most similar thing
/// that only the new side has, if one is similar enough. One without `features` is left out.
pub(crate) fn find_renames<K: Ord + AsRef<str>, T>(
    things: &Sides<BTreeMap<K, T>>,
    features: impl Fn(&str, &T) -> Option<Features>,
) -> Vec<(&str, &str)> {
    let only_on = |side: Side| {
        let others = &things[side.other()];
        let own = (things[side].iter()).filter(|(name, _)| !others.contains_key(name));
        own.filter_map(|(name, it)| Some((name.as_ref(), features(name.as_ref(), it)?)))
    };
    let added: Vec<_> = only_on(Side::New).collect();
    if added.is_empty() {
        return Vec::new();
    }
    let mut holders: HashMap<_, Vec<usize>> = HashMap::new();
    for (at, (_, features)) in added.iter().enumerate() {
        for token in features.tokens() {
            holders.entry(token).or_default().push(at);
        }
    }
    let mut pairs = Vec::new();
    for (old, features) in only_on(Side::Old) {
        let sharers = features.tokens().filter_map(|token| holders.get(&token));
        let candidates = BTreeSet::from_iter(sharers.filter(|all| all.len() <= COMMON).flatten());
        for (new, theirs) in candidates.into_iter().map(|&at| &added[at]) {
            let similarity = features.similarity(theirs);
            if similarity >= SIMILAR {
                pairs.push((similarity, old, *new));
            }
        }
    }
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (mut old_taken, mut new_taken) = (HashSet::new(), HashSet::new());
    let mut renames = Vec::new();
    for (_, old, new) in pairs {
        if !old_taken.contains(old) && !new_taken.contains(new) {
            old_taken.insert(old);
            new_taken.insert(new);
            renames.push((old, new));
        }
    }
    renames
}

/// Takes out of two lists the pairs that are alike, each old thing with the first that fits it.
pub(crate) fn take_alike<T>(
    left: &mut Sides<Vec<T>>,
    are_alike: impl Fn(&T, &T) -> bool,
) -> Vec<Sides<Option<T>>> {
    let mut pairs = Vec::new();
    for old in std::mem::take(&mut left.old) {
        match left.new.iter().position(|new| are_alike(&old, new)) {
            Some(at) => pairs.push(Sides {
                old: Some(old),
                new: Some(left.new.remove(at)),
            }),
            None => left.old.push(old),
        }
    }
    pairs
}
