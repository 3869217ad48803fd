//! Security requirements name declared schemes, with scopes only where a scheme has them.

use std::collections::HashSet;

use crate::check::{Check, Checker, Subject, check};
use crate::cursor::Cursor;
use crate::wording::{quote, suggest};

pub(super) const CHECKS: &[Check] =
    &[check("mcpdesc.security.requirements", &["Security"], requirements).completing_schema()];

fn requirements<'a>(checker: &mut Checker<'a, '_>, security: Subject<'a, '_>) -> Option<()> {
    let security = security.node;
    checker.examine(security);
    let root = checker.context.root;
    for (name, scopes) in security.items().flat_map(Cursor::members) {
        let Some(scheme) = root.get("securitySchemes").and_then(|all| all.get(name)) else {
            let declared = root.members_of("securitySchemes").map(|(name, _)| name);
            let help = suggest(name, declared, "declare it in `securitySchemes`");
            checker
                .error(
                    scopes,
                    format!("there is no security scheme {}", quote(name)),
                )
                .on_name()
                .help(help);
            continue;
        };
        match scheme.string("type") {
            Some((_, "oauth2" | "openIdConnect")) => {
                let flows = scheme
                    .get("flows")
                    .map_or(0, |flows| flows.value.members().len());
                let steps = flows.saturating_mul(scopes.value.items().len() * 3);
                checker.context.work.add(steps)?;
                listed_scopes(checker, name, scheme, scopes);
            }
            Some((at, kind)) if !scopes.value.items().is_empty() => {
                let message = format!(
                    "{} is of type {}, which has no scopes",
                    quote(name),
                    quote(kind)
                );
                checker
                    .error(scopes, message)
                    .see_also(at, "the scheme's type")
                    .help("write `[]`");
            }
            _ => {}
        }
    }
    None
}

fn listed_scopes<'a>(
    checker: &mut Checker<'a, '_>,
    name: &str,
    scheme: Cursor<'a>,
    scopes: Cursor<'a>,
) {
    let flows = scheme
        .members_of("flows")
        .filter(|(flow, _)| !flow.starts_with("x-"));
    let catalogs = flows.filter_map(|(_, flow)| flow.get("scopes"));
    let mut seen = HashSet::new();
    for (at, scope) in scopes.items().filter_map(|at| Some((at, at.str()?))) {
        if !seen.insert(scope) {
            let message = format!("the scope {} is listed twice", quote(scope));
            checker
                .error(scopes, message)
                .focus(at.value)
                .help("keep it once");
        } else if !catalogs.clone().any(|catalog| catalog.has(scope)) {
            let message = format!(
                "the scheme {} doesn't list the scope {}",
                quote(name),
                quote(scope)
            );
            let advice = if scheme.has("flows") {
                "add it to a flow's `scopes`, unless the server defines scopes at run time"
            } else {
                "make sure that the provider offers it: OpenID Connect publishes scopes only at run time"
            };
            let known = catalogs
                .clone()
                .flat_map(Cursor::members)
                .map(|(scope, _)| scope);
            checker
                .warning(at, message)
                .help(suggest(scope, known, advice));
        }
    }
}
