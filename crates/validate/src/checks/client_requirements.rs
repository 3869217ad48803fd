//! `clientRequirements` names only what each version's `ClientCapabilities` has, and nothing
//! that is deprecated.

use mcprules_model::{Field, McpType, ValueType, When};

use super::availability::require;
use crate::check::{Check, Checker, check};
use crate::cursor::Cursor;
use crate::wording::{names, quote, suggest};

pub(super) const CHECKS: &[Check] = &[
    check(
        "mcp.client-capabilities.protocol-shape",
        &["ClientRequirements"],
        |checker, subject| {
            checker.examine(subject.node);
            shape(checker, subject.node, subject.mcp_type?, None)
        },
    ),
    check(
        "mcp.client-capabilities.deprecated",
        &["ClientRequirements"],
        |checker, subject| deprecated(checker, subject.node, subject.mcp_type?),
    ),
];

/// Checks the settings of a capability or, without one, the capabilities themselves.
fn shape<'a>(
    checker: &mut Checker<'a, '_>,
    object: Cursor<'a>,
    of: &McpType,
    capability: Option<&str>,
) -> Option<()> {
    let all = checker.among(|version| !of.open.contains(version))?;
    checker.versions = all;
    for (name, member) in object.members() {
        let Some(field) = of.fields.get(name) else {
            // The document schema answers for the top level, where extensions may stand.
            if let Some(capability) = capability {
                let known = || of.fields.keys().map(String::as_str);
                let message = format!(
                    "the client capability `{capability}` has no member {}",
                    quote(name)
                );
                let advice = format!(
                    "use {}; custom requirements go in `experimental`",
                    names(known(), "or")
                );
                checker
                    .error(member, message)
                    .on_name()
                    .help(suggest(name, known(), advice));
            }
            continue;
        };
        if let Some(finding) = require(checker, member, field, || {
            format!("the client capability `{name}`")
        }) {
            finding.on_name();
        }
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
            checker
                .error(member, format!("`{name}` must be a boolean"))
                .help("write `true` or `false`");
        }
        Some(ValueType::Object | ValueType::Named(_)) if !member.is_object() => {
            let message = format!("the client capability `{name}` must be an object");
            checker
                .error(member, message)
                .help("write `{}` to require it");
        }
        _ => {
            let settings = checker.types().type_of(field);
            settings.and_then(|settings| shape(checker, member, settings, Some(name)));
        }
    }
}

fn deprecated<'a>(checker: &mut Checker<'a, '_>, object: Cursor<'a>, of: &McpType) -> Option<()> {
    for (name, field) in &of.fields {
        let Some(member) = object.get(name) else {
            continue;
        };
        if field.deprecated != When::NEVER {
            checker.examine(member);
        }
        if let Some(versions) = checker.among(|version| field.deprecated.contains(version)) {
            let since = field.deprecated.first();
            let message = format!("the client capability `{name}` is deprecated from MCP {since}");
            let help =
                "clients may stop offering it: drop the requirement if the server can do without";
            checker
                .warning(member, message)
                .only(versions)
                .on_name()
                .help(help);
        }
        if let Some(settings) = checker.types().type_of(field) {
            deprecated(checker, member, settings);
        }
    }
    None
}
