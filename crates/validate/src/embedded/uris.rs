//! Identifiers and references, where the library is stricter than RFC 3986 or than real schemas.

use jsonschema::uri;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

/// The URI of a schema that gives itself none.
pub(super) const BASE: &str = "json-schema:///";

/// What generators put in a pointer, as in `#/definitions/Page<Item>`, though a URI can't hold it.
const NOT_IN_A_FRAGMENT: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'[')
    .add(b']')
    .add(b'\\')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');

/// The scheme and path of a URI such as `urn:a:b`, against which the library resolves nothing.
fn rootless(uri: &str) -> Option<(&str, &str)> {
    uri.split_once(':')
        .filter(|(_, path)| !path.starts_with('/'))
}

/// The absolute URI of a reference without a fragment; `None` if it is no URI reference.
pub(super) fn resolve(base: &str, document: &str) -> Option<String> {
    let against =
        |base: &str| uri::resolve_against(&uri::from_str(base).ok()?.borrow(), document).ok();
    let Some((scheme, path)) = rootless(base).filter(|_| uri::is_relative(document)) else {
        return Some(against(base)?.into_string());
    };
    // Paths merge in the same way below a root, which is then taken off again.
    let rooted = against(&format!("{scheme}:/{path}"))?.into_string();
    match document.starts_with('/') {
        true => Some(rooted),
        false => Some(rooted.replacen(":/", ":", 1)),
    }
}

/// An identifier or a reference as the library needs it, if it isn't written so.
pub(super) fn respelled(base: &str, written: &str) -> Option<String> {
    let (document, rest) = written.split_at(written.find('#').unwrap_or(written.len()));
    let absolute = match rootless(base) {
        Some(_) if !document.is_empty() => resolve(base, document),
        _ => None,
    };
    let document = absolute.as_deref().unwrap_or(document);
    let respelled = format!("{document}{}", utf8_percent_encode(rest, NOT_IN_A_FRAGMENT));
    (respelled != written).then_some(respelled)
}
