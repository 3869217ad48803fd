//! What MCP's types ask of a sampling step, where the document schema asks less.

use super::{Check, check};
use crate::cursor::Cursor;
use crate::log::Judge;
use crate::mcp::{DIALECTS_SINCE, INPUT_SCHEMA, SAMPLING_REQUEST};
use crate::subject::{Kind, Subject};

pub(super) const CHECKS: &[Check] = &[check(
    "mcp.interaction-message.members",
    &[Kind::ContentBlock, Kind::SamplingStep],
    |judge, subject| match subject.kind {
        Kind::ContentBlock => tool_result(judge, subject.node),
        _ => offered_tools(judge, subject),
    },
)
.completing_schema()];

fn tool_result<'a>(judge: &mut Judge<'a, '_>, block: Cursor<'a>) -> Option<()> {
    let content = block.get("content")?;
    if block.text("type") == Some("tool_result") && content.is_object() {
        let message = "the `content` of a `tool_result` must be an array, but it is one block";
        judge.error(content, message).help("put it in a list");
    }
    None
}

fn offered_tools<'a>(judge: &mut Judge<'a, '_>, step: Subject<'a, '_>) -> Option<()> {
    judge.among(|version| SAMPLING_REQUEST.defines("tools", version))?;
    let is_plain = judge
        .among(|version| version >= DIALECTS_SINCE && INPUT_SCHEMA.needs_plain_members(version));
    let tools = step.node.get("request")?.items_of("tools");
    for schema in tools.filter_map(|tool| tool.get("inputSchema")) {
        for (keyword, at) in schema.members() {
            let (demand, help) = match keyword {
                "$schema" if at.str().is_none() => ("a string", "name a dialect, or remove it"),
                "properties"
                    if is_plain.is_some()
                        && !(at.is_object() && at.members().all(|(_, it)| it.is_object())) =>
                {
                    (
                        "an object of objects",
                        "map each name to its schema, with `{}` for any value",
                    )
                }
                "required"
                    if is_plain.is_some()
                        && !(at.value.as_array().is_some()
                            && at.items().all(|it| it.str().is_some())) =>
                {
                    ("an array of strings", "list the required properties' names")
                }
                _ => continue,
            };
            let message = format!("MCP's `Tool` type needs {demand} as `{keyword}`");
            judge.error(at, message).help(help);
        }
    }
    None
}
