//! The findings that come from the document schema (section 16.6).

use std::cmp::Reverse;

use mcprules_model::{Detail, Path, Severity};

use crate::cursor::Cursor;
use crate::failure::Explanation;
use crate::log::RawFinding;
use crate::versions::Versions;

/// One schema-derived finding.
pub(super) struct SchemaFinding {
    pub path: Path,
    pub rule: usize,
    pub detail: Detail,
    pub explanation: Explanation,
    /// The length of the failing keyword's pointer, which decides among duplicates.
    pub depth: usize,
}

impl SchemaFinding {
    pub fn at<'a>(&self, at: Cursor<'a>, versions: Versions) -> RawFinding<'a> {
        RawFinding {
            versions: versions.bits,
            help: self.explanation.help.clone(),
            detail: Some(Box::new(self.detail.clone())),
            on_name: matches!(
                &*self.detail.kind,
                "unexpected-member" | "invalid-member-name"
            ),
            ..RawFinding::new(
                self.rule,
                Severity::Error,
                at,
                self.explanation.message.clone(),
            )
        }
    }

    /// What duplicates have in common.
    fn identity(&self) -> impl Ord + use<'_> {
        let Detail {
            kind,
            member,
            members,
            keyword,
            ..
        } = &self.detail;
        (&self.path, self.rule, kind, member, members, keyword)
    }
}

/// Keeps, of each set of duplicates, the one whose keyword lies deepest in the schema.
pub(super) fn without_duplicates(mut findings: Vec<SchemaFinding>) -> Vec<SchemaFinding> {
    findings
        .sort_by(|a, b| (a.identity(), Reverse(a.depth)).cmp(&(b.identity(), Reverse(b.depth))));
    findings.dedup_by(|later, earlier| later.identity() == earlier.identity());
    findings
}
