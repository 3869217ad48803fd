//! Generates documents for the edits that no fixture shows.

use std::collections::BTreeSet;
use std::sync::Arc;

use mcprules_conformance::witness::{self, Generator, Witness};
use mcprules_model::{Diagnostic, Spec};
use rayon::prelude::*;

use crate::blame::{Blame, Trial, can_explain};
use crate::comparison::{Behavior, CauseKind};
use crate::edit::Edit;
use crate::findings::differences;
use crate::matching::{Renames, renamed};
use crate::sides::{Side, Sides};

/// A rule has a finding on only one side, because of an edit.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Effect {
    pub rule: String,
    pub side: Side,
}

/// What documents have shown of one edit.
pub(crate) type Effects = BTreeSet<Effect>;

/// A witness, with the index of the edit that it is for.
pub(crate) type Found = (usize, Witness);

pub(crate) struct Search<'g, 'a> {
    generators: Sides<Generator<'g>>,
    blame: &'a Blame<'a>,
}

/// The old side under the new side's rule IDs, so that a rename is no difference to the generator.
pub(crate) fn with_latest_ids(old: &Spec, renames: &Renames) -> Spec {
    let mut spec = old.clone();
    for rule in &mut spec.rules {
        rule.id = renamed(&rule.id, renames);
    }
    spec.rules.sort_by(|a, b| a.id.cmp(&b.id));
    for (former, id) in renames {
        spec.aliases.insert(id.clone(), old.check_id(former).into());
    }
    let checks = old.checks.iter();
    let checks = checks.map(|(id, it)| (renamed(id, renames), it.clone()));
    spec.checks = Arc::new(checks.collect());
    spec
}

/// The sides on which an edit may have findings that no document shows yet.
pub(crate) fn open_sides(edit: &Edit, known: &Effects) -> Vec<Side> {
    if edit.cause.direction == Behavior::Same {
        return Vec::new();
    }
    let is_shown = |side| {
        known
            .iter()
            .any(|it| it.side == side && edit.rules.contains(&it.rule))
    };
    let is_open =
        |&side: &Side| edit.is_shared() || (can_explain(&edit.cause, side) && !is_shown(side));
    [Side::New, Side::Old].into_iter().filter(is_open).collect()
}

fn has_side(effects: &Effects, side: Side) -> bool {
    effects.iter().any(|it| it.side == side)
}

impl<'g, 'a> Search<'g, 'a> {
    /// The generator starts from the fixtures of both sides, and from those of `seeds`.
    pub fn new(
        specs: Sides<&'g Spec>,
        seeds: &[&Spec],
        blame: &'a Blame<'a>,
    ) -> Result<Self, Diagnostic> {
        let generators = Sides::try_in_parallel(|side| Generator::new(specs[side], seeds))?;
        Ok(Self { generators, blame })
    }

    /// Witnesses for what isn't `known` of each edit.
    pub fn for_unshown(&self, known: Vec<Effects>) -> Vec<Found> {
        let search = |(index, known)| {
            let edit: &Edit = &self.blame.edits[index];
            let found = match open_sides(edit, &known) {
                sides if sides.is_empty() => Vec::new(),
                _ if edit.is_shared() => self.for_shared(index, known),
                sides => sides
                    .iter()
                    .filter_map(|&it| self.on_side(index, it))
                    .collect(),
            };
            found.into_iter().map(move |witness| (index, witness))
        };
        known
            .into_par_iter()
            .enumerate()
            .flat_map_iter(search)
            .collect()
    }

    fn on_side(&self, index: usize, side: Side) -> Option<Witness> {
        self.find(index, |it| has_side(&self.effects(index, it), side))
    }

    /// An edit to the types or the shape can affect any rule, and a search that fails is slow. So
    /// once it is shown, this only looks for a first gain, and for the other readers of the types.
    fn for_shared(&self, index: usize, mut known: Effects) -> Vec<Witness> {
        let edit = &self.blame.edits[index];
        let mut unshown = match edit.cause.kind {
            CauseKind::Types => Vec::from_iter(&edit.rules),
            _ => Vec::new(),
        };
        let mut found = Vec::new();
        loop {
            unshown.retain(|&rule| known.iter().all(|it| it.rule != *rule));
            let has_gain = has_side(&known, Side::New);
            if has_gain && unshown.is_empty() {
                return found;
            }
            let is_news = |it: &Effect| {
                known.is_empty()
                    || (it.side == Side::New && !has_gain)
                    || unshown.contains(&&it.rule)
            };
            let is_wanted = |it: &Witness| self.effects(index, it).iter().any(is_news);
            let Some(witness) = self.find(index, is_wanted) else {
                return found;
            };
            known.extend(self.effects(index, &witness));
            found.push(witness);
        }
    }

    /// A document that only the new side rejects.
    pub fn turning_invalid(&self) -> Option<Found> {
        let edits = self.blame.edits.par_iter().enumerate();
        let can_gain = |edit| open_sides(edit, &Effects::new()).contains(&Side::New);
        edits
            .filter(|(_, edit)| can_gain(*edit))
            .find_map_first(|(index, _)| {
                let is_wanted = |it: &Witness| {
                    let [old, new] = &it.reports;
                    !old.has_errors()
                        && new.has_errors()
                        && has_side(&self.effects(index, it), Side::New)
                };
                Some((index, self.find(index, is_wanted)?))
            })
    }

    fn find(&self, index: usize, is_wanted: impl Fn(&Witness) -> bool) -> Option<Witness> {
        let sides = [&self.generators.old, &self.generators.new];
        let mut places = self.blame.edits[index].places.iter();
        places.find_map(|place| witness::find(sides, place, &is_wanted))
    }

    /// What a document shows of one edit.
    fn effects(&self, index: usize, witness: &Witness) -> Effects {
        let [old, new] = &witness.reports;
        let mut trial = Trial::new(&witness.document, new);
        let mut shown = differences(Sides { old, new });
        shown.retain(|it| self.blame.is_behind(index, it, &mut trial));
        let effects = shown.iter().map(|it| Effect {
            rule: it.finding.rule.clone(),
            side: it.side,
        });
        effects.collect()
    }
}
