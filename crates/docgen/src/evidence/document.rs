//! A fixture or a decoding case, as its cited fragment with what the rule reports there.

use std::borrow::Cow;

use mcprules_conformance::citations::{self, Objection};
use mcprules_conformance::run::{Document, Suite, Validated};
use mcprules_model::{Citation, Finding, Path, Report, Rule, Shape, Source, Syntax, Value};
use mcprules_views::readable_json;

use super::example::{Example, Remark};
use super::scope;
use crate::listing::{Excerpt, Listing};
use crate::prose::Prose;

/// Without a report, the example isn't executed.
pub(super) fn show<'a>(
    shape: &Shape,
    rule: &Rule,
    citation: &'a Citation,
    fixture: &Validated,
    report: Option<&Report>,
) -> Result<Example<'a>, Objection> {
    // In a decoding case, the very text is the point.
    let is_decoding = fixture.suite == Suite::Serialization;
    let shown = (!is_decoding).then(|| shown(fixture));
    let source = shown.as_deref().unwrap_or(&fixture.document.source);
    let tree = fixture.document.value();
    let path = citations::fragment(citation, tree)?;
    let findings = report.map(|report| citations::findings_in(report, &rule.id, &path));
    let findings: Vec<&Finding> = findings.into_iter().flatten().collect();
    let scopes = scope::of_fragment(shape, tree, &path, report.map(|report| (rule, report)));

    let mut excerpt = match source.locate([&path]).pop() {
        Some(place) if !is_decoding => Excerpt::new(source, place.value),
        _ => Excerpt::whole(source),
    };
    let offending = excerpt.blame(&findings);
    let fragment = copying_itself(excerpt.listing(), source, tree, &path);
    let is_single = !path.is_empty()
        && match fragment.text().lines().count() {
            0..=1 => true,
            2..=3 => tree.at(&path).is_some_and(is_one_value),
            _ => false,
        };

    let (mut surroundings, mut wider) = (None, Vec::new());
    if !path.is_empty() {
        let mut whole = Excerpt::whole(source);
        whole.select(std::slice::from_ref(&path));
        whole.blame(&findings);
        surroundings = (is_single || excerpt.misses_a_fault).then(|| whole.abridged());
        whole.select(&scopes);
        wider = vec![whole.listing(), whole.abridged()];
    }

    let remark = |(finding, line): (&&Finding, Option<_>)| Remark {
        finding: (*finding).clone(),
        line: line.filter(|_| !is_single),
    };
    let opening_comment = source.text.lines().map_while(|line| line.strip_prefix('#'));
    let caption: Vec<_> = opening_comment.filter(|_| !is_decoding).collect();
    // A fault in the encoding is lost with the bytes.
    let is_text = fixture.document.decoded.is_ok()
        || Source::new(&source.name, &source.text).decode().is_err();
    Ok(Example {
        document: is_text.then(|| source.text.clone()),
        is_executed: report.is_some(),
        caption: Prose::plain(&caption.join(" ")),
        protocol_versions: scope::versions(tree, &scopes),
        surroundings,
        wider,
        remarks: findings.iter().zip(offending).map(remark).collect(),
        ..Example::new(citation, fragment)
    })
}

/// A fragment is copied alone if it means the same there. A YAML alias, for one, doesn't.
fn copying_itself(listing: Listing, source: &Source, tree: &Value, path: &Path) -> Listing {
    if path.is_empty() {
        return listing;
    }
    let alone = Source::new(&source.name, listing.text());
    match alone.decode() {
        Ok(it) if tree.at(path) == Some(&it.value) => listing.copying("the fragment", &alone),
        _ => listing,
    }
}

/// A document as pages show it. JSON is indented afresh, so that each value has its own line.
pub(super) fn shown(fixture: &Validated) -> Cow<'_, Source> {
    let Document {
        source, decoded, ..
    } = &fixture.document;
    match decoded {
        Ok(decoded) if source.syntax == Syntax::Json && decoded.repeated_names.is_empty() => {
            Cow::Owned(indented(&source.name, &decoded.value))
        }
        _ => Cow::Borrowed(source),
    }
}

pub(super) fn indented(name: &str, value: &Value) -> Source {
    Source::new(name, readable_json(value) + "\n")
}

/// Whether a value is a scalar, or holds nothing but one.
fn is_one_value(value: &Value) -> bool {
    let mut children = value.children();
    children.next().is_none_or(is_one_value) && children.next().is_none()
}
