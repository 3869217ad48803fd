//! A field is used only in the MCP versions that define it. Some fields have a rule of their own.

use super::{Check, check};
use crate::cursor::Cursor;
use crate::log::{Draft, Judge};
use crate::mcp::{self, Field};
use crate::subject::{Kind, Subject};

pub(super) const CHECKS: &[Check] = &[
    check(
        "mcp.declaration.field.protocol-version",
        &[
            Kind::Capabilities,
            Kind::Tool,
            Kind::Resource,
            Kind::ResourceTemplate,
            Kind::Prompt,
            Kind::PromptArgument,
            Kind::InputSchema,
            Kind::OutputSchema,
        ],
        declaration_fields,
    ),
    check(
        "mcp.annotations.last-modified.protocol-version",
        &[Kind::Annotations],
        |j, s| field(j, s, "lastModified"),
    ),
    check(
        "mcp.capabilities.tasks.protocol-version",
        &[Kind::Capabilities],
        |j, s| field(j, s, "tasks"),
    ),
    check(
        "mcp.completion.context.protocol-version",
        &[Kind::CompletionExample],
        |j, s| field(j, s, "context"),
    ),
    check(
        "mcp.resource-contents.meta.protocol-version",
        &[Kind::ResourceContents],
        |j, s| {
            j.examine(s.node);
            field(j, s, "_meta")
        },
    ),
    check("mcp.root.meta.protocol-version", &[Kind::Root], |j, s| {
        field(j, s, "_meta")
    }),
    check(
        "mcp.sampling.tools.protocol-version",
        &[Kind::SamplingStep],
        sampling_tools,
    ),
    check(
        "mcp.tool.output-schema.protocol-version",
        &[Kind::Tool],
        |j, s| field(j, s, "outputSchema"),
    ),
];

const WITH_OWN_RULE: [&str; 3] = ["outputSchema", "tasks", "extensions"];

pub(super) const RESCOPE: &str =
    "remove it, or split the declaration by `protocolVersions` and keep it only where it exists";

/// When a field exists, in words.
pub(super) fn lifetime(field: &Field) -> String {
    match field.until {
        None => format!("is new in MCP {}", field.since),
        Some(last) if last == field.since => format!("exists only in MCP {last}"),
        Some(last) => format!("was removed after MCP {last}"),
    }
}

/// Reports `at`, which messages call `what`, for the versions that lack `field`.
pub(super) fn require<'a, 'j>(
    judge: &'j mut Judge<'a, '_>,
    at: Cursor<'a>,
    field: &Field,
    what: impl FnOnce() -> String,
) -> Option<&'j mut Draft<'a>> {
    judge.examine(at);
    let lacking = judge.among(|version| !field.exists_in(version))?;
    let message = format!("{} {}", what(), lifetime(field));
    Some(judge.error(at, message).only(lacking).help(RESCOPE))
}

/// Reports `at`, which names one of a type's kinds, for the versions that lack that kind.
pub(super) fn require_kind<'a>(
    judge: &mut Judge<'a, '_>,
    (at, kind): (Cursor<'a>, &str),
    kinds: &mcp::Type,
    what: impl FnOnce() -> String,
) {
    match kinds.field(kind) {
        Some(field) => drop(require(judge, at, field, what)),
        None => {
            let message = format!("{} doesn't exist in {}", what(), judge.versions.prose());
            judge.error(at, message).help(RESCOPE);
        }
    }
}

/// Checks one member of an object of an MCP type.
pub(super) fn member<'a>(
    judge: &mut Judge<'a, '_>,
    object: Cursor<'a>,
    of: &mcp::Type,
    name: &str,
) -> Option<()> {
    let what = || format!("`{name}` on `{}`", of.name);
    require(judge, object.get(name)?, of.field(name)?, what)?.on_name();
    None
}

fn field<'a>(judge: &mut Judge<'a, '_>, subject: Subject<'a, '_>, name: &str) -> Option<()> {
    member(judge, subject.node, subject.kind.mcp_type()?, name)
}

fn declaration_fields<'a>(judge: &mut Judge<'a, '_>, subject: Subject<'a, '_>) -> Option<()> {
    let Some(declared) = subject.kind.mcp_type() else {
        let dialect = subject.node.get("$schema")?;
        judge.examine(dialect);
        let lacking = judge.among(|version| version < mcp::DIALECTS_SINCE)?;
        let message = format!(
            "`$schema` in a tool schema is new in MCP {}",
            mcp::DIALECTS_SINCE
        );
        judge
            .error(dialect, message)
            .only(lacking)
            .on_name()
            .help(RESCOPE);
        return None;
    };
    let varies = |field: &&Field| field.since != mcp::VERSIONS[0] || field.until.is_some();
    for field in declared.fields.iter().filter(varies) {
        if !WITH_OWN_RULE.contains(&field.name) {
            member(judge, subject.node, declared, field.name);
        }
    }
    None
}

fn sampling_tools<'a>(judge: &mut Judge<'a, '_>, step: Subject<'a, '_>) -> Option<()> {
    let request = step.node.get("request")?;
    let mut names = mcp::SAMPLING_REQUEST.fields.iter().map(|field| field.name);
    member(
        judge,
        request,
        &mcp::SAMPLING_REQUEST,
        names.find(|name| request.has(name))?,
    )
}
