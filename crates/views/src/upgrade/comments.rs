//! Saves the comments of the values that an upgrade drops or moves.

use std::cell::LazyCell;
use std::collections::HashMap;

use mcprules_model::{Diagnostic, Edit, Fix, Path, Replacement, Source, Span, Syntax, Value};

/// Any `#` of a line may start its comment. Trying only this many keeps the time linear.
const MOST_MARKS: usize = 16;

/// The source after some edits, with every comment that it had.
pub(super) fn edited(source: &Source, edits: &[Edit]) -> Result<Source, Diagnostic> {
    if source.syntax == Syntax::Json || !source.text.contains('#') {
        return source.edited(edits);
    }
    with_copies(source, edits)?.edited(edits)
}

/// The source with a copy of each comment that some edits would drop, on a line of its own above
/// what they drop.
fn with_copies(source: &Source, edits: &[Edit]) -> Result<Source, Diagnostic> {
    let scalars = LazyCell::new(|| scalars(source, edits));
    let is_data = |at: usize| {
        let before = scalars.partition_point(|span| span.start <= at);
        before > 0 && at < scalars[before - 1].end
    };
    let all = Fix::safe("", edits.iter().cloned());
    let planned = source
        .replacements(&[&all])
        .pop()
        .flatten()
        .unwrap_or_default();
    let mut kept = comments_in(&planned);
    let (text, lines, mut copies) = (&source.text, source.lines(), Vec::new());
    let line_at = |at: usize| lines.span(lines.position(at).line);
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    // The line that the copies go above, and the end of the replacement before.
    let (mut home, mut replaced_until) = (0..0, 0);
    for Replacement { span, .. } in &planned {
        let old = &text[span.clone()];
        // A line that starts inside the replacement before is no place for a copy.
        let line = line_at(span.end - old.trim_start().len());
        if line.start >= replaced_until {
            home = line;
        }
        replaced_until = span.end;
        let (mut copy, mut comment_end) = (String::new(), 0);
        for at in old.match_indices('#').map(|(at, _)| span.start + at) {
            if at < comment_end || is_data(at) {
                continue;
            }
            comment_end = line_at(at).end;
            let comment = &text[at..comment_end];
            match kept.get_mut(comment.trim_end()) {
                Some(count @ 1..) => *count -= 1,
                _ => copy.extend([indentation(&text[home.clone()]), comment, newline]),
            }
        }
        if !copy.is_empty() {
            copies.push(Edit::Text(Replacement::new(home.start..home.start, copy)));
        }
    }
    match copies.is_empty() {
        true => Ok(source.clone()),
        false => source.edited(&copies),
    }
}

/// How often each text that may be a comment stands in the new text of some replacements.
fn comments_in(replacements: &[Replacement]) -> HashMap<&str, usize> {
    let mut counts = HashMap::new();
    for line in replacements.iter().flat_map(|it| it.text.lines()) {
        for (at, _) in line.match_indices('#').take(MOST_MARKS) {
            *counts.entry(line[at..].trim_end()).or_default() += 1;
        }
    }
    counts
}

fn indentation(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches(' ').len()]
}

/// The spans of the names and scalars that some edits concern, in order. A `#` there is no comment.
fn scalars(source: &Source, edits: &[Edit]) -> Vec<Span> {
    let document = source.decode().map(|it| it.value).unwrap_or_default();
    let mut paths = Vec::new();
    for edit in edits {
        if let Edit::Set(path, _) | Edit::Remove(path) | Edit::Wrap(path) | Edit::Move(path, ..) =
            edit
        {
            add_paths(
                document.at(path).unwrap_or(&Value::Null),
                path.clone(),
                &mut paths,
            );
        }
    }
    let mut spans = Vec::new();
    for place in source.locate(&paths) {
        spans.extend(place.name);
        if !place.is_container {
            spans.push(place.value);
        }
    }
    spans.sort_by_key(|span| span.start);
    spans
}

/// Adds the path of a value, and those of all that it holds.
fn add_paths(value: &Value, path: Path, paths: &mut Vec<Path>) {
    for (name, member) in value.members() {
        add_paths(member, path.join(name), paths);
    }
    for (index, item) in value.items().iter().enumerate() {
        add_paths(item, path.join(index), paths);
    }
    paths.push(path);
}
