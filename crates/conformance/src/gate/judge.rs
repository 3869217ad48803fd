//! Judges one fixture, case or example by what its run gave.

use std::collections::HashSet;

use mcprules_model::text::{last_segment, unique};
use mcprules_model::{Diagnostic, Finding, Outcome, Path, Report, Severity, Source, Syntax};
use mcprules_validate::SERIALIZATION;

use super::fault::{DOCUMENT_VERSION, FaultKind, cause_of_findings, caused_by_finding};
use super::verdict::CaseResult;
use crate::citations::rejection;
use crate::expectations::{Expectation, Expectations, Mismatch};
use crate::fixtures::Folder;
use crate::run::{NoReport, Performed, Run, Status, Suite, Validated};
use crate::text::shown_pointer;

pub(super) struct Judge<'a> {
    pub run: &'a Run<'a>,
    pub expectations: &'a Expectations,
    /// When recording: the fixtures that contradict a citation.
    pub recording: Option<HashSet<&'a str>>,
}

/// An error as a fault of a `kind`, or as `no-result` where there was nothing to judge.
fn unusable(kind: FaultKind, status: Status, error: &Diagnostic) -> Diagnostic {
    match status.is_judged() {
        true => kind.of(error.clone()),
        false => FaultKind::NoResult.of(error.clone()),
    }
}

impl Judge<'_> {
    pub fn operation(&self, performed: &Performed) -> CaseResult {
        let (spec, name, status) = (self.run.spec, &performed.name, performed.status);
        let faults = (performed.fault.iter()).map(|it| unusable(FaultKind::Case, status, it));
        let faults = faults.map(|fault| match &performed.error {
            Some(error) => caused_by_finding(fault, error),
            None => fault,
        });
        CaseResult {
            name: name.clone(),
            suite: Suite::Operations,
            file: spec.files.display(&spec.fixture_path(name)),
            status,
            faults: faults.collect(),
            ..CaseResult::default()
        }
    }

    /// Judges a document. `faults` are those that its result has against the result format.
    pub fn document(&self, validated: &Validated, faults: Vec<Diagnostic>) -> CaseResult {
        let source = &validated.document.source;
        let mut case = CaseResult {
            name: validated.name.clone(),
            suite: validated.suite,
            file: source.name.clone(),
            faults,
            ..CaseResult::default()
        };
        let report = match &validated.answer {
            Ok(report) => report,
            Err(NoReport { status, error }) => {
                case.faults
                    .push(unusable(FaultKind::Result, *status, error));
                case.status = *status;
                return case;
            }
        };
        if let Some(cause) = report.no_verdict()
            && case.faults.is_empty()
            && self.needs_missing_check(validated, report)
        {
            (case.faults).push(FaultKind::NoResult.in_file(&source.name, cause));
            case.status = Status::NotChecked;
            return case;
        }
        match validated.suite {
            Suite::Fixtures => self.fixture(validated, report, &mut case),
            Suite::Serialization => case.faults.extend(self.decoding(validated, report)),
            _ => {
                let prefix = "the example is invalid: ";
                let errors = at_findings(source, report.errors(), FaultKind::Example, prefix);
                case.faults.extend(errors);
            }
        }
        if !case.faults.is_empty() {
            case.status = Status::Wrong;
        }
        case
    }

    /// Whether only a missing check stands between a document and its verdict. If the rules that
    /// ran already contradict its expectation, it is simply wrong.
    fn needs_missing_check(&self, validated: &Validated, report: &Report) -> bool {
        let expected = self.expectations.entries.get(&validated.name);
        let (Suite::Fixtures, Some(expected)) = (validated.suite, expected) else {
            return validated.suite != Suite::Serialization;
        };
        let (actual, lacking) = (Expectation::of(&report.findings), report.not_checked());
        let is_lacking = |missing: &Mismatch| lacking.iter().any(|it| it.rule == missing.rule);
        actual.without(expected).is_empty() && expected.without(&actual).iter().all(is_lacking)
    }

    /// Holds a fixture to its expectation and to its folder.
    fn fixture(&self, fixture: &Validated, report: &Report, case: &mut CaseResult) {
        let misplaced = misplaced(fixture, report);
        match self.expectations.entries.get(&fixture.name) {
            Some(expected) => self.compare(fixture, report, expected, case),
            None => self.without_expectation(fixture, report, misplaced.is_some(), case),
        }
        case.faults.extend(misplaced);
    }

    fn compare(
        &self,
        fixture: &Validated,
        report: &Report,
        expected: &Expectation,
        case: &mut CaseResult,
    ) {
        let (source, actual) = (&fixture.document.source, Expectation::of(&report.findings));
        (case.missing, case.unexpected) = (expected.without(&actual), actual.without(expected));
        if case.missing.is_empty() && case.unexpected.is_empty() {
            return;
        }
        let mut unexpected = unexpected(source, report, &case.unexpected);
        let mut missing = Vec::new();
        for mismatch in &case.missing {
            let mut fault = self.missing(fixture, expected, mismatch);
            join_severities(mismatch, &mut fault, &mut unexpected);
            missing.push(fault);
        }
        case.faults.extend(unexpected);
        case.faults.extend(source.place(missing));
        // An entry would only hide a missing check, or a document of another version.
        let is_stale = (case.faults.iter()).any(|it| it.note.as_deref() == Some(DOCUMENT_VERSION));
        if !is_stale && report.no_verdict().is_none() {
            case.move_to = self.new_name(&fixture.name, Folder::for_report(report));
            case.entry = Some(actual.entry(case.move_to.as_ref().unwrap_or(&fixture.name)));
        }
    }

    /// A free name for a fixture in a folder, unless it is there already.
    fn new_name(&self, name: &str, folder: Folder) -> Option<String> {
        if Folder::of(name) == Some(folder) {
            return None;
        }
        let (stem, extension) = last_segment(name).rsplit_once('.')?;
        let named = |stem: &str| format!("{}/{stem}.{extension}", folder.name());
        let taken = &self.run.inventory.fixtures;
        let is_free = |stem: &str| taken.binary_search(&named(stem)).is_err();
        Some(named(&unique(stem, is_free)))
    }

    /// Records a fixture's expectation if that is asked for and safe, and else faults the lack.
    fn without_expectation(
        &self,
        fixture: &Validated,
        report: &Report,
        is_misplaced: bool,
        case: &mut CaseResult,
    ) {
        let (name, actual) = (&fixture.name, Expectation::of(&report.findings));
        let fault = |message| FaultKind::Expectation.in_file(&case.file, message);
        let Some(contradicted) = &self.recording else {
            let list = &self.expectations.source.name;
            let mut fault = fault(format!("the fixture has no expectation in {list}"));
            if !is_misplaced {
                fault = fault.help("add the entry, or let `--record` add it");
                case.entry = Some(actual.entry(name));
            }
            case.faults.push(fault);
            return;
        };
        let is_known = |finding: &Finding| self.run.spec.rule(&finding.rule).is_some();
        let cause = if is_misplaced {
            "it contradicts its folder"
        } else if contradicted.contains(&**name) {
            "it contradicts a citation"
        } else if !case.faults.is_empty() || !report.findings.iter().all(is_known) {
            "its result isn't sound, or names a rule that has no record"
        } else {
            case.recorded = Some(actual);
            return;
        };
        let mut fault = fault(format!(
            "the fixture's expectation was not recorded: {cause}"
        ));
        if let Some(error) = self.uncited_error(name, report) {
            let (rule, place) = (&error.rule, shown_pointer(&error.path));
            fault.message += &format!(", with the error `{rule}` at {place}");
            fault = caused_by_finding(fault, error);
        }
        case.faults.push(fault);
    }

    /// The first error that no record cites a fixture for, which is likely what is wrong with it.
    fn uncited_error<'r>(&self, fixture: &str, report: &'r Report) -> Option<&'r Finding> {
        report.errors().find(|error| {
            let mut cited =
                (self.run.spec.rule(&error.rule).into_iter()).flat_map(|it| &it.fixtures);
            !cited.any(|it| it.path == fixture && it.outcome == Outcome::Error)
        })
    }

    /// Points at where a finding should have been: its pinned location or else its cited fragment.
    fn missing(&self, fixture: &Validated, expected: &Expectation, it: &Mismatch) -> Diagnostic {
        let (rule, severity) = (&it.rule, it.severity);
        let pinned = || expected.rules(severity).0.get(rule)?.as_ref()?.first();
        let cited = || {
            let mut citations = self.run.spec.rule(rule)?.fixtures.iter();
            Some(&citations.find(|it| it.path == fixture.name)?.pointer)
        };
        let location = it.location.as_ref().or_else(pinned);
        let place = location.map_or(String::new(), |at| format!(" at {}", shown_pointer(at)));
        let message = format!("missing {severity} `{rule}`{place}");
        let fault = FaultKind::Missing.fault(message).of_rule(rule);
        let resolve = |at: &String| Path::resolve(at, fixture.document.value());
        match location.or_else(cited).and_then(resolve) {
            None if location.is_some() => fault.help("the fixture has nothing at that location"),
            path => fault.at(path.unwrap_or_default()),
        }
    }

    fn decoding(&self, case: &Validated, report: &Report) -> Vec<Diagnostic> {
        let source = &case.document.source;
        let folder = case.name.split('/').nth(1).unwrap_or_default();
        let message = match (folder, rejection(self.run.spec, report)) {
            ("expected-invalid", None) => {
                Some("the file is in expected-invalid, but it is decoded".into())
            }
            ("expected-invalid", Some(_)) => None,
            (_, Some(error)) => {
                let prefix = format!("the file is in {folder}, but it is rejected: ");
                return at_findings(source, [error], FaultKind::Case, &prefix);
            }
            ("equivalent", None) => self.twin_differs(case),
            (_, None) => None,
        };
        let fault = message.map(|message| FaultKind::Case.in_file(&source.name, message));
        Vec::from_iter(fault.map(|fault| fault.of_rule(self.run.spec.own_id(SERIALIZATION))))
    }

    /// Files in `equivalent/` that share a name must hold the same data, and get the same findings.
    fn twin_differs(&self, case: &Validated) -> Option<String> {
        let (syntax, names) = (
            case.document.source.syntax,
            &self.run.inventory.serialization,
        );
        let prefix = format!("{}.", case.name.rsplit_once('.')?.0);
        let later = &names[names.partition_point(|name| *name < prefix)..];
        let namesakes = later.iter().take_while(|name| name.starts_with(&prefix));
        let mut namesakes = namesakes.filter_map(|name| self.run.fixture(name));
        let Some(twin) = namesakes.find(|other| other.document.source.syntax != syntax) else {
            let other = match syntax {
                Syntax::Json => "YAML",
                Syntax::Yaml => "JSON",
            };
            return Some(format!(
                "the file is in equivalent, but has no {other} twin of the same name"
            ));
        };
        let (name, data) = (&twin.document.source.name, &twin.document.decoded);
        let (ours, theirs) = (case.document.value(), &data.as_ref().ok()?.value);
        if let Some(difference) = mcprules_views::exact_difference(ours, theirs) {
            let place = shown_pointer(&difference.path());
            return Some(format!("its data differs from {name} at {place}"));
        }
        let differ = Expectation::of(case.findings()) != Expectation::of(twin.findings());
        (differ && twin.answer.is_ok()).then(|| format!("its findings differ from those of {name}"))
    }
}

/// A finding that is missing while its rule reports the other severity has only changed its severity,
/// as when the rule's level did. Both faults get one cause.
fn join_severities(lacking: &Mismatch, missing: &mut Diagnostic, unexpected: &mut [Diagnostic]) {
    let (expected, other) = match lacking.severity {
        Severity::Error => ("an error", Severity::Warning),
        Severity::Warning => ("a warning", Severity::Error),
    };
    let cause = Some(cause_of_findings(other, &lacking.rule));
    if let Some(fault) = unexpected.iter_mut().find(|it| it.note == cause) {
        fault.help = Some(format!(
            "{expected} of this rule is missing instead; if its level was changed on purpose, \
             mend the fixture's expectation, its folder and the `outcome` that cites it"
        ));
        missing.note = cause;
    }
}

fn misplaced(fixture: &Validated, report: &Report) -> Option<Diagnostic> {
    let (folder, fitting) = (Folder::of(&fixture.name)?, Folder::for_report(report));
    let has = match fitting {
        _ if fitting == folder || report.no_verdict().is_some() => return None,
        Folder::Invalid => "an error",
        Folder::Valid => "no findings",
        Folder::Warning => "only warnings",
    };
    let source = &fixture.document.source;
    let message = format!("the fixture is in {}, but has {has}", folder.name());
    let help = format!("if that is meant, move it to {}", fitting.name());
    let fault = FaultKind::Folder.in_file(&source.name, message).help(help);
    let gravest = report.errors().chain(&report.findings).next();
    Some(match source.mark(gravest).pop() {
        Some(marks) => fault.labeled(source.label(&source.lines(), marks.focus, "")),
        None => fault,
    })
}

fn unexpected(source: &Source, report: &Report, mismatches: &[Mismatch]) -> Vec<Diagnostic> {
    let keys = (mismatches.iter()).map(|it| (&*it.rule, it.severity, it.location.clone()));
    let keys: HashSet<_> = keys.collect();
    let findings = report.findings.iter().filter(|finding| {
        let has = |location| keys.contains(&(&*finding.rule, finding.severity, location));
        has(None) || has(Some(finding.path.to_string()))
    });
    at_findings(source, findings, FaultKind::Unexpected, "unexpected ")
}

/// A fault at each finding, which it describes after a prefix.
fn at_findings<'a>(
    source: &Source,
    findings: impl IntoIterator<Item = &'a Finding>,
    kind: FaultKind,
    prefix: &str,
) -> Vec<Diagnostic> {
    let findings: Vec<&Finding> = findings.into_iter().collect();
    let lines = std::cell::LazyCell::new(|| source.lines());
    let marks = source.mark(findings.iter().copied());
    let faults = findings.into_iter().zip(marks).map(|(finding, marks)| {
        let Finding { rule, severity, .. } = finding;
        let place = shown_pointer(&finding.path);
        let mut message = format!("{prefix}{severity} `{rule}` at {place}");
        if !finding.message.is_empty() {
            message += &format!(": {}", finding.message);
        }
        let label = source.label(&lines, marks.focus, "");
        caused_by_finding(kind.fault(message).of_rule(rule).labeled(label), finding)
    });
    faults.collect()
}
