//! Content blocks use only what their versions have, and blobs are base64.

use super::availability::{members, require_kind};
use crate::check::{Check, Checker, Subject, check};
use crate::wording::Quoted;

pub(super) const CHECKS: &[Check] = &[
    check(
        "mcp.content-block.protocol-version",
        &["ContentBlock", "SamplingStep"],
        version,
    ),
    check(
        "mcp.resource-contents.blob.base64",
        &["ResourceContents"],
        blob,
    ),
];

fn version<'a>(checker: &mut Checker<'a, '_>, subject: Subject<'a, '_>) -> Option<()> {
    if subject.shape.counts_as("SamplingStep") {
        return sampling_lists(checker, subject);
    }
    let (at, kind) = subject.node.string("type")?;
    let (blocks, types) = (checker.need(subject.mcp_type)?, checker.types());
    require_kind(
        checker,
        (at, kind),
        blocks,
        format_args!("{} content", Quoted(kind)),
    );
    if let Some(of) = blocks.kinds.get(kind).and_then(|it| types.type_of(it)) {
        members(checker, subject.node, of);
    }
    checker.examine(subject.node);
    None
}

fn sampling_lists<'a>(checker: &mut Checker<'a, '_>, step: Subject<'a, '_>) -> Option<()> {
    let (since, context) = (
        checker.narrow_to_before("sampling-content-lists")?,
        checker.context,
    );
    let asked = context.items(context.member(step.node, "request")?, "messages");
    let messages = asked.chain(context.member(step.node, "response"));
    for content in messages.filter_map(|message| message.get("content")) {
        if content.value.as_array().is_some() {
            let message = format!("a list of blocks in a sampling message is new in MCP {since}");
            let help = "give each message one block, not in a list";
            checker.error(content, message, help);
        }
    }
    None
}

fn blob<'a>(checker: &mut Checker<'a, '_>, contents: Subject<'a, '_>) -> Option<()> {
    let (blob, text) = contents.node.string("blob")?;
    checker.examine(blob);
    // The decoder accepts several padded texts in a row, which canonical base64 doesn't.
    let padded_inside = text.trim_end_matches('=').contains('=');
    if padded_inside || data_encoding::BASE64.decode(text.as_bytes()).is_err() {
        let help = "use the standard alphabet with `=` padding, and no spaces or line breaks";
        checker.error(blob, "`blob` is not canonical base64", help);
    }
    None
}
