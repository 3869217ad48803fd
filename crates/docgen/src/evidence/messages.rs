//! What each rule is seen to say, so that a reader can search for a message.

use std::collections::{BTreeSet, HashMap};

use mcprules_conformance::run::Run;
use mcprules_model::{Finding, Path, Value};
use mcprules_validate::Validator;
use rayon::prelude::*;

use super::example::{Example, Remark};

/// So many members of a valid example are left out in turn, to keep the time linear.
const MOST_OMISSIONS: usize = 8;

/// The messages of each rule, by its ID.
pub type Messages = HashMap<String, BTreeSet<String>>;

pub(super) fn gather(run: &Run, examples: &[Vec<Example>]) -> Messages {
    let mut messages = Messages::new();
    let mut add = |id: &String, finding: &Finding| {
        let known = messages.entry(id.clone()).or_default();
        known.insert(finding.message.clone());
    };
    let passing = examples.iter().flatten().filter(|it| !it.fails());
    // Several rules may cite one fragment.
    let fragments =
        BTreeSet::from_iter(passing.map(|it| (&it.citation.path, &it.citation.pointer)));
    let provoke = |(name, pointer): (&String, &String)| {
        omissions(
            run.validator(),
            run.fixture(name)?.document.value(),
            pointer,
        )
    };
    let provoked: Vec<Finding> = fragments
        .into_par_iter()
        .filter_map(provoke)
        .flatten()
        .collect();
    let found = run.documents.iter().flat_map(|it| it.findings());
    found.chain(&provoked).for_each(|it| add(&it.rule, it));
    for (rule, examples) in run.spec.rules.iter().zip(examples) {
        for Remark { finding, .. } in examples.iter().flat_map(|it| &it.remarks) {
            // An operation's failure belongs to the rule that cites its case.
            match finding.rule.is_empty() {
                true => add(&rule.id, finding),
                false => add(&finding.rule, finding),
            }
        }
    }
    messages
}

/// The findings of a valid example without each of its members. A missing member is the commonest
/// mistake, and few specs have a fixture for each.
fn omissions(validator: &Validator, document: &Value, pointer: &str) -> Option<Vec<Finding>> {
    let path = Path::resolve(pointer, document)?;
    let without = |(name, _)| {
        let mut document = document.clone();
        document.at_mut(&path)?.as_object_mut()?.remove(name);
        Some(validator.validate_value(&document).ok()?.findings)
    };
    let members = document.at(&path)?.members().take(MOST_OMISSIONS);
    Some(members.filter_map(without).flatten().collect())
}
