//! The gate's totals and verdict, as text and as Markdown.

use std::collections::BTreeMap;

use mcprules_conformance::gate::{FaultKind, Tally, Verdict};
use mcprules_conformance::run::{Status, Suite};
use mcprules_model::text::counted;

use super::text;
use crate::markup::Markup;
use crate::output::{DIM, GREEN, RED};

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
    let allowed = allowed(verdict);
    let remarks = (verdict.validator.iter().map(|it| ("validator", &**it)))
        .chain(recorded.iter().map(|it| ("recorded", &**it)))
        .chain(allowed.iter().map(|it| ("allowed", &**it)))
        .chain(verdict.gaps());
    let remarks = String::from_iter(remarks.map(|(label, remark)| {
        let remark = markup.styled(DIM, &markup.message(remark));
        match markup {
            Markup::Terminal => format!("  {label:<20} {remark}\n"),
            Markup::Markdown => format!("- {label}: {remark}\n"),
        }
    }));

    let faults = counted(verdict.causes.len(), "fault");
    let despite = match verdict.allowed.len() {
        0 => String::new(),
        count => format!(", with {} allowed", counted(count, "fault")),
    };
    let conclusion = match (verdict.passed(), &verdict.filter) {
        _ if !verdict.is_conclusive() => format!("The gate could not finish ({faults})"),
        (true, None) => format!("The gate passes{despite}"),
        (true, Some(_)) => format!("The selection passes{despite}"),
        (false, _) => format!("The gate fails ({faults})"),
    };
    let conclusion = markup.styled(color(verdict.passed()), &conclusion);
    let spec = markup.plain(&verdict.spec);
    if markup == Markup::Terminal {
        return format!("Gate of {spec}\n{totals}{remarks}{conclusion}\n");
    }
    let head = format!("## {conclusion}\n\nSpec: {spec}\n\n| Checked | Result |\n|---|---|\n");
    let mut blocks = vec![head + &totals, remarks];
    blocks.extend(text::markdown(verdict));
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

/// How many faults of each kind were allowed.
fn allowed(verdict: &Verdict) -> Vec<String> {
    let mut counts: BTreeMap<_, usize> = BTreeMap::new();
    for fault in &verdict.allowed {
        *counts
            .entry((FaultKind::find(&fault.code), &fault.code))
            .or_default() += 1;
    }
    let line = |((_, kind), count)| format!("{} of the kind `{kind}`", counted(count, "fault"));
    counts.into_iter().map(line).collect()
}
