//! The gate's totals and verdict, as text and as Markdown.

use std::collections::BTreeMap;

use mcprules_conformance::gate::{Tally, Verdict};
use mcprules_conformance::markdown;
use mcprules_conformance::run::{Status, Suite};
use mcprules_model::text::counted;

use crate::markup::Markup;
use crate::output::{DIM, GREEN, RED};

/// A job summary on GitHub may have 1 MiB.
const MOST_LISTED: usize = 200;

pub(super) fn write(markup: Markup, verdict: &Verdict, recorded_in: Option<&str>) -> String {
    let color = |is_fine| if is_fine { GREEN } else { RED };
    let mut totals = String::new();
    let mut add = |label: &str, Tally { passed, total }, rest: &str| {
        let result = format!("{passed} of {total} {rest}");
        let result = markup.styled(color(passed == total), &result);
        match markup {
            _ if total == 0 => {}
            Markup::Terminal => totals += &format!("  {label:<20} {result}\n"),
            Markup::Markdown => totals += &format!("| {label} | {result} |\n"),
        }
    };
    for suite in Suite::ALL {
        let outcomes = outcomes(verdict, suite);
        add(suite.label(), verdict.tally(suite), &outcomes);
    }
    add("citations", verdict.citation_tally(), "hold");

    let recorded = counted(verdict.recorded().len(), "new expectation");
    let recorded = recorded_in.map(|file| format!("{recorded} in {file}"));
    let remarks = (verdict.validator.iter().map(|it| ("validator", &**it)))
        .chain(recorded.iter().map(|it| ("recorded", &**it)))
        .chain(verdict.gaps());
    let remarks = String::from_iter(remarks.map(|(label, remark)| {
        let remark = markup.styled(DIM, &markup.message(remark));
        match markup {
            Markup::Terminal => format!("  {label:<20} {remark}\n"),
            Markup::Markdown => format!("- {label}: {remark}\n"),
        }
    }));

    let faults = counted(verdict.all_faults().count(), "fault");
    let conclusion = match (verdict.passed(), &verdict.filter) {
        _ if !verdict.is_conclusive() => format!("The gate could not finish ({faults})"),
        (true, None) => "The gate passes".into(),
        (true, Some(_)) => "The selection passes".into(),
        (false, _) => format!("The gate fails ({faults})"),
    };
    let conclusion = markup.styled(color(verdict.passed()), &conclusion);
    let spec = markup.plain(&verdict.spec);
    if markup == Markup::Terminal {
        return format!("Gate of {spec}\n{totals}{remarks}{conclusion}\n");
    }
    let head = format!("## {conclusion}\n\nSpec: {spec}\n\n| Checked | Result |\n|---|---|\n");
    let mut blocks = vec![head + &totals, remarks];
    blocks.extend(listed_faults(verdict));
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n")
}

/// Such as `pass (1 wrong, 2 crashed)`.
fn outcomes(verdict: &Verdict, suite: Suite) -> String {
    let mut counts: BTreeMap<Status, usize> = BTreeMap::new();
    for case in verdict.suite(suite) {
        *counts.entry(case.status).or_default() += 1;
    }
    counts.remove(&Status::Passed);
    let counts = Vec::from_iter(counts.iter().map(|(status, n)| format!("{n} {status}")));
    match counts.is_empty() {
        true => "pass".into(),
        false => format!("pass ({})", counts.join(", ")),
    }
}

/// Markdown has no source lines, so it lists the faults, and then the entries that would pass.
fn listed_faults(verdict: &Verdict) -> Vec<String> {
    let mut faults = String::new();
    for fault in verdict.all_faults().take(MOST_LISTED) {
        let place = markdown::code(&format!("{}:{}", fault.file, fault.line()));
        faults += &format!("- {place}: {}\n", markdown::message(&fault.message));
    }
    if let more @ 1.. = verdict.all_faults().count().saturating_sub(MOST_LISTED) {
        faults += &format!("- and {more} more\n");
    }
    let entries = verdict.cases.iter().filter_map(|it| it.entry.as_deref());
    let entries: String = entries.take(MOST_LISTED).collect();
    let mut blocks =
        Vec::from_iter((!faults.is_empty()).then(|| format!("### Faults\n\n{faults}")));
    if !entries.is_empty() {
        blocks.push("### Expectations, if the changes are meant\n".into());
        blocks.push(markdown::fence("yaml", &entries));
    }
    blocks
}
