//! Turns the schema engine's errors into the findings of section 16.6.

use std::cmp::Reverse;

use jsonschema::ValidationError;
use mcprules_model::{Detail, Path, Severity, Value};

use super::Structure;
use super::site::Site;
use crate::cursor::Cursor;
use crate::failure::Failure;
use crate::log::Draft;
use crate::versions::Versions;

/// One schema-derived finding.
pub(super) struct Fact {
    pub path: Path,
    pub rule: usize,
    pub detail: Detail,
    pub failure: Failure,
    /// The length of the failing keyword's pointer, which decides among duplicates.
    pub depth: usize,
}

impl Fact {
    pub fn draft<'a>(&self, at: Cursor<'a>, versions: Versions) -> Draft<'a> {
        Draft {
            versions: versions.bits,
            help: self.failure.help.clone(),
            detail: Some(Box::new(self.detail.clone())),
            on_name: matches!(
                &*self.detail.kind,
                "unexpected-member" | "invalid-member-name"
            ),
            ..Draft::new(self.rule, Severity::Error, at, self.failure.message.clone())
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

impl Structure {
    pub(super) fn facts<'e>(
        &self,
        document: &Value,
        errors: impl Iterator<Item = ValidationError<'e>>,
        most: usize,
    ) -> Option<Vec<Fact>> {
        let mut facts = Vec::new();
        for error in errors {
            Site::new(self, document, &error).explain(error.kind(), &mut facts, most);
            if facts.len() > most {
                return None;
            }
        }
        facts.sort_by(|a, b| {
            (a.identity(), Reverse(a.depth)).cmp(&(b.identity(), Reverse(b.depth)))
        });
        facts.dedup_by(|later, earlier| later.identity() == earlier.identity());
        Some(facts)
    }
}
