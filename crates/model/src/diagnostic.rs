//! A message about a place in a file: the one type of every error, fault and failure.

use std::fmt;

use serde::Serialize;

use crate::{DecodeError, Lines, MarkedLine, Path, Position, Severity, Source, Span, Step};

/// What is wrong, where, and what to do about it. `Display` puts it on one line. Its texts can
/// quote a user's files, so escape them for wherever they are shown.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, thiserror::Error)]
pub struct Diagnostic {
    /// How grave it is.
    #[serde(skip)]
    pub severity: Severity,
    /// The kind of a gate's fault, or the identifier of an operation's failure. Otherwise empty.
    #[serde(rename = "kind")]
    pub code: String,
    /// The rule concerned.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
    /// The file or spec, as the user would name it. Empty if it concerns none.
    pub file: String,
    /// The place in the file, where there is one.
    #[serde(flatten)]
    pub position: Option<Position>,
    /// The value in the file whose position [`Source::place`] has yet to find.
    #[serde(skip)]
    pub path: Option<Path>,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    /// What else a reader should know.
    #[serde(skip)]
    pub note: Option<String>,
    /// The text to underline. The first label is at the diagnostic's own position.
    #[serde(skip)]
    pub labels: Vec<Label>,
    /// Whether the file is to blame.
    #[serde(skip)]
    pub category: Category,
}

/// What sort of trouble a diagnostic tells of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Category {
    /// The file is missing, or something in it is wrong.
    #[default]
    Faulty,
    /// It couldn't be read, or is past a limit.
    Unreadable,
    /// It has no errors, but a rule that bears on it has no check.
    NotChecked,
}

/// Some text that a diagnostic points at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// The name of its source.
    pub file: String,
    /// Its bytes there.
    pub span: Span,
    /// Where it starts.
    pub position: Position,
    /// Its first line, so that showing it needs no source.
    pub excerpt: MarkedLine,
    /// What to say of it. It may be empty.
    pub text: String,
}

impl Diagnostic {
    /// An error about a file as a whole.
    pub fn new(file: impl Into<String>, message: impl ToString) -> Self {
        Self {
            file: file.into(),
            message: message.to_string(),
            ..Self::default()
        }
    }

    /// This diagnostic, in another category.
    pub fn in_category(self, category: Category) -> Self {
        Self { category, ..self }
    }

    /// This diagnostic, about a rule.
    pub fn of_rule(mut self, id: &str) -> Self {
        self.rule = Some(id.into());
        self
    }

    /// This diagnostic, with advice.
    pub fn help(mut self, help: impl ToString) -> Self {
        self.help = Some(help.to_string());
        self
    }

    /// This diagnostic, which asks whether a name was meant, if there is one.
    pub fn suggest(self, meant: Option<impl fmt::Display>) -> Self {
        match meant {
            Some(meant) => self.help(format!("did you mean `{meant}`?")),
            None => self,
        }
    }

    /// This diagnostic, about the value at a path. [`Source::place`] finds many in one pass.
    pub fn at(mut self, path: Path) -> Self {
        self.path = Some(path);
        self
    }

    /// This diagnostic, with one more step at the start of its path.
    pub fn under(mut self, step: impl Into<Step>) -> Self {
        self.path.get_or_insert_default().0.insert(0, step.into());
        self
    }

    /// This diagnostic, with one more label. The first gives it its file and position.
    pub fn labeled(mut self, label: Label) -> Self {
        if self.labels.is_empty() {
            self.file.clone_from(&label.file);
            self.position = Some(label.position);
        }
        self.labels.push(label);
        self
    }

    /// Its line; the first, if it is about a whole file.
    pub fn line(&self) -> usize {
        self.position.map_or(1, |position| position.line)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (file, message) = (&self.file, &self.message);
        match self.position {
            Some(Position { line, column }) => write!(f, "{file}:{line}:{column}: {message}"),
            None if file.is_empty() => f.write_str(message),
            None => write!(f, "{file}: {message}"),
        }
    }
}

impl Source {
    /// A label for a span. `lines` must be this source's.
    pub fn label(&self, lines: &Lines, span: Span, text: &str) -> Label {
        Label {
            file: self.name.clone(),
            position: lines.position(span.start),
            excerpt: lines.excerpt(&span),
            span,
            text: text.into(),
        }
    }

    /// A label without words for the value at each path, found in one pass.
    pub fn labels<'a>(&self, paths: impl IntoIterator<Item = &'a Path>) -> Vec<Label> {
        let lines = std::cell::LazyCell::new(|| self.lines());
        let places = self.locate(paths).into_iter();
        (places.map(|place| self.label(&lines, place.mark(), ""))).collect()
    }

    /// A label for the value at one path.
    pub fn label_at(&self, path: &Path, text: &str) -> Label {
        let place = self.locate([path]).pop().unwrap_or_default();
        self.label(&self.lines(), place.mark(), text)
    }

    /// Gives each diagnostic the position of its [path](Diagnostic::at) in this source.
    pub fn place(&self, mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
        let paths = diagnostics.iter_mut().map(|it| it.path.take());
        let paths: Vec<Path> = paths.map(Option::unwrap_or_default).collect();
        let placed = diagnostics.into_iter().zip(self.labels(&paths));
        placed.map(|(it, label)| it.labeled(label)).collect()
    }

    /// An error at the value at a path.
    pub fn error_at(&self, path: &Path, message: impl ToString) -> Diagnostic {
        Diagnostic::new(&self.name, message).labeled(self.label_at(path, ""))
    }

    /// A decoding error of this source, with its file and position.
    pub fn decode_error(&self, error: DecodeError) -> Diagnostic {
        let label = self.label(&self.lines(), error.span, "");
        let diagnostic = Diagnostic {
            help: error.help,
            ..Diagnostic::new(&self.name, error.message).labeled(label)
        };
        match error.past_limit {
            true => diagnostic.in_category(Category::Unreadable),
            false => diagnostic,
        }
    }
}
