//! Finds which removed thing became which added one.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

/// The share of their traits from which two things count as one.
const ALIKE: f64 = 0.55;

/// A token that more things than this have says little, and would make the search quadratic.
const COMMON: usize = 32;

/// What a thing is recognized by.
pub(super) struct Traits {
    /// The hash of what makes two things the same, whatever else differs.
    essence: String,
    /// Weighted sets of tokens, in the same order for all things.
    sets: Vec<(f64, HashSet<String>)>,
}

impl Traits {
    pub fn new(essence: impl Hash) -> Self {
        let essence = BuildHasherDefault::<DefaultHasher>::default()
            .hash_one(essence)
            .to_string();
        Self {
            essence,
            sets: Vec::new(),
        }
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

    fn tokens(&self) -> impl Iterator<Item = (usize, &str)> {
        let sets = self.sets.iter().zip(1..);
        let tokens = sets.flat_map(|((_, all), set)| all.iter().map(move |it| (set, it.as_str())));
        tokens.chain([(0, self.essence.as_str())])
    }

    /// The weighted mean of the Jaccard indexes of the sets that either thing has, and 1 more for
    /// the same essence.
    fn likeness(&self, other: &Self) -> f64 {
        let (mut score, mut most) = (0.0, f64::MIN_POSITIVE);
        for ((weight, ours), (_, theirs)) in self.sets.iter().zip(&other.sets) {
            let shared = ours.intersection(theirs).count();
            let all = ours.len() + theirs.len() - shared;
            if all > 0 {
                score += weight * shared as f64 / all as f64;
                most += weight;
            }
        }
        score / most + f64::from(self.essence == other.essence)
    }
}

/// Pairs each removed thing with the added one that it most resembles, if one is alike enough.
pub(super) fn renames<'a>(
    removed: impl IntoIterator<Item = (&'a str, Traits)>,
    added: impl IntoIterator<Item = (&'a str, Traits)>,
) -> Vec<(&'a str, &'a str)> {
    let added: Vec<_> = added.into_iter().collect();
    if added.is_empty() {
        return Vec::new();
    }
    let mut holders: HashMap<_, Vec<usize>> = HashMap::new();
    for (at, (_, traits)) in added.iter().enumerate() {
        for token in traits.tokens() {
            holders.entry(token).or_default().push(at);
        }
    }
    let mut pairs = Vec::new();
    for (old, traits) in removed {
        let sharers = traits.tokens().filter_map(|token| holders.get(&token));
        let candidates: BTreeSet<_> = sharers
            .filter(|all| all.len() <= COMMON)
            .flatten()
            .collect();
        for (new, theirs) in candidates.into_iter().map(|&at| &added[at]) {
            let likeness = traits.likeness(theirs);
            if likeness >= ALIKE {
                pairs.push((likeness, old, *new));
            }
        }
    }
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (mut old_taken, mut new_taken) = (HashSet::new(), HashSet::new());
    let both_free = |&(old, new): &(&'a str, &'a str)| {
        !old_taken.contains(old) && new_taken.insert(new) && old_taken.insert(old)
    };
    let pairs = pairs.into_iter().map(|(_, old, new)| (old, new));
    pairs.filter(both_free).collect()
}
