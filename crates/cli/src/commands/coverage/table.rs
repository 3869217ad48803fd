//! The table of rules by protocol versions.

use mcprules_conformance::coverage::{Cell, RuleCoverage};
use mcprules_conformance::markdown;
use mcprules_model::Spec;
use mcprules_model::text::counted;

use crate::markup::Markup;
use crate::output::{DIM, YELLOW};

const LEGEND: &str = "\
Each cell counts the fixtures that make the rule fire / pass.
`!`: it could fire there, and no fixture makes it. `-`: it can't fire there. `.`: it doesn't apply.";

/// The parts of the report, the summary first.
pub(super) fn blocks(
    markup: Markup,
    scope: &str,
    spec: &Spec,
    rules: &[RuleCoverage],
) -> Vec<String> {
    let title = markup.heading(2, &format!("Coverage of {scope}"));
    if rules.is_empty() {
        return vec![title + "No rule has come to lack a fixture."];
    }
    // The first column of cells is for the rules that don't depend on the version.
    let versions = spec.protocol_versions.iter().map(|it| Some(&**it));
    let columns: Vec<Option<&str>> = [None].into_iter().chain(versions).collect();
    let heads = (columns.iter()).map(|it| markup.plain(it.unwrap_or("Any version")));
    let mut rows = vec![["Rule".into()].into_iter().chain(heads).collect()];
    for rule in rules {
        let cell = |column: &Option<&str>| {
            let cell = (rule.cells.iter()).find(|it| it.protocol_version.as_deref() == *column);
            cell.map(|cell| counts(markup, cell)).unwrap_or_default()
        };
        let cells = columns.iter().map(cell);
        rows.push([markup.code(&rule.id)].into_iter().chain(cells).collect());
    }
    let (mut legend, mut table) = (markup.paragraph(DIM, LEGEND), markup.table(&rows));
    let hint = "`--format markdown` and `--format json` name the fixtures.";
    match markup {
        Markup::Terminal => legend += &markup.paragraph(DIM, hint),
        Markup::Markdown => table.extend(rules.iter().map(fixture_names)),
    }
    vec![title + &totals(rules), legend, table]
}

fn counts(markup: Markup, cell: &Cell) -> String {
    let (fires, passes) = (cell.fires.len(), cell.passes.len());
    match fires {
        0 if !cell.applies => ".".into(),
        0 if !cell.can_fire => format!("-/{passes}"),
        0 => markup.styled(YELLOW, &format!("!0/{passes}")),
        _ => format!("{fires}/{passes}"),
    }
}

fn totals(rules: &[RuleCoverage]) -> String {
    let cells = rules.iter().flat_map(|rule| &rule.cells);
    let count = |test: fn(&&Cell) -> bool| cells.clone().filter(test).count();
    format!(
        "{}: fixtures fire in {} of {} cells, and pass in {} of {}.",
        counted(rules.len(), "rule"),
        count(|cell| cell.can_fire && !cell.fires.is_empty()),
        count(|cell| cell.can_fire),
        count(|cell| cell.applies && !cell.passes.is_empty()),
        count(|cell| cell.applies),
    )
}

/// The fixtures of each of a rule's cells, folded away in Markdown.
fn fixture_names(rule: &RuleCoverage) -> String {
    let mut text = format!("<details><summary><code>{}</code></summary>\n\n", rule.id);
    for cell in &rule.cells {
        let version = cell.protocol_version.as_deref().map(markdown::escape);
        let version = version.map_or(String::new(), |it| format!(" for {it}"));
        for (verb, names) in [("Fires", &cell.fires), ("Passes", &cell.passes)] {
            let names: Vec<_> = names.iter().map(|it| markdown::code(it)).collect();
            if !names.is_empty() {
                text += &format!("- {verb}{version}: {}\n", names.join(", "));
            }
        }
    }
    text + "\n</details>\n\n"
}
