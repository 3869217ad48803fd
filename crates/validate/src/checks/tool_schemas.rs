//! A tool's schemas are valid in their dialect, and have the shape that each MCP version wants.

use mcprules_model::{Severity, Value};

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
        checker.defect(Severity::Error, at, &format!("`{name}` is invalid:"), fault);
    }
    let valid = schema.declared().filter(|_| schema.faults().is_empty())?;
    for doubt in &valid.doubts {
        let lead = format!("in `{name}`, the pattern");
        checker.defect(Severity::Warning, root, &lead, doubt);
    }
    for &reference in &valid.external {
        let message = format!(
            "the check of `{name}` is incomplete: it refers to another document, and nothing is fetched"
        );
        let help = "copy that schema under `$defs`";
        checker.warning(root, message, help).focus(reference);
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
    let of = checker.need(subject.mcp_type)?;
    let dialects = checker.types().feature("schema-dialects");
    checker.narrow(|version| {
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
    checker.error(declared.unwrap_or(root), message, help);
    None
}

fn legacy_shape<'a>(checker: &mut Checker<'a, '_>, subject: Subject<'a, '_>) -> Option<()> {
    let root = subject.node;
    checker.examine(root);
    let since = checker.types().feature("schema-dialects").first();
    let mut report = |at, demand: &str, help| {
        checker.error(at, format!("before MCP {since}, {demand}"), help);
    };
    if let Some(at) = root.get("properties").filter(|it| !it.is_object()) {
        report(
            at,
            "`properties` must be an object",
            "map each name to its schema",
        );
    }
    for (name, at) in root
        .members_of("properties")
        .filter(|(_, at)| !at.is_object())
    {
        let demand = format!("the schema of {} must be an object", quote(name));
        report(at, &demand, FOR_BOOLEANS);
    }
    let required = root.get("required")?;
    if required.value.as_array().is_none() || required.items().any(|name| name.str().is_none()) {
        let help = "list the required properties' names";
        report(required, "`required` must be an array of strings", help);
    }
    None
}

const FOR_BOOLEANS: &str = "write `{}` for any value, or `{\"not\": {}}` for none";

fn native_shape<'a>(checker: &mut Checker<'a, '_>, subject: Subject<'a, '_>) -> Option<()> {
    let (root, name) = (subject.node, subject.member);
    let of = checker.need(subject.mcp_type)?;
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
            .warning(root, message, help)
            .focus(declared.unwrap_or(root).value)
            .only(versions);
    }
    checker.narrow(|version| of.defines("properties", version))?;
    for (name, at) in root
        .members_of("properties")
        .filter(|(_, at)| at.value.as_bool().is_some())
    {
        let message = format!(
            "MCP's `Tool` type needs an object as the schema of {}",
            quote(name)
        );
        checker.warning(at, message, FOR_BOOLEANS);
    }
    None
}
