//! Protocol scopes nest, and two declarations of one thing never share a version.

use std::collections::HashMap;

use mcprules_model::{Child, SCOPE, SubjectShape, Value};

use crate::check::{Check, Checker, Subject, check};
use crate::cursor::Cursor;
use crate::versions::Versions;
use crate::wording::show;

pub(super) const CHECKS: &[Check] = &[check(
    "mcpdesc.protocol-scope.consistency",
    &["Document"],
    consistency,
)];

/// The document or a declaration, with some of its versions.
#[derive(Clone, Copy)]
struct Scoped<'a> {
    node: Cursor<'a>,
    versions: Versions<'a>,
}

fn consistency<'a>(checker: &mut Checker<'a, '_>, document: Subject<'a, '_>) -> Option<()> {
    checker.require_shape_for(SCOPE);
    let Subject { node, versions, .. } = document;
    within(checker, document.shape, node, Scoped { node, versions });
    None
}

/// Checks the declarations in a subject. `outer` is the nearest declaration around them, with its scope.
fn within<'a>(
    checker: &mut Checker<'a, '_>,
    of: &'a SubjectShape,
    holder: Cursor<'a>,
    outer: Scoped<'a>,
) {
    // For each list and identity, the declarations so far, each with the versions that it had first.
    let mut claims: HashMap<(&str, &Value), Vec<Scoped>> = HashMap::new();
    checker.context.shape.each_child(of, holder.value, |child| {
        let (subject, node) = (child.subject, holder.to(child.value));
        if !subject.scoped {
            if subject.leads_to_scope() {
                within(checker, subject, node, outer);
            }
            return;
        }
        let versions = nested(checker, node, outer);
        within(checker, subject, node, Scoped { node, versions });
        let identity = match &subject.id {
            // Their names must differ whatever their scopes, which another rule checks.
            _ if subject.counts_as("Elicitation") => None,
            Some(id) => node.value.get(id),
            None => subject.single.then_some(&Value::Null),
        };
        if let Some(identity) = identity {
            if claims.is_empty() {
                // Growing would hash each identity again, in no order that the cache can follow.
                claims.reserve(holder.value.children().map(|it| it.items().len()).sum());
            }
            let earlier = claims.entry((child.member, identity)).or_default();
            let versions = versions.within(outer.versions.bits);
            let fresh = disjoint(checker, child, Scoped { node, versions }, earlier);
            earlier.extend(fresh.any().map(|versions| Scoped { node, versions }));
        }
    });
}

/// Reports the versions that a declaration shares with earlier ones of its identity, and returns the rest.
fn disjoint<'a>(
    checker: &mut Checker<'a, '_>,
    child: Child,
    later: Scoped<'a>,
    earlier: &[Scoped<'a>],
) -> Versions<'a> {
    let (id, mut fresh) = (child.subject.id.as_deref(), later.versions);
    for other in earlier {
        let Some(shared) = fresh.within(other.versions.bits).any() else {
            continue;
        };
        let which = match id.and_then(|id| Some((id, later.node.value.get(id)?))) {
            Some((id, value)) => format!("with the `{id}` {}", show(value)),
            None => "entries".into(),
        };
        let message = format!(
            "two {} {which} both apply to {}",
            in_words(child.member),
            shared.prose()
        );
        let scope_or = |at: Cursor<'a>| at.get(SCOPE).unwrap_or(at);
        let mark = |at: Cursor<'a>| id.and_then(|id| at.get(id)).unwrap_or(scope_or(at));
        // The reference validator blames the later primitive, but the earlier capabilities.
        let (blamed, other) = match id {
            Some(_) => (later.node, other.node),
            None => (other.node, later.node),
        };
        let help = "merge them, or give them `protocolVersions` that don't overlap";
        checker
            .violation(scope_or(blamed), message, help)
            .focus(mark(blamed).value)
            .see_also(mark(other), "the other is here");
        fresh = fresh.without(shared);
    }
    fresh
}

/// A member's name as words, such as `resource templates`.
fn in_words(name: &str) -> String {
    let mut words = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() {
            words.push(' ');
        }
        words.push(letter);
    }
    words.to_lowercase()
}

/// Checks that a declaration stays within its parent's scope, and returns its own.
fn nested<'a>(checker: &mut Checker<'a, '_>, child: Cursor<'a>, outer: Scoped<'a>) -> Versions<'a> {
    checker.examine(child);
    let scope = outer.versions.scope_of(child.value);
    if let (Some(beyond), Some(at)) = (scope.without(outer.versions).any(), child.get(SCOPE)) {
        let message = format!(
            "the scope around this one doesn't include {}",
            beyond.prose()
        );
        let finding = checker.violation(at, message, "remove the version here, or add it there");
        if let Some(listed) = outer.node.get(SCOPE) {
            finding.see_also(listed, "the enclosing scope");
        }
    }
    scope
}
