//! What a run of the gate concluded.

use std::collections::HashSet;

use mcprules_model::{Diagnostic, Outcome};
use serde::Serialize;

use super::fault::{FaultKind, cause_of};
use crate::expectations::{Expectation, Mismatch};
use crate::run::{Status, Suite};

/// Everything that one run found.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Verdict {
    /// The spec, as reports name it.
    pub spec: String,
    /// The command of the validator under test, if it isn't the built-in one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub validator: Option<String>,
    /// What the run was narrowed to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub filter: Option<String>,
    /// Each fixture, case and example that was run.
    pub cases: Vec<CaseResult>,
    /// Each citation of an active rule.
    pub citations: Vec<Cited>,
    /// The faults that belong to no single case: those of the catalog, the text and the folders.
    pub faults: Vec<Diagnostic>,
    /// All those faults and the cases', with one entry for each cause.
    pub causes: Vec<Cause>,
    /// The faults that were allowed. They don't fail the gate, and are in no other list.
    pub allowed: Vec<Diagnostic>,
    /// Folders of cases that the gate can't run. They don't fail it.
    pub not_run: Vec<String>,
    /// What the spec gave no means to check. That doesn't fail it either.
    pub not_checked: Vec<String>,
}

/// One thing to mend, however many faults it leads to.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Cause {
    /// Its first fault.
    #[serde(flatten)]
    pub fault: Diagnostic,
    /// How many places have such a fault, the first included.
    pub places: usize,
    /// The faults of the next few places.
    #[serde(skip)]
    pub others: Vec<Diagnostic>,
    /// How many other faults only follow from these.
    pub consequences: usize,
    /// The YAML entries under which the fixtures that are named would pass.
    #[serde(skip)]
    pub entries: Vec<String>,
    /// Those of them that would have to move first, each with its new name.
    #[serde(skip)]
    pub moves: Vec<(String, String)>,
}

/// One fixture, case or example, and how it went.
#[derive(Clone, Debug, Default, Serialize)]
pub struct CaseResult {
    /// Its name, as a citation would give it.
    pub name: String,
    /// What sort it is.
    pub suite: Suite,
    /// Its file, as reports show it.
    pub file: String,
    /// How it went.
    pub status: Status,
    /// The expected findings that weren't reported.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub missing: Vec<Mismatch>,
    /// The findings that weren't expected.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unexpected: Vec<Mismatch>,
    /// Why it didn't pass.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub faults: Vec<Diagnostic>,
    /// The YAML entry under which a failing fixture would pass.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entry: Option<String>,
    /// The fixture's name in that entry, if its findings belong in another folder.
    #[serde(rename = "moveTo", skip_serializing_if = "Option::is_none")]
    pub move_to: Option<String>,
    /// The expectation that the fixture lacked, and that is fit to be recorded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub recorded: Option<Expectation>,
}

/// One citation of a rule record, and whether it holds.
#[derive(Clone, Debug, Serialize)]
pub struct Cited {
    /// The citing rule.
    pub rule: String,
    /// The fixture or case.
    pub path: String,
    /// The fragment of it.
    pub pointer: String,
    /// What the rule is said to do there.
    pub outcome: Outcome,
    /// Whether the fixture was seen to show that.
    pub holds: bool,
}

/// How many of some things went right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    /// Those that did.
    pub passed: usize,
    /// All of them.
    pub total: usize,
}

impl FromIterator<bool> for Tally {
    fn from_iter<I: IntoIterator<Item = bool>>(outcomes: I) -> Self {
        let outcomes = Vec::from_iter(outcomes);
        Self {
            passed: outcomes.iter().filter(|passed| **passed).count(),
            total: outcomes.len(),
        }
    }
}

impl Verdict {
    /// Whether the gate passes.
    pub fn passed(&self) -> bool {
        self.faults.is_empty() && self.cases.iter().all(|case| case.faults.is_empty())
    }

    /// Whether the gate passes or fails. A fault of the catalog that keeps cases from being
    /// checked decides that, whatever those would show.
    pub fn is_conclusive(&self) -> bool {
        let is_explained = self.explains_unchecked();
        let mut statuses = self.cases.iter().map(|case| case.status);
        statuses.all(|status| status.is_judged() || (status == Status::NotChecked && is_explained))
    }

    /// Whether a fault says why cases go unchecked: a rule lacks its check, or a table its cell.
    pub(super) fn explains_unchecked(&self) -> bool {
        self.faults
            .iter()
            .chain(&self.allowed)
            .any(keeps_from_checking)
    }

    /// Sets aside the faults of some kinds. A missing check takes with it what would need it.
    pub(super) fn allow(&mut self, kinds: &[FaultKind]) {
        let is_named = |fault: &Diagnostic| kinds.iter().any(|kind| kind.has(fault));
        let lacking = self
            .faults
            .iter()
            .filter(|it| is_named(it) && keeps_from_checking(it));
        let lacking: HashSet<String> = lacking.map(cause_of).collect();
        let is_allowed = |it: &mut Diagnostic| is_named(it) || lacking.contains(&cause_of(it));
        self.allowed.extend(self.faults.extract_if(.., is_allowed));
        // A case without a result leaves the gate without a verdict, whatever is allowed.
        for case in self.cases.iter_mut().filter(|case| case.status.is_judged()) {
            self.allowed.extend(case.faults.extract_if(.., is_allowed));
        }
    }

    /// What was `not run` and what was `not checked`, each behind those words.
    pub fn gaps(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let not_run = self.not_run.iter().map(|it| ("not run", &**it));
        not_run.chain(self.not_checked.iter().map(|it| ("not checked", &**it)))
    }

    /// The cases of one sort.
    pub fn suite(&self, suite: Suite) -> impl Iterator<Item = &CaseResult> {
        self.cases.iter().filter(move |case| case.suite == suite)
    }

    /// How many cases of one sort pass.
    pub fn tally(&self, suite: Suite) -> Tally {
        (self.suite(suite).map(|case| case.status == Status::Passed)).collect()
    }

    /// How many citations hold.
    pub fn citation_tally(&self) -> Tally {
        self.citations.iter().map(|cited| cited.holds).collect()
    }

    /// The entries that recording adds.
    pub fn recorded(&self) -> Vec<(&str, &Expectation)> {
        let cases = self.cases.iter();
        (cases.filter_map(|case| Some((&*case.name, case.recorded.as_ref()?)))).collect()
    }
}

fn keeps_from_checking(fault: &Diagnostic) -> bool {
    FaultKind::find(&fault.code).is_some_and(FaultKind::keeps_from_checking)
}
