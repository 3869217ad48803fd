//! `clientRequirements` names only what each version's `ClientCapabilities` has, and nothing
//! that is deprecated.

use mcprules_model::{Field, McpType, ValueType, When};

use super::availability::require;
use crate::check::{Check, Checker, check};
use crate::cursor::Cursor;
use crate::log::RawFinding;
use crate::wording::{names, quote, suggest};

pub(super) const CHECKS: &[Check] = &[
    check(
        "mcp.client-capabilities.protocol-shape",
        &["ClientRequirements"],
        |checker, subject| {
            checker.examine(subject.node);
            let of = checker.need(subject.mcp_type)?;
            members(checker, subject.node, of, None)
        },
    ),
    check(
        "mcp.client-capabilities.deprecated",
        &["ClientRequirements"],
        |checker, subject| {
            let of = checker.need(subject.mcp_type)?;
            deprecated(checker, subject.node, of)
        },
    ),
];

/// Checks the settings of a capability or, without one, the capabilities themselves.
fn members<'a>(
    checker: &mut Checker<'a, '_>,
    object: Cursor<'a>,
    of: &McpType,
    capability: Option<&str>,
) -> Option<()> {
    checker.narrow(|version| !of.open.contains(version))?;
    let all = checker.versions;
    for (name, member) in object.members() {
        let Some(field) = of.fields.get(name) else {
            // The document schema answers for the top level, where extensions may stand.
            if let Some(capability) = capability {
                let (member_name, known) = (quote(name), names(of.field_names(), "or"));
                let message =
                    format!("the client capability `{capability}` has no member {member_name}");
                let advice = format!("use {known}; custom requirements go in `experimental`");
                let help = suggest(name, of.field_names(), advice);
                checker.error(member, message, help).on_name();
            }
            continue;
        };
        let what = format_args!("the client capability `{name}`");
        require(checker, member, field, what).map(RawFinding::on_name);
        // What is inside counts only for the versions that have the member.
        if let Some(defining) = checker.among(|version| field.defined.contains(version)) {
            checker.versions = defining;
            value(checker, name, member, field);
            checker.versions = all;
        }
    }
    None
}

fn value<'a>(checker: &mut Checker<'a, '_>, name: &str, member: Cursor<'a>, field: &Field) {
    match &field.value_type {
        Some(ValueType::Boolean) if member.value.as_bool().is_none() => {
            let message = format!("`{name}` must be a boolean");
            checker.error(member, message, "write `true` or `false`");
        }
        Some(ValueType::Object | ValueType::Named(_)) if !member.is_object() => {
            let message = format!("the client capability `{name}` must be an object");
            checker.error(member, message, "write `{}` to require it");
        }
        _ => {
            let settings = checker.types().type_of(field);
            settings.and_then(|settings| members(checker, member, settings, Some(name)));
        }
    }
}

fn deprecated<'a>(checker: &mut Checker<'a, '_>, object: Cursor<'a>, of: &McpType) -> Option<()> {
    for (name, field) in &of.fields {
        let Some(member) = object.get(name) else {
            continue;
        };
        if field.deprecated != When::Always(false) {
            checker.examine(member);
        }
        if let Some(versions) = checker.among(|version| field.deprecated.contains(version)) {
            let since = field.deprecated.first();
            let message = format!("the client capability `{name}` is deprecated from MCP {since}");
            let help =
                "clients may stop offering it: drop the requirement if the server can do without";
            checker
                .warning(member, message, help)
                .only(versions)
                .on_name();
        }
        if let Some(settings) = checker.types().type_of(field) {
            deprecated(checker, member, settings);
        }
    }
    None
}
