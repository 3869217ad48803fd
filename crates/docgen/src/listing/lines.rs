//! Lines of code with their marks, as HTML and as Markdown.

use askama::filters::Safe;
use mcprules_conformance::markdown::fence;
use mcprules_model::text::printable;
use mcprules_model::{Source, Syntax};

use super::highlight::{Highlighter, escape};
use super::line::{Line, Mark};
use super::relevant::folded;

const NUMBERED: &str = " class=\"numbered\"";

/// Lines of code in one language.
#[derive(Clone, Debug)]
pub struct Listing {
    pub(super) language: String,
    pub(super) lines: Vec<Line>,
    /// What its button copies, in words and as text.
    pub(super) copy: Option<(&'static str, String)>,
}

impl Listing {
    /// A text without marks.
    pub fn new(language: &str, text: &str) -> Self {
        let listing = Self::plain(language, text);
        let name = format!("code.{language}");
        match Syntax::of(&name) {
            Some(_) => listing.copying("the code", &Source::new(name, text)),
            None => Self {
                copy: Some(("the code", text.into())),
                ..listing
            },
        }
    }

    /// A command line.
    pub fn command(line: &str) -> Self {
        Self {
            copy: Some(("the command", line.into())),
            ..Self::plain("sh", line)
        }
    }

    /// A whole file.
    pub fn of(source: &Source) -> Self {
        Self::plain(language(source.syntax), &source.text).copying("the file", source)
    }

    pub(super) fn plain(language: &str, text: &str) -> Self {
        Self {
            language: language.into(),
            lines: text.lines().map(|line| Line::new(line, None)).collect(),
            copy: None,
        }
    }

    /// This listing, whose button copies a source. Text that doesn't parse is of no use to anyone,
    /// so it gets no button.
    pub fn copying(self, what: &'static str, source: &Source) -> Self {
        let copy = source.decode().is_ok().then(|| (what, source.text.clone()));
        Self { copy, ..self }
    }

    /// The code that it shows.
    pub fn text(&self) -> String {
        self.code().map(|line| format!("{}\n", line.text)).collect()
    }

    fn code(&self) -> impl Iterator<Item = &Line> {
        (self.lines.iter()).filter(|line| line.mark != Some(Mark::Missing))
    }

    /// As highlighted HTML, in which long runs of lines that don't matter can be folded.
    pub fn html(&self) -> Safe<String> {
        self.write_html("", &folded(&self.lines), &[])
    }

    /// The like, with line numbers.
    pub fn numbered_html(&self) -> Safe<String> {
        self.write_html(NUMBERED, &folded(&self.lines), &[])
    }

    /// With line numbers and without folds. Each of the sorted `anchors` is a line with its ID.
    pub fn file_html(&self, anchors: &[(usize, &str)]) -> Safe<String> {
        self.write_html(NUMBERED, &[], anchors)
    }

    fn write_html(&self, class: &str, folded: &[bool], anchors: &[(usize, &str)]) -> Safe<String> {
        let copy = (self.copy.as_ref()).map(|(what, _)| format!(" data-copy=\"{what}\""));
        let copy = copy.unwrap_or_default();
        let mut html = format!("<div class=\"code\"{copy}><pre{class} tabindex=\"0\"><code>");
        let mut highlighter = Highlighter::default();
        let mut anchors = anchors.iter().peekable();
        for (at, line) in self.lines.iter().enumerate() {
            let mark = line.mark.map(|mark| match mark {
                Mark::Gap | Mark::Within => format!("{mark:?}").to_lowercase(),
                _ => format!("tone {mark:?}").to_lowercase(),
            });
            let fold = (folded.get(at) == Some(&true)).then(|| "folded".into());
            html += &match Vec::from_iter(mark.into_iter().chain(fold)).join(" ") {
                classes if classes.is_empty() => "<span>".into(),
                classes => format!("<span class=\"{classes}\">"),
            };
            while let Some((_, id)) = anchors.next_if(|(number, _)| *number <= at + 1) {
                html += &format!("<span id=\"{id}\"></span>");
            }
            match line.mark {
                Some(Mark::Gap | Mark::Missing) => escape(&printable(&line.text), &mut html),
                _ => highlighter.line(&self.language, &line.text, &mut html),
            }
            html += "\n</span>";
        }
        html += "</code></pre>";
        let shown = self.lines.iter().map(|line| printable(&line.text));
        if let Some((_, text)) = self.copy.as_ref().filter(|(_, it)| !shown.eq(it.lines())) {
            html += "<template>";
            escape(text, &mut html);
            html += "</template>";
        }
        Safe(html + "</div>")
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
        let text: String = self.code().map(line).collect();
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
