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
        let Some((heads, body)) = rows.split_first() else {
            return self.paragraph(Style::new(), "");
        };
        let mut lines = Vec::new();
        match self {
            Self::Terminal => {
                let widest = |column: usize| rows.iter().map(|row| width(&row[column])).max();
                let widths: Vec<usize> = (0..heads.len()).filter_map(widest).collect();
                lines.push(self.styled(BOLD, &aligned(heads, &widths)));
                lines.extend(body.iter().map(|row| aligned(row, &widths)));
            }
            Self::Markdown => {
                lines.extend(rows.iter().map(|row| format!("| {} |", row.join(" | "))));
                lines.insert(1, format!("|---|{}", "--:|".repeat(heads.len() - 1)));
            }
        }
        self.paragraph(Style::new(), &lines.join("\n"))
    }
}

/// The columns that a cell takes on a terminal, where its styles take none.
fn width(cell: &str) -> usize {
    strip_str(cell).flat_map(str::chars).count()
}

/// A row of a table on a terminal.
fn aligned(row: &[String], widths: &[usize]) -> String {
    let mut line = String::new();
    for (column, (cell, widest)) in row.iter().zip(widths).enumerate() {
        let padding = " ".repeat(widest - width(cell));
        match column {
            0 => line.extend([cell.as_str(), &padding]),
            _ => line.extend(["  ", &padding, cell]),
        }
    }
    line.trim_end().into()
}
