//! Saves the comments of the values that an upgrade drops or moves.

use std::collections::HashMap;

use mcprules_model::{Diagnostic, Edit, Fix, Path, Replacement, Source, Span, Syntax, Value};

/// How many `#` of a line are taken for the start of its comment, which keeps the time linear.
const MOST_MARKS: usize = 16;

/// The source after some edits, with every comment that it had.
pub(super) fn edited(source: &Source, edits: &[Edit]) -> Result<Source, Diagnostic> {
    if source.syntax == Syntax::Json || !source.text.contains('#') {
        return source.edited(edits);
    }
    lifted(source, edits)?.edited(edits)
}

/// The source with a copy of each comment that some edits would drop, on a line of its own above
/// what they drop.
fn lifted(source: &Source, edits: &[Edit]) -> Result<Source, Diagnostic> {
    let scalars = scalars(source, edits);
    let is_data = |at: usize| {
        let before = scalars.partition_point(|span| span.start <= at);
        before > 0 && at < scalars[before - 1].end
    };
    let planned = source.replacements(&[&Fix::safe("", edits.iter().cloned())]);
    let planned = Vec::from_iter(planned.into_iter().flatten().flatten());
    let mut kept = HashMap::<&str, usize>::new();
    for line in planned.iter().flat_map(|it| it.text.lines()) {
        for (at, _) in line.match_indices('#').take(MOST_MARKS) {
            *kept.entry(line[at..].trim_end()).or_default() += 1;
        }
    }
    let (text, lines, mut copies) = (&source.text, source.lines(), Vec::new());
    let line_at = |at: usize| lines.span(lines.position(at).line);
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let (mut above, mut replaced) = (0..0, 0);
    for Replacement { span, .. } in &planned {
        let old = &text[span.clone()];
        // A line that starts in what goes is no place for a copy.
        let line = line_at(span.end - old.trim_start().len());
        if line.start >= replaced {
            above = line;
        }
        replaced = span.end;
        let depth = " ".repeat(indentation(&text[above.clone()]));
        let (mut copy, mut seen) = (String::new(), 0);
        for at in old.match_indices('#').map(|(at, _)| span.start + at) {
            if at >= seen && !is_data(at) {
                seen = line_at(at).end;
                match kept.get_mut(text[at..seen].trim_end()) {
                    Some(count @ 1..) => *count -= 1,
                    _ => copy.extend([&depth, &text[at..seen], newline]),
                }
            }
        }
        copies.push(Edit::Text(Replacement::new(above.start..above.start, copy)));
    }
    source.edited(&copies)
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

/// The spans of the names and scalars that some edits concern, in order. A `#` there is no comment.
fn scalars(source: &Source, edits: &[Edit]) -> Vec<Span> {
    let document = source.decode().map(|it| it.value).unwrap_or_default();
    let mut paths = Vec::from_iter(edits.iter().filter_map(|edit| match edit {
        Edit::Set(path, _) | Edit::Remove(path) | Edit::Wrap(path) | Edit::Move(path, ..) => {
            Some(path.clone())
        }
        _ => None,
    }));
    let mut done = 0;
    while let Some(path) = paths.get(done) {
        let value = document.at(path).unwrap_or(&Value::Null);
        let members = value.members().map(|(name, _)| path.join(name));
        let inner: Vec<Path> = members
            .chain((0..value.items().len()).map(|at| path.join(at)))
            .collect();
        paths.extend(inner);
        done += 1;
    }
    let places = source.locate(&paths).into_iter();
    let spans = places.flat_map(|it| [it.name, (!it.is_container).then_some(it.value)]);
    let mut spans = Vec::from_iter(spans.flatten());
    spans.sort_by_key(|span| span.start);
    spans
}
