//! A tool's schemas are valid in their dialect, and have the shape that each MCP version wants.

use mcprules_model::Value;

use crate::check::{Check, Checker, Subject, check};
use crate::cursor::Cursor;
use crate::wording::{quote, show};

pub(super) const CHECKS: &[Check] = &[
    check("json-schema.tool-schema.valid", BOTH, valid),
    check(
        "mcp.tool.input-schema.object-root",
        &["InputSchema"],
        object_root,
    ),
    check(
        "mcp.tool.output-schema.object-root",
        &["OutputSchema"],
        object_root,
    ),
    check("mcp.tool.schema.legacy-shape", BOTH, legacy_shape),
    check("mcp.tool.schema.native-shape", BOTH, native_shape),
];

const BOTH: &[&str] = &["InputSchema", "OutputSchema"];

fn valid<'a>(checker: &mut Checker<'a, '_>, subject: Subject<'a, '_>) -> Option<()> {
    let (root, name) = (subject.node, subject.member);
    let schema = subject.tool_schemas.get(checker.context, root);
    checker.examine(root);
    for fault in schema.faults() {
        let at = if fault.is_dialect {
            root.to(fault.at)
        } else {
            root
        };
        let finding = checker.error(
            at,
            format!("`{name}` is invalid: {}", fault.explanation.message),
        );
        finding
            .focus(fault.at)
            .help
            .clone_from(&fault.explanation.help);
    }
    let valid = schema.declared().filter(|_| schema.faults().is_empty())?;
    for doubt in &valid.doubts {
        let message = format!("in `{name}`, the pattern {}", doubt.explanation.message);
        let finding = checker.warning(root, message).focus(doubt.at);
        finding.help.clone_from(&doubt.explanation.help);
    }
    for &reference in &valid.external {
        let message = format!(
            "the check of `{name}` is incomplete: it refers to another document, and nothing is fetched"
        );
        checker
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

fn object_root<'a>(checker: &mut Checker<'a, '_>, subject: Subject<'a, '_>) -> Option<()> {
    let (root, name) = (subject.node, subject.member);
    checker.examine(root);
    let declared = root.get("type");
    if declared.and_then(Cursor::str) == Some("object") {
        return None;
    }
    let excludes_objects = declared.filter(|declared| !admits_objects(declared.value));
    let (of, dialects) = (
        subject.mcp_type?,
        checker.types().feature("schema-dialects"),
    );
    let versions = checker.among(|version| {
        of.defines("type", version) && (excludes_objects.is_some() || !dialects.contains(version))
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
                "before MCP {}, the root of `{name}` must have the `type` `object`",
                dialects.first()
            ),
            "set `type` to `object`",
        ),
    };
    checker
        .error(declared.unwrap_or(root), message)
        .only(versions)
        .help(help);
    None
}

fn legacy_shape<'a>(checker: &mut Checker<'a, '_>, subject: Subject<'a, '_>) -> Option<()> {
    let root = subject.node;
    checker.examine(root);
    let since = checker.since("schema-dialects");
    let mut report = |at, demand: String, help| {
        checker
            .error(at, format!("before MCP {since}, {demand}"))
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

fn native_shape<'a>(checker: &mut Checker<'a, '_>, subject: Subject<'a, '_>) -> Option<()> {
    let (root, name, of) = (subject.node, subject.member, subject.mcp_type?);
    checker.examine(root);
    let declared = root.get("type");
    // A root that excludes objects is an error of another rule.
    if declared.is_none_or(|declared| declared.str().is_none() && admits_objects(declared.value))
        && let Some(versions) = checker.among(|version| of.defines("type", version))
    {
        let message =
            format!("MCP's `Tool` type needs the `type` `object` at the root of `{name}`");
        let help = "set `type` to `object`, or the tool can't be listed natively";
        checker
            .warning(root, message)
            .focus(declared.unwrap_or(root).value)
            .only(versions)
            .help(help);
    }
    let versions = checker.among(|version| of.defines("properties", version))?;
    for (name, at) in root
        .members_of("properties")
        .filter(|(_, at)| at.value.as_bool().is_some())
    {
        let message = format!(
            "MCP's `Tool` type needs an object as the schema of {}",
            quote(name)
        );
        checker
            .warning(at, message)
            .only(versions)
            .help(FOR_BOOLEANS);
    }
    None
}
