//! The findings that come from the document schema (section 16.6).

use std::hash::Hash;

use mcprules_model::{Detail, Fix, Path, Severity};

use crate::context::Context;
use crate::cursor::Cursor;
use crate::log::RawFinding;
use crate::versions::Versions;

/// One schema-derived finding.
pub(super) struct SchemaFinding {
    pub path: Path,
    pub rule: usize,
    pub detail: Detail,
    pub message: String,
    pub help: String,
    pub on_name: bool,
    /// Its paths start at `path`.
    pub fix: Option<Fix>,
    /// The length of the failing keyword's pointer, which decides among duplicates.
    pub depth: usize,
}

impl SchemaFinding {
    /// This finding at a value of the document.
    pub fn at<'a>(&self, at: Cursor<'a>, versions: Versions) -> RawFinding<'a> {
        let mut finding = RawFinding::new(self.rule, Severity::Error, at, self.message.clone());
        finding.only(versions).help(&self.help);
        finding.detail = Some(Box::new(self.detail.clone()));
        finding.on_name = self.on_name;
        if let Some(fix) = &self.fix {
            finding.fix(at.value, fix.clone());
        }
        finding
    }

    /// This finding at its own path, which leads through no component.
    pub fn as_written<'a>(&self, context: &Context<'a>) -> RawFinding<'a> {
        let at = (context.root.value.at(&self.path)).map_or(context.root, Cursor::new);
        self.at(at, context.scope_at(&self.path))
    }

    /// This finding, about the name of one of its object's members.
    pub fn on_member(mut self, name: &str) -> Self {
        self.path.0.push(name.into());
        self.detail.member = Some(name.into());
        self.on_name = true;
        self
    }

    /// What duplicates have in common.
    pub fn identity(&self) -> impl Ord + Hash + use<'_> {
        let detail = &self.detail;
        let members = (&detail.member, &detail.members);
        (
            &self.path,
            self.rule,
            &detail.kind,
            members,
            &detail.keyword,
        )
    }
}

/// Keeps, of each set of duplicates, the one whose keyword lies deepest in the schema.
pub(super) fn without_duplicates(mut findings: Vec<SchemaFinding>) -> Vec<SchemaFinding> {
    findings.sort_by(|a, b| a.identity().cmp(&b.identity()).then(b.depth.cmp(&a.depth)));
    findings.dedup_by(|later, earlier| later.identity() == earlier.identity());
    findings
}
