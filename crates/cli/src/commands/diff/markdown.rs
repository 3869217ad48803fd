//! The report for release notes and pull requests.

use mcprules_diff::{Behavior, Comparison, Item, Line, Mark, Stretch};
use mcprules_conformance::markdown::{code, escape, fence};

pub(super) fn report(comparison: &Comparison, most_findings: usize) -> String {
    let (old, new) = (code(&comparison.old.spec), code(&comparison.new.spec));
    let (impact, meaning) = comparison.headline();
    let mut text = format!("## Changes from {old} to {new}\n\nImpact: **{impact}**, {meaning}.\n");
    let summary = comparison.summary();
    if !summary.is_empty() {
        text.push('\n');
    }
    for (label, sentence) in summary {
        text += &format!("- {label}: {}\n", escape(&sentence));
    }
    for remark in comparison.remarks() {
        text += &format!("\n{}\n", escape(&remark));
    }
    for section in comparison.sections(most_findings) {
        text += &format!("\n### {}\n\n", section.heading);
        for item in &section.items {
            write_item(&mut text, item, "");
        }
    }
    text
}

fn write_item(text: &mut String, item: &Item, indent: &str) {
    let label = match item.behavior {
        Behavior::Same => String::new(),
        behavior => format!("**{behavior}** "),
    };
    *text += &format!("{indent}- {label}{}\n", line(&item.line));
    let indent = format!("{indent}  ");
    if let Some(json) = &item.example {
        for row in fence("json", json).lines() {
            *text += &format!("{indent}{row}\n");
        }
    }
    for child in &item.children {
        write_item(text, child, &indent);
    }
}

fn line(line: &Line) -> String {
    let marked = |Stretch { mark, text }: &Stretch| match mark {
        Mark::Code => code(text),
        // Unlike `~~`, tags work next to any punctuation.
        Mark::Removed => format!("<del>{}</del>", escape(text)),
        Mark::Added => format!("<ins>{}</ins>", escape(text)),
        Mark::Plain if text.trim().is_empty() => " ".into(),
        Mark::Plain => {
            let space = |is_there| if is_there { " " } else { "" };
            let (before, after) = (space(text.starts_with(' ')), space(text.ends_with(' ')));
            format!("{before}{}{after}", escape(text))
        }
    };
    line.0.iter().map(marked).collect()
}
