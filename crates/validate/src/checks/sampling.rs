//! What MCP's types ask of a sampling step, where the document schema asks less.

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
.reading(&["CreateMessageRequest/tools", "InputSchema"])
.completing_schema()];

fn tool_result<'a>(checker: &mut Checker<'a, '_>, block: Cursor<'a>) -> Option<()> {
    let content = block.get("content")?;
    if block.text("type") == Some("tool_result") && content.is_object() {
        let message = "the `content` of a `tool_result` must be an array, but it is one block";
        checker.violation(content, message, "put it in a list");
    }
    None
}

fn offered_tools<'a>(checker: &mut Checker<'a, '_>, request: Subject<'a, '_>) -> Option<()> {
    let (types, context) = (checker.types(), checker.context);
    let tools = checker.need_field(request, "tools")?;
    let versions = checker.among(|version| tools.defined.contains(version))?;
    let fields = &checker.need(types.get("InputSchema"))?.fields;
    let schemas = (context.items(request.node, "tools"))
        .filter_map(|tool| context.member(tool, "inputSchema"));
    for (keyword, at) in schemas.flat_map(Cursor::members) {
        // The document schema has asked for the `type`.
        let Some(field) = fields.get(keyword).filter(|_| keyword != "type") else {
            continue;
        };
        let violation_in = |version| types.typing(version).field(field, at.value).err();
        let mut defining = versions.having(Some(&field.defined)).dates();
        if let Some(violation) = defining.find_map(violation_in) {
            let message = format!("`{keyword}` doesn't suit a `Tool`: {violation}");
            checker.violation(at, message, "correct it, or remove it");
        }
    }
    None
}
