//! Shows diagnostics beside their source lines, as rustc does.

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use anstream::adapter::strip_str;
use mcprules_model::text::printable;
use mcprules_model::{Diagnostic, Finding, Label, Position, Severity, Source};
use rayon::prelude::*;

use crate::output;

/// A finding's message, with the versions that it concerns.
pub(crate) fn headline(finding: &Finding) -> String {
    match finding.versions_note() {
        Some(versions) => format!("{} ({versions})", printable(&finding.message)),
        None => printable(&finding.message).into(),
    }
}

/// A message for a program to show, with any advice on a second line.
pub(crate) fn with_help(message: &str, help: &Option<String>) -> String {
    match help {
        Some(help) => format!("{}\nhelp: {}", printable(message), printable(help)),
        None => printable(message).into(),
    }
}

/// A fix's title for a program to show, which says if it isn't safe.
pub(crate) fn fix_title(title: &str, is_safe: bool) -> String {
    format!(
        "{}{}",
        printable(title),
        if is_safe { "" } else { " (unsafe)" }
    )
}

/// The findings of one source, each followed by a blank line.
pub(crate) fn findings<'a>(
    source: &Source,
    findings: impl IntoIterator<Item = &'a Finding>,
) -> String {
    let findings: Vec<&Finding> = findings.into_iter().collect();
    let (marks, lines) = rayon::join(|| source.mark(findings.iter().copied()), || source.lines());
    let marked = findings.par_iter().zip(&marks).with_min_len(32);
    marked
        .map(|(finding, marks)| diagnostic(&finding.to_diagnostic(source, &lines, marks)))
        .collect()
}

/// One diagnostic, followed by a blank line.
pub(crate) fn diagnostic(diagnostic: &Diagnostic) -> String {
    with_remarks(diagnostic, &[])
}

/// The same, with more lines at its end, each behind its name.
pub(crate) fn with_remarks(diagnostic: &Diagnostic, remarks: &[(&str, String)]) -> String {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    };
    let mut title = level.primary_title(printable(&diagnostic.message));
    let code = Some(&diagnostic.code).filter(|code| !code.is_empty());
    if let Some(id) = code.or(diagnostic.rule.as_ref()) {
        title = title.id(printable(id));
    }
    let own = (diagnostic.position).map(|position| origin(&diagnostic.file, position));
    let mut group = Group::with_title(title).elements(own);
    for (index, label) in diagnostic.labels.iter().enumerate() {
        let is_elsewhere = label.file != diagnostic.file;
        let kind = match index == 0 || is_elsewhere {
            true => AnnotationKind::Primary,
            false => AnnotationKind::Context,
        };
        group = group.elements(is_elsewhere.then(|| origin(&label.file, label.position)));
        group = group.element(snippet(label, kind));
    }
    for (level, text) in [
        (Level::NOTE, &diagnostic.note),
        (Level::HELP, &diagnostic.help),
    ] {
        group = group.elements(text.as_ref().map(|text| level.message(printable(text))));
    }
    for (name, text) in remarks {
        group = group.element(Level::NOTE.with_name(*name).message(printable(text)));
    }
    let renderer = match output::has_color() {
        true => Renderer::styled(),
        false => Renderer::plain(),
    };
    // Excerpts are already cut, so the renderer needn't cut them.
    let rendered = renderer.term_width(u16::MAX.into()).render(&[group]) + "\n\n";
    tidied(&rendered, !diagnostic.labels.is_empty())
}

/// The renderer's text, without the lines that it adds because the position is given apart from the
/// excerpts. That is needed, since a cut line would shift the column.
fn tidied(rendered: &str, has_excerpt: bool) -> String {
    let is_only =
        |line: &str, mark| line.contains(mark) && strip_str(line).to_string().trim() == mark;
    // Each excerpt is headed by an empty file name.
    let lines = rendered.split_inclusive('\n');
    let lines = Vec::from_iter(lines.filter(|line| !is_only(line, ":::")));
    match &lines[..] {
        // Without an excerpt, there is no margin, and a bar that belongs to nothing.
        [title, rest @ .., _] if !has_excerpt => {
            let rest = rest.iter().filter(|line| !is_only(line, "|"));
            rest.fold(title.to_string(), |text, line| text + " " + line) + "\n"
        }
        _ => lines.concat(),
    }
}

fn origin(file: &str, Position { line, column }: Position) -> Origin<'_> {
    Origin::path(printable(file)).line(line).char_column(column)
}

fn snippet(label: &Label, kind: AnnotationKind) -> Snippet<'_, Annotation<'_>> {
    let excerpt = &label.excerpt;
    let [before, marked, after] = [&excerpt.before, &excerpt.marked, &excerpt.after]
        .map(|part| printable(&part.replace('\t', "    ")).into_owned());
    let mark = kind.span(before.len()..before.len() + marked.len());
    let text = (!label.text.is_empty()).then(|| printable(&label.text));
    Snippet::source(before + &marked + &after)
        .line_start(label.position.line)
        .annotation(mark.label(text))
}
