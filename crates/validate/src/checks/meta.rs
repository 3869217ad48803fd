//! The `_meta` keys that MCP reserves are used as it defines them.

use mcprules_model::{Field, Messages, Typing, Value};

use crate::check::{Check, Checker, Subject, check};
use crate::wording::quote;

pub(super) const CHECKS: &[Check] =
    &[check("mcp.meta.reserved-key-context", HOLDERS, reserved_keys).reading(&["_meta"])];

const HOLDERS: &[&str] = &[
    "Primitive",
    "Result",
    "Response",
    "Root",
    "ContentBlock",
    "ResourceContents",
];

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
            let fault = format!("has a wrong value: {violation}");
            return Some((fault, "correct the value, or remove the key"));
        }
    };
    Some((format!("belongs only in {place}"), "remove it"))
}

fn reserved_keys<'a>(checker: &mut Checker<'a, '_>, holder: Subject<'a, '_>) -> Option<()> {
    let (types, meta) = (checker.types(), holder.node.get("_meta")?);
    checker.examine(meta);
    for (key, at) in meta.members() {
        let Some(reserved) = types.meta.get(key) else {
            continue;
        };
        let fault = |version: &str| {
            if !reserved.defined.contains(version) {
                return None;
            }
            // Of the types that have `_meta`, only results are open.
            let in_result = holder.mcp_type.is_some_and(|of| of.open.contains(version));
            misuse(types.typing(version), reserved, at.value, in_result)
        };
        if let Some(versions) = checker.among(|version| fault(version).is_some()) {
            let (fault, help) = versions.dates().find_map(fault)?;
            let message = format!("the reserved key {} {fault}", quote(key));
            checker
                .violation(at, message, help)
                .only(versions)
                .on_name();
        }
    }
    None
}
