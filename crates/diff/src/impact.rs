//! What the changes amount to: for each document's verdict, and as a whole.

use std::collections::BTreeSet;

use mcprules_model::Report;

use crate::comparison::*;
use crate::sides::Sides;

impl Comparison {
    /// Counts a document, and lists it if only one side rejects it.
    pub(crate) fn add_verdicts(&mut self, document: &str, reports: Sides<&Report>) {
        self.documents += 1;
        self.without_verdict += usize::from(lacks_verdict(reports));
        let Some(verdict) = new_verdict(reports) else {
            return;
        };
        let errors = reports.iter().flat_map(|it| it.errors());
        let rules: BTreeSet<_> = errors.map(|error| &error.rule).collect();
        let list = match verdict {
            NewVerdict::NowValid(_) => &mut self.flips,
            NewVerdict::NowInvalid(_) => &mut self.undecided,
        };
        list.push(Flip {
            document: document.into(),
            verdict,
            rules: rules.into_iter().cloned().collect(),
        });
    }

    /// The verdicts that change, of written documents and of generated ones.
    pub(crate) fn verdicts(&self) -> impl Iterator<Item = NewVerdict> {
        let written = self
            .flips
            .iter()
            .chain(&self.undecided)
            .map(|it| it.verdict);
        written.chain(self.generated().filter_map(|it| it.verdict))
    }

    pub(crate) fn generated(&self) -> impl Iterator<Item = &Generated> {
        (self.rules.iter().flat_map(|it| &it.causes)).flat_map(|it| &it.generated)
    }

    /// Whether a document was seen to turn invalid. Of a side without a catalog, no more is known
    /// than that its schema accepts the document.
    pub(crate) fn turns_invalid(&self, verdict: NewVerdict) -> bool {
        verdict == NewVerdict::NowValid(false) || (verdict.is_invalid() && !self.old.has_catalog)
    }

    /// Lists the rules that changed and those whose change is `unknown`, and works out the impact.
    /// `may_reject` tells whether a stricter edit of a rule may yet turn a document invalid.
    pub(crate) fn conclude(
        &mut self,
        rules: Vec<RuleChange>,
        unknown: &BTreeSet<&String>,
        may_reject: impl Fn(&str, &Cause) -> bool,
    ) {
        self.rules = rules;
        self.rules
            .retain(|it| it.is_changed() || unknown.contains(&it.id));
        let rules = &self.rules;
        let behavior = (rules.iter().map(|it| it.behavior)).fold(Behavior::Same, Behavior::and);
        let has_flip = |to| self.verdicts().any(|it| it == NewVerdict::NowValid(to));
        let turns_invalid = self.verdicts().any(|it| self.turns_invalid(it))
            || !self.removed_protocol_versions.is_empty();
        let mut edits = rules.iter().flat_map(|it| &it.edits);
        self.known_impact = if behavior.gains() || turns_invalid {
            Impact::Breaking
        } else if behavior.loses() || has_flip(true) || !self.added_protocol_versions.is_empty() {
            Impact::Compatible
        } else if self.requirements.iter().any(|it| it.normative)
            || edits.any(|it| it.is_value_of("requirement"))
        {
            Impact::Normative
        } else if rules.iter().any(RuleChange::is_changed) || !self.summary().is_empty() {
            Impact::Editorial
        } else {
            Impact::None
        };
        self.impact = self.known_impact;
        let is_partial = !unknown.is_empty() || self.compared == Extent::SchemaAndFixtures;
        if is_partial {
            self.impact = self.impact.max(Impact::Unknown);
        }
        // A location that only changes hands rejects what it did.
        let is_open = |id: &str, it: &Cause| {
            it.direction.gains() && it.kind != CauseKind::Ownership && may_reject(id, it)
        };
        let is_open = (self.rules.iter())
            .any(|rule| rule.causes.iter().any(|it| is_open(&rule.id, it)))
            || self.verdicts().any(NewVerdict::is_invalid)
            || is_partial;
        self.can_turn_invalid = (turns_invalid || !is_open).then_some(turns_invalid);
        for rule in &mut self.rules {
            if rule.behavior == Behavior::Same && unknown.contains(&rule.id) {
                rule.behavior = Behavior::Unknown;
            }
        }
    }
}

fn lacks_verdict(reports: Sides<&Report>) -> bool {
    reports.iter().any(|it| !it.has_errors() && !it.is_valid())
}

/// What the new side makes of a document, if only one side rejects it.
pub(crate) fn new_verdict(reports: Sides<&Report>) -> Option<NewVerdict> {
    let now_invalid = reports.new.has_errors();
    (reports.old.has_errors() != now_invalid).then(|| match lacks_verdict(reports) {
        true => NewVerdict::NowInvalid(now_invalid),
        false => NewVerdict::NowValid(!now_invalid),
    })
}
