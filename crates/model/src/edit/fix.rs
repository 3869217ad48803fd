//! Fixes: edits that each stand alone, of which any may be made.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::kinds::{Edit, Fix, Replacement};
use super::plan::{Plan, Planner};
use crate::{Path, Source, Span};

/// How often a text is decoded to check its fixes. That is far more than it takes, unless many of
/// them are wrong for it or change the same place.
const MOST_TRIALS: usize = 32;

/// Says whether there is room for one more fix's new text. A fix may write a large value anew, and
/// come again for each value around that, or with each use of its component.
fn room(source: &Source) -> impl FnMut(&[Replacement]) -> bool + use<> {
    /// What any fix may write: with the limit on findings, that is never much.
    const SMALL: usize = 256;
    let mut left = (1 << 20) + 4 * source.text.len();
    move |replacements| {
        let size: usize = replacements.iter().map(|it| it.text.len()).sum();
        let rest = left.checked_sub(size.saturating_sub(SMALL));
        left = rest.unwrap_or(left);
        rest.is_some()
    }
}

/// Tries fixes on one source, many at a time.
struct Trial<'a> {
    planner: Planner<'a>,
    /// The edits of the fixes, once each: a component's fix comes with each of its uses.
    edits: IndexSet<&'a [Edit]>,
    plans: Vec<Option<Plan>>,
    trials: usize,
}

impl<'a> Trial<'a> {
    fn new(source: &'a Source, fixes: &[&'a Fix]) -> Self {
        let edits: IndexSet<&[Edit]> = fixes.iter().map(|fix| &fix.edits[..]).collect();
        let planner = Planner::new(source, edits.iter().copied().flatten());
        let mut has_room = room(source);
        let plan = |edits: &&[Edit]| {
            planner
                .plan(edits)
                .ok()
                .filter(|it| !it.replacements.is_empty() && has_room(&it.replacements))
        };
        Self {
            plans: edits.iter().map(plan).collect(),
            planner,
            edits,
            trials: 0,
        }
    }

    /// Takes from `waiting` those that have nothing to do with each other, the earlier ones first.
    fn independent(&self, waiting: &mut Vec<usize>) -> Vec<usize> {
        let (mut taken, mut created) = (BTreeMap::<usize, usize>::new(), FxHashSet::default());
        let is_independent = |index: &mut usize| {
            let reach = self.plans[*index].iter().flat_map(|plan| &plan.reach);
            let paths: Vec<Path> = self.edits[*index]
                .iter()
                .filter_map(Edit::created)
                .collect();
            let touches = |span: &Span| {
                let before = taken.range(..=span.end).next_back();
                before.is_some_and(|(_, &end)| end >= span.start)
            };
            if reach.clone().any(touches) || paths.iter().any(|it| created.contains(it)) {
                return false;
            }
            let mut spans: Vec<Span> = reach.cloned().collect();
            spans.sort_by_key(|span| span.start);
            let mut end = 0;
            for span in spans {
                end = span.end.max(end);
                taken.insert(span.start, end);
            }
            created.extend(paths);
            true
        };
        waiting.extract_if(.., is_independent).collect()
    }

    fn planned(&self) -> Vec<usize> {
        (0..self.plans.len())
            .filter(|&it| self.plans[it].is_some())
            .collect()
    }

    fn apply(&mut self, some: &[usize]) -> Option<Source> {
        self.trials += 1;
        let plans: Vec<&Plan> = some.iter().flat_map(|&it| &self.plans[it]).collect();
        (self.trials <= MOST_TRIALS).then(|| self.planner.apply(&plans).ok())?
    }

    /// Those of some independent fixes that give the data which they intend, found by halving.
    fn sound(&mut self, some: &[usize]) -> Vec<usize> {
        match self.apply(some) {
            Some(_) => some.into(),
            None if some.len() < 2 || self.trials > MOST_TRIALS => Vec::new(),
            None => {
                let (first, second) = some.split_at(some.len() / 2);
                [self.sound(first), self.sound(second)].concat()
            }
        }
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
        let mut trial = Trial::new(self, fixes);
        let (mut waiting, mut sound) = (trial.planned(), FxHashSet::default());
        while !waiting.is_empty() && trial.trials < MOST_TRIALS {
            let some = trial.independent(&mut waiting);
            sound.extend(trial.sound(&some));
        }
        let mut has_room = room(self);
        let replacements = |fix: &&Fix| {
            let index = trial
                .edits
                .get_index_of(&fix.edits[..])
                .filter(|it| sound.contains(it))?;
            let replacements = &trial.plans[index].as_ref()?.replacements;
            has_room(replacements).then(|| replacements.clone())
        };
        fixes.iter().map(replacements).collect()
    }

    /// This source after as many of some fixes as can be made at once, and how many those are. Of
    /// two that touch, the earlier is made. `None` if none can be.
    pub fn fixed(&self, fixes: &[&Fix]) -> Option<(Self, usize)> {
        let mut trial = (!fixes.is_empty()).then(|| Trial::new(self, fixes))?;
        let mut waiting = trial.planned();
        while !waiting.is_empty() && trial.trials < MOST_TRIALS {
            let some = trial.independent(&mut waiting);
            if let Some(fixed) = trial.apply(&some) {
                return Some((fixed, some.len()));
            }
            let sound = trial.sound(&some);
            if !sound.is_empty() {
                trial.trials = 0;
                return Some((trial.apply(&sound)?, sound.len()));
            }
        }
        None
    }
}
