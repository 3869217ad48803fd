//! Security requirements name declared schemes, with scopes only where a scheme has them.

use std::collections::HashSet;

use crate::check::{Check, Checker, Subject, check};
use crate::cursor::Cursor;
use crate::wording::quote;

pub(super) const CHECKS: &[Check] =
    &[check("mcpdesc.security.requirements", &["Security"], requirements).completing_schema()];

fn requirements<'a>(checker: &mut Checker<'a, '_>, security: Subject<'a, '_>) -> Option<()> {
    let security = security.node;
    checker.examine(security);
    let (context, root) = (checker.context, checker.context.root);
    for (name, scopes) in security.items().flat_map(Cursor::members) {
        let Some(scheme) = (root.get("securitySchemes")).and_then(|all| context.member(all, name))
        else {
            let declared = root.members_of("securitySchemes").map(|(name, _)| name);
            let help = "declare it in `securitySchemes`";
            let message = format!("there is no security scheme {}", quote(name));
            checker
                .violation(scopes, message, help)
                .on_name()
                .suggest(name, declared);
            continue;
        };
        match scheme.string("type") {
            Some((_, "oauth2" | "openIdConnect")) => {
                let flows = context.member(scheme, "flows");
                let flows = flows.map_or(0, |flows| flows.value.members().len());
                let steps = flows.saturating_mul(scopes.value.items().len() * 3);
                context.work.add(steps)?;
                listed_scopes(checker, name, scheme, scopes);
            }
            Some((at, kind)) if !scopes.value.items().is_empty() => {
                let message = format!(
                    "{} is of type {}, which has no scopes",
                    quote(name),
                    quote(kind)
                );
                let help = "write `[]`";
                checker
                    .violation(scopes, message, help)
                    .see_also(at, "the scheme's type");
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
    let context = checker.context;
    let flows = context.member(scheme, "flows").into_iter();
    let flows = (flows.flat_map(Cursor::members)).filter(|(flow, _)| !flow.starts_with("x-"));
    let catalogs = flows.filter_map(|(_, flow)| context.follow(flow)?.get("scopes"));
    let mut seen = HashSet::new();
    for (at, scope) in scopes.strings() {
        if !seen.insert(scope) {
            let message = format!("the scope {} is listed twice", quote(scope));
            let help = "keep it once";
            checker.violation(scopes, message, help).focus(at.value);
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
            let known = catalogs.clone().flat_map(Cursor::members);
            let known = known.map(|(scope, _)| scope);
            checker.advisory(at, message, advice).suggest(scope, known);
        }
    }
}
