//! The report for a terminal.

use anstyle::Style;
use mcprules_diff::{Behavior, Comparison, Impact, Item, Line, Mark, Stretch};
use mcprules_model::text::printable;

use crate::output::{BOLD, DIM, GREEN, RED, YELLOW};

pub(super) fn report(comparison: &Comparison, most_findings: usize) -> String {
    let (old, new) = (
        printable(&comparison.old.spec),
        printable(&comparison.new.spec),
    );
    let (impact, meaning) = comparison.headline();
    let style = match comparison.impact {
        Impact::Breaking => RED,
        Impact::Compatible | Impact::Unknown => YELLOW,
        Impact::Editorial | Impact::None => GREEN,
    };
    let mut text = format!("{BOLD}{old} → {new}{BOLD:#}\n{style}{impact}{style:#}: {meaning}\n\n");
    let summary = comparison.summary();
    let width = summary.iter().map(|(label, _)| label.len()).max();
    if let Some(width) = width {
        for (label, sentence) in &summary {
            text += &format!("  {label:width$}  {}\n", printable(sentence));
        }
        text.push('\n');
    }
    for remark in comparison.remarks() {
        text += &format!("{DIM}{}{DIM:#}\n", printable(&remark));
    }
    for section in comparison.sections(most_findings) {
        text += &format!("\n{BOLD}{}{BOLD:#}\n", section.heading);
        let mut follows_a_list = false;
        for item in &section.items {
            if std::mem::replace(&mut follows_a_list, !item.children.is_empty()) {
                text.push('\n');
            }
            write_item(&mut text, item, "  ");
        }
    }
    text
}

fn write_item(text: &mut String, item: &Item, indent: &str) {
    let label = |style: Style| format!("{style}{}{style:#} ", item.behavior);
    let label = match item.behavior {
        Behavior::Stricter | Behavior::Both => label(RED),
        Behavior::Looser | Behavior::Unknown => label(YELLOW),
        Behavior::Same => String::new(),
    };
    *text += &format!("{indent}{label}{}\n", line(&item.line));
    let indent = format!("{indent}  ");
    for row in item.example.iter().flat_map(|json| json.lines()) {
        *text += &format!("{indent}{DIM}{}{DIM:#}\n", printable(row));
    }
    for child in &item.children {
        write_item(text, child, &indent);
    }
}

fn line(line: &Line) -> String {
    let styled = |stretch: &Stretch| {
        let style = match stretch.mark {
            Mark::Plain => Style::new(),
            Mark::Code => BOLD,
            Mark::Removed => RED,
            Mark::Added => GREEN,
        };
        format!("{style}{}{style:#}", printable(&stretch.to_string()))
    };
    line.0.iter().map(styled).collect()
}
