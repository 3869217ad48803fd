//! Annotations of GitHub Actions.

use mcprules_model::text::{counted, listed, printable};
use mcprules_model::{Position, Severity};

/// A runner keeps this many annotations of each severity in a step, and drops the others.
const MOST: usize = 10;

/// Something to show at a place in a repository.
pub(crate) struct Annotation<'a> {
    pub severity: Severity,
    /// From the repository's root. Standard input has none.
    pub file: Option<&'a str>,
    pub position: Option<Position>,
    pub title: &'a str,
    /// Its line feeds are kept.
    pub message: &'a str,
}

/// The text of an annotation: a message, and any advice on a second line.
pub(crate) fn with_help(message: &str, help: &Option<String>) -> String {
    match help {
        Some(help) => format!("{}\nhelp: {}", printable(message), printable(help)),
        None => printable(message).into(),
    }
}

/// The annotations of one step.
#[derive(Default)]
pub(crate) struct Annotations {
    errors: Kept,
    warnings: Kept,
}

#[derive(Default)]
struct Kept {
    commands: Vec<String>,
    left_out: usize,
}

impl Annotations {
    /// Keeps an annotation for [`Self::finish`]. Without room for it, gives a line for the log.
    pub fn add(&mut self, annotation: &Annotation) -> Option<String> {
        let kept = match annotation.severity {
            Severity::Error => &mut self.errors,
            Severity::Warning => &mut self.warnings,
        };
        if kept.commands.len() < MOST {
            kept.commands.push(annotation.command());
            return None;
        }
        kept.left_out += 1;
        Some(annotation.log_line())
    }

    /// The errors, the warnings, and a notice of what had no room.
    pub fn finish(self) -> String {
        let mut text = self.errors.commands.concat() + &self.warnings.commands.concat();
        let left_out = [(self.errors, "more error"), (self.warnings, "more warning")];
        let left_out = left_out.iter().filter(|(kept, _)| kept.left_out > 0);
        let left_out = listed(
            left_out.map(|(kept, noun)| counted(kept.left_out, noun)),
            "and",
        );
        if !left_out.is_empty() {
            text += &format!(
                "::notice title=mcprules::GitHub shows {MOST} annotations of each severity. \
                 This step's log has {left_out}.\n"
            );
        }
        text
    }
}

impl Annotation<'_> {
    fn command(&self) -> String {
        let data = |text: &str| printable(text).replace('%', "%25");
        let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
        let file = self.file.map(|file| format!("file={},", property(file)));
        let place = (self.position).map(|at| format!("line={},col={},", at.line, at.column));
        let message: Vec<String> = self.message.split('\n').map(data).collect();
        format!(
            "::{} {}{}title={}::{}\n",
            self.severity,
            file.unwrap_or_default(),
            place.unwrap_or_default(),
            property(self.title),
            message.join("%0A")
        )
    }

    fn log_line(&self) -> String {
        let place = self
            .position
            .map(|at| format!(":{}:{}", at.line, at.column));
        let line = format!(
            "{}[{}] {}{}: {}",
            self.severity,
            self.title,
            self.file.unwrap_or("-"),
            place.unwrap_or_default(),
            self.message.replace('\n', " ")
        );
        // A runner takes this for the start of a command anywhere in a line.
        printable(&line).replace("##[", r"##\[") + "\n"
    }
}
