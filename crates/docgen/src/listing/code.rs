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
    pub(super) copy: Option<Copyable>,
}

/// What a listing's button copies.
#[derive(Clone, Debug)]
pub(super) struct Copyable {
    /// What the button calls it.
    what: &'static str,
    source: Source,
    /// JSON or YAML that doesn't parse is of no use to anyone, so it gets no button.
    must_parse: bool,
}

impl Listing {
    /// A text without marks.
    pub fn new(language: &str, text: &str) -> Self {
        Self::of_text("the code", language, text)
    }

    /// A command line.
    pub fn command(line: &str) -> Self {
        Self::of_text("the command", "sh", line)
    }

    /// A whole file.
    pub fn of(source: &Source) -> Self {
        Self::plain(language(source.syntax), &source.text).copying("the file", source)
    }

    fn of_text(what: &'static str, language: &str, text: &str) -> Self {
        let name = format!("code.{language}");
        let copy = Some(Copyable {
            what,
            must_parse: Syntax::of(&name).is_some(),
            source: Source::new(name, text),
        });
        Self {
            copy,
            ..Self::plain(language, text)
        }
    }

    fn plain(language: &str, text: &str) -> Self {
        Self {
            language: language.into(),
            lines: text.lines().map(|line| Line::new(line, None)).collect(),
            copy: None,
        }
    }

    /// This listing, whose button copies a document.
    pub fn copying(self, what: &'static str, source: &Source) -> Self {
        let copy = Some(Copyable {
            what,
            source: source.clone(),
            must_parse: true,
        });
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

    /// As [`Self::html`], with line numbers.
    pub fn numbered_html(&self) -> Safe<String> {
        self.write_html(NUMBERED, &folded(&self.lines), &[])
    }

    /// With line numbers and without folds. Each of the sorted `anchors` is a line with its ID.
    pub fn file_html(&self, anchors: &[(usize, &str)]) -> Safe<String> {
        self.write_html(NUMBERED, &[], anchors)
    }

    fn write_html(&self, class: &str, folded: &[bool], anchors: &[(usize, &str)]) -> Safe<String> {
        // Parsed only here, since most listings that are made are never shown.
        let is_usable = |it: &&Copyable| !it.must_parse || it.source.decode().is_ok();
        let copy = self.copy.as_ref().filter(is_usable);
        let button = copy.map_or(String::new(), |it| format!(" data-copy=\"{}\"", it.what));
        let mut html = format!("<div class=\"code\"{button}><pre{class} tabindex=\"0\"><code>");
        let mut highlighter = Highlighter::default();
        let mut anchors = anchors.iter().peekable();
        for (at, line) in self.lines.iter().enumerate() {
            match (line.mark.map(Mark::classes), folded.get(at) == Some(&true)) {
                (None, false) => html += "<span>",
                (None, true) => html += "<span class=\"folded\">",
                (Some(mark), false) => html += &format!("<span class=\"{mark}\">"),
                (Some(mark), true) => html += &format!("<span class=\"{mark} folded\">"),
            }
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
        // The script copies the lines themselves, unless a template holds another text.
        if let Some(copy) = copy.filter(|it| !shown.eq(it.source.text.lines())) {
            html += "<template>";
            escape(&copy.source.text, &mut html);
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
