//! `_meta` keys are well formed, and those that MCP reserves are used as it defines them.

use mcprules_model::{Field, McpTypes, Messages, Typing, Value};

use crate::check::{Check, Checker, Subject, check};
use crate::cursor::Cursor;
use crate::wording::quote;

pub(super) const CHECKS: &[Check] = &[
    check("mcp.meta.key-format", HOLDERS, key_format),
    check("mcp.meta.reserved-key-context", HOLDERS, reserved_keys),
    check("mcp.meta.reserved-prefix", HOLDERS, prefix),
];

const HOLDERS: &[&str] = &[
    "Primitive",
    "Result",
    "Response",
    "Root",
    "ContentBlock",
    "ResourceContents",
];

pub(crate) const META_KEY_HELP: &str = "write a name that starts and ends with a letter or digit, after an optional prefix such as `com.example/`";

/// What a version says of a key, if it reserves the key.
fn reserved<'t>(types: &'t McpTypes, key: &str, version: &str) -> Option<&'t Field> {
    types
        .meta
        .get(key)
        .filter(|field| field.defined.contains(version))
}

fn labels(key: &str) -> std::str::Split<'_, char> {
    key.split_once('/').unwrap_or_default().0.split('.')
}

fn is_mcp(label: &str) -> bool {
    matches!(label, "mcp" | "modelcontextprotocol")
}

pub(super) fn has_reserved_second_label(key: &str) -> bool {
    labels(key).nth(1).is_some_and(is_mcp)
}

fn has_reserved_prefix(types: &McpTypes, key: &str, version: &str) -> bool {
    match types.feature("reverse-dns-prefixes").contains(version) {
        true => has_reserved_second_label(key),
        false => labels(key).rev().skip(1).any(is_mcp),
    }
}

fn is_well_formed(key: &str) -> bool {
    let is_word = |word: &str, inner: &[char]| {
        let allowed = |c: char| c.is_ascii_alphanumeric() || inner.contains(&c);
        word.chars().all(allowed) && word.trim_matches(inner) == word
    };
    let is_label = |label: &str| {
        label.starts_with(|c: char| c.is_ascii_alphabetic()) && is_word(label, &['-'])
    };
    let (prefix, name) = key
        .split_once('/')
        .map_or((None, key), |(prefix, name)| (Some(prefix), name));
    prefix.is_none_or(|prefix| prefix.split('.').all(is_label)) && is_word(name, &['-', '_', '.'])
}

fn entries<'a>(
    checker: &mut Checker<'a, '_>,
    holder: Subject<'a, '_>,
) -> Option<impl Iterator<Item = (&'a str, Cursor<'a>)> + use<'a>> {
    let meta = holder.node.get("_meta")?;
    checker.examine(meta);
    Some(meta.members())
}

fn key_format<'a>(checker: &mut Checker<'a, '_>, holder: Subject<'a, '_>) -> Option<()> {
    for (key, at) in entries(checker, holder)?.filter(|(key, _)| !is_well_formed(key)) {
        let message = format!("{} isn't a valid `_meta` key", quote(key));
        checker.error(at, message, META_KEY_HELP).on_name();
    }
    None
}

/// What is wrong with a reserved key's use, and what to do.
fn misuse(
    typing: Typing,
    key: &Field,
    value: &Value,
    in_result: bool,
) -> Option<(String, &'static str)> {
    let place = match key.belongs {
        Some(Messages::Requests) => "requests",
        Some(Messages::Subscriptions) => "subscriptions",
        Some(Messages::Results) if !in_result => "results",
        _ => {
            let violation = typing.field(key, value).err()?;
            return Some((
                format!("has a wrong value: {violation}"),
                "correct the value, or remove the key",
            ));
        }
    };
    Some((format!("belongs only in {place}"), "remove it"))
}

fn reserved_keys<'a>(checker: &mut Checker<'a, '_>, holder: Subject<'a, '_>) -> Option<()> {
    let types = checker.types();
    for (key, at) in entries(checker, holder)? {
        let fault = |version: &str| {
            // Of the types that have `_meta`, only results are open.
            let in_result = holder.mcp_type.is_some_and(|of| of.open.contains(version));
            misuse(
                types.typing(version),
                reserved(types, key, version)?,
                at.value,
                in_result,
            )
        };
        if let Some(versions) = checker.among(|version| fault(version).is_some()) {
            let (fault, help) = versions.dates().find_map(fault)?;
            let message = format!("the reserved key {} {fault}", quote(key));
            checker.error(at, message, help).only(versions).on_name();
        }
    }
    None
}

fn prefix<'a>(checker: &mut Checker<'a, '_>, holder: Subject<'a, '_>) -> Option<()> {
    let types = checker.types();
    for (key, at) in holder.node.members_of("_meta") {
        let Some(undefined) = checker.among(|version| reserved(types, key, version).is_none())
        else {
            continue;
        };
        checker.log.examine(checker.rule, at, undefined.bits);
        if let Some(versions) = undefined
            .filter(|version| has_reserved_prefix(types, key, version))
            .any()
        {
            let message = format!(
                "{} has a prefix that MCP reserves, but MCP doesn't define the key",
                quote(key)
            );
            let help = "use a prefix of your own, such as `com.example/`";
            checker.warning(at, message, help).only(versions).on_name();
        }
    }
    None
}
