//! Fixes: edits that each stand alone, of which any may be made.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::kinds::{Edit, Fix, Replacement};
use super::plan::{Plan, Planner};
use crate::{Path, Source, Span};

/// How often a text may be decoded to check its fixes. A few times are enough, unless many of them
/// are wrong for it or change the same place.
const MOST_TRIALS: usize = 32;

/// How much new text the fixes of a source may still have. A fix may write a large value anew, and
/// come again for each value around that, or with each use of its component.
struct Budget {
    bytes: usize,
}

impl Budget {
    /// What any fix may write for free: with the limit on findings, that is never much.
    const FREE: usize = 256;

    fn of(source: &Source) -> Self {
        Self {
            bytes: (1 << 20) + 4 * source.text.len(),
        }
    }

    /// Pays for one fix, if there is enough left.
    fn spend(&mut self, replacements: &[Replacement]) -> bool {
        let size: usize = replacements.iter().map(|it| it.text.len()).sum();
        let cost = size.saturating_sub(Self::FREE);
        let is_affordable = cost <= self.bytes;
        if is_affordable {
            self.bytes -= cost;
        }
        is_affordable
    }
}

/// A fix that has been planned, but may yet give other data than it intends.
struct Candidate<'a> {
    edits: &'a [Edit],
    plan: Plan,
}

/// The text and the new paths that belong to the fixes of one batch.
#[derive(Default)]
struct Claims {
    /// The end of each span, by its start. A span that starts later doesn't end earlier.
    spans: BTreeMap<usize, usize>,
    created: FxHashSet<Path>,
}

impl Claims {
    /// Adds a fix, unless it touches one that is there.
    fn admit(&mut self, candidate: &Candidate) -> bool {
        let created = Vec::from_iter(candidate.edits.iter().filter_map(Edit::created));
        let spans = &candidate.plan.footprint;
        if spans.iter().any(|it| self.touches(it))
            || created.iter().any(|it| self.created.contains(it))
        {
            return false;
        }
        let mut end = 0;
        for span in spans {
            end = span.end.max(end);
            self.spans.insert(span.start, end);
        }
        self.created.extend(created);
        true
    }

    fn touches(&self, span: &Span) -> bool {
        let nearest = self.spans.range(..=span.end).next_back();
        nearest.is_some_and(|(_, &end)| end >= span.start)
    }
}

/// Tries fixes on one source, in batches.
struct Trials<'a> {
    planner: Planner<'a>,
    /// The fixes that have been in no batch, in order.
    waiting: Vec<Candidate<'a>>,
    left: usize,
}

impl<'a> Trials<'a> {
    fn new(source: &'a Source, fixes: &[&'a Fix]) -> Self {
        // A component's fix comes with each of its uses.
        let distinct: IndexSet<&[Edit]> = fixes.iter().map(|fix| &fix.edits[..]).collect();
        let planner = Planner::new(source, distinct.iter().copied().flatten());
        let (mut budget, mut waiting) = (Budget::of(source), Vec::new());
        for edits in distinct {
            if let Ok(plan) = planner.plan(edits)
                && !plan.replacements.is_empty()
                && budget.spend(&plan.replacements)
            {
                waiting.push(Candidate { edits, plan });
            }
        }
        Self {
            planner,
            waiting,
            left: MOST_TRIALS,
        }
    }

    /// Takes the waiting fixes that don't touch each other, the earlier ones first.
    fn next_batch(&mut self) -> Option<Vec<Candidate<'a>>> {
        if self.waiting.is_empty() || self.left == 0 {
            return None;
        }
        let mut claims = Claims::default();
        Some(self.waiting.extract_if(.., |it| claims.admit(it)).collect())
    }

    fn apply(&self, batch: &[Candidate]) -> Option<Source> {
        let plans = Vec::from_iter(batch.iter().map(|it| &it.plan));
        self.planner.apply(&plans).ok()
    }

    /// The same, for one of the trials that are left.
    fn try_batch(&mut self, batch: &[Candidate]) -> Option<Source> {
        self.left = self.left.checked_sub(1)?;
        self.apply(batch)
    }

    /// The fixes of a batch that give the data which they intend.
    fn sound(&mut self, batch: Vec<Candidate<'a>>) -> Vec<Candidate<'a>> {
        match self.try_batch(&batch) {
            Some(_) => batch,
            None => self.bisect(batch),
        }
    }

    /// The same for a batch that has failed.
    fn bisect(&mut self, mut batch: Vec<Candidate<'a>>) -> Vec<Candidate<'a>> {
        if batch.len() < 2 || self.left == 0 {
            return Vec::new();
        }
        let second_half = batch.split_off(batch.len() / 2);
        let mut sound = self.sound(batch);
        sound.extend(self.sound(second_half));
        sound
    }
}

impl Source {
    /// Each fix as the replacements that make it on its own. `None` for one that this text can't
    /// take, because the result wouldn't have the intended data, and for a large one when the earlier
    /// ones already hold the text several times over.
    pub fn replacements(&self, fixes: &[&Fix]) -> Vec<Option<Vec<Replacement>>> {
        if fixes.is_empty() {
            return Vec::new();
        }
        let (mut trials, mut sound) = (Trials::new(self, fixes), FxHashMap::default());
        while let Some(batch) = trials.next_batch() {
            sound.extend(
                trials
                    .sound(batch)
                    .into_iter()
                    .map(|it| (it.edits, it.plan.replacements)),
            );
        }
        let mut budget = Budget::of(self);
        let replacements = |fix: &&Fix| {
            let replacements = sound.get(&fix.edits[..])?;
            budget.spend(replacements).then(|| replacements.clone())
        };
        fixes.iter().map(replacements).collect()
    }

    /// This source after as many of some fixes as can be made at once, and how many those are. Of
    /// two that touch, the earlier is made. `None` if none can be.
    pub fn fixed(&self, fixes: &[&Fix]) -> Option<(Self, usize)> {
        if fixes.is_empty() {
            return None;
        }
        let mut trials = Trials::new(self, fixes);
        while let Some(batch) = trials.next_batch() {
            if let Some(fixed) = trials.try_batch(&batch) {
                return Some((fixed, batch.len()));
            }
            let sound = trials.bisect(batch);
            if !sound.is_empty() {
                return Some((trials.apply(&sound)?, sound.len()));
            }
        }
        None
    }
}
