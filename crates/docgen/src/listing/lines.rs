//! Lines of code with their marks, as HTML and as Markdown.

use askama::filters::Safe;
use mcprules_conformance::markdown::fence;
use mcprules_model::{Source, Syntax};

use super::highlight::{Highlighter, indent};

/// Why a line stands out. The stylesheet has a class of each name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    /// It stands for lines that are left out.
    Gap,
    Selected,
    Warning,
    Error,
    Added,
    Removed,
}

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub(super) text: String,
    pub(super) mark: Option<Mark>,
}

/// Lines of code in one language.
#[derive(Clone, Debug)]
pub struct Listing {
    pub(super) language: String,
    pub(super) lines: Vec<Line>,
}

impl Line {
    pub fn new(text: &str, mark: Option<Mark>) -> Self {
        let text = text.into();
        Self { text, mark }
    }

    /// A gap, indented like the line that follows it.
    pub fn gap_before(next: &str) -> Self {
        Self::new(&format!("{}…", " ".repeat(indent(next))), Some(Mark::Gap))
    }
}

impl Listing {
    /// A text without marks.
    pub fn new(language: &str, text: &str) -> Self {
        Self {
            language: language.into(),
            lines: text.lines().map(|line| Line::new(line, None)).collect(),
        }
    }

    /// A whole file.
    pub fn of(source: &Source) -> Self {
        Self::new(language(source.syntax), &source.text)
    }

    /// How many lines it has.
    pub fn len(&self) -> usize {
        self.lines.len()
    }

    /// As highlighted HTML.
    pub fn html(&self) -> Safe<String> {
        self.write_html("", &[])
    }

    /// As highlighted HTML with line numbers. Each of the sorted `anchors` is a line with its ID.
    pub fn numbered_html(&self, anchors: &[(usize, &str)]) -> Safe<String> {
        self.write_html(" class=\"numbered\"", anchors)
    }

    fn write_html(&self, attributes: &str, anchors: &[(usize, &str)]) -> Safe<String> {
        let mut html = format!("<div class=\"code\"><pre{attributes} tabindex=\"0\"><code>");
        let mut highlighter = Highlighter::default();
        let mut anchors = anchors.iter().peekable();
        for (number, line) in (1..).zip(&self.lines) {
            html += &match line.mark {
                None => "<span>".into(),
                Some(Mark::Gap) => "<span class=\"gap\">".into(),
                Some(mark) => format!("<span class=\"tone {mark:?}\">").to_lowercase(),
            };
            while let Some((_, id)) = anchors.next_if(|(at, _)| *at <= number) {
                html += &format!("<span id=\"{id}\"></span>");
            }
            match line.mark {
                Some(Mark::Gap) => html += &line.text,
                _ => highlighter.line(&self.language, &line.text, &mut html),
            }
            html += "\n</span>";
        }
        Safe(html + "</code></pre></div>")
    }

    /// As a fenced block, without a final line break.
    pub fn markdown(&self) -> Safe<String> {
        let has = |mark| self.lines.iter().any(|line| line.mark == Some(mark));
        let is_diff = has(Mark::Added) || has(Mark::Removed);
        let line = |line: &Line| match line.mark {
            Some(Mark::Added) => format!("+{}\n", line.text),
            Some(Mark::Removed) => format!("-{}\n", line.text),
            _ if is_diff => format!(" {}\n", line.text),
            _ => format!("{}\n", line.text),
        };
        let text: String = self.lines.iter().map(line).collect();
        let block = fence(if is_diff { "diff" } else { &self.language }, &text);
        Safe(block.trim_end().into())
    }
}

pub(super) fn language(syntax: Syntax) -> &'static str {
    match syntax {
        Syntax::Json => "json",
        Syntax::Yaml => "yaml",
    }
}
