//! Carried results and responses, held field by field to each version's type (section 3.6).

use mcprules_model::Number;

use super::availability::lifetime;
use super::{Check, check};
use crate::cursor::Cursor;
use crate::log::Judge;
use crate::mcp::{Shape, Type};
use crate::subject::{Kind, Subject};
use crate::wording::{quote, show, suggest};

pub(super) const CHECKS: &[Check] = &[
    check("mcpdesc.example.completed-result-form", RESULTS, completed),
    check(
        "mcpdesc.example.result.protocol-fidelity",
        RESULTS,
        fidelity,
    ),
    check(
        "mcp.result.additional-properties.preserve",
        CARRIED,
        undefined_but_open,
    ),
    check("mcp.input-response.closed", RESPONSES, undefined_and_closed),
];

const CARRIED: &[Kind] = &[
    Kind::ToolResult,
    Kind::ReadResult,
    Kind::PromptResult,
    Kind::CompletionResult,
    Kind::ElicitationResponse,
    Kind::SamplingResponse,
    Kind::RootsResponse,
];
const RESULTS: &[Kind] = CARRIED.split_at(4).0;
const RESPONSES: &[Kind] = CARRIED.split_at(4).1;

const ENVELOPE: [&str; 3] = ["jsonrpc", "id", "error"];
const UNFINISHED: [&str; 3] = ["task", "inputRequests", "requestState"];

fn completed<'a>(judge: &mut Judge<'a, '_>, result: Subject<'a, '_>) -> Option<()> {
    judge.examine(result.node);
    for (name, at) in result.node.members() {
        let (belongs, help) = match name {
            _ if ENVELOPE.contains(&name) => (
                "the JSON-RPC envelope",
                "show only what is inside the response's `result`",
            ),
            _ if UNFINISHED.contains(&name) => (
                "a call that is still under way",
                "show the final result, without it",
            ),
            _ => continue,
        };
        let message = format!("`{name}` belongs to {belongs}, not to a completed result");
        judge.error(at, message).on_name().help(help);
    }
    None
}

fn fidelity<'a>(judge: &mut Judge<'a, '_>, result: Subject<'a, '_>) -> Option<()> {
    judge.examine(result.node);
    for field in result.kind.mcp_type()?.fields {
        let name = field.name;
        match (result.node.get(name), field.shape) {
            (None, _) if field.required => {
                if let Some(versions) = judge.among(|version| field.is_required_in(version)) {
                    let message = format!(
                        "the result lacks `{name}`, which is required from MCP {}",
                        field.since
                    );
                    judge
                        .error(result.node, message)
                        .only(versions)
                        .help(how_to_add(name));
                }
            }
            (Some(at), Shape::ObjectBefore(freed)) if !at.is_object() => {
                if let Some(versions) =
                    judge.among(|version| field.exists_in(version) && version < freed)
                {
                    let message = format!("`{name}` must be an object before MCP {freed}");
                    let help =
                        "wrap the value in an object, or narrow the tool's `protocolVersions`";
                    judge.error(at, message).only(versions).help(help);
                }
            }
            _ => {}
        }
    }
    cache_hints(judge, result.node);
    None
}

/// Section 3.6 asks this of every result, and the document schema checks it only on some.
fn cache_hints<'a>(judge: &mut Judge<'a, '_>, result: Cursor<'a>) {
    let is_lifetime = |number: &Number| number.is_integer() && number.as_f64() >= 0.0;
    if let Some(at) = result.get("ttlMs")
        && !at.value.as_number().is_some_and(is_lifetime)
    {
        let message = format!(
            "`ttlMs` must be an integer of at least 0, but it is {}",
            show(at.value)
        );
        judge
            .error(at, message)
            .help("give it in whole milliseconds, or remove it");
    }
    if let Some(at) = result.get("cacheScope")
        && !matches!(at.str(), Some("public" | "private"))
    {
        let message = format!(
            "`cacheScope` must be `public` or `private`, but it is {}",
            show(at.value)
        );
        judge
            .error(at, message)
            .help("use one of the two, or remove it");
    }
}

fn how_to_add(name: &str) -> String {
    match name {
        "resultType" => "add `resultType` as `complete`".into(),
        "ttlMs" => "add `ttlMs`: for how many milliseconds the result may be cached".into(),
        "cacheScope" => "add `cacheScope` as `public` or `private`".into(),
        _ => format!("add `{name}`"),
    }
}

fn undefined(of: &Type, name: &str) -> String {
    match of.field(name) {
        Some(field) => format!("`{name}` on `{}` {}", of.name, lifetime(field)),
        None => format!("`{}` has no field {}", of.name, quote(name)),
    }
}

fn undefined_but_open<'a>(judge: &mut Judge<'a, '_>, value: Subject<'a, '_>) -> Option<()> {
    let of = value.kind.mcp_type()?;
    judge.versions = judge.among(|version| of.is_open_in(version))?;
    judge.examine(value.node);
    let has_own_rule = |name| {
        RESULTS.contains(&value.kind) && (ENVELOPE.contains(&name) || UNFINISHED.contains(&name))
    };
    for (name, at) in value.node.members() {
        let field = of.field(name);
        if let Some(versions) = judge.among(|version| !field.is_some_and(|f| f.exists_in(version)))
            && !has_own_rule(name)
        {
            let (meaning, help) = match field {
                Some(_) => (
                    "earlier versions keep it without meaning",
                    "accept this, or split the declaration by `protocolVersions`".into(),
                ),
                None => (
                    "it is kept without meaning",
                    suggest(
                        name,
                        of.fields.iter().map(|f| f.name),
                        "put data of your own in `_meta`",
                    ),
                ),
            };
            let message = format!("{}; {meaning}", undefined(of, name));
            judge
                .warning(at, message)
                .only(versions)
                .on_name()
                .help(help);
        }
    }
    None
}

fn undefined_and_closed<'a>(judge: &mut Judge<'a, '_>, response: Subject<'a, '_>) -> Option<()> {
    let of = response.kind.mcp_type()?;
    judge.versions = judge.among(|version| !of.is_open_in(version))?;
    judge.examine(response.node);
    for (name, at) in response.node.members() {
        if let Some(versions) = judge.among(|version| !of.defines(name, version)) {
            let message = format!(
                "{}, and the response is closed to others",
                undefined(of, name)
            );
            let others = of.fields.iter().map(|field| field.name);
            judge
                .error(at, message)
                .only(versions)
                .on_name()
                .help(suggest(name, others, "remove it"));
        }
    }
    None
}
