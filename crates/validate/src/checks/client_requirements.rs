//! `clientRequirements` names only what each version's `ClientCapabilities` has, and nothing
//! that is deprecated.

use super::availability::require;
use super::{Check, check};
use crate::cursor::Cursor;
use crate::log::Judge;
use crate::mcp::{CLIENT_CAPABILITIES, Shape, Type};
use crate::subject::Kind;
use crate::wording::{names, quote, suggest};

pub(super) const CHECKS: &[Check] = &[
    check(
        "mcp.client-capabilities.protocol-shape",
        &[Kind::ClientRequirements],
        |judge, subject| {
            judge.examine(subject.node);
            shape(judge, subject.node, &CLIENT_CAPABILITIES)
        },
    ),
    check(
        "mcp.client-capabilities.deprecated",
        &[Kind::ClientRequirements],
        |judge, subject| deprecated(judge, subject.node, &CLIENT_CAPABILITIES),
    ),
];

fn shape<'a>(judge: &mut Judge<'a, '_>, object: Cursor<'a>, of: &'static Type) -> Option<()> {
    let all = judge.among(|version| !of.is_open_in(version))?;
    judge.versions = all;
    for (name, member) in object.members() {
        let Some(field) = of.field(name) else {
            // The document schema answers for the top level, where extensions may stand.
            if !std::ptr::eq(of, &CLIENT_CAPABILITIES) {
                let known = || of.fields.iter().map(|field| field.name);
                let message = format!(
                    "the client capability `{}` has no member {}",
                    of.name,
                    quote(name)
                );
                let advice = format!(
                    "use {}; custom requirements go in `experimental`",
                    names(known(), "or")
                );
                judge
                    .error(member, message)
                    .on_name()
                    .help(suggest(name, known(), advice));
            }
            continue;
        };
        if let Some(draft) = require(judge, member, field, || {
            format!("the client capability `{name}`")
        }) {
            draft.on_name();
        }
        // What is inside counts only for the versions that have the member.
        if let Some(defining) = judge.among(|version| field.exists_in(version)) {
            judge.versions = defining;
            value(judge, name, member, field.shape);
            judge.versions = all;
        }
    }
    None
}

fn value<'a>(judge: &mut Judge<'a, '_>, name: &str, member: Cursor<'a>, expected: Shape) {
    match expected {
        Shape::Boolean if member.value.as_bool().is_some() => {}
        Shape::Boolean => {
            judge
                .error(member, format!("`{name}` must be a boolean"))
                .help("write `true` or `false`");
        }
        _ if !member.is_object() => {
            let message = format!("the client capability `{name}` must be an object");
            judge
                .error(member, message)
                .help("write `{}` to require it");
        }
        Shape::Type(inner) => drop(shape(judge, member, inner)),
        _ => {}
    }
}

fn deprecated<'a>(judge: &mut Judge<'a, '_>, object: Cursor<'a>, of: &Type) -> Option<()> {
    for (field, member) in of
        .fields
        .iter()
        .filter_map(|field| Some((field, object.get(field.name)?)))
    {
        if field.deprecated.is_some() {
            judge.examine(member);
        }
        if let Some(since) = field.deprecated
            && let Some(versions) = judge.among(|version| version >= since)
        {
            let message = format!(
                "the client capability `{}` is deprecated from MCP {since}",
                field.name
            );
            let help =
                "clients may stop offering it: drop the requirement if the server can do without";
            judge
                .warning(member, message)
                .only(versions)
                .on_name()
                .help(help);
        }
        if let Shape::Type(inner) = field.shape {
            deprecated(judge, member, inner);
        }
    }
    None
}
