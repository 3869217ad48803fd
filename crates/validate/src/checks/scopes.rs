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

/// A declaration, with those of its versions that no earlier one of its identity has.
type Claim<'a> = (Cursor<'a>, Versions<'a>);

fn consistency<'a>(checker: &mut Checker<'a, '_>, document: Subject<'a, '_>) -> Option<()> {
    checker.require_shape_for(SCOPE);
    let outer = (document.node, document.versions);
    within(checker, document.shape, document.node, outer);
    None
}

/// Checks the declarations in a subject. `outer` is the nearest declaration around them, with its scope.
fn within<'a>(
    checker: &mut Checker<'a, '_>,
    of: &'a SubjectShape,
    holder: Cursor<'a>,
    outer: Claim<'a>,
) {
    let (parent, outer_scope) = outer;
    let mut claims: HashMap<(&str, &Value), Vec<Claim>> = HashMap::new();
    checker.context.shape.each_child(of, holder.value, |child| {
        let (subject, node) = (child.subject, holder.to(child.value));
        if !subject.scoped {
            if subject.leads_to_scope() {
                within(checker, subject, node, outer);
            }
            return;
        }
        let scope = nested(checker, node, parent, outer_scope);
        within(checker, subject, node, (node, scope));
        let identity = match &subject.id {
            // Their names must differ whatever their scopes, which another rule checks.
            _ if subject.counts_as("Elicitation") => None,
            Some(id) => node.value.get(id),
            None => subject.single.then_some(&Value::Null),
        };
        if let Some(identity) = identity {
            let earlier = claims.entry((child.member, identity)).or_default();
            let claim = (node, scope.within(outer_scope.bits));
            let fresh = disjoint(checker, child, claim, earlier);
            earlier.extend(fresh.any().map(|fresh| (node, fresh)));
        }
    });
}

/// Reports the versions that a declaration shares with earlier ones of its identity, and returns the rest.
fn disjoint<'a>(
    checker: &mut Checker<'a, '_>,
    child: Child,
    claim: Claim<'a>,
    earlier: &[Claim<'a>],
) -> Versions<'a> {
    let ((declaration, mut fresh), id) = (claim, child.subject.id.as_deref());
    for &(other, its_versions) in earlier {
        let Some(shared) = fresh.within(its_versions.bits).any() else {
            continue;
        };
        let which = match id.and_then(|id| Some((id, declaration.value.get(id)?))) {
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
        let (blamed, other) = if id.is_some() {
            (declaration, other)
        } else {
            (other, declaration)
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
    let letters = name
        .chars()
        .flat_map(|letter| [letter.is_uppercase().then_some(' '), Some(letter)]);
    letters.flatten().collect::<String>().to_lowercase()
}

/// Checks that a declaration stays within its parent's scope, and returns its own.
fn nested<'a>(
    checker: &mut Checker<'a, '_>,
    child: Cursor<'a>,
    parent: Cursor<'a>,
    outer: Versions<'a>,
) -> Versions<'a> {
    checker.examine(child);
    let scope = outer.scope_of(child.value);
    if let (Some(beyond), Some(at)) = (scope.without(outer).any(), child.get(SCOPE)) {
        let message = format!(
            "the scope around this one doesn't include {}",
            beyond.prose()
        );
        let finding = checker.violation(at, message, "remove the version here, or add it there");
        if let Some(listed) = parent.get(SCOPE) {
            finding.see_also(listed, "the enclosing scope");
        }
    }
    scope
}
