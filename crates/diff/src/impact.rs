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
    fn verdicts(&self) -> impl Iterator<Item = NewVerdict> {
        let written = self.flips.iter().chain(&self.undecided);
        let generated = self.generated().filter_map(|it| it.verdict);
        written.map(|it| it.verdict).chain(generated)
    }

    pub(crate) fn generated(&self) -> impl Iterator<Item = &Generated> {
        (self.rules.iter().flat_map(|it| &it.causes)).flat_map(|it| &it.generated)
    }

    /// Whether a document with a new verdict was accepted before. Of a side without a catalog, no
    /// more is known than that its schema accepts the document.
    pub(crate) fn turns_invalid(&self, verdict: NewVerdict) -> bool {
        verdict == NewVerdict::NowValid(false) || (verdict.is_invalid() && !self.old.has_catalog)
    }

    /// Whether any document was seen to turn invalid.
    pub(crate) fn has_turned_invalid(&self) -> bool {
        self.verdicts().any(|it| self.turns_invalid(it))
    }

    /// Lists the rules that changed and those whose change is `unknown`, and works out the impact.
    /// `may_reject` tells whether a stricter edit of a rule may yet turn a document invalid.
    pub(crate) fn conclude(
        &mut self,
        mut rules: Vec<RuleChange>,
        unknown: &BTreeSet<&String>,
        may_reject: impl Fn(&str, &Cause) -> bool,
    ) {
        rules.retain(|it| it.is_changed() || unknown.contains(&it.id));
        self.rules = rules;
        let turns_invalid = self.has_turned_invalid() || !self.removed_protocol_versions.is_empty();
        let is_partial = !unknown.is_empty() || self.compared == Extent::SchemaAndFixtures;
        self.known_impact = self.impact_seen(turns_invalid);
        self.impact = match is_partial {
            true => self.known_impact.max(Impact::Unknown),
            false => self.known_impact,
        };
        let is_in_doubt = |rule: &RuleChange| {
            // A location that only changes hands rejects what it did.
            let mut edits = rule
                .causes
                .iter()
                .filter(|it| it.kind != CauseKind::Ownership);
            edits.any(|it| it.direction.gains() && may_reject(&rule.id, it))
        };
        self.can_turn_invalid = if turns_invalid {
            Some(true)
        } else if is_partial
            || self.verdicts().any(NewVerdict::is_invalid)
            || self.rules.iter().any(is_in_doubt)
        {
            None
        } else {
            Some(false)
        };
        for rule in &mut self.rules {
            if rule.behavior == Behavior::Same && unknown.contains(&rule.id) {
                rule.behavior = Behavior::Unknown;
            }
        }
    }

    /// The impact, leaving aside the rules that lack a check.
    fn impact_seen(&self, turns_invalid: bool) -> Impact {
        let rules = &self.rules;
        let behavior = (rules.iter().map(|it| it.behavior)).fold(Behavior::Same, Behavior::and);
        let turns_valid = self.verdicts().any(|it| it == NewVerdict::NowValid(true));
        let mut edits = rules.iter().flat_map(|it| &it.edits);
        if behavior.gains() || turns_invalid {
            Impact::Breaking
        } else if behavior.loses() || turns_valid || !self.added_protocol_versions.is_empty() {
            Impact::Compatible
        } else if self.requirements.iter().any(|it| it.normative)
            || edits.any(|it| it.is_value_of("requirement"))
        {
            Impact::Normative
        } else if rules.iter().any(RuleChange::is_changed) || !self.summary().is_empty() {
            Impact::Editorial
        } else {
            Impact::None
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
