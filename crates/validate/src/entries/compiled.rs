//! An entry, ready to run.

use std::sync::Arc;

use mcprules_model::{CheckEntry, McpType, McpTypes, Segment, Severity, SubjectShape, Value};

use super::schema::{EntrySchema, EntrySchemas};
use crate::versions::Versions;

pub(crate) struct Entry {
    pub written: CheckEntry,
    /// Its place among all entries of the validator.
    pub(super) index: usize,
    pub(super) severity: Severity,
    pub(super) when: Option<Arc<EntrySchema>>,
    pub(super) where_value: Option<Arc<EntrySchema>>,
    pub(super) where_name: Option<Arc<EntrySchema>>,
    pub(super) schema: Option<Arc<EntrySchema>>,
}

impl Entry {
    /// `severity` is that of the rule's level. Schemas are compiled when they are first needed.
    pub fn new(
        written: &CheckEntry,
        index: usize,
        severity: Severity,
        schemas: &EntrySchemas,
    ) -> Self {
        let shared = |schema: &Value| schemas.get(schema.clone(), || EntrySchema::new(schema));
        Self {
            index,
            severity: written.severity.unwrap_or(severity),
            when: written.when.as_ref().map(shared),
            where_value: written.where_value.as_ref().map(shared),
            where_name: written.where_name.as_ref().map(shared),
            schema: written.schema.as_ref().map(shared),
            written: written.clone(),
        }
    }

    /// Its JSON Schemas, each with its field.
    pub(super) fn schemas(&self) -> impl Iterator<Item = (&'static str, &EntrySchema)> {
        let all = [
            ("when", &self.when),
            ("where", &self.where_value),
            ("where-name", &self.where_name),
            ("schema", &self.schema),
        ];
        (all.into_iter()).filter_map(|(field, schema)| Some((field, schema.as_deref()?)))
    }

    pub fn runs_on(&self, subject: &SubjectShape) -> bool {
        self.written
            .subject
            .iter()
            .any(|name| subject.counts_as(name))
    }

    /// Whether a message can have the name of the subject itself.
    pub fn names_subject(&self) -> bool {
        let texts = self.written.message.iter().chain(&self.written.help);
        let has = |placeholder| texts.clone().any(|text| text.0.contains(placeholder));
        let depth = self
            .written
            .select
            .iter()
            .map(|it| it.segments().len())
            .min();
        match depth.unwrap_or(0) {
            0 => has("{name}") || self.written.message.is_none(),
            1 => has("{holder}"),
            _ => false,
        }
    }

    /// Those of some versions that are between `from` and `until`. Like the next two, it gives `None`
    /// if it leaves none. A scope that is empty to begin with is still checked.
    pub(super) fn in_range<'a>(&self, versions: Versions<'a>) -> Option<Versions<'a>> {
        let wanted = &self.written.versions;
        match (&wanted.from, &wanted.until) {
            (None, None) => Some(versions),
            _ => versions.filter(|it| wanted.range_contains(it)).any(),
        }
    }

    /// Those that `with` and `without` leave, on a subject of the type `own`.
    pub(super) fn with_facts<'a>(
        &self,
        mut versions: Versions<'a>,
        types: &McpTypes,
        own: Option<&McpType>,
    ) -> Option<Versions<'a>> {
        if let Some(fact) = &self.written.versions.with {
            versions = versions.having(types.fact(fact, own)).any()?;
        }
        if let Some(fact) = &self.written.versions.without {
            versions = versions.lacking(types.fact(fact, own)).any()?;
        }
        Some(versions)
    }

    /// Those that `open` leaves, for what a value of some type holds.
    pub(super) fn where_open<'a>(
        &self,
        versions: Versions<'a>,
        of: Option<&McpType>,
    ) -> Option<Versions<'a>> {
        match self.written.versions.open {
            None => Some(versions),
            Some(true) => versions.having(Some(&of?.open)).any(),
            Some(false) => versions.lacking(Some(&of?.open)).any(),
        }
    }

    /// Whether a pointer ends in a name, and not in a wildcard.
    pub(super) fn selects_by_name(&self, name: &str) -> bool {
        let mut ends = self
            .written
            .select
            .iter()
            .filter_map(|it| it.segments().last());
        ends.any(|end| matches!(end, Segment::Name(only) if only == name))
    }

    /// Whether `except` leaves a member of a subject out.
    pub(super) fn excepts(&self, subject: &SubjectShape, name: &str) -> bool {
        let mut all = self.written.except.iter();
        all.any(|(of, names)| names.iter().any(|it| it == name) && subject.counts_as(of))
    }
}
