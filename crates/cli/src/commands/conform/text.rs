//! The gate's faults for people: one for each cause.

use mcprules_conformance::gate::{Cause, Verdict};
use mcprules_conformance::markdown;
use mcprules_model::Diagnostic;
use mcprules_model::text::{counted, listed, printable};

use crate::output::{BOLD, DIM};
use crate::render;

/// A job summary on GitHub may have 1 MiB.
const MOST_LISTED: usize = 200;

/// Each cause beside its source line.
pub(super) fn terminal(verdict: &Verdict) -> String {
    let mut text = String::new();
    for cause in &verdict.causes {
        text += render::diagnostic(&cause.fault).trim_end();
        for line in extent(cause) {
            text += &format!("\n  {DIM}{}{DIM:#}", printable(&line));
        }
        text += "\n\n";
        if let Some((heading, entries)) = entries(cause) {
            text += &format!("{BOLD}{heading}{BOLD:#}\n\n{entries}\n");
        }
    }
    text
}

/// The lines that tell how far a cause reaches beyond its first fault.
pub(super) fn extent(cause: &Cause) -> Vec<String> {
    let place = |it: &Diagnostic| format!("  {}:{}: {}", it.file, it.line(), it.message);
    let mut lines = Vec::from_iter(places(cause));
    lines.extend(cause.others.iter().map(place));
    lines.extend(consequences(cause));
    lines
}

fn places(cause: &Cause) -> Option<String> {
    let (count, named) = (cause.places, cause.others.len());
    match count - 1 {
        0 => None,
        more if more == named => Some(format!("{count} places have this fault. It is also at:")),
        _ => Some(format!(
            "{count} places have this fault. The next {named} are:"
        )),
    }
}

fn consequences(cause: &Cause) -> Option<String> {
    let count = counted(cause.consequences, "consequence");
    (cause.consequences > 0).then(|| format!("Left out: {count}."))
}

/// The expectations to paste, with the words that introduce them.
pub(super) fn entries(cause: &Cause) -> Option<(String, String)> {
    let heading = match (cause.entries.len(), moves(cause)) {
        (0, _) => return None,
        (1, None) => "If that is meant, the fixture's expectation is:".into(),
        (_, None) => "If that is meant, the expectations of these fixtures are:".into(),
        (1, Some(moves)) => format!("{moves} Its expectation is then:"),
        (_, Some(moves)) => format!("{moves} The expectations are then:"),
    };
    Some((printable(&heading).into(), cause.entries.concat()))
}

/// The sentence that asks to move fixtures whose findings belong in another folder.
fn moves(cause: &Cause) -> Option<String> {
    let moves = (cause.moves.iter()).map(|(from, to)| format!("`{from}` to `{to}`"));
    let moves = listed(moves, "and");
    (!moves.is_empty()).then(|| format!("If that is meant, move {moves}, and mend any citations."))
}

/// Markdown has no source lines, so it lists the causes, and then the entries that would pass.
pub(super) fn markdown(verdict: &Verdict) -> Vec<String> {
    let shown = &verdict.causes[..verdict.causes.len().min(MOST_LISTED)];
    let item = |fault: &Diagnostic| {
        let place = markdown::code(&format!("{}:{}", fault.file, fault.line()));
        format!("- {place}: {}\n", markdown::message(&fault.message))
    };
    let mut faults = String::new();
    for cause in shown {
        faults += &item(&cause.fault);
        faults.extend(
            (cause.fault.help.iter()).map(|it| format!("  - help: {}\n", markdown::message(it))),
        );
        faults.extend(places(cause).map(|it| format!("  - {it}\n")));
        faults.extend(cause.others.iter().map(|it| format!("    {}", item(it))));
        faults.extend(consequences(cause).map(|it| format!("  - {it}\n")));
        faults.extend(moves(cause).map(|it| format!("  - {}\n", markdown::message(&it))));
    }
    if let more @ 1.. = verdict.causes.len() - shown.len() {
        faults += &format!("- and {more} more\n");
    }
    let entries: String = shown.iter().map(|it| it.entries.concat()).collect();
    let mut blocks = Vec::new();
    if !faults.is_empty() {
        blocks.push(format!("### Faults\n\n{faults}"));
    }
    if !entries.is_empty() {
        blocks.push("### Expectations, if the changes are meant\n".into());
        blocks.push(markdown::fence("yaml", &entries));
    }
    blocks
}
