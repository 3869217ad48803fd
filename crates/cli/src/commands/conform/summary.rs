//! The gate's totals and verdict, as text and as Markdown.

use std::collections::BTreeMap;
use std::fmt::Write;

use mcprules_conformance::gate::{Tally, Verdict};
use mcprules_conformance::markdown;
use mcprules_conformance::run::{Status, Suite};
use mcprules_model::text::{counted, printable};

use crate::output::{DIM, GREEN, RED};

/// A job summary on GitHub may have 1 MiB.
const MOST_LISTED: usize = 200;

/// One line of totals.
struct Row {
    label: &'static str,
    tally: Tally,
    /// Such as `140 of 141 pass (1 wrong)`.
    result: String,
}

fn rows(verdict: &Verdict) -> Vec<Row> {
    let suite = |suite: Suite| {
        let mut failures: BTreeMap<Status, usize> = BTreeMap::new();
        for case in verdict
            .suite(suite)
            .filter(|case| case.status != Status::Passed)
        {
            *failures.entry(case.status).or_default() += 1;
        }
        let failures: Vec<_> = failures
            .iter()
            .map(|(status, count)| format!("{count} {status}"))
            .collect();
        let tally = verdict.tally(suite);
        let mut result = format!("{} of {} pass", tally.passed, tally.total);
        if !failures.is_empty() {
            result += &format!(" ({})", failures.join(", "));
        }
        Row {
            label: suite.label(),
            tally,
            result,
        }
    };
    let tally = verdict.citation_tally();
    let citations = Row {
        label: "citations",
        tally,
        result: format!("{} of {} hold", tally.passed, tally.total),
    };
    let rows = Suite::ALL.into_iter().map(suite).chain([citations]);
    rows.filter(|row| row.tally.total > 0).collect()
}

/// What else a reader should know, each with a heading word.
fn remarks(verdict: &Verdict, recorded_in: Option<&str>) -> Vec<(&'static str, String)> {
    let recorded = recorded_in.map(|file| {
        format!(
            "{} in {file}",
            counted(verdict.recorded().len(), "new expectation")
        )
    });
    let validator = verdict
        .validator
        .iter()
        .map(|command| ("validator", command.clone()));
    let not_run = verdict
        .not_run
        .iter()
        .map(|folder| ("not run", folder.clone()));
    let not_checked = verdict
        .not_checked
        .iter()
        .map(|what| ("not checked", what.clone()));
    (validator
        .chain(recorded.map(|what| ("recorded", what)))
        .chain(not_run)
        .chain(not_checked))
    .collect()
}

fn conclusion(verdict: &Verdict) -> String {
    let faults = counted(verdict.all_faults().count(), "fault");
    match (verdict.passed(), &verdict.filter) {
        _ if !verdict.is_conclusive() => format!("The gate could not finish ({faults})"),
        (true, None) => "The gate passes".into(),
        (true, Some(_)) => "The selection passes".into(),
        (false, _) => format!("The gate fails ({faults})"),
    }
}

pub(super) fn text(verdict: &Verdict, recorded_in: Option<&str>) -> String {
    let mut text = format!("Gate of {}\n", printable(&verdict.spec));
    for Row {
        label,
        tally,
        result,
    } in rows(verdict)
    {
        let style = if tally.passed == tally.total {
            GREEN
        } else {
            RED
        };
        let _ = writeln!(text, "  {label:<20} {style}{result}{style:#}");
    }
    for (label, remark) in remarks(verdict, recorded_in) {
        let _ = writeln!(text, "  {label:<20} {DIM}{}{DIM:#}", printable(&remark));
    }
    let style = if verdict.passed() { GREEN } else { RED };
    format!("{text}{style}{}{style:#}\n", conclusion(verdict))
}

pub(super) fn markdown(verdict: &Verdict, recorded_in: Option<&str>) -> String {
    let (conclusion, spec) = (conclusion(verdict), markdown::escape(&verdict.spec));
    let mut text = format!("## {conclusion}\n\nSpec: {spec}\n\n| Checked | Result |\n|---|---|\n");
    for Row { label, result, .. } in rows(verdict) {
        let _ = writeln!(text, "| {label} | {result} |");
    }
    for (index, (label, remark)) in remarks(verdict, recorded_in).into_iter().enumerate() {
        let gap = if index == 0 { "\n" } else { "" };
        let _ = writeln!(text, "{gap}- {label}: {}", markdown::message(&remark));
    }
    let count = verdict.all_faults().count();
    if count > 0 {
        text += "\n### Faults\n\n";
    }
    for fault in verdict.all_faults().take(MOST_LISTED) {
        let place = markdown::code(&format!("{}:{}", fault.file, fault.line()));
        let _ = writeln!(text, "- {place}: {}", markdown::message(&fault.message));
    }
    if count > MOST_LISTED {
        let _ = writeln!(text, "- and {} more", count - MOST_LISTED);
    }
    let entries = verdict
        .cases
        .iter()
        .filter_map(|case| case.entry.as_deref());
    let entries: String = entries.take(MOST_LISTED).collect();
    if !entries.is_empty() {
        text += "\n### Expectations, if the changes are meant\n\n";
        text += &markdown::fence("yaml", &entries);
    }
    text
}
