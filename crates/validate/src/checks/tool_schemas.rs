//! A tool's schemas are valid in their dialect, and have the shape that each MCP version wants.

use mcprules_model::Value;

use super::{Check, check};
use crate::cursor::Cursor;
use crate::log::Judge;
use crate::mcp::{DIALECTS_SINCE, INPUT_SCHEMA, OUTPUT_SCHEMA, SchemaDemands};
use crate::subject::{Kind, Subject, schema_member};
use crate::wording::{quote, show};

pub(super) const CHECKS: &[Check] = &[
    check("json-schema.tool-schema.valid", BOTH, valid),
    check(
        "mcp.tool.input-schema.object-root",
        &[Kind::InputSchema],
        object_root,
    ),
    check(
        "mcp.tool.output-schema.object-root",
        &[Kind::OutputSchema],
        object_root,
    ),
    check("mcp.tool.schema.legacy-shape", BOTH, legacy_shape),
    check("mcp.tool.schema.native-shape", BOTH, native_shape),
];

const BOTH: &[Kind] = &[Kind::InputSchema, Kind::OutputSchema];

fn demands(kind: Kind) -> &'static SchemaDemands {
    match kind {
        Kind::OutputSchema => &OUTPUT_SCHEMA,
        _ => &INPUT_SCHEMA,
    }
}

fn valid<'a>(judge: &mut Judge<'a, '_>, subject: Subject<'a, '_>) -> Option<()> {
    let (root, name) = (subject.node, schema_member(subject.kind));
    let schema = subject.owner.analyzed(subject.kind)?;
    judge.examine(root);
    for fault in schema.faults() {
        let at = if fault.is_dialect {
            root.to(fault.at)
        } else {
            root
        };
        let draft = judge.error(
            at,
            format!("`{name}` is invalid: {}", fault.failure.message),
        );
        draft.focus(fault.at).help.clone_from(&fault.failure.help);
    }
    let valid = schema.declared().filter(|_| schema.faults().is_empty())?;
    for doubt in &valid.doubts {
        let message = format!("in `{name}`, the pattern {}", doubt.failure.message);
        let draft = judge.warning(root, message).focus(doubt.at);
        draft.help.clone_from(&doubt.failure.help);
    }
    for &reference in &valid.external {
        let message = format!(
            "the check of `{name}` is incomplete: it refers to another document, and nothing is fetched"
        );
        judge
            .warning(root, message)
            .focus(reference)
            .help("copy that schema under `$defs`");
    }
    None
}

/// Whether a `type` lets objects through.
fn admits_objects(declared: &Value) -> bool {
    let object = Value::from("object");
    *declared == object || declared.items().contains(&object)
}

fn object_root<'a>(judge: &mut Judge<'a, '_>, subject: Subject<'a, '_>) -> Option<()> {
    let (root, name) = (subject.node, schema_member(subject.kind));
    judge.examine(root);
    let declared = root.get("type");
    if declared.and_then(Cursor::str) == Some("object") {
        return None;
    }
    let excludes_objects = declared.filter(|declared| !admits_objects(declared.value));
    let versions = judge.among(|version| {
        demands(subject.kind).needs_object_root(version)
            && (excludes_objects.is_some() || version < DIALECTS_SINCE)
    })?;
    let (message, help) = match excludes_objects {
        Some(declared) => (
            format!(
                "`{name}` must describe an object, but its `type` is {}",
                show(declared.value)
            ),
            "make the root an object, with the value as one of its properties",
        ),
        None => (
            format!(
                "before MCP {DIALECTS_SINCE}, the root of `{name}` must have the `type` `object`"
            ),
            "set `type` to `object`",
        ),
    };
    judge
        .error(declared.unwrap_or(root), message)
        .only(versions)
        .help(help);
    None
}

fn legacy_shape<'a>(judge: &mut Judge<'a, '_>, subject: Subject<'a, '_>) -> Option<()> {
    let root = subject.node;
    judge.examine(root);
    let mut report = |at, demand: String, help| {
        judge
            .error(at, format!("before MCP {DIALECTS_SINCE}, {demand}"))
            .help(help);
    };
    if let Some(properties) = root
        .get("properties")
        .filter(|properties| !properties.is_object())
    {
        report(
            properties,
            "`properties` must be an object".into(),
            "map each name to its schema",
        );
    }
    for (name, at) in root
        .members_of("properties")
        .filter(|(_, at)| !at.is_object())
    {
        report(
            at,
            format!("the schema of {} must be an object", quote(name)),
            FOR_BOOLEANS,
        );
    }
    let required = root.get("required")?;
    if required.value.as_array().is_none() || required.items().any(|name| name.str().is_none()) {
        report(
            required,
            "`required` must be an array of strings".into(),
            "list the required properties' names",
        );
    }
    None
}

const FOR_BOOLEANS: &str = "write `{}` for any value, or `{\"not\": {}}` for none";

fn native_shape<'a>(judge: &mut Judge<'a, '_>, subject: Subject<'a, '_>) -> Option<()> {
    let (root, name, demands) = (
        subject.node,
        schema_member(subject.kind),
        demands(subject.kind),
    );
    judge.examine(root);
    let declared = root.get("type");
    // A root that excludes objects is an error of another rule.
    if declared.is_none_or(|declared| declared.str().is_none() && admits_objects(declared.value))
        && let Some(versions) = judge.among(|version| demands.needs_object_root(version))
    {
        let message =
            format!("MCP's `Tool` type needs the `type` `object` at the root of `{name}`");
        let help = "set `type` to `object`, or the tool can't be listed natively";
        judge
            .warning(root, message)
            .focus(declared.unwrap_or(root).value)
            .only(versions)
            .help(help);
    }
    let versions = judge.among(|version| demands.needs_plain_members(version))?;
    for (name, at) in root
        .members_of("properties")
        .filter(|(_, at)| at.value.as_bool().is_some())
    {
        let message = format!(
            "MCP's `Tool` type needs an object as the schema of {}",
            quote(name)
        );
        judge.warning(at, message).only(versions).help(FOR_BOOLEANS);
    }
    None
}
