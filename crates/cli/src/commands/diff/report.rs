//! The report for a terminal, or for release notes and pull requests.

use anstyle::Style;
use mcprules_conformance::markdown;
use mcprules_diff::{Behavior, Comparison, Impact, Item, Mark, Segment};

use crate::markup::Markup::{self, Markdown, Terminal};
use crate::output::{BOLD, DIM, GREEN, RED, YELLOW};

pub(super) fn blocks(markup: Markup, comparison: &Comparison, most_findings: usize) -> Vec<String> {
    let summary = comparison.summary();
    let width = summary.iter().map(|it| it.0.len()).fold(0, usize::max);
    let topic = |(topic, text): &(&str, String)| match markup {
        Terminal => format!("  {topic:width$}  {}\n", markup.plain(text)),
        Markdown => format!("- {topic}: {}\n", markup.plain(text)),
    };
    let remark = |text: &String| markup.paragraph(DIM, &markup.plain(text));
    let mut blocks = vec![
        title(markup, comparison),
        summary.iter().map(topic).collect(),
        comparison.remarks().iter().map(remark).collect(),
    ];
    for (heading, items) in comparison.sections(most_findings) {
        let mut block = markup.heading(3, heading);
        for item in &items {
            write_item(markup, &mut block, item, "");
            if markup == Terminal && !item.children.is_empty() {
                block.push('\n');
            }
        }
        blocks.push(block);
    }
    blocks
}

fn title(markup: Markup, comparison: &Comparison) -> String {
    let [old, new] = [&comparison.old, &comparison.new].map(|side| markup.code(&side.spec));
    let (impact, meaning) = comparison.headline();
    let style = match comparison.impact {
        Impact::Breaking => RED,
        Impact::Normative | Impact::Compatible | Impact::Unknown => YELLOW,
        Impact::Editorial | Impact::None => GREEN,
    };
    match markup {
        Terminal => format!("{BOLD}{old} → {new}{BOLD:#}\n{style}{impact}{style:#}: {meaning}"),
        Markdown => format!("## Changes from {old} to {new}\n\nImpact: **{impact}**, {meaning}."),
    }
}

fn write_item(markup: Markup, block: &mut String, item: &Item, indent: &str) {
    let behavior = item.behavior;
    let label = match (behavior, markup) {
        (Behavior::Same, _) => String::new(),
        (_, Markdown) => format!("**{behavior}** "),
        (Behavior::Stricter | Behavior::Both, _) => format!("{RED}{behavior}{RED:#} "),
        _ => format!("{YELLOW}{behavior}{YELLOW:#} "),
    };
    let bullet = if markup == Markdown { '-' } else { ' ' };
    let line: String = item.line.0.iter().map(|it| segment(markup, it)).collect();
    *block += &format!("{indent}{bullet} {label}{line}\n");
    let indent = format!("{indent}  ");
    if let Some((language, code)) = &item.example {
        let dimmed = |row| format!("  {}\n", markup.styled(DIM, &markup.plain(row)));
        let listing = match markup {
            Terminal => code.lines().map(dimmed).collect(),
            Markdown => markdown::fence(language, code),
        };
        block.extend(listing.lines().map(|row| format!("{indent}{row}\n")));
    }
    for child in &item.children {
        write_item(markup, block, child, &indent);
    }
}

fn segment(markup: Markup, segment: &Segment) -> String {
    let text = &segment.text;
    let styled = |style| markup.styled(style, &markup.plain(&segment.to_string()));
    match (markup, segment.mark) {
        (Terminal, Mark::Plain) => styled(Style::new()),
        (Terminal, Mark::Code) => styled(BOLD),
        (Terminal, Mark::Removed) => styled(RED),
        (Terminal, Mark::Added) => styled(GREEN),
        (Markdown, Mark::Code) => markup.code(text),
        // Unlike `~~`, tags work next to any punctuation.
        (Markdown, Mark::Removed) => format!("<del>{}</del>", markup.plain(text)),
        (Markdown, Mark::Added) => format!("<ins>{}</ins>", markup.plain(text)),
        (Markdown, Mark::Plain) => markdown::inline(text),
    }
}
