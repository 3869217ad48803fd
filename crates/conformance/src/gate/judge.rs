//! Judges one fixture, decoding case or example by its report.

use std::collections::{BTreeSet, HashSet};

use mcprules_model::{Finding, Path, Report, Severity, Spec, Syntax};
use mcprules_validate::SERIALIZATION;

use super::documents::Document;
use super::fault::{self, Fault, Kind};
use super::results;
use super::verdict::{Case, Status, Suite};
use crate::citations::pointer;
use crate::expectations::{Expectation, Expectations, Mismatch};
use crate::fixtures::Folder;

pub(super) struct Judge<'a> {
    pub spec: &'a Spec,
    pub expectations: &'a Expectations,
    /// The decoding cases, sorted by name.
    pub decodings: Vec<&'a Document>,
    /// For an outside validator, the rules that it is already known to lack.
    pub external: Option<&'a BTreeSet<&'a str>>,
    /// When recording: the fixtures that contradict a citation.
    pub recording: Option<&'a HashSet<String>>,
}

impl Judge<'_> {
    pub fn case(&self, document: &Document) -> Case {
        let file = &document.source.name;
        let mut case = Case::new(&document.name, document.suite, file, Vec::new());
        let report = match &document.answer {
            Ok(report) => report,
            Err((status, error)) => {
                let kind = if status.is_judged() {
                    Kind::Result
                } else {
                    Kind::NoResult
                };
                case.faults.push(Fault::unusable(kind, error.clone()));
                case.status = *status;
                return case;
            }
        };
        // A document that can't be decoded needn't have rule results.
        if let (Some(unimplemented), Ok(decoded)) = (self.external, &document.decoded) {
            for (rule, message) in results::check(self.spec, &decoded.value, report, unimplemented)
            {
                let mut fault = Fault::new(Kind::Result, message).in_file(file);
                fault.rule = rule.map(Into::into);
                case.faults.push(fault);
            }
        }
        if let Some(cause) = report.no_verdict()
            && case.faults.is_empty()
            && self.needs_missing_check(document, report)
        {
            case.faults
                .push(Fault::new(Kind::NoResult, cause).in_file(file));
            case.status = Status::NotChecked;
            return case;
        }
        match document.suite {
            Suite::Fixtures => self.fixture(document, report, &mut case),
            Suite::Serialization => case.faults.extend(self.decoding(document, report)),
            _ => {
                let errors = shown(
                    document,
                    report.errors(),
                    Kind::Example,
                    "the example is invalid: ",
                );
                case.faults.extend(errors);
            }
        }
        if !case.faults.is_empty() {
            case.status = Status::Wrong;
        }
        case
    }

    /// Whether a document without a verdict isn't already wrong by the rules that were checked.
    fn needs_missing_check(&self, document: &Document, report: &Report) -> bool {
        let expected = self.expectations.entries.get(&document.name);
        let (Suite::Fixtures, Some(expected)) = (document.suite, expected) else {
            return document.suite != Suite::Serialization;
        };
        let (actual, lacking) = (Expectation::of(&report.findings), report.not_checked());
        let is_lacking = |missing: &Mismatch| lacking.iter().any(|it| it.rule == missing.rule);
        actual.without(expected).is_empty() && expected.without(&actual).iter().all(is_lacking)
    }

    fn fixture(&self, document: &Document, report: &Report, case: &mut Case) {
        let (name, file) = (&document.name, &document.source.name);
        let misplaced = misplaced(document, report);
        let fits_folder = misplaced.is_none();
        let actual = Expectation::of(&report.findings);
        if let Some(expected) = self.expectations.entries.get(name) {
            (case.missing, case.unexpected) = (expected.without(&actual), actual.without(expected));
            case.faults.extend(self.missing(document, &case.missing));
            case.faults
                .extend(unexpected(document, report, &case.unexpected));
            if !case.missing.is_empty() || !case.unexpected.is_empty() {
                case.entry = Some(actual.entry(name));
            }
            case.faults.extend(misplaced);
            return;
        }
        let list = &self.expectations.source.name;
        let mut fault = Fault::new(
            Kind::Expectation,
            format!("the fixture has no expectation in {list}"),
        );
        if let Some(contradicted) = self.recording {
            let is_known = |finding: &Finding| self.spec.rule(&finding.rule).is_some();
            let cause = if !fits_folder {
                "it contradicts its folder"
            } else if contradicted.contains(name) {
                "it contradicts a citation"
            } else if !case.faults.is_empty() || !report.findings.iter().all(is_known) {
                "its result isn't sound, or names a rule that has no record"
            } else {
                case.recorded = Some(actual);
                return;
            };
            fault.message = format!("the fixture's expectation was not recorded: {cause}");
        } else if fits_folder {
            fault = fault.help("add the entry, or let `--record` add it");
            case.entry = Some(actual.entry(name));
        }
        case.faults.push(fault.in_file(file));
        case.faults.extend(misplaced);
    }

    /// Points at where each finding should have been: its pinned location or else its cited fragment.
    fn missing(&self, document: &Document, missing: &[Mismatch]) -> Vec<Fault> {
        let expected = self.expectations.entries.get(&document.name);
        let fault = |Mismatch {
                         rule,
                         severity,
                         location,
                     }: &Mismatch| {
            let pinned = || {
                expected?
                    .of_severity(*severity)
                    .0
                    .get(rule)?
                    .as_ref()?
                    .first()
            };
            let cited = || {
                let mut citations = self.spec.rule(rule)?.fixtures.iter();
                Some(
                    &citations
                        .find(|citation| citation.path == document.name)?
                        .pointer,
                )
            };
            let location = location.as_ref().or_else(pinned);
            let place = location.map_or(String::new(), |at| format!(" at {}", pointer(at)));
            let path = (location.or_else(cited)).and_then(|at| Path::resolve(at, document.value()));
            let fault = Fault::new(Kind::Missing, format!("missing {severity} `{rule}`{place}"))
                .of_rule(rule);
            match (location, path) {
                (Some(_), None) => (
                    fault.help("the fixture has nothing at that location"),
                    Path::default(),
                ),
                (_, path) => (fault, path.unwrap_or_default()),
            }
        };
        fault::at_paths(&document.source, missing.iter().map(fault).collect())
    }

    fn decoding(&self, document: &Document, report: &Report) -> Vec<Fault> {
        let wrong = |message: &str| {
            let fault = Fault::new(Kind::Case, message).of_rule(SERIALIZATION);
            vec![fault.in_file(&document.source.name)]
        };
        let folder = document.name.split('/').nth(1).unwrap_or_default();
        match (folder, rejection(report)) {
            ("expected-invalid", None) => {
                wrong("the file is in expected-invalid, but it is decoded")
            }
            ("expected-invalid", Some(_)) => Vec::new(),
            (_, Some(error)) => {
                let prefix = format!("the file is in {folder}, but it is rejected: ");
                shown(document, [error], Kind::Case, &prefix)
            }
            ("equivalent", None) => self
                .twin_differs(document)
                .map_or(Vec::new(), |cause| wrong(&cause)),
            (_, None) => Vec::new(),
        }
    }

    /// Files in `equivalent/` that share a name must hold the same data, and get the same findings.
    fn twin_differs(&self, document: &Document) -> Option<String> {
        let (stem, _) = document.name.rsplit_once('.')?;
        let prefix = format!("{stem}.");
        let start = (self.decodings).partition_point(|other| other.name < prefix);
        let namesakes = self.decodings.iter().skip(start);
        let mut namesakes = namesakes.take_while(|other| other.name.starts_with(&prefix));
        let Some(twin) = namesakes.find(|other| other.source.syntax != document.source.syntax)
        else {
            let other = if document.source.syntax == Syntax::Json {
                "YAML"
            } else {
                "JSON"
            };
            return Some(format!(
                "the file is in equivalent, but has no {other} twin of the same name"
            ));
        };
        let findings =
            |document: &Document| Some(Expectation::of(&document.answer.as_ref().ok()?.findings));
        let name = &twin.source.name;
        match mcprules_views::exact_difference(document.value(), &twin.decoded.as_ref().ok()?.value)
        {
            Some(difference) => Some(format!(
                "its data differs from {name} at {}",
                pointer(&difference.path())
            )),
            None if findings(document)? != findings(twin)? => {
                Some(format!("its findings differ from those of {name}"))
            }
            None => None,
        }
    }
}

/// The error of a document that the validator couldn't decode.
pub(super) fn rejection(report: &Report) -> Option<&Finding> {
    report
        .errors()
        .find(|finding| finding.rule == SERIALIZATION)
}

fn misplaced(document: &Document, report: &Report) -> Option<Fault> {
    let (folder, fitting) = (Folder::of(&document.name)?, Folder::for_report(report));
    let has = match fitting {
        _ if fitting == folder => return None,
        Folder::Invalid => "an error",
        Folder::Valid => "no findings",
        Folder::Warning => "only warnings",
    };
    let message = format!("the fixture is in {}, but has {has}", folder.name());
    let help = format!("if that is meant, move it to {}", fitting.name());
    let fault = Fault::new(Kind::Folder, message).help(help);
    let gravest = report.errors().chain(&report.findings).next();
    let Some(marks) = document.source.mark(gravest).pop() else {
        return Some(fault.in_file(&document.source.name));
    };
    fault::at_spans(&document.source, [(fault, marks.focus)]).pop()
}

fn unexpected(document: &Document, report: &Report, mismatches: &[Mismatch]) -> Vec<Fault> {
    let keys = mismatches
        .iter()
        .map(|m| (&*m.rule, m.severity, m.location.clone()));
    let keys: HashSet<(&str, Severity, Option<String>)> = keys.collect();
    let is_unexpected = |finding: &&Finding| {
        let has = |location| keys.contains(&(&*finding.rule, finding.severity, location));
        !keys.is_empty() && (has(None) || has(Some(finding.path.to_string())))
    };
    shown(
        document,
        report.findings.iter().filter(is_unexpected),
        Kind::Unexpected,
        "unexpected ",
    )
}

/// A fault at each finding, which it describes after a prefix.
fn shown<'a>(
    document: &Document,
    findings: impl IntoIterator<Item = &'a Finding>,
    kind: Kind,
    prefix: &str,
) -> Vec<Fault> {
    let findings: Vec<&Finding> = findings.into_iter().collect();
    let marks = document.source.mark(findings.iter().copied());
    let faults = findings.into_iter().map(|finding| {
        let Finding {
            rule,
            severity,
            message,
            ..
        } = finding;
        let (place, colon) = (
            pointer(&finding.path),
            if message.is_empty() { "" } else { ": " },
        );
        Fault::new(
            kind,
            format!("{prefix}{severity} `{rule}` at {place}{colon}{message}"),
        )
        .of_rule(rule)
    });
    fault::at_spans(
        &document.source,
        faults.zip(marks.into_iter().map(|marks| marks.focus)),
    )
}
