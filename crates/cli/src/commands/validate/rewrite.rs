//! What becomes of an edited document: it replaces its file, or its changes are shown.

use std::path::Path;
use std::time::Duration;

use mcprules_model::text::printable;
use mcprules_model::{Diagnostic, Source, read_file};
use similar::TextDiff;

use crate::output::{BOLD, GREEN, RED};

/// After this long, a diff is still right but no longer the shortest.
const PATIENCE: Duration = Duration::from_secs(2);

/// Replaces a file that still holds `old`.
pub(crate) fn write(path: &Path, old: &Source, new: &Source) -> Result<(), Diagnostic> {
    let fault = |cause: &dyn std::fmt::Display| {
        Diagnostic::new(
            &old.name,
            format!("can't be written, and is as it was: {cause}"),
        )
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

/// A unified diff, with styles. Without them, `patch -p0` takes it.
pub(crate) fn diff(old: &Source, new: &Source) -> String {
    let text = |it: &Source| String::from_utf8(it.to_bytes()).unwrap_or_else(|_| it.text.clone());
    let (name, old, new) = (printable(&old.name), text(old), text(new));
    let diff = TextDiff::configure()
        .timeout(PATIENCE)
        .diff_lines(&old, &new);
    let mut shown = format!("{BOLD}--- {name}{BOLD:#}\n{BOLD}+++ {name}{BOLD:#}\n");
    for line in diff
        .unified_diff()
        .to_string()
        .split_inclusive(['\r', '\n'])
    {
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
