//! The table of rules by protocol versions, as text and as Markdown.

use std::fmt::Write;

use mcprules_conformance::coverage::{Cell, RuleCoverage};
use mcprules_conformance::markdown;
use mcprules_model::Spec;
use mcprules_model::text::{counted, printable};

use crate::output::{BOLD, DIM, YELLOW};

const LEGEND: &str = "\
Each cell counts the fixtures that make the rule fire / pass.
`!`: it could fire there, and no fixture makes it. `-`: it can't fire there. `.`: it doesn't apply.";

/// The heads of the table's columns: one for independent rules, then the versions.
fn columns(spec: &Spec) -> impl Iterator<Item = Option<&str>> {
    [None].into_iter().chain(
        spec.protocol_versions
            .iter()
            .map(|version| Some(&**version)),
    )
}

fn cell_at<'a>(rule: &'a RuleCoverage, column: Option<&str>) -> Option<&'a Cell> {
    rule.cells
        .iter()
        .find(|cell| cell.protocol_version.as_deref() == column)
}

fn counts(cell: Option<&Cell>) -> String {
    let Some(cell) = cell else {
        return String::new();
    };
    let (fires, passes, gap) = (
        cell.fires.len(),
        cell.passes.len(),
        if cell.lacks_firing() { "!" } else { "" },
    );
    match (cell.applies, cell.can_fire, fires) {
        (false, _, 0) => ".".into(),
        (_, false, 0) => format!("{gap}-/{passes}"),
        _ => format!("{gap}{fires}/{passes}"),
    }
}

fn totals(rules: &[RuleCoverage]) -> String {
    let count = |test: fn(&Cell) -> bool| {
        let cells = rules.iter().flat_map(|rule| &rule.cells);
        cells.filter(|cell| test(cell)).count()
    };
    let can_fire = count(|cell| cell.can_fire);
    let fired = can_fire - count(Cell::lacks_firing);
    let applies = count(|cell| cell.applies);
    let passed = count(|cell| cell.applies && !cell.passes.is_empty());
    let rules = counted(rules.len(), "rule");
    format!(
        "{rules}: fixtures fire in {fired} of {can_fire} cells, and pass in {passed} of {applies}"
    )
}

pub(super) fn text(spec: &Spec, rules: &[RuleCoverage]) -> String {
    let width = rules
        .iter()
        .map(|rule| rule.id.len())
        .max()
        .unwrap_or_default();
    let heads = columns(spec).map(|column| format!(" {:>10}", printable(column.unwrap_or("any"))));
    let mut text = format!(
        "{BOLD}{:width$}{}{BOLD:#}\n",
        "rule",
        heads.collect::<String>()
    );
    for rule in rules {
        let mut row = format!("{:width$}", rule.id);
        for cell in columns(spec).map(|column| cell_at(rule, column)) {
            let _ = match cell.is_some_and(Cell::lacks_firing) {
                true => write!(row, " {YELLOW}{:>10}{YELLOW:#}", counts(cell)),
                false => write!(row, " {:>10}", counts(cell)),
            };
        }
        let _ = writeln!(text, "{}", row.trim_end());
    }
    let (label, totals) = (spec.label(), totals(rules));
    format!(
        "{text}\n{DIM}{LEGEND}\n`--format markdown` and `--format json` name the fixtures.{DIM:#}\n\nCoverage of {}\n{totals}\n",
        printable(&label)
    )
}

pub(super) fn markdown(spec: &Spec, rules: &[RuleCoverage]) -> String {
    let (label, totals) = (markdown::escape(&spec.label()), totals(rules));
    let heads = columns(spec)
        .map(|column| format!(" {} |", markdown::escape(column.unwrap_or("Any version"))));
    let (heads, rule): (String, String) = heads.map(|head| (head, "--:|")).unzip();
    let mut text = format!(
        "## Coverage of {label}\n\n{totals}.\n\n{LEGEND}\n\n| Rule |{heads}\n|---|{rule}\n"
    );
    for rule in rules {
        let cells = columns(spec).map(|column| format!(" {} |", counts(cell_at(rule, column))));
        let _ = writeln!(text, "| `{}` |{}", rule.id, cells.collect::<String>());
    }
    for rule in rules {
        let _ = writeln!(
            text,
            "\n<details><summary><code>{}</code></summary>\n",
            rule.id
        );
        for cell in &rule.cells {
            let version = (cell.protocol_version.iter())
                .map(|version| format!(" for {}", markdown::escape(version)));
            let version: String = version.collect();
            for (verb, names) in [("Fires", &cell.fires), ("Passes", &cell.passes)] {
                let names: Vec<_> = names.iter().map(|name| markdown::code(name)).collect();
                if !names.is_empty() {
                    let _ = writeln!(text, "- {verb}{version}: {}", names.join(", "));
                }
            }
        }
        text += "\n</details>\n";
    }
    text
}
