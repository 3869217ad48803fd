//! The score and the survivors of mutation.

use anstyle::Style;
use mcprules_conformance::mutation::{Mutant, MutationReport};
use mcprules_model::Spec;

use crate::markup::Markup::{self, Markdown, Terminal};
use crate::output::{DIM, RED, YELLOW};

const LEFT_OUT: &str = "has no expectation or doesn't meet it; `mcprules conform` says more";
const INERT: &str = "Inert cells can't change a finding, and count neither way.";

/// The parts of the report, the summary first.
pub(super) fn blocks(markup: Markup, spec: &Spec, report: &MutationReport) -> Vec<String> {
    let heads = ["Kind", "Caught", "Survived", "Score", "Inert"];
    let mut rows = vec![heads.map(String::from).into()];
    for (kind, score) in &report.scores {
        let percent = score.percent().map_or("-".into(), |it| format!("{it:.1}%"));
        let [caught, survived, inert] =
            [score.caught, score.survived, score.inert].map(|it| it.to_string());
        rows.push(vec![kind.to_string(), caught, survived, percent, inert]);
    }
    let title = format!("Mutants of {}", markup.plain(&spec.label()));
    let note = match markup {
        Terminal => format!("{INERT} `--format markdown` lists them."),
        Markdown => INERT.into(),
    };
    let summary = markup.heading(2, &title) + &markup.table(&rows) + &markup.styled(DIM, &note);

    // A terminal labels each line, where Markdown has a heading.
    let label = |style: Style, word| match markup {
        Terminal => markup.styled(style, word) + ": ",
        Markdown => String::new(),
    };
    let list = |heading, lines: Vec<String>| match markup {
        Markdown if !lines.is_empty() => markup.heading(3, heading) + "- " + &lines.join("\n- "),
        _ => lines.join("\n"),
    };
    let fixture = |it: &String| format!("{}{} {LEFT_OUT}", label(RED, "left out"), markup.code(it));
    let mutant = |it: &Mutant| {
        let place = markup.code(&format!("{}:{}", it.file, it.line));
        let label = label(YELLOW, "survived");
        format!("{place}: {label}{}", markup.message(&describe(it)))
    };
    let inert = report.inert.iter().filter(|_| markup == Markdown);
    vec![
        summary,
        list("Left out", report.left_out.iter().map(fixture).collect()),
        list("Survivors", report.survivors.iter().map(mutant).collect()),
        list("Inert", inert.map(mutant).collect()),
    ]
}

/// The weakening, and why no fixture can catch it, if that is known.
fn describe(mutant: &Mutant) -> String {
    let description = &mutant.description;
    match (&mutant.reason, &mutant.redundant) {
        (Some(reason), _) => format!("{description}, but {reason}"),
        (_, Some(reason)) => format!("{description} (redundant: {reason})"),
        _ => description.clone(),
    }
}
