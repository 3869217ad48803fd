//! Sorts faults by what caused them, so that one mistake is read about once.

use std::collections::HashMap;

use mcprules_model::{Diagnostic, Severity, SkipReason};

use super::fault::{DOCUMENT_VERSION, FaultKind, cause_of, cause_of_findings};
use super::verdict::{CaseResult, Cause, Verdict};
use crate::run::Run;

/// How many places of a cause are named besides the first.
const NAMED: usize = 3;

/// Gives each fault that only follows from another the cause of that one. The `named` faults each
/// concern one fixture.
pub(super) fn trace(run: &Run, verdict: &mut Verdict, named: &mut [(String, Diagnostic)]) {
    let mut known = Known {
        run,
        causes: HashMap::new(),
        errors: HashMap::new(),
        unchecked: None,
    };
    for fault in verdict.faults.iter().chain(named.iter().map(|(_, it)| it)) {
        known.add(None, fault);
    }
    // Within a case, the judge puts causes first.
    for case in &mut verdict.cases {
        known.add_errors(case);
        for fault in &mut case.faults {
            known.trace(&case.name, fault);
            known.add(Some(&case.name), fault);
        }
    }
    for (name, fault) in named {
        known.trace(name, fault);
    }
}

/// A kind of fault, perhaps of one fixture and perhaps of one rule.
type Key = (FaultKind, Option<String>, Option<String>);

/// The causes of the faults so far.
struct Known<'a> {
    run: &'a Run<'a>,
    causes: HashMap<Key, String>,
    /// For each fixture, that of its first unexpected error.
    errors: HashMap<String, String>,
    /// That of the first fault that keeps something from being checked.
    unchecked: Option<String>,
}

impl Known<'_> {
    fn add(&mut self, fixture: Option<&str>, fault: &Diagnostic) {
        let (Some(kind), cause) = (FaultKind::find(&fault.code), cause_of(fault)) else {
            return;
        };
        if kind.keeps_from_checking() {
            self.unchecked.get_or_insert_with(|| cause.clone());
        }
        let (fixture, rule) = (fixture.map(str::to_owned), fault.rule.clone());
        for key in [
            (fixture.clone(), rule.clone()),
            (fixture, None),
            (None, rule),
        ] {
            (self.causes.entry((kind, key.0, key.1))).or_insert_with(|| cause.clone());
        }
    }

    fn add_errors(&mut self, case: &CaseResult) {
        let error = (case.unexpected.iter()).find(|it| it.severity == Severity::Error);
        let tells_of_it = |fault: &&Diagnostic| match error {
            Some(error) => {
                FaultKind::Unexpected.has(fault) && fault.rule.as_ref() == Some(&error.rule)
            }
            // An error kept the fixture from being recorded.
            None => FaultKind::Expectation.has(fault) && fault.note.is_some(),
        };
        if let Some(fault) = case.faults.iter().find(tells_of_it) {
            self.errors.insert(case.name.clone(), cause_of(fault));
        }
    }

    fn get(&self, kind: FaultKind, fixture: Option<&str>, rule: Option<&str>) -> Option<&String> {
        (self.causes).get(&(kind, fixture.map(Into::into), rule.map(Into::into)))
    }

    fn trace(&self, fixture: &str, fault: &mut Diagnostic) {
        use FaultKind::*;
        let rule = fault.rule.as_deref();
        let of_rule = |kind| self.get(kind, None, Some(rule?));
        let mismatch = |rule| {
            let of = |kind| self.get(kind, Some(fixture), rule);
            of(Unexpected).or_else(|| of(Missing))
        };
        let validated = self.run.fixture(fixture);
        let error = || self.errors.get(fixture);
        let skipped = || {
            let mut results = validated?.answer.as_ref().ok()?.results.iter();
            match results.find_map(|it| it.reason.filter(|_| Some(&*it.rule) == rule))? {
                SkipReason::EarlierStageFailed => error(),
                SkipReason::NotImplemented => of_rule(Table).or(self.unchecked.as_ref()),
                SkipReason::Operation => None,
            }
        };
        // Until its record cites a rule's new severity, all that is said of its fixtures is behind.
        let uncited = || {
            let mut findings = validated?.findings().iter();
            findings.find_map(|it| {
                let cause = self.get(Severity, None, Some(&it.rule))?;
                let is_of_it = rule.is_none_or(|rule| rule == it.rule);
                (is_of_it && *cause == cause_of_findings(it.severity, &it.rule)).then_some(cause)
            })
        };
        let cause = match FaultKind::find(&fault.code) {
            Some(Missing) if error().is_some_and(|it| it == DOCUMENT_VERSION) => error(),
            Some(Missing) => {
                (of_rule(Unimplemented).or_else(|| of_rule(Expectation))).or_else(skipped)
            }
            Some(Folder) => error().or_else(|| mismatch(None)).or_else(uncited),
            Some(Citation) => (of_rule(Unimplemented).or_else(|| mismatch(rule)))
                .or_else(error)
                .or_else(skipped)
                .or_else(uncited),
            _ => None,
        };
        if let (None, Some(cause)) = (&fault.note, cause) {
            fault.note = Some(cause.clone());
        }
    }
}

/// The faults of a verdict by their causes, those first from which others can follow.
pub(super) fn group(verdict: &Verdict) -> Vec<Cause> {
    let of_cases =
        (verdict.cases.iter()).flat_map(|case| case.faults.iter().map(move |it| (it, Some(case))));
    let mut faults = Vec::from_iter(of_cases.chain(verdict.faults.iter().map(|it| (it, None))));
    faults.sort_by_cached_key(|(fault, _)| FaultKind::find(&fault.code));
    let (mut causes, mut indexes) = (Vec::<Cause>::new(), HashMap::new());
    // The last cause that names each fixture, after which its new expectation is shown.
    let mut entries = HashMap::new();
    for (fault, case) in faults {
        let shown = || Diagnostic {
            note: None,
            ..fault.clone()
        };
        let index = *indexes.entry(cause_of(fault)).or_insert_with(|| {
            causes.push(Cause {
                fault: shown(),
                ..Cause::default()
            });
            causes.len() - 1
        });
        let cause = &mut causes[index];
        if fault.code != cause.fault.code
            && !(is_of_document(fault) && is_of_document(&cause.fault))
        {
            cause.consequences += 1;
            continue;
        }
        cause.places += 1;
        if cause.places <= 1 + NAMED {
            cause.others.extend((cause.places > 1).then(shown));
            entries.extend(case.map(|case| (&case.name, index)));
        }
    }
    for case in &verdict.cases {
        if let Some(&index) = entries.get(&case.name) {
            causes[index].entries.extend(case.entry.clone());
        }
    }
    causes
}

/// A fixture, an example and a case with the same stray finding each have to be mended.
fn is_of_document(fault: &Diagnostic) -> bool {
    use FaultKind::*;
    matches!(
        FaultKind::find(&fault.code),
        Some(Expectation | Unexpected | Example | Case)
    )
}
