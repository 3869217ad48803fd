//! Content blocks use only what their versions have, and blobs are base64.

use super::availability::{members, require_kind};
use crate::check::{Check, Checker, Subject, check};
use crate::wording::quote;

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
    let blocks = subject.mcp_type?;
    require_kind(checker, (at, kind), blocks, || {
        format!("{} content", quote(kind))
    });
    if let Some(of) = blocks
        .kinds
        .get(kind)
        .and_then(|it| checker.types().type_of(it))
    {
        members(checker, subject.node, of);
    }
    checker.examine(subject.node);
    None
}

fn sampling_lists<'a>(checker: &mut Checker<'a, '_>, step: Subject<'a, '_>) -> Option<()> {
    let (early, since) = (
        checker.lacking("sampling-content-lists")?,
        checker.since("sampling-content-lists"),
    );
    let messages = step
        .node
        .get("request")?
        .items_of("messages")
        .chain(step.node.get("response"));
    for content in messages.filter_map(|message| message.get("content")) {
        if content.value.as_array().is_some() {
            let message = format!("a list of blocks in a sampling message is new in MCP {since}");
            checker
                .error(content, message)
                .only(early)
                .help("give each message one block, not in a list");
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
        checker
            .error(blob, "`blob` is not canonical base64")
            .help(help);
    }
    None
}
