//! What MCP's types ask of a sampling step, where the document schema asks less.

use mcprules_model::Typing;

use crate::check::{Check, Checker, Subject, check};
use crate::cursor::Cursor;

pub(super) const CHECKS: &[Check] = &[check(
    "mcp.interaction-message.members",
    &["ContentBlock", "SamplingRequest"],
    |checker, subject| match subject.shape.counts_as("ContentBlock") {
        true => tool_result(checker, subject.node),
        false => offered_tools(checker, subject),
    },
)
.completing_schema()];

fn tool_result<'a>(checker: &mut Checker<'a, '_>, block: Cursor<'a>) -> Option<()> {
    let content = block.get("content")?;
    if block.text("type") == Some("tool_result") && content.is_object() {
        let message = "the `content` of a `tool_result` must be an array, but it is one block";
        checker.error(content, message).help("put it in a list");
    }
    None
}

fn offered_tools<'a>(checker: &mut Checker<'a, '_>, request: Subject<'a, '_>) -> Option<()> {
    let (types, of) = (checker.types(), request.mcp_type?);
    let versions = checker.among(|version| of.defines("tools", version))?;
    let schemas = request
        .node
        .items_of("tools")
        .filter_map(|tool| tool.get("inputSchema"));
    for (keyword, at) in schemas.flat_map(Cursor::members) {
        // The document schema has asked for the `type`.
        let Some(field) = types
            .get("InputSchema")?
            .fields
            .get(keyword)
            .filter(|_| keyword != "type")
        else {
            continue;
        };
        let mut defining = versions
            .dates()
            .filter(|version| field.defined.contains(version));
        if let Some(violation) = defining.find_map(|version| {
            Typing {
                types,
                version,
                strict: true,
            }
            .field(field, at.value)
            .err()
        }) {
            let message = format!("`{keyword}` doesn't suit a `Tool`: {violation}");
            checker.error(at, message).help("correct it, or remove it");
        }
    }
    None
}
