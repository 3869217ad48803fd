//! A field is used only in the MCP versions that define it. Some fields have a rule of their own.

use mcprules_model::text::listed;
use mcprules_model::{Field, McpType, VersionRange, When};

use crate::check::{Check, Checker, Subject, check};
use crate::cursor::Cursor;
use crate::log::RawFinding;

pub(super) const CHECKS: &[Check] = &[
    check(
        "mcp.declaration.field.protocol-version",
        &[
            "Capabilities",
            "Primitive",
            "PromptArgument",
            "InputSchema",
            "OutputSchema",
        ],
        declaration_fields,
    ),
    check(
        "mcp.annotations.last-modified.protocol-version",
        &["Annotations"],
        |j, s| field(j, s, "lastModified"),
    ),
    check(
        "mcp.capabilities.tasks.protocol-version",
        &["Capabilities"],
        |j, s| field(j, s, "tasks"),
    ),
    check(
        "mcp.completion.context.protocol-version",
        &["CompletionExample"],
        |j, s| field(j, s, "context"),
    ),
    check(
        "mcp.resource-contents.meta.protocol-version",
        &["ResourceContents"],
        |j, s| {
            j.examine(s.node);
            field(j, s, "_meta")
        },
    ),
    check("mcp.root.meta.protocol-version", &["Root"], |j, s| {
        field(j, s, "_meta")
    }),
    check(
        "mcp.sampling.tools.protocol-version",
        &["SamplingRequest"],
        sampling_tools,
    ),
    check(
        "mcp.tool.output-schema.protocol-version",
        &["Tool"],
        |j, s| field(j, s, "outputSchema"),
    ),
];

/// The types and fields that the rule for all declarations leaves to another.
const WITH_OWN_RULE: [(&str, &str); 3] = [
    ("Tool", "outputSchema"),
    ("ServerCapabilities", "tasks"),
    ("ServerCapabilities", "extensions"),
];

pub(super) const RESCOPE: &str =
    "remove it, or split the declaration by `protocolVersions` and keep it only where it exists";

/// When a field exists, in words.
pub(super) fn lifetime(field: &Field) -> String {
    let words = |range: &VersionRange| match (&range.from, &range.until) {
        (Some(first), Some(last)) if first == last => format!("in MCP {last}"),
        (Some(first), Some(last)) => format!("from MCP {first} to {last}"),
        (Some(first), None) => format!("from MCP {first}"),
        (None, last) => format!("until MCP {}", last.as_deref().unwrap_or_default()),
    };
    match field.defined.ranges() {
        [] => "is in no version of MCP".into(),
        [
            VersionRange {
                from: Some(first),
                until: None,
            },
        ] => format!("is new in MCP {first}"),
        [
            VersionRange {
                from: None,
                until: Some(last),
            },
        ] => format!("was removed after MCP {last}"),
        ranges => format!("exists only {}", listed(ranges.iter().map(words), "and")),
    }
}

/// Reports `at`, which messages call `what`, for the versions that lack `field`.
pub(super) fn require<'a, 'j>(
    checker: &'j mut Checker<'a, '_>,
    at: Cursor<'a>,
    field: &Field,
    what: impl FnOnce() -> String,
) -> Option<&'j mut RawFinding<'a>> {
    checker.examine(at);
    let lacking = checker.among(|version| !field.defined.contains(version))?;
    let message = format!("{} {}", what(), lifetime(field));
    Some(checker.error(at, message).only(lacking).help(RESCOPE))
}

/// Reports `at`, which names one of a type's kinds, for the versions that lack that kind.
pub(super) fn require_kind<'a>(
    checker: &mut Checker<'a, '_>,
    (at, kind): (Cursor<'a>, &str),
    kinds: &McpType,
    what: impl FnOnce() -> String,
) {
    match kinds.kinds.get(kind) {
        Some(field) => drop(require(checker, at, field, what)),
        None => {
            let message = format!("{} doesn't exist in {}", what(), checker.versions.prose());
            checker.error(at, message).help(RESCOPE);
        }
    }
}

/// Checks one member of an object of an MCP type.
pub(super) fn member<'a>(
    checker: &mut Checker<'a, '_>,
    object: Cursor<'a>,
    of: &McpType,
    name: &str,
) -> Option<()> {
    let what = || format!("`{name}` on `{}`", of.name);
    require(checker, object.get(name)?, of.fields.get(name)?, what)?.on_name();
    None
}

fn field<'a>(checker: &mut Checker<'a, '_>, subject: Subject<'a, '_>, name: &str) -> Option<()> {
    member(checker, subject.node, subject.mcp_type?, name)
}

/// Checks each member of an object whose field only some versions define.
pub(super) fn members<'a>(checker: &mut Checker<'a, '_>, object: Cursor<'a>, of: &McpType) {
    for (name, field) in &of.fields {
        if field.defined != When::ALWAYS && !WITH_OWN_RULE.contains(&(&of.name, name)) {
            member(checker, object, of, name);
        }
    }
}

fn declaration_fields<'a>(checker: &mut Checker<'a, '_>, subject: Subject<'a, '_>) -> Option<()> {
    let of = subject.mcp_type?;
    if of.open == When::ALWAYS {
        // A tool schema can have any keyword, but names its dialect only where MCP lets it.
        let what = || "`$schema` in a tool schema".into();
        require(
            checker,
            subject.node.get("$schema")?,
            of.fields.get("$schema")?,
            what,
        )?
        .on_name();
    } else {
        members(checker, subject.node, of);
    }
    None
}

fn sampling_tools<'a>(checker: &mut Checker<'a, '_>, request: Subject<'a, '_>) -> Option<()> {
    let used = ["tools", "toolChoice"]
        .into_iter()
        .find(|name| request.node.has(name))?;
    field(checker, request, used)
}
