//! What an entry can meet, going by the types alone: for which versions it could ever report.

use mcprules_model::text::{last_segment, nearest};
use mcprules_model::{Diagnostic, Field, McpTest, McpType, McpTypes, Segment, Spec, SubjectShape};

use super::compiled::Entry;
use super::mcp;
use super::schema::EntrySchema;
use super::select::pointers;
use crate::embedded::Work;
use crate::versions::Versions;

/// A field or a kind that an entry can select, for some versions.
struct Reached<'a> {
    of: &'a McpType,
    name: &'a str,
    field: &'a Field,
    versions: Versions<'a>,
}

/// Whether a filter lets a name or a kind through, or might.
fn admits(filter: Option<&EntrySchema>, text: &str) -> bool {
    (filter.as_ref())
        .is_none_or(|schema| schema.accepts(&text.into(), &Work::default()) != Ok(false))
}

impl Entry {
    /// Fails, with a path from the entry, if a schema is unusable or its `mcp` test would meet nothing.
    pub fn check(&self, spec: &Spec) -> Result<(), Diagnostic> {
        for (field, schema) in self.schemas() {
            schema.check().map_err(|error| error.under(field))?;
        }
        if !self.written.mcp.is_some_and(McpTest::needs_type) {
            return Ok(());
        }
        let (types, versions) = (&spec.types, Versions::all(&spec.protocol_versions));
        let subjects = || spec.shape.subjects().filter(|it| self.runs_on(it));
        if subjects().any(|subject| !self.reached(types, subject, versions).is_empty()) {
            return Ok(());
        }
        let meant = || {
            let name = last_segment(self.written.select.first()?.text());
            let holder = subjects().find_map(|subject| self.first_type(types, subject))?;
            nearest(name, holder.field_names())
        };
        let error = Diagnostic::new("", "MCP's types have no field or kind that this selects")
            .help(format!("add it to {}", spec.layout.types));
        Err(error.suggest(meant()).under("select"))
    }

    /// The type that `type` names, or else that of the subject.
    fn first_type<'a>(&self, types: &'a McpTypes, subject: &SubjectShape) -> Option<&'a McpType> {
        match &self.written.mcp_type {
            Some(name) => types.get(name),
            None => types.of_subject(subject),
        }
    }

    /// Those of some versions for which it could report on a kind of subject.
    pub fn can_report<'a>(
        &self,
        types: &'a McpTypes,
        subject: &SubjectShape,
        versions: Versions<'a>,
    ) -> Versions<'a> {
        let (written, own) = (&self.written, types.of_subject(subject));
        let narrowed = (self.in_range(versions)).and_then(|it| self.with_facts(it, types, own));
        let versions = narrowed.unwrap_or(versions.within(0));
        let has_only_needs = written.schema.is_none() && written.among.is_none() && !written.unique;
        match (written.mcp, &written.needs) {
            (Some(test), _) if test.needs_type() => {
                let reached = self.reached(types, subject, versions).into_iter();
                let failing = reached.filter_map(|it| match test {
                    McpTest::Known => Some(it.versions),
                    _ => mcp::failing(test, it.field, it.versions),
                });
                versions.with_bits(failing.fold(0, |bits, it| bits | it.bits))
            }
            (_, Some(fact)) if has_only_needs => versions.lacking(types.fact(fact, own)),
            _ => versions,
        }
    }

    /// Each type and member that its `mcp` test meets on a kind of subject, in any of some versions.
    pub fn members_met<'a>(
        &self,
        types: &'a McpTypes,
        subject: &SubjectShape,
        versions: Versions<'a>,
    ) -> Vec<(&'a str, &'a str)> {
        let versions = self.in_range(versions).into_iter();
        let reached = versions.flat_map(|versions| self.reached(types, subject, versions));
        let met = reached.filter(|it| it.versions.any().is_some());
        met.map(|it| (&*it.of.name, it.name)).collect()
    }

    /// What [`Self::can_report`] gives, if the entry may be skipped in all other versions. `None` if it
    /// has more to do there: a schema may prove too costly, or a member be one that the types lack.
    pub(super) fn surely_quiet_outside<'a>(
        &self,
        types: &'a McpTypes,
        subject: &SubjectShape,
        versions: Versions<'a>,
    ) -> Option<Versions<'a>> {
        let is_sure = match self.written.mcp? {
            _ if self.schemas().next().is_some() => false,
            McpTest::Required => true,
            McpTest::Defined | McpTest::NotDeprecated | McpTest::Typed => {
                !self.reached(types, subject, versions).is_empty()
            }
            _ => false,
        };
        is_sure.then(|| self.can_report(types, subject, versions))
    }

    /// The fields or kinds that its `mcp` test reads on a kind of subject.
    fn reached<'a>(
        &self,
        types: &'a McpTypes,
        subject: &SubjectShape,
        versions: Versions<'a>,
    ) -> Vec<Reached<'a>> {
        let Some(test) = self.written.mcp.filter(|test| test.needs_type()) else {
            return Vec::new();
        };
        let Some(of) = self.first_type(types, subject) else {
            return Vec::new();
        };
        let mut walk = Walk {
            types,
            test,
            inside: Vec::new(),
            found: Vec::new(),
        };
        for mut segments in pointers(&self.written.select) {
            // `type` names what holds the member, so only the last segment is left to follow.
            if self.written.mcp_type.is_some() {
                segments = &segments[segments.len().saturating_sub(1)..];
            }
            walk.object(of, segments, versions);
        }
        let mut found = walk.found;
        found.retain_mut(|it| {
            it.versions = (self.where_open(it.versions, Some(it.of))).unwrap_or(versions.within(0));
            match mcp::is_of_kinds(test) {
                true => admits(self.where_value.as_deref(), it.name),
                false => {
                    !self.excepts(subject, it.name) && admits(self.where_name.as_deref(), it.name)
                }
            }
        });
        found
    }
}

/// Follows a pointer through the types, as `select.rs` follows it through a document.
struct Walk<'a> {
    types: &'a McpTypes,
    test: McpTest,
    /// The types that `**` is inside, since they can hold each other.
    inside: Vec<&'a str>,
    found: Vec<Reached<'a>>,
}

impl<'a> Walk<'a> {
    fn object(&mut self, of: &'a McpType, segments: &[Segment], versions: Versions<'a>) {
        let Some((segment, rest)) = segments.split_first() else {
            return;
        };
        let (types, is_last) = (self.types, rest.is_empty());
        let reached = |(name, field): (&'a String, &'a Field)| Reached {
            of,
            name,
            field,
            versions,
        };
        if mcp::is_of_kinds(self.test) && is_last {
            self.found.extend(of.kinds.iter().map(reached));
            return;
        }
        if self.inside.contains(&&*of.name) {
            return;
        }
        let mut below = rest;
        if *segment == Segment::Descendants {
            self.inside.push(&of.name);
            below = segments;
        }
        for kind in of.kinds.values().filter_map(|kind| types.type_of(kind)) {
            if kind.kinds.is_empty() {
                self.object(kind, segments, versions);
            }
        }
        // `known` fails on a name that no field has, so it bears on the whole type.
        let takes_all = self.test == McpTest::Known && is_last;
        for (name, field) in &of.fields {
            if matches!(segment, Segment::Name(only) if only != name) && !takes_all {
                continue;
            }
            if is_last {
                self.found.push(reached((name, field)));
            }
            let Some(inner) = types.type_of(field).filter(|_| !field.map) else {
                continue;
            };
            let below = match below {
                // In a list, the next segment selects the items.
                [next, in_item @ ..] if field.list && *next != Segment::Descendants => in_item,
                _ => below,
            };
            self.object(inner, below, versions.having(Some(&field.defined)));
        }
        self.inside.retain(|name| *name != of.name);
    }
}
