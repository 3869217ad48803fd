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

/// The rules and sides of the findings that an edit is known to be behind.
pub(crate) type Effects = BTreeSet<(String, Side)>;

pub(crate) struct Search<'g, 'a> {
    generators: Sides<Generator<'g>>,
    blame: &'a Blame<'a>,
}

/// The old side under the new side's rule IDs, so that a rename is no difference to the generator.
pub(crate) fn with_latest_ids(old: &Spec, renames: &Renames) -> Spec {
    let mut spec = old.clone();
    (spec.rules.iter_mut()).for_each(|rule| rule.id = renamed(&rule.id, renames));
    spec.rules.sort_by(|a, b| a.id.cmp(&b.id));
    let aliases = renames
        .iter()
        .map(|(former, id)| (id.clone(), old.check_id(former).into()));
    spec.aliases.extend(aliases);
    let checks = old
        .checks
        .iter()
        .map(|(id, it)| (renamed(id, renames), it.clone()));
    spec.checks = Arc::new(checks.collect());
    spec
}

/// The sides on which an edit may have findings that no document shows yet.
pub(crate) fn open_sides(edit: &Edit, known: &Effects) -> Vec<Side> {
    let is_open = |&side: &Side| {
        let is_shown = edit
            .rules
            .iter()
            .any(|rule| known.contains(&(rule.clone(), side)));
        edit.is_shared() || (can_explain(&edit.cause, side) && !is_shown)
    };
    let sides = [Side::New, Side::Old].into_iter().filter(is_open);
    sides
        .filter(|_| edit.cause.direction != Behavior::Same)
        .collect()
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

    /// Witnesses for what isn't known of each edit, with the edit's index.
    pub fn for_unshown(&self, edits: &[Edit], known: Vec<Effects>) -> Vec<(usize, Witness)> {
        let search = |(index, (edit, mut known)): (usize, (&Edit, Effects))| {
            let mut found = Vec::new();
            if edit.is_shared() {
                // Documents tell which rules it affects. A search that fails is slow, so one that is
                // shown is only asked for a first gain, and of its types' other readers.
                loop {
                    let is_unshown = |rule: &String| {
                        edit.cause.kind == CauseKind::Types && known.iter().all(|it| it.0 != *rule)
                    };
                    let has_gain = known.iter().any(|it| it.1 == Side::New);
                    let is_news = |(rule, side): &(String, Side)| {
                        known.is_empty()
                            || (*side == Side::New && !has_gain)
                            || (edit.rules.contains(rule) && is_unshown(rule))
                    };
                    let is_done = has_gain && !edit.rules.iter().any(is_unshown);
                    let search =
                        || self.find(edit, |it| self.effects(index, it).iter().any(is_news));
                    let Some(witness) = (!is_done && edit.cause.direction != Behavior::Same)
                        .then(search)
                        .flatten()
                    else {
                        return found;
                    };
                    known.extend(self.effects(index, &witness));
                    found.push((index, witness));
                }
            }
            for side in open_sides(edit, &known) {
                let is_wanted =
                    |it: &Witness| self.effects(index, it).iter().any(|it| it.1 == side);
                found.extend(self.find(edit, is_wanted).map(|it| (index, it)));
            }
            found
        };
        edits
            .par_iter()
            .zip(known)
            .enumerate()
            .flat_map_iter(search)
            .collect()
    }

    /// A document that only the new side rejects, with the index of the edit that does it.
    pub fn turning_invalid(&self, edits: &[Edit]) -> Option<(usize, Witness)> {
        let can_gain = |it: &(usize, &Edit)| open_sides(it.1, &Effects::new()).contains(&Side::New);
        (edits.par_iter().enumerate().filter(can_gain)).find_map_first(|(index, edit)| {
            let is_wanted = |it: &Witness| {
                let [old, new] = &it.reports;
                !old.has_errors()
                    && new.has_errors()
                    && self.effects(index, it).iter().any(|it| it.1 == Side::New)
            };
            Some((index, self.find(edit, is_wanted)?))
        })
    }

    fn find(&self, edit: &Edit, is_wanted: impl Fn(&Witness) -> bool) -> Option<Witness> {
        let sides = [&self.generators.old, &self.generators.new];
        (edit.places.iter()).find_map(|place| witness::find(sides, place, &is_wanted))
    }

    /// What a document shows of one edit.
    fn effects(&self, index: usize, witness: &Witness) -> Effects {
        let [old, new] = &witness.reports;
        let mut trial = Trial::new(&witness.document, new);
        let mut all = differences(Sides { old, new });
        all.retain(|it| {
            !self
                .blame
                .edits_behind(it, &mut trial, |it| it == index)
                .is_empty()
        });
        all.iter()
            .map(|it| (it.finding.rule.clone(), it.side))
            .collect()
    }
}
