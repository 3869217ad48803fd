//! Protocol scopes nest, and two declarations of one thing never share a version.

use std::collections::HashMap;

use super::{Check, check};
use crate::cursor::Cursor;
use crate::log::Judge;
use crate::subject::{Kind, Subject};
use crate::versions::Versions;
use crate::wording::quote;

pub(super) const CHECKS: &[Check] = &[
    check(
        "mcpdesc.protocol-scope.consistency",
        &[Kind::Document],
        consistency,
    ),
    check(
        "mcpdesc.legacy-protocol.validation-scope",
        &[Kind::Document],
        legacy,
    ),
];

/// Each root array of declarations whose scopes must be disjoint, with the member that tells them
/// apart and what they are called.
const IDENTIFIED: [(&str, Option<&str>, &str); 5] = [
    ("capabilities", None, "capabilities entries"),
    ("tools", Some("name"), "tools"),
    ("resources", Some("uri"), "resources"),
    (
        "resourceTemplates",
        Some("uriTemplate"),
        "resource templates",
    ),
    ("prompts", Some("name"), "prompts"),
];

fn consistency<'a>(judge: &mut Judge<'a, '_>, document: Subject<'a, '_>) -> Option<()> {
    let (root, declared) = (document.node, document.versions);
    for transport in root.items_of("transports") {
        nested(judge, transport, root, declared);
    }
    for (list, key, plural) in IDENTIFIED {
        // Only a declaration that takes a new version is kept, so each list stays short.
        let mut seen: HashMap<&str, Vec<(Cursor, Versions)>> = HashMap::new();
        for declaration in root.items_of(list) {
            let scope = nested(judge, declaration, root, declared);
            for elicitation in declaration.items_of("elicitations") {
                nested(judge, elicitation, declaration, scope);
            }
            let Some(id) = key.map_or(Some(""), |key| declaration.text(key)) else {
                continue;
            };
            let earlier = seen.entry(id).or_default();
            let mut fresh = scope.within(declared.bits);
            for &(other, its_scope) in earlier.iter() {
                if let Some(shared) = fresh.within(its_scope.bits).any() {
                    let named = key
                        .map(|key| format!(" with the `{key}` {}", quote(id)))
                        .unwrap_or_default();
                    let message = format!("two {plural}{named} both apply to {}", shared.prose());
                    let scope_or = |at: Cursor<'a>| at.get("protocolVersions").unwrap_or(at);
                    let mark =
                        |at: Cursor<'a>| key.and_then(|key| at.get(key)).unwrap_or(scope_or(at));
                    // The reference validator blames the later primitive, but the earlier capabilities.
                    let (blamed, other) = if key.is_some() {
                        (declaration, other)
                    } else {
                        (other, declaration)
                    };
                    let draft = judge
                        .error(scope_or(blamed), message)
                        .focus(mark(blamed).value);
                    draft.see_also(mark(other), "the other is here");
                    draft.help("merge them, or give them `protocolVersions` that don't overlap");
                    fresh = fresh.without(shared);
                }
            }
            earlier.extend(fresh.any().map(|fresh| (declaration, fresh)));
        }
    }
    None
}

/// Checks that a declaration stays within its parent's scope, and returns its own.
fn nested<'a>(
    judge: &mut Judge<'a, '_>,
    child: Cursor<'a>,
    parent: Cursor<'a>,
    outer: Versions<'a>,
) -> Versions<'a> {
    judge.examine(child);
    let scope = outer.scope_of(child.value);
    if let (Some(beyond), Some(at)) = (scope.without(outer).any(), child.get("protocolVersions")) {
        let draft = judge.error(
            at,
            format!(
                "the scope around this one doesn't include {}",
                beyond.prose()
            ),
        );
        draft.help("remove the version here, or add it there");
        if let Some(listed) = parent.get("protocolVersions") {
            draft.see_also(listed, "the enclosing scope");
        }
    }
    scope
}

fn legacy<'a>(judge: &mut Judge<'a, '_>, document: Subject<'a, '_>) -> Option<()> {
    let at = document.node.get("protocolVersions")?;
    judge.examine(at);
    let legacy = judge.among(|version| version < crate::mcp::V2025_06_18)?;
    let message = "validation is incomplete: MCP before 2025-06-18 gets the structural checks and only some of the others";
    judge
        .warning(at, message)
        .only(legacy)
        .help("nothing needs to change while the server speaks these versions");
    None
}
