//! Saves the comments of the values that an upgrade drops.

use mcprules_model::{Diagnostic, Edit, Fix, Path, Replacement, Source, Span, Syntax, Value};

/// The source with a copy of each comment that some edits would drop, on a line of its own above
/// what they drop.
pub(super) fn lifted(
    source: &Source,
    document: &Value,
    edits: &[Edit],
) -> Result<Source, Diagnostic> {
    let text = &source.text;
    if source.syntax == Syntax::Json || !text.contains('#') {
        return Ok(source.clone());
    }
    let scalars = scalars(source, document, edits);
    let is_data = |at: usize| {
        let before = scalars.partition_point(|span| span.start <= at);
        before > 0 && at < scalars[before - 1].end
    };
    let (lines, all) = (source.lines(), Fix::safe("", edits.iter().cloned()));
    let line_at = |at: usize| lines.span(lines.position(at).line);
    let indentation = |line: &Span| line.len() - text[line.clone()].trim_start_matches(' ').len();
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let mut copies = Vec::new();
    for Replacement { span, text: new } in
        source.replacements(&[&all]).into_iter().flatten().flatten()
    {
        let old = &text[span.clone()];
        let above = line_at(span.end - old.trim_start().len());
        let (mut copy, mut seen) = (String::new(), 0);
        for at in old.match_indices('#').map(|(at, _)| span.start + at) {
            if at >= seen && !is_data(at) {
                seen = line_at(at).end;
                if !new.contains(&text[at..seen]) {
                    let depth = indentation(&above).min(indentation(&line_at(at)));
                    copy.extend([&" ".repeat(depth), &text[at..seen], newline]);
                }
            }
        }
        copies.push(Edit::Text(Replacement::new(above.start..above.start, copy)));
    }
    source.edited(&copies)
}

/// The spans of the names and scalars that some edits drop, in order. A `#` there is no comment.
fn scalars(source: &Source, document: &Value, edits: &[Edit]) -> Vec<Span> {
    let mut paths = Vec::from_iter(edits.iter().filter_map(|edit| match edit {
        Edit::Set(path, _) | Edit::Remove(path) => Some(path.clone()),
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
