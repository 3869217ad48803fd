//! The score and the survivors of mutation.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anstyle::Style;
use mcprules_conformance::mutation::{Mutant, MutationReport, NewFixture};
use mcprules_model::text::counted;

use crate::markup::Markup::{self, Markdown, Terminal};
use crate::output::{DIM, GREEN, RED, YELLOW};

const LEFT_OUT: &str = "has no expectation or doesn't meet it; `mcprules conform` says more";
const INERT: &str = "Inert mutants can't change a finding, and count neither way.";
/// A terminal gets a line for each survivor or new fixture only if there are at most so many.
const MOST_LINES: usize = 20;

/// The parts of the report, the summary first. `cited` is there if fixtures were to be written, with
/// the rules whose records now cite one.
pub(super) fn blocks(
    markup: Markup,
    scope: &str,
    report: &MutationReport,
    cited: Option<&Vec<String>>,
) -> Vec<String> {
    // A terminal labels each line, where Markdown has a heading.
    let label = |style: Style, word| match markup {
        Terminal => markup.styled(style, word) + ": ",
        Markdown => String::new(),
    };
    let list = |heading, lines: Vec<String>| match markup {
        Markdown if !lines.is_empty() => markup.heading(3, heading) + "- " + &lines.join("\n- "),
        _ => lines.join("\n"),
    };
    let short = |lines: Vec<String>| match markup {
        Terminal if lines.len() > MOST_LINES => Vec::new(),
        _ => lines,
    };
    let left_out =
        |it: &String| format!("{}{} {LEFT_OUT}", label(RED, "left out"), markup.code(it));
    let written = |it: &NewFixture| label(GREEN, "written") + &markup.code(&it.name);
    let citing = |it: &String| {
        format!(
            "{}the record of {} cites a new fixture",
            label(GREEN, "cited"),
            markup.code(it)
        )
    };
    let mutant = |it: &Mutant| {
        let place = markup.code(&format!("{}:{}", it.file, it.line));
        let label = label(YELLOW, "survived");
        format!("{place}: {label}{}", markup.message(&describe(it)))
    };
    let survivors =
        (report.survivors.iter()).filter(|it| markup == Markdown || it.redundant.is_none());
    let inert = report.inert.iter().filter(|_| markup == Markdown);
    vec![
        summary(markup, scope, report, cited.is_some()),
        list("Left out", report.left_out.iter().map(left_out).collect()),
        list("Cited", cited.into_iter().flatten().map(citing).collect()),
        by_rule(markup, &report.survivors),
        list("Survivors", short(survivors.map(mutant).collect())),
        list(
            "Written",
            short(report.written.iter().map(written).collect()),
        ),
        list("Inert", inert.map(mutant).collect()),
    ]
}

fn summary(markup: Markup, scope: &str, report: &MutationReport, has_written: bool) -> String {
    let heads = ["Kind", "Caught", "Survived", "Score", "Inert"];
    let mut rows = vec![heads.map(String::from).into()];
    for (kind, score) in &report.scores {
        let percent = score.percent().map_or("-".into(), |it| format!("{it:.1}%"));
        let [caught, survived, inert] =
            [score.caught, score.survived, score.inert].map(|it| it.to_string());
        rows.push(vec![kind.to_string(), caught, survived, percent, inert]);
    }
    let note = match markup {
        Terminal => format!("{INERT} `--format markdown` lists them, and every survivor."),
        Markdown => INERT.into(),
    };
    let count = |test: fn(&&Mutant) -> bool| report.survivors.iter().filter(test).count();
    let (open, unwitnessed) = (count(|it| it.is_open()), count(|it| it.unwitnessed));
    let mut outcome = Vec::new();
    if has_written {
        outcome.push(format!(
            "Wrote {}.",
            counted(report.written.len(), "fixture")
        ));
    } else if open > 0 {
        outcome.push(format!(
            "`--write` would look for fixtures for {}.",
            counted(open, "survivor")
        ));
    }
    if unwitnessed > 0 {
        outcome.push(format!(
            "No fixture was found for {}.",
            counted(unwitnessed, "survivor")
        ));
    }
    let title = markup.heading(2, &format!("Mutants of {scope}"));
    title + &markup.table(&rows) + &markup.paragraph(DIM, &note) + &outcome.join(" ")
}

/// How many survivors each rule has, the most first.
fn by_rule(markup: Markup, survivors: &[Mutant]) -> String {
    #[derive(Default)]
    struct Count {
        survived: usize,
        redundant: usize,
    }
    if survivors.is_empty() {
        return String::new();
    }
    let mut counts = BTreeMap::<&str, Count>::new();
    for mutant in survivors {
        let count = counts.entry(&mutant.rule).or_default();
        count.survived += 1;
        count.redundant += usize::from(mutant.redundant.is_some());
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|(_, count)| Reverse(count.survived - count.redundant));
    let heads = ["Rule", "Survivors", "Of those, redundant"];
    let mut rows = vec![heads.map(String::from).into()];
    for (rule, count) in counts {
        let (survived, redundant) = (count.survived.to_string(), count.redundant.to_string());
        rows.push(vec![markup.code(rule), survived, redundant]);
    }
    markup.table(&rows)
}

/// The weakening, and why no fixture can catch it, if that is known.
fn describe(mutant: &Mutant) -> String {
    let description = &mutant.description;
    match (&mutant.reason, &mutant.redundant) {
        (Some(reason), _) => format!("{description}, but {reason}"),
        (_, Some(reason)) => format!("{description} (redundant: {reason})"),
        _ if mutant.unwitnessed => format!("{description} (no fixture found)"),
        _ => description.clone(),
    }
}
