//! Content blocks use only what their versions have, and blobs are base64.

use super::availability::{member, require_kind};
use super::{Check, check};
use crate::log::Judge;
use crate::mcp::{CONTENT_BLOCK, CONTENT_KINDS, SAMPLING_LISTS_SINCE};
use crate::subject::{Kind, Subject};
use crate::wording::quote;

pub(super) const CHECKS: &[Check] = &[
    check(
        "mcp.content-block.protocol-version",
        &[Kind::ContentBlock, Kind::SamplingStep],
        version,
    ),
    check(
        "mcp.resource-contents.blob.base64",
        &[Kind::ResourceContents],
        blob,
    ),
];

fn version<'a>(judge: &mut Judge<'a, '_>, subject: Subject<'a, '_>) -> Option<()> {
    if subject.kind == Kind::SamplingStep {
        return sampling_lists(judge, subject);
    }
    let (at, kind) = subject.node.string("type")?;
    require_kind(judge, (at, kind), &CONTENT_KINDS, || {
        format!("{} content", quote(kind))
    });
    for field in CONTENT_BLOCK.fields {
        member(judge, subject.node, &CONTENT_BLOCK, field.name);
    }
    judge.examine(subject.node);
    None
}

fn sampling_lists<'a>(judge: &mut Judge<'a, '_>, step: Subject<'a, '_>) -> Option<()> {
    let early = judge.among(|version| version < SAMPLING_LISTS_SINCE)?;
    let messages = step
        .node
        .get("request")?
        .items_of("messages")
        .chain(step.node.get("response"));
    for content in messages.filter_map(|message| message.get("content")) {
        if content.value.as_array().is_some() {
            let message = format!(
                "a list of blocks in a sampling message is new in MCP {SAMPLING_LISTS_SINCE}"
            );
            judge
                .error(content, message)
                .only(early)
                .help("give each message one block, not in a list");
        }
    }
    None
}

fn blob<'a>(judge: &mut Judge<'a, '_>, contents: Subject<'a, '_>) -> Option<()> {
    let (blob, text) = contents.node.string("blob")?;
    judge.examine(blob);
    // The decoder accepts several padded texts in a row, which canonical base64 doesn't.
    let padded_inside = text.trim_end_matches('=').contains('=');
    if padded_inside || data_encoding::BASE64.decode(text.as_bytes()).is_err() {
        let help = "use the standard alphabet with `=` padding, and no spaces or line breaks";
        judge
            .error(blob, "`blob` is not canonical base64")
            .help(help);
    }
    None
}
