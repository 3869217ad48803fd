//! Sorts faults by what caused them, so that one mistake is read about once.

use std::collections::HashMap;

use mcprules_model::{Diagnostic, Severity, SkipReason};

use super::fault::{DOCUMENT_VERSION, FaultKind, FixtureFault, cause_of, cause_of_findings};
use super::verdict::{CaseResult, Cause, Verdict};
use crate::run::Run;

/// How many places of a cause are named besides the first.
const NAMED: usize = 3;

/// Gives each fault that only follows from another the cause of that one.
pub(super) fn trace(run: &Run, verdict: &mut Verdict, of_fixtures: &mut [FixtureFault]) {
    let mut known = Known {
        run,
        causes: HashMap::new(),
        errors: HashMap::new(),
        unchecked: None,
    };
    let about_fixtures = of_fixtures.iter().map(|it| &it.fault);
    for fault in verdict.faults.iter().chain(about_fixtures) {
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
    for FixtureFault { fixture, fault } in of_fixtures {
        known.trace(fixture, fault);
    }
}

/// The faults of a kind, or only those of one fixture or rule.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    kind: FaultKind,
    fixture: Option<String>,
    rule: Option<String>,
}

impl Key {
    fn new(kind: FaultKind, fixture: Option<&str>, rule: Option<&str>) -> Self {
        Self {
            kind,
            fixture: fixture.map(Into::into),
            rule: rule.map(Into::into),
        }
    }
}

/// The causes of the faults so far.
struct Known<'a> {
    run: &'a Run<'a>,
    /// The cause of the first fault under each key.
    causes: HashMap<Key, String>,
    /// The cause of each fixture's first unexpected error.
    errors: HashMap<String, String>,
    /// The cause of the first fault that keeps something from being checked.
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
        let rule = fault.rule.as_deref();
        for (fixture, rule) in [(fixture, rule), (fixture, None), (None, rule)] {
            let known = self.causes.entry(Key::new(kind, fixture, rule));
            known.or_insert_with(|| cause.clone());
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
        self.causes.get(&Key::new(kind, fixture, rule))
    }

    /// Gives a fault the cause of the fault that it follows from, unless it has one.
    fn trace(&self, fixture: &str, fault: &mut Diagnostic) {
        if fault.note.is_none() {
            fault.note = self.earlier_cause(fixture, fault).cloned();
        }
    }

    fn earlier_cause(&self, fixture: &str, fault: &Diagnostic) -> Option<&String> {
        use FaultKind::*;
        let (rule, error) = (fault.rule.as_deref(), self.errors.get(fixture));
        let of_rule = |kind| self.get(kind, None, Some(rule?));
        let mismatch = |rule| {
            let of = |kind| self.get(kind, Some(fixture), rule);
            of(Unexpected).or_else(|| of(Missing))
        };
        match FaultKind::find(&fault.code)? {
            Missing if error.is_some_and(|it| it == DOCUMENT_VERSION) => error,
            Missing => of_rule(Unimplemented)
                .or_else(|| of_rule(Expectation))
                .or_else(|| self.why_skipped(fixture, rule?)),
            Folder => error
                .or_else(|| mismatch(None))
                .or_else(|| self.uncited_severity(fixture, rule)),
            Citation => of_rule(Unimplemented)
                .or_else(|| mismatch(rule))
                .or(error)
                .or_else(|| self.why_skipped(fixture, rule?))
                .or_else(|| self.uncited_severity(fixture, rule)),
            _ => None,
        }
    }

    /// The cause that kept a rule from running on a fixture, if it didn't run.
    fn why_skipped(&self, fixture: &str, rule: &str) -> Option<&String> {
        let report = self.run.fixture(fixture)?.answer.as_ref().ok()?;
        let mut results = report.results.iter().filter(|it| it.rule == rule);
        match results.find_map(|it| it.reason)? {
            SkipReason::EarlierStageFailed => self.errors.get(fixture),
            SkipReason::NotImplemented => {
                (self.get(FaultKind::Table, None, Some(rule))).or(self.unchecked.as_ref())
            }
            SkipReason::Operation => None,
        }
    }

    /// The cause of a finding in a fixture whose severity its record doesn't cite. The rule's level
    /// has then likely changed, which outdates the fixture's folder and citations too.
    fn uncited_severity(&self, fixture: &str, rule: Option<&str>) -> Option<&String> {
        let findings = self.run.fixture(fixture)?.findings().iter();
        let mut findings = findings.filter(|it| rule.is_none_or(|rule| rule == it.rule));
        findings.find_map(|it| {
            let cause = self.get(FaultKind::Severity, None, Some(&it.rule))?;
            (*cause == cause_of_findings(it.severity, &it.rule)).then_some(cause)
        })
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
        let is_like_first = fault.code == cause.fault.code
            || (is_of_document(fault) && is_of_document(&cause.fault));
        if !is_like_first {
            cause.consequences += 1;
            continue;
        }
        cause.places += 1;
        if cause.places <= 1 + NAMED {
            if cause.places > 1 {
                cause.others.push(shown());
            }
            entries.extend(case.map(|case| (&case.name, index)));
        }
    }
    for case in &verdict.cases {
        if let Some(&index) = entries.get(&case.name) {
            let cause = &mut causes[index];
            cause.entries.extend(case.entry.clone());
            (cause.moves).extend(case.move_to.clone().map(|to| (case.name.clone(), to)));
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
