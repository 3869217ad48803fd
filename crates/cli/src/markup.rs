//! Lets a report be written once, for a terminal and as Markdown.

use anstream::adapter::strip_str;
use anstyle::Style;
use anyhow::Result;
use mcprules_conformance::markdown;
use mcprules_model::text::printable;
use serde::Serialize;

use crate::output::{self, BOLD};

/// The `--format` of a report.
#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub(crate) enum Format {
    #[default]
    Text,
    Markdown,
    Json,
}

impl Format {
    /// Prints `data`, or else the blocks that aren't empty, with a blank line between them.
    pub fn print(
        self,
        data: &impl Serialize,
        blocks: impl Fn(Markup) -> Vec<String>,
    ) -> Result<()> {
        let blocks = match self {
            Self::Text => blocks(Markup::Terminal),
            Self::Markdown => blocks(Markup::Markdown),
            Self::Json => return output::print_data(&output::json_pretty(data)?),
        };
        let blocks = blocks.iter().map(|block| block.trim_end_matches('\n'));
        let blocks: Vec<&str> = blocks.filter(|block| !block.is_empty()).collect();
        output::print(&(blocks.join("\n\n") + "\n"))
    }
}

/// The form of a report for people. Users' text must go through [`plain`](Self::plain),
/// [`code`](Self::code) or [`message`](Self::message); the other methods escape nothing.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Markup {
    Terminal,
    Markdown,
}

impl Markup {
    pub fn plain(self, text: &str) -> String {
        self.escaped(text, markdown::escape)
    }

    pub fn code(self, text: &str) -> String {
        self.escaped(text, markdown::code)
    }

    /// Text in which backticks mark code.
    pub fn message(self, text: &str) -> String {
        self.escaped(text, markdown::message)
    }

    fn escaped(self, text: &str, as_markdown: fn(&str) -> String) -> String {
        match self {
            Self::Terminal => printable(text).into(),
            Self::Markdown => as_markdown(text),
        }
    }

    /// Only a terminal shows styles.
    pub fn styled(self, style: Style, text: &str) -> String {
        match self {
            Self::Terminal => format!("{style}{text}{style:#}"),
            Self::Markdown => text.into(),
        }
    }

    pub fn heading(self, level: usize, text: &str) -> String {
        match self {
            Self::Terminal => self.paragraph(BOLD, text),
            Self::Markdown => format!("{} {text}\n\n", "#".repeat(level)),
        }
    }

    pub fn paragraph(self, style: Style, text: &str) -> String {
        let end = if self == Self::Terminal { "\n" } else { "\n\n" };
        self.styled(style, text) + end
    }

    /// A table whose first row has the heads. All columns but the first are aligned to the right.
    pub fn table(self, rows: &[Vec<String>]) -> String {
        let width = |cell: &String| strip_str(cell).flat_map(str::chars).count();
        let columns = rows.first().map_or(0, Vec::len);
        let widest = |column: usize| rows.iter().map(|row| width(&row[column])).max();
        let widths: Vec<usize> = (0..columns).filter_map(widest).collect();
        let padded = |(column, cell): (usize, &String)| match widths[column] - width(cell) {
            room if column == 0 => format!("{cell}{:room$}", ""),
            room => format!("  {:room$}{cell}", ""),
        };
        let line = |row: &Vec<String>| match self {
            Self::Terminal => String::from_iter(row.iter().enumerate().map(padded)),
            Self::Markdown => format!("| {} |", row.join(" | ")),
        };
        let mut lines: Vec<String> = rows.iter().map(|row| line(row).trim_end().into()).collect();
        if let Some(heads) = lines.first_mut() {
            *heads = match self {
                Self::Terminal => self.styled(BOLD, heads),
                Self::Markdown => format!("{heads}\n|---|{}", "--:|".repeat(columns - 1)),
            };
        }
        self.paragraph(Style::new(), &lines.join("\n"))
    }
}
