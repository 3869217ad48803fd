//! A field is used only in the MCP versions that define it. Some fields have a rule of their own.

use std::fmt::Arguments;

use mcprules_model::text::listed;
use mcprules_model::{Field, McpType, VersionRange};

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
            "ToolAnnotations",
            "ToolExecution",
            "Annotations",
            "Icon",
            "InputSchema",
            "OutputSchema",
        ],
        declaration_fields,
    ),
    check(
        "mcp.annotations.last-modified.protocol-version",
        &["Annotations"],
        |checker, it| field(checker, it, "lastModified"),
    ),
    check(
        "mcp.capabilities.tasks.protocol-version",
        &["Capabilities"],
        |checker, it| field(checker, it, "tasks"),
    ),
    check(
        "mcp.completion.context.protocol-version",
        &["CompletionExample"],
        |checker, it| field(checker, it, "context"),
    ),
    check(
        "mcp.resource-contents.meta.protocol-version",
        &["ResourceContents"],
        |checker, it| {
            checker.examine(it.node);
            field(checker, it, "_meta")
        },
    ),
    check(
        "mcp.root.meta.protocol-version",
        &["Root"],
        |checker, it| field(checker, it, "_meta"),
    ),
    check(
        "mcp.sampling.tools.protocol-version",
        &["SamplingRequest"],
        sampling_tools,
    ),
    check(
        "mcp.tool.output-schema.protocol-version",
        &["Tool"],
        |checker, it| field(checker, it, "outputSchema"),
    ),
];

/// The types and fields that the rule for all declarations leaves to another.
const WITH_OWN_RULE: [(&str, &str); 4] = [
    ("Annotations", "lastModified"),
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
        [range] if let (Some(first), None) = (&range.from, &range.until) => {
            format!("is new in MCP {first}")
        }
        [range] if let (None, Some(last)) = (&range.from, &range.until) => {
            format!("was removed after MCP {last}")
        }
        ranges => format!("exists only {}", listed(ranges.iter().map(words), "and")),
    }
}

/// Reports `at`, which messages call `what`, for the versions that lack `field`.
pub(super) fn require<'a, 'c>(
    checker: &'c mut Checker<'a, '_>,
    at: Cursor<'a>,
    field: &Field,
    what: Arguments,
) -> Option<&'c mut RawFinding<'a>> {
    checker.examine(at);
    let lacking = checker.among(|version| !field.defined.contains(version))?;
    let message = format!("{what} {}", lifetime(field));
    Some(checker.error(at, message, RESCOPE).only(lacking))
}

/// Reports `at`, which names one of a type's kinds, for the versions that lack that kind.
pub(super) fn require_kind<'a>(
    checker: &mut Checker<'a, '_>,
    (at, kind): (Cursor<'a>, &str),
    kinds: &McpType,
    what: Arguments,
) {
    match kinds.kinds.get(kind) {
        Some(field) => drop(require(checker, at, field, what)),
        None => {
            let message = format!("{what} doesn't exist in {}", checker.versions.prose());
            checker.error(at, message, RESCOPE);
        }
    }
}

fn field<'a>(checker: &mut Checker<'a, '_>, subject: Subject<'a, '_>, name: &str) -> Option<()> {
    let (at, field) = (subject.node.get(name)?, checker.need_field(subject, name)?);
    let what = format_args!("`{name}` on `{}`", subject.mcp_type?.name);
    require(checker, at, field, what)?.on_name();
    None
}

/// Checks each member of an object whose field only some versions define.
pub(super) fn members<'a>(checker: &mut Checker<'a, '_>, object: Cursor<'a>, of: &McpType) {
    for (name, field) in &of.fields {
        if !field.defined.is_always()
            && let Some(at) = object.get(name)
            && !WITH_OWN_RULE.contains(&(&of.name, name))
        {
            let what = format_args!("`{name}` on `{}`", of.name);
            require(checker, at, field, what).map(RawFinding::on_name);
        }
    }
}

fn declaration_fields<'a>(checker: &mut Checker<'a, '_>, subject: Subject<'a, '_>) -> Option<()> {
    // A draft's own kind of primitive needn't be one of MCP's.
    let of = subject.mcp_type?;
    if of.open.is_always() {
        // A tool schema can have any keyword, but names its dialect only where MCP lets it.
        let at = subject.node.get("$schema")?;
        let field = checker.need_field(subject, "$schema")?;
        let what = format_args!("`$schema` in a tool schema");
        require(checker, at, field, what)?.on_name();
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
