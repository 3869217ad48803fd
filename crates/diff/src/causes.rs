//! Collects what the documents show of each edit, and so gives each rule its causes and direction.

use std::collections::BTreeMap;

use mcprules_conformance::run::Document;
use mcprules_conformance::witness::Witness as Found;
use mcprules_model::Finding;

use crate::blame::{Blame, Trial};
use crate::comparison::{Behavior, Cause, CauseKind, Example, Extent, Generated, NewVerdict};
use crate::comparison::{FIRST_WITNESSES, MAX_WITNESSES, RuleChange, SharedEdit, Witness};
use crate::edit::{Edit, Test};
use crate::example;
use crate::findings::Difference;
use crate::line::text;
use crate::sides::Side;
use crate::uncataloged::UNATTRIBUTED;
use crate::witnesses::Effects;

/// The changes of all rules, while the documents are run.
pub(crate) struct Attribution<'a> {
    edits: &'a [Edit<'a>],
    /// For each edit, what documents show of it in each rule.
    shown: Vec<BTreeMap<String, Shown>>,
    rules: BTreeMap<String, Attributed>,
    /// How many findings are kept in all.
    witnesses: usize,
}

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
        let rule = |change: RuleChange| {
            (
                change.id.clone(),
                Attributed {
                    change,
                    ..Attributed::default()
                },
            )
        };
        Self {
            edits,
            shown: edits.iter().map(|_| BTreeMap::new()).collect(),
            rules: records.into_iter().map(rule).collect(),
            witnesses: 0,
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
        let (id, direction) = (
            &difference.finding.rule,
            Behavior::of_finding(difference.side),
        );
        // To take an edit back costs a run of the document, which is spared once the edit is shown.
        let is_spared = |index: usize| {
            matches!(self.edits[index].test, Test::Undo(_))
                && (self.shown[index].get(id))
                    .is_some_and(|it| it.written.and(direction) == it.written)
        };
        let behind = blame.edits_behind(difference, trial, |it| !is_spared(it));
        let is_explained =
            !behind.is_empty() || (!difference.is_masked && (0..self.edits.len()).any(is_spared));
        for index in behind {
            let shown = self.shown[index].entry(id.clone()).or_default();
            shown.written = shown.written.and(direction);
        }
        if !is_explained && (difference.is_masked || difference.is_unchecked) {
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
        if self.witnesses < MAX_WITNESSES || *count <= FIRST_WITNESSES {
            self.witnesses += 1;
            kept.push(Witness {
                document: document.source.name.clone(),
                finding: narrowed(difference),
            });
            rule.offer_example(difference, document);
        }
    }

    /// Keeps a generated document under the rules of the findings that its edit is behind.
    pub fn add_generated(
        &mut self,
        index: usize,
        found: &Found,
        behind: &[Difference],
        verdict: Option<NewVerdict>,
    ) {
        let edit = &self.edits[index];
        let reporters = behind.iter().map(|it| &it.finding.rule);
        // A guard's edit belongs to one rule, and can show in another's findings.
        let owners = edit
            .rules
            .iter()
            .filter(|_| !edit.is_shared() && !behind.is_empty());
        for id in std::collections::BTreeSet::from_iter(reporters.chain(owners)) {
            let is_reporter = behind.iter().any(|it| it.finding.rule == *id);
            let of = |side| {
                let own = behind
                    .iter()
                    .filter(|it| it.side == side && (!is_reporter || it.finding.rule == *id));
                own.map(narrowed).collect()
            };
            let generated = Generated {
                document: found.document.clone(),
                yaml: found.yaml(),
                verdict,
                gained: of(Side::New),
                lost: of(Side::Old),
            };
            let shown = self.shown[index].entry(id.clone()).or_default();
            let is_news = shown.direction().and(generated.direction()) != shown.direction();
            if is_news || generated.turns_invalid() {
                shown
                    .generated
                    .retain(|it| it.direction() != generated.direction());
                shown.generated.push(generated);
            }
        }
    }

    /// What documents show of each edit so far.
    pub fn effects(&self) -> Vec<Effects> {
        let of_rule = |(id, shown): (&String, &Shown)| {
            let direction = shown.direction();
            let sides = [
                direction.loses().then_some(Side::Old),
                direction.gains().then_some(Side::New),
            ];
            sides.map(|side| Some((id.clone(), side?)))
        };
        (self
            .shown
            .iter()
            .map(|it| it.iter().flat_map(of_rule).flatten().collect()))
        .collect()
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
}

/// A finding with only the protocol versions for which the sides differ.
fn narrowed(difference: &Difference) -> Finding {
    Finding {
        protocol_versions: difference.versions.to_vec(),
        ..difference.finding.clone()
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
