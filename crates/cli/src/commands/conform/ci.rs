//! The gate's report for programs: JSON, JUnit XML and GitHub's annotations.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use mcprules_conformance::gate::{CaseResult, Cause, Tally, Verdict};
use mcprules_conformance::run::{Status, Suite};
use mcprules_model::Diagnostic;
use mcprules_model::text::printable;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use serde::Serialize;

use super::text;
use crate::output::github::Annotations;
use crate::output::{self, repository};

/// Viewers show NaN where there is no time. The gate takes none, so that a report is repeatable.
const NO_TIME: Duration = Duration::ZERO;

pub(super) fn json(verdict: &Verdict) -> Result<String> {
    #[derive(Serialize)]
    struct Json<'a> {
        passed: bool,
        complete: bool,
        totals: BTreeMap<String, Tally>,
        #[serde(flatten)]
        verdict: &'a Verdict,
    }
    let suites = Suite::ALL.map(|suite| (suite.to_string(), verdict.tally(suite)));
    let citations = ("citations".into(), verdict.citation_tally());
    output::json_pretty(&Json {
        passed: verdict.passed(),
        complete: verdict.cases.iter().all(|case| case.status.is_judged()),
        totals: suites.into_iter().chain([citations]).collect(),
        verdict,
    })
}

pub(super) fn annotations(verdict: &Verdict) -> String {
    let mut annotations = Annotations::default();
    let annotate = |cause: &Cause| {
        let entries = text::entries(cause).map(|(heading, it)| format!("{heading}\n{it}"));
        let extent = text::extent(cause)
            .into_iter()
            .map(|it| printable(&it).into());
        let lines = Vec::from_iter(extent.chain(entries));
        annotations.add(&Diagnostic {
            file: path(verdict, &cause.fault.file),
            code: format!("mcprules conform: {}", cause.fault.code),
            note: Some(lines.join("\n")),
            ..cause.fault.clone()
        })
    };
    let log: String = verdict.causes.iter().filter_map(annotate).collect();
    log + &annotations.finish()
}

/// A file that a report names, from the repository's root. That of a revision is `REV:PATH`.
fn path(verdict: &Verdict, file: &str) -> String {
    let is_on_disk = Path::new(file).is_absolute() || Path::new(file).exists();
    match file.split_once(':') {
        Some((revision, path)) if !is_on_disk && verdict.spec.starts_with(revision) => path.into(),
        _ => repository::path(file),
    }
}

pub(super) fn junit(verdict: &Verdict) -> Result<String> {
    let mut report = Report::new(printable(&format!("mcprules conform: {}", verdict.spec)));
    for suite in Suite::ALL {
        let mut tests = TestSuite::new(suite.label());
        tests.add_test_cases(verdict.suite(suite).map(|case| test(verdict, case)));
        report.add_test_suites((tests.tests > 0).then_some(tests));
    }
    let mut catalog = TestSuite::new("catalog");
    let name = |fault: &Diagnostic| format!("{} at {}:{}", fault.code, fault.file, fault.line());
    for fault in &verdict.faults {
        let status = failure(NonSuccessKind::Failure, std::slice::from_ref(fault), "");
        catalog.add_test_case(named(&name(fault), "catalog", status));
    }
    if verdict.faults.is_empty() {
        let name = "records, citations and requirements";
        catalog.add_test_case(named(name, "catalog", TestCaseStatus::success()));
    }
    for fault in &verdict.allowed {
        let reason = format!("allowed: {}", fault.message);
        catalog.add_test_case(named(&name(fault), "catalog", skipped(&reason)));
    }
    for (reason, name) in verdict.gaps() {
        catalog.add_test_case(named(name, "catalog", skipped(reason)));
    }
    report.add_test_suite(catalog);
    report.set_time(NO_TIME);
    for suite in &mut report.test_suites {
        suite.set_time(NO_TIME);
    }
    Ok(report.to_string()?)
}

fn test(verdict: &Verdict, case: &CaseResult) -> TestCase {
    let entry = case.entry.as_deref().unwrap_or_default();
    let mut status = match case.status {
        Status::Passed => TestCaseStatus::success(),
        Status::Wrong if case.faults.is_empty() => skipped("allowed"),
        Status::NotChecked if verdict.causes.is_empty() => skipped("allowed"),
        Status::Wrong => failure(NonSuccessKind::Failure, &case.faults, entry),
        _ => failure(NonSuccessKind::Error, &case.faults, entry),
    };
    status.set_type(case.status.to_string());
    let mut test = named(&case.name, &case.suite.to_string(), status);
    test.extra
        .insert("file".into(), printable(&path(verdict, &case.file)).into());
    test
}

fn named(name: &str, class: &str, status: TestCaseStatus) -> TestCase {
    let mut test = TestCase::new(printable(name), status);
    test.set_classname(class).set_time(NO_TIME);
    test
}

fn skipped(reason: &str) -> TestCaseStatus {
    let mut status = TestCaseStatus::skipped();
    status.set_message(printable(reason));
    status
}

fn failure(kind: NonSuccessKind, faults: &[Diagnostic], entry: &str) -> TestCaseStatus {
    let line = |fault: &Diagnostic| {
        let line = format!("{}:{}: {}", fault.file, fault.line(), fault.message);
        format!("{}\n", printable(&line))
    };
    let mut status = TestCaseStatus::non_success(kind);
    status.set_message(printable(faults.first().map_or("", |fault| &fault.message)));
    status.set_description(faults.iter().map(line).collect::<String>() + entry);
    status
}
