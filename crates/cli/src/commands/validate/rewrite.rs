//! What becomes of an edited document: it replaces its file, or its changes are shown.

use std::path::Path;
use std::time::Duration;

use mcprules_model::text::printable;
use mcprules_model::{Diagnostic, Source, read_file};
use similar::{TextDiff, TextDiffConfig};

use crate::output::{BOLD, GREEN, RED};

/// After this long, a diff is still right but no longer the shortest.
const PATIENCE: Duration = Duration::from_secs(2);

/// Replaces a file that still holds `old`.
pub(crate) fn write(path: &Path, old: &Source, new: &Source) -> Result<(), Diagnostic> {
    let fault = |cause: &dyn std::fmt::Display| {
        let message = format!("can't be written, and is as it was: {cause}");
        Diagnostic::new(&old.name, message)
    };
    // Reading a pipe again may never end.
    if !path.is_file() {
        return Err(fault(&"not a regular file"));
    }
    match read_file(path).map_err(|error| fault(&error))? {
        now if now == old.to_bytes() => new.save(path).map_err(|error| fault(&error)),
        // Another of the paths may be a link to the same file.
        now if now == new.to_bytes() => Ok(()),
        _ => Err(fault(&"it has changed since it was read")),
    }
}

/// How the lines of a document are compared before and after its edits.
pub(crate) fn line_diff(patience: Duration) -> TextDiffConfig {
    let mut config = TextDiff::configure();
    config.timeout(patience);
    config
}

/// A unified diff, with styles. Without them, `patch -p0` takes it.
pub(crate) fn diff(old: &Source, new: &Source) -> String {
    // A patch needs the byte-order mark, but a terminal can't show UTF-16.
    let text = |it: &Source| String::from_utf8(it.to_bytes()).unwrap_or_else(|_| it.text.clone());
    let (name, old, new) = (printable(&old.name), text(old), text(new));
    let diff = line_diff(PATIENCE).diff_lines(&old, &new);
    let unified = diff.unified_diff().to_string();
    let mut shown = format!("{BOLD}--- {name}{BOLD:#}\n{BOLD}+++ {name}{BOLD:#}\n");
    for line in unified.split_inclusive(['\r', '\n']) {
        let content = line.trim_end_matches(['\r', '\n']);
        let style = match content.chars().next() {
            Some('-') => RED,
            Some('+') => GREEN,
            _ => anstyle::Style::new(),
        };
        let escaped = Vec::from_iter(content.split('\t').map(printable)).join("\t");
        shown += &format!("{style}{escaped}{style:#}{}", &line[content.len()..]);
    }
    shown
}
