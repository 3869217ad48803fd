//! Blobs are base64.

use crate::check::{Check, Checker, Subject, check};

pub(super) const CHECKS: &[Check] = &[check(
    "mcp.resource-contents.blob.base64",
    &["ResourceContents"],
    blob,
)];

fn blob<'a>(checker: &mut Checker<'a, '_>, contents: Subject<'a, '_>) -> Option<()> {
    let (blob, text) = contents.node.string("blob")?;
    checker.examine(blob);
    // The decoder accepts several padded texts in a row, which canonical base64 doesn't.
    let padded_inside = text.trim_end_matches('=').contains('=');
    if padded_inside || data_encoding::BASE64.decode(text.as_bytes()).is_err() {
        let help = "use the standard alphabet with `=` padding, and no spaces or line breaks";
        checker.violation(blob, "`blob` is not canonical base64", help);
    }
    None
}
