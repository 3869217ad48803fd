//! Annotations of GitHub Actions.

use std::collections::BTreeMap;

use mcprules_model::text::{counted, listed, printable};
use mcprules_model::{Diagnostic, Position, Severity};

use crate::render::with_help;

/// A runner keeps this many annotations of each severity in a step, and drops the others.
const MOST: usize = 10;

/// The annotations of one step.
#[derive(Default)]
pub(crate) struct Annotations(BTreeMap<Severity, Kept>);

#[derive(Default)]
struct Kept {
    commands: Vec<String>,
    left_out: usize,
}

impl Annotations {
    /// Keeps an annotation for [`Self::finish`]. Without room for it, gives a line for the log.
    /// Its file is named from the repository's root, and its code is its title.
    pub fn add(&mut self, annotation: &Diagnostic) -> Option<String> {
        self.add_until(annotation, None)
    }

    /// The same, with the end of its place.
    pub fn add_until(&mut self, annotation: &Diagnostic, end: Option<Position>) -> Option<String> {
        let kept = self.0.entry(annotation.severity).or_default();
        if kept.commands.len() < MOST {
            kept.commands.push(command(annotation, end));
            return None;
        }
        kept.left_out += 1;
        Some(log_line(annotation))
    }

    /// The errors, the warnings, and a notice of what had no room.
    pub fn finish(self) -> String {
        let mut text = String::from_iter(self.0.values().map(|kept| kept.commands.concat()));
        let full = self.0.iter().filter(|(_, kept)| kept.left_out > 0);
        let left_out = full.map(|(severity, it)| counted(it.left_out, &format!("more {severity}")));
        let left_out = listed(left_out, "and");
        if !left_out.is_empty() {
            text += &format!(
                "::notice title=mcprules::GitHub shows {MOST} annotations of each severity. \
                 This step's log has {left_out}.\n"
            );
        }
        text
    }
}

/// The lines of an annotation: its message, its advice and its note.
fn lines(it: &Diagnostic, escape: impl Fn(&str) -> String) -> Vec<String> {
    let text = with_help(&it.message, &it.help);
    let note = it.note.iter().flat_map(|note| note.lines());
    text.split('\n').chain(note).map(escape).collect()
}

/// The workflow command that makes an annotation.
fn command(it: &Diagnostic, end: Option<Position>) -> String {
    let data = |text: &str| printable(text).replace('%', "%25");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let mut place = String::new();
    if !it.file.is_empty() {
        place += &format!("file={},", property(&it.file));
    }
    if let Some(Position { line, column }) = it.position {
        place += &format!("line={line},col={column},");
    }
    if let Some(Position { line, column }) = end {
        place += &format!("endLine={line},endColumn={column},");
    }
    let (title, message) = (property(&it.code), lines(it, data).join("%0A"));
    format!("::{} {place}title={title}::{message}\n", it.severity)
}

fn log_line(it: &Diagnostic) -> String {
    let file = if it.file.is_empty() { "-" } else { &it.file };
    let position = String::from_iter(it.position.map(|at| format!(":{}:{}", at.line, at.column)));
    let message = lines(it, str::to_owned).join(" ");
    let line = format!("{}[{}] {file}{position}: {message}", it.severity, it.code);
    // A runner takes this for the start of a command anywhere in a line.
    printable(&line).replace("##[", r"##\[") + "\n"
}
