//! A fixture or a decoding case, as its cited fragment with what the rule reports there.

use std::borrow::Cow;

use mcprules_conformance::citations::{self, Objection};
use mcprules_conformance::run::{Document, Suite, Validated};
use mcprules_model::{Citation, Finding, Report, Rule, SCOPE, Severity, Source, Syntax, Value};
use mcprules_views::readable_json;

use super::example::{Example, Remark};
use crate::listing::{Excerpt, Mark};
use crate::prose::Prose;

/// Without a report, the example isn't executed.
pub(super) fn show<'a>(
    rule: &Rule,
    citation: &'a Citation,
    fixture: &Validated,
    report: Option<&Report>,
) -> Result<Example<'a>, Objection> {
    let (document, is_decoding) = (&fixture.document, fixture.suite == Suite::Serialization);
    let path = citations::fragment(citation, document.value())?;
    let shown = (!is_decoding).then(|| shown(document));
    let source = shown.as_deref().unwrap_or(&document.source);
    let lines = source.lines();
    let span = match source.locate([&path]).pop() {
        Some(place) if !is_decoding => place.value,
        _ => 0..source.text.len(),
    };
    let mut fragment = Excerpt::new(source, &lines, span.clone());
    let is_single = !path.is_empty()
        && match fragment.listing.len() {
            0..=1 => true,
            2..=3 => document.value().at(&path).is_some_and(is_one_value),
            _ => false,
        };
    let mut surroundings = is_single.then(|| Excerpt::around(source, &lines, &path));
    if let Some(surroundings) = &mut surroundings {
        surroundings.mark(&lines, &span, Mark::Selected);
    }

    let findings = report.map(|report| citations::findings_in(report, &rule.id, &path));
    let findings: Vec<&Finding> = findings.into_iter().flatten().collect();
    let mut remarks = Vec::new();
    for (finding, marks) in findings.iter().zip(source.mark(findings.iter().copied())) {
        // Content that is reached through a component is marked where the fragment has it.
        let place = match span.contains(&marks.focus.start) || !span.contains(&marks.location.start)
        {
            true => marks.focus,
            false => marks.location,
        };
        let mark = match finding.severity {
            Severity::Error => Mark::Error,
            Severity::Warning => Mark::Warning,
        };
        for excerpt in surroundings.iter_mut().chain([&mut fragment]) {
            excerpt.mark(&lines, &place, mark);
        }
        let index = fragment.index(lines.position(place.start).line);
        let line = (!is_single).then(|| (index + 1, fragment.quote(index)));
        let finding = (*finding).clone();
        remarks.push(Remark { finding, line });
    }
    let declared = document.value().strings_of(SCOPE);
    let opening_comment = source.text.lines().map_while(|line| line.strip_prefix('#'));
    let caption: Vec<_> = opening_comment.filter(|_| !is_decoding).collect();
    Ok(Example {
        citation,
        is_executed: report.is_some(),
        caption: Prose::plain(&caption.join(" ")),
        protocol_versions: declared.map(str::to_owned).collect(),
        operation: None,
        fragment: fragment.listing,
        surroundings: surroundings.map(Excerpt::abridged),
        remarks,
        fix: None,
    })
}

/// A document as pages show it. JSON is indented afresh, so that each value has its own line.
pub(super) fn shown(document: &Document) -> Cow<'_, Source> {
    let source = &document.source;
    match &document.decoded {
        Ok(decoded) if source.syntax == Syntax::Json && decoded.repeated_names.is_empty() => {
            Cow::Owned(Source::new(&source.name, readable_json(&decoded.value)))
        }
        _ => Cow::Borrowed(source),
    }
}

/// Whether a value is a scalar, or holds nothing but one.
fn is_one_value(value: &Value) -> bool {
    let mut children = value.children();
    children.next().is_none_or(is_one_value) && children.next().is_none()
}
