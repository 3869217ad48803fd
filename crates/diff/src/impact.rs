//! What the changes amount to: for each document's verdict, and as a whole.

use std::collections::BTreeSet;

use mcprules_model::Report;

use crate::comparison::*;
use crate::sides::Sides;

impl Comparison {
    /// Counts a document, and lists it if only one side rejects it.
    pub(crate) fn add_verdicts(&mut self, document: &str, reports: Sides<&Report>) {
        let lacks_verdict = reports.iter().any(|it| !it.has_errors() && !it.is_valid());
        self.documents += 1;
        self.without_verdict += usize::from(lacks_verdict);
        let now_invalid = reports.new.has_errors();
        if reports.old.has_errors() == now_invalid {
            return;
        }
        let errors = reports.iter().flat_map(|it| it.errors());
        let rules: BTreeSet<_> = errors.map(|error| &error.rule).collect();
        let (list, verdict) = match lacks_verdict {
            true => (&mut self.undecided, NewVerdict::NowInvalid(now_invalid)),
            false => (&mut self.flips, NewVerdict::NowValid(!now_invalid)),
        };
        list.push(Flip {
            document: document.into(),
            verdict,
            rules: rules.into_iter().cloned().collect(),
        });
    }

    /// Lists the rules that changed and those whose change is `unknown`, and works out the impact.
    pub(crate) fn conclude(&mut self, mut rules: Vec<RuleChange>, unknown: &BTreeSet<&String>) {
        let behavior = (rules.iter().map(|it| it.behavior)).fold(Behavior::Same, Behavior::and);
        let has_flip = |to| (self.flips.iter()).any(|it| it.verdict == NewVerdict::NowValid(to));
        let turns_invalid = has_flip(false) || !self.removed_protocol_versions.is_empty();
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
        if !unknown.is_empty() || self.compared == Extent::SchemaAndFixtures {
            self.impact = self.impact.max(Impact::Unknown);
        }
        self.can_turn_invalid = Some(turns_invalid);
        for rule in &mut rules {
            if rule.behavior == Behavior::Same && unknown.contains(&rule.id) {
                rule.behavior = Behavior::Unknown;
            }
        }
        rules.retain(|it| it.is_changed() || it.behavior == Behavior::Unknown);
        self.rules = rules;
    }
}
