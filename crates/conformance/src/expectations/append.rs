//! Adds entries to a file of expectations without touching what is there.

use std::io;
use std::path::Path;

use mcprules_model::{Diagnostic, Source, Syntax, read_file, write_file};

use super::{Expectation, Expectations};

const HEADER: &str =
    "# The findings that each fixture must yield: these rules, at these locations.\n";

/// Adds entries to a file of expectations, which is created if need be. On an error the file is as
/// it was, or still absent.
pub fn append(path: &Path, entries: &[(&str, &Expectation)]) -> Result<(), Diagnostic> {
    let name = path.display().to_string();
    let fail = |cause: io::Error| Diagnostic::new(&name, cause);
    let bytes = match path.metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => HEADER.into(),
        Ok(found) if !found.is_file() => return Err(Diagnostic::new(&name, "not a regular file")),
        _ => read_file(path).map_err(fail)?,
    };
    let old = Expectations::parse(Source::new(&name, &bytes))?;
    let mut new = old.source.clone();
    new.text = extended(&old, entries);
    let new = new.to_bytes();
    let mut wanted = old.entries;
    wanted.extend(entries.iter().map(|&(name, it)| (name.into(), it.clone())));
    if Expectations::parse(Source::new(&name, &new)).map(|file| file.entries) != Ok(wanted) {
        let cause = "can't add entries to a map that is written like this; start each fixture on a line of its own";
        return Err(Diagnostic::new(&name, cause));
    }
    write_file(path, &new).map_err(fail)
}

/// The file's text with more entries: at the end of a block map, or at the start of one in braces.
fn extended(old: &Expectations, entries: &[(&str, &Expectation)]) -> String {
    let mut text = old.source.text.clone();
    let line_break = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let start = root_start(&text);
    let (before, root) = text.split_at(start);
    if root.starts_with('{') && (!old.entries.is_empty() || old.source.syntax == Syntax::Json) {
        let member = |(name, entry): &(&str, &Expectation)| {
            let entry = serde_json::to_string(entry).unwrap_or_default();
            format!("{line_break}  {}: {entry}", serde_json::json!(name))
        };
        let members = Vec::from_iter(entries.iter().map(member)).join(",");
        let comma = if old.entries.is_empty() { "" } else { "," };
        return format!("{before}{{{members}{comma}{}", &root[1..]);
    }
    let mut indent = " ".repeat(before.len() - before.trim_end_matches(' ').len());
    if old.entries.is_empty() {
        indent.clear();
        let mut spellings = ["{}", "{ }", "null", "~"].into_iter();
        if let Some(nothing) = spellings.find(|it| root.starts_with(it)) {
            text.replace_range(start..start + nothing.len(), "");
        }
    }
    // A line of `...` ends a YAML document, so the entries go before it.
    let closes =
        |line: &&str| line.starts_with("...") && line.split_whitespace().next() == Some("...");
    let body = text.split_inclusive('\n').take_while(|line| !closes(line));
    let closing = text.split_off(body.map(str::len).sum());
    if !text.is_empty() && !text.ends_with('\n') {
        text += line_break;
    }
    for (fixture, expectation) in entries {
        for line in expectation.entry(fixture).lines() {
            text.extend([&indent, line, line_break]);
        }
    }
    text + &closing
}

/// Where the content starts, after any comments, directives and `---`.
fn root_start(text: &str) -> usize {
    let mut rest = text.trim_start();
    while rest.starts_with(['#', '%']) || rest.starts_with("---") {
        let next_line = || rest.split_once('\n').unwrap_or_default().1;
        rest = (rest.strip_prefix("---").unwrap_or_else(next_line)).trim_start();
    }
    text.len() - rest.len()
}
