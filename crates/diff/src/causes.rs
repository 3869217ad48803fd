//! Collects what the documents show of each edit, and so gives each rule its causes and direction.

use std::collections::{BTreeMap, BTreeSet};

use mcprules_conformance::run::Document;
use mcprules_conformance::witness::Witness;

use crate::blame::{Blame, Trial};
use crate::comparison::*;
use crate::edit::{Edit, Test};
use crate::example;
use crate::findings::Difference;
use crate::line::text;
use crate::sides::Side;
use crate::uncataloged::UNATTRIBUTED;
use crate::witnesses::{Effect, Effects};

/// The changes of all rules, while the documents are run.
pub(crate) struct Attribution<'a> {
    edits: &'a [Edit<'a>],
    /// For each edit, what documents show of it in each rule.
    shown: Vec<BTreeMap<String, Shown>>,
    rules: BTreeMap<String, Attributed>,
    /// How many findings are kept in all.
    kept: usize,
}

/// What documents show of one edit in one rule.
#[derive(Default)]
struct Shown {
    /// The direction of the findings in fixtures and in the corpus.
    written: Behavior,
    generated: Vec<Generated>,
}

/// What is known so far about one rule.
#[derive(Default)]
struct Attributed {
    /// It has no causes until the end.
    change: RuleChange,
    /// The direction of the findings that no edit explains.
    unexplained: Behavior,
    /// The lengths of the example and of its document.
    example_size: Option<(usize, usize)>,
}

impl<'a> Attribution<'a> {
    pub fn new(records: Vec<RuleChange>, edits: &'a [Edit<'a>]) -> Self {
        let mut rules = BTreeMap::<_, Attributed>::new();
        for change in records {
            let rule = rules.entry(change.id.clone()).or_default();
            rule.change = change;
        }
        Self {
            edits,
            shown: edits.iter().map(|_| BTreeMap::new()).collect(),
            rules,
            kept: 0,
        }
    }

    /// Counts a finding that only one side has, unless the other side just didn't look for it.
    pub fn add(
        &mut self,
        difference: &Difference,
        document: &Document,
        trial: &mut Trial,
        blame: &Blame,
    ) {
        let id = &difference.finding.rule;
        let direction = Behavior::of_finding(difference.side);
        // To take an edit back costs a run of the document, which is spared once the edit is shown.
        let is_spared = |index: usize| {
            matches!(self.edits[index].test, Test::Undo(_))
                && (self.shown[index].get(id)).is_some_and(|it| it.written.includes(direction))
        };
        let behind = blame.edits_behind(difference, trial, |it| !is_spared(it));
        let is_explained =
            !behind.is_empty() || (!difference.is_masked && blame.candidates(id).any(is_spared));
        for index in behind {
            let shown = self.shown[index].entry(id.clone()).or_default();
            shown.written = shown.written.and(direction);
        }
        if !is_explained && (difference.is_masked || difference.lacks_check) {
            return;
        }
        let rule = entry(&mut self.rules, id);
        if !is_explained {
            rule.unexplained = rule.unexplained.and(direction);
        }
        let (count, kept) = match difference.side {
            Side::Old => (&mut rule.change.lost_count, &mut rule.change.lost),
            Side::New => (&mut rule.change.gained_count, &mut rule.change.gained),
        };
        *count += 1;
        if self.kept < MOST_FINDINGS || *count <= FIRST_FINDINGS {
            self.kept += 1;
            kept.push(ChangedFinding {
                document: document.source.name.clone(),
                finding: difference.narrowed(),
            });
            rule.offer_example(difference, document);
        }
    }

    /// Keeps a generated document under the rules of the findings that its edit is behind.
    pub fn add_generated(
        &mut self,
        index: usize,
        witness: &Witness,
        behind: &[Difference],
        verdict: Option<NewVerdict>,
    ) {
        let edit = &self.edits[index];
        let mut rules = BTreeSet::from_iter(behind.iter().map(|it| &it.finding.rule));
        // A guard's edit belongs to one rule, and can show in another's findings.
        if !edit.is_shared() && !behind.is_empty() {
            rules.extend(&edit.rules);
        }
        for id in rules {
            let mut own = Vec::from_iter(behind.iter().filter(|it| it.finding.rule == *id));
            if own.is_empty() {
                own.extend(behind);
            }
            let on = |side| {
                own.iter()
                    .filter(move |it| it.side == side)
                    .map(|it| it.narrowed())
            };
            let generated = Generated {
                document: witness.document.clone(),
                yaml: witness.yaml(),
                verdict,
                gained: on(Side::New).collect(),
                lost: on(Side::Old).collect(),
            };
            self.shown[index]
                .entry(id.clone())
                .or_default()
                .offer(generated);
        }
    }

    /// What documents show of each edit so far.
    pub fn effects(&self) -> Vec<Effects> {
        let of_edit = |by_rule: &BTreeMap<String, Shown>| {
            let mut effects = Effects::new();
            for (rule, shown) in by_rule {
                for side in Side::BOTH {
                    if shown.direction().includes(Behavior::of_finding(side)) {
                        let rule = rule.clone();
                        effects.insert(Effect { rule, side });
                    }
                }
            }
            effects
        };
        self.shown.iter().map(of_edit).collect()
    }

    /// Every rule, changed or not, in the order of their IDs, and the edits that bear on none.
    pub fn finish(mut self, extent: Extent) -> (Vec<RuleChange>, Vec<SharedEdit>) {
        let mut others = Vec::new();
        for (edit, mut shown) in self.edits.iter().zip(self.shown) {
            if !edit.is_shared() || shown.is_empty() {
                for id in &edit.rules {
                    shown.entry(id.clone()).or_default();
                }
            }
            if shown.is_empty() && !edit.is_doubtful {
                others.push(SharedEdit::of(edit.cause.clone(), Vec::new()));
            }
            for (id, shown) in shown {
                // Only documents tell which way an edit moves a rule that doesn't own it.
                let is_own = !edit.is_shared() && edit.rules.contains(&id);
                let direction = match (edit.cause.direction, shown.direction()) {
                    (Behavior::Unknown, Behavior::Same) => Behavior::Both,
                    (Behavior::Unknown, seen) => seen,
                    (stated, seen) if is_own || seen == Behavior::Same => stated,
                    (_, seen) => seen,
                };
                entry(&mut self.rules, &id).change.causes.push(Cause {
                    direction,
                    witnessed: shown.written != Behavior::Same,
                    generated: shown.generated,
                    ..edit.cause.clone()
                });
            }
        }
        let rules = self.rules.into_values().map(|it| it.finish(extent));
        (rules.collect(), others)
    }
}

impl Shown {
    fn direction(&self) -> Behavior {
        (self.generated.iter().map(Generated::direction)).fold(self.written, Behavior::and)
    }

    /// Keeps a document that shows something new, or that turns invalid.
    fn offer(&mut self, generated: Generated) {
        let direction = generated.direction();
        if !self.direction().includes(direction) || generated.turns_invalid() {
            self.generated.retain(|it| it.direction() != direction);
            self.generated.push(generated);
        }
    }
}

/// A rule's entry. Another validator may report a rule that neither catalog has.
fn entry<'r>(rules: &'r mut BTreeMap<String, Attributed>, id: &str) -> &'r mut Attributed {
    rules.entry(id.into()).or_insert_with(|| {
        let mut unknown = Attributed::default();
        unknown.change.id = id.into();
        unknown.change.title = match id {
            UNATTRIBUTED => "what no rule of the other side accounts for".into(),
            _ => "not in the catalog".into(),
        };
        unknown
    })
}

impl Attributed {
    /// Makes a finding the rule's example, if it is the smallest so far.
    fn offer_example(&mut self, difference: &Difference, document: &Document) {
        let Some((path, value)) = example::around(document.value(), difference.finding) else {
            return;
        };
        let size = (value.to_string().len(), document.bytes.len());
        if self.example_size.is_none_or(|smallest| size < smallest) {
            self.example_size = Some(size);
            self.change.example = Some(Example {
                document: document.source.name.clone(),
                path,
                value,
                gained: difference.side == Side::New,
            });
        }
    }

    fn finish(self, extent: Extent) -> RuleChange {
        let mut change = self.change;
        if self.unexplained != Behavior::Same {
            let words = text(match extent {
                Extent::OneValidator | Extent::Validators => "the check code differs",
                Extent::SchemaAndFixtures => "the side without a catalog files a fixture otherwise",
                _ => "an edit outside the rule changes what its check sees",
            });
            change.causes.push(Cause {
                witnessed: true,
                ..Cause::new(CauseKind::Unexplained, words, self.unexplained)
            });
        }
        let directions = change.causes.iter().map(|cause| cause.direction);
        change.behavior = directions.fold(Behavior::Same, Behavior::and);
        let generated = change.causes.iter().flat_map(|it| &it.generated);
        let gravest = generated.min_by_key(|it| (!it.turns_invalid(), it.gained.is_empty()));
        change.witness = gravest.map(|it| it.document.clone());
        change
    }
}
