//! `lastModified` is a date or a time of ISO 8601.

use crate::check::{Check, Checker, Subject, check};
use crate::iso8601;
use crate::wording::quote;

pub(super) const CHECKS: &[Check] =
    &[
        check("mcp.annotations.members", &["Annotations"], last_modified)
            .with("Annotations/lastModified")
            .completing_schema(),
    ];

fn last_modified<'a>(checker: &mut Checker<'a, '_>, annotations: Subject<'a, '_>) -> Option<()> {
    let (at, text) = annotations.node.string("lastModified")?;
    checker.examine(at);
    if !iso8601::is_date_or_time(text) {
        let message = format!(
            "`lastModified` must be in ISO 8601 form, but it is {}",
            quote(text)
        );
        checker.violation(at, message, "write a time such as `2026-07-28T09:30:00Z`");
    }
    None
}
