//! `_meta` keys are well formed, and those that MCP reserves are used as it defines them.

use mcprules_model::Value;

use super::{Check, check};
use crate::cursor::Cursor;
use crate::log::Judge;
use crate::mcp::{
    IMPLEMENTATION, RELATED_TASK, Shape, Type, V2025_06_18, V2025_11_25, V2026_07_28,
};
use crate::subject::{Kind, Subject};
use crate::wording::{names, quote};

pub(super) const CHECKS: &[Check] = &[
    check("mcp.meta.key-format", HOLDERS, key_format),
    check("mcp.meta.reserved-key-context", HOLDERS, context),
    check("mcp.meta.reserved-prefix", HOLDERS, prefix),
];

const HOLDERS: &[Kind] = &[
    Kind::Tool,
    Kind::Resource,
    Kind::ResourceTemplate,
    Kind::Prompt,
    Kind::ToolResult,
    Kind::ReadResult,
    Kind::PromptResult,
    Kind::CompletionResult,
    Kind::ElicitationResponse,
    Kind::SamplingResponse,
    Kind::RootsResponse,
    Kind::Root,
    Kind::ContentBlock,
    Kind::ResourceContents,
];

pub(crate) const META_KEY_HELP: &str = "write a name that starts and ends with a letter or digit, after an optional prefix such as `com.example/`";

/// Where a reserved key belongs, and what it holds there.
#[derive(Clone, Copy)]
enum Use {
    /// In messages that no description carries.
    Elsewhere(&'static str),
    /// In results, as an object of this type.
    Results(&'static Type),
    /// Anywhere, as a non-empty string.
    Tracing,
}

fn reserved_use(key: &str, version: &str) -> Option<Use> {
    let own = key
        .strip_prefix("io.modelcontextprotocol/")
        .unwrap_or_default();
    Some(match (version, key, own) {
        (_, "progressToken", _) => Use::Elsewhere("requests"),
        (V2025_11_25, _, "related-task") => Use::Results(&RELATED_TASK),
        (V2026_07_28, _, "serverInfo") => Use::Results(&IMPLEMENTATION),
        (V2026_07_28, _, "protocolVersion" | "clientInfo" | "clientCapabilities" | "logLevel") => {
            Use::Elsewhere("requests")
        }
        (V2026_07_28, _, "subscriptionId") => Use::Elsewhere("subscriptions"),
        (V2026_07_28, "traceparent" | "tracestate" | "baggage", _) => Use::Tracing,
        _ => return None,
    })
}

pub(super) fn has_reserved_prefix(key: &str, version: &str) -> bool {
    let (prefix, _) = key.split_once('/').unwrap_or_default();
    let is_mcp = |label: &str| matches!(label, "mcp" | "modelcontextprotocol");
    if version <= V2025_06_18 {
        prefix.rsplit('.').skip(1).any(is_mcp)
    } else {
        prefix.split('.').nth(1).is_some_and(is_mcp)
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
    judge: &mut Judge<'a, '_>,
    holder: Subject<'a, '_>,
) -> Option<impl Iterator<Item = (&'a str, Cursor<'a>)> + use<'a>> {
    let meta = holder.node.get("_meta")?;
    judge.examine(meta);
    Some(meta.members())
}

fn key_format<'a>(judge: &mut Judge<'a, '_>, holder: Subject<'a, '_>) -> Option<()> {
    for (key, at) in entries(judge, holder)?.filter(|(key, _)| !is_well_formed(key)) {
        judge
            .error(at, format!("{} isn't a valid `_meta` key", quote(key)))
            .on_name()
            .help(META_KEY_HELP);
    }
    None
}

/// The first way in which a value, which messages call `name`, doesn't have a shape.
fn departure(shape: Shape, value: &Value, name: &str) -> Option<String> {
    let expected = match (shape, value) {
        (Shape::Type(of), Value::Object(members)) => {
            let mut fields = of.fields.iter();
            if let Some(field) = fields.find(|it| it.required && members.get(it.name).is_none()) {
                return Some(format!("{name} lacks `{}`", field.name));
            }
            return members
                .iter()
                .find_map(|(member, value)| match of.field(member) {
                    Some(field) => departure(field.shape, value, &quote(member)),
                    None => Some(format!("{name} can't have {}", quote(member))),
                });
        }
        (Shape::List(item), Value::Array(items)) => {
            let name = format!("an item of {name}");
            return items
                .iter()
                .find_map(|value| departure(*item, value, &name));
        }
        (Shape::String, Value::String(_)) => return None,
        (Shape::Uri, Value::String(text)) if referencing::Uri::parse(&**text).is_ok() => {
            return None;
        }
        (Shape::OneOf(words), Value::String(text)) if words.contains(&&**text) => return None,
        (Shape::OneOf(words), _) => names(words.iter().copied(), "or"),
        (Shape::Type(_), _) => "an object".into(),
        (Shape::List(_), _) => "an array".into(),
        (Shape::Uri, _) => "a URI".into(),
        _ => "a string".into(),
    };
    Some(format!("{name} isn't {expected}"))
}

/// What is wrong with a reserved key's use, and what to do.
fn misuse(defined: Use, value: &Value, in_result: bool) -> Option<(String, &'static str)> {
    let (remove, correct) = ("remove it", "correct the value, or remove the key");
    Some(match defined {
        Use::Elsewhere(place) => (format!("belongs only in {place}"), remove),
        Use::Results(_) if !in_result => ("belongs only in results".into(), remove),
        Use::Results(of) => {
            let fault = departure(Shape::Type(of), value, "it")?;
            (
                format!("must hold an MCP `{}`, but {fault}", of.name),
                correct,
            )
        }
        Use::Tracing if value.as_str().is_none_or(str::is_empty) => {
            ("must be a non-empty string".into(), correct)
        }
        _ => return None,
    })
}

fn context<'a>(judge: &mut Judge<'a, '_>, holder: Subject<'a, '_>) -> Option<()> {
    let holder_type = holder.kind.mcp_type()?;
    for (key, at) in entries(judge, holder)? {
        // Results are the only open types.
        let fault = |version: &str| {
            misuse(
                reserved_use(key, version)?,
                at.value,
                holder_type.is_open_in(version),
            )
        };
        if let Some(versions) = judge.among(|version| fault(version).is_some()) {
            let (fault, help) = versions.dates().find_map(fault)?;
            let message = format!("the reserved key {} {fault}", quote(key));
            judge.error(at, message).only(versions).on_name().help(help);
        }
    }
    None
}

fn prefix<'a>(judge: &mut Judge<'a, '_>, holder: Subject<'a, '_>) -> Option<()> {
    for (key, at) in holder.node.members_of("_meta") {
        let Some(undefined) = judge.among(|version| reserved_use(key, version).is_none()) else {
            continue;
        };
        judge.examine_for(undefined, at);
        if let Some(versions) = undefined
            .filter(|version| has_reserved_prefix(key, version))
            .any()
        {
            let message = format!(
                "{} has a prefix that MCP reserves, but MCP doesn't define the key",
                quote(key)
            );
            let help = "use a prefix of your own, such as `com.example/`";
            judge
                .warning(at, message)
                .only(versions)
                .on_name()
                .help(help);
        }
    }
    None
}
