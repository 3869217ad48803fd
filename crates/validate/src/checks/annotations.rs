//! `lastModified` is a date or a time of ISO 8601.

use super::{Check, check};
use crate::iso8601;
use crate::log::Judge;
use crate::mcp::ANNOTATIONS;
use crate::subject::{Kind, Subject};
use crate::wording::quote;

pub(super) const CHECKS: &[Check] = &[check(
    "mcp.annotations.members",
    &[Kind::Annotations],
    last_modified,
)
.completing_schema()];

fn last_modified<'a>(judge: &mut Judge<'a, '_>, annotations: Subject<'a, '_>) -> Option<()> {
    let (at, text) = annotations.node.string("lastModified")?;
    judge.versions = judge.among(|version| ANNOTATIONS.defines("lastModified", version))?;
    judge.examine(at);
    if !iso8601::is_date_or_time(text) {
        let message = format!(
            "`lastModified` must be in ISO 8601 form, but it is {}",
            quote(text)
        );
        judge
            .error(at, message)
            .help("write a time such as `2026-07-28T09:30:00Z`");
    }
    None
}
