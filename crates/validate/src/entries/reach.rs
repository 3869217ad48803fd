//! What an entry can meet, going by the types alone: for which versions it could ever report.

use mcprules_model::text::nearest;
use mcprules_model::{
    Diagnostic, Field, McpTest, McpType, McpTypes, Path, Segment, Spec, SubjectShape,
};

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

fn admits(filter: &Option<EntrySchema>, text: &str) -> bool {
    (filter.as_ref())
        .is_none_or(|schema| schema.accepts(&text.into(), &Work::default()) != Ok(false))
}

impl Entry {
    /// Fails, with a path from the entry, if a schema is unusable or its `mcp` test would meet nothing.
    pub fn check(&self, spec: &Spec) -> Result<(), Diagnostic> {
        self.check_schemas()?;
        let (types, versions) = (&spec.types, Versions::all(&spec.protocol_versions));
        let mut subjects = spec
            .shape
            .subjects()
            .filter(|subject| self.runs_on(subject));
        if !self.written.mcp.is_some_and(McpTest::needs_type)
            || subjects
                .clone()
                .any(|subject| !self.reached(types, subject, versions).is_empty())
        {
            return Ok(());
        }
        let name = self
            .written
            .select
            .first()
            .and_then(|it| it.text().rsplit('/').next());
        let own = subjects
            .find_map(|it| types.get(self.written.mcp_type.as_ref().or(it.mcp_type.as_ref())?));
        let meant = name
            .zip(own)
            .and_then(|(name, own)| nearest(name, own.field_names()));
        let error = Diagnostic::new("", "MCP's types have no field or kind that this selects")
            .help(format!("add it to {}", spec.layout.types));
        Err(error.suggest(meant).at(Path::from_iter(["select"])))
    }

    /// Those of some versions for which it could report on a kind of subject.
    pub fn can_report<'a>(
        &self,
        types: &'a McpTypes,
        subject: &SubjectShape,
        versions: Versions<'a>,
    ) -> Versions<'a> {
        let own = subject.mcp_type.as_ref().and_then(|name| types.get(name));
        let narrowed = self
            .in_range(versions)
            .and_then(|it| self.with_facts(it, types, own));
        let (written, versions) = (&self.written, narrowed.unwrap_or(versions.within(0)));
        let has_only_needs = written.schema.is_none() && written.among.is_none() && !written.unique;
        match (written.mcp, &written.needs) {
            (Some(test), _) if test.needs_type() => {
                let failing = self
                    .reached(types, subject, versions)
                    .into_iter()
                    .filter_map(|it| match test {
                        McpTest::Known => Some(it.versions),
                        _ => mcp::failing(test, it.field, it.versions),
                    });
                versions.with_bits(failing.fold(0, |bits, it| bits | it.bits))
            }
            (_, Some(fact)) if has_only_needs => {
                let when = types.fact(fact, own);
                versions.lacking(when)
            }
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

    /// The same, if that holds for any document. Others may hold what the types lack.
    pub(super) fn surely_quiet_outside<'a>(
        &self,
        types: &'a McpTypes,
        subject: &SubjectShape,
        versions: Versions<'a>,
    ) -> Option<Versions<'a>> {
        let is_sure = match self.written.mcp? {
            _ if self.written.schemas().next().is_some() => false,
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
        let mut found = Vec::new();
        for segments in pointers(&self.written.select) {
            let (start, segments) = match &self.written.mcp_type {
                Some(named) => (Some(named), &segments[segments.len().saturating_sub(1)..]),
                None => (subject.mcp_type.as_ref(), segments),
            };
            if let Some(of) = start.and_then(|name| types.get(name)) {
                let mut walk = Walk {
                    types,
                    test,
                    inside: Vec::new(),
                    found: &mut found,
                };
                walk.object(of, segments, versions);
            }
        }
        found.retain_mut(|it| {
            it.versions = (self.where_open(it.versions, Some(it.of))).unwrap_or(versions.within(0));
            match mcp::is_of_kinds(test) {
                true => admits(&self.where_value, it.name),
                false => !self.excepts(subject, it.name) && admits(&self.where_name, it.name),
            }
        });
        found
    }
}

struct Walk<'a, 'f> {
    types: &'a McpTypes,
    test: McpTest,
    /// The types that `**` is inside, since they can hold each other.
    inside: Vec<&'a str>,
    found: &'f mut Vec<Reached<'a>>,
}

impl<'a> Walk<'a, '_> {
    fn object(
        &mut self,
        of: &'a McpType,
        segments: &[Segment],
        versions: Versions<'a>,
    ) -> Option<()> {
        let ((segment, rest), types) = (segments.split_first()?, self.types);
        let reached = |(name, field): (&'a String, &'a Field)| Reached {
            of,
            name,
            field,
            versions,
        };
        if mcp::is_of_kinds(self.test) && rest.is_empty() {
            self.found.extend(of.kinds.iter().map(reached));
            return None;
        }
        let below = if *segment == Segment::Descendants {
            segments
        } else {
            rest
        };
        if self.inside.contains(&&*of.name) {
            return None;
        }
        self.inside
            .extend((*segment == Segment::Descendants).then_some(&*of.name));
        for kind in of
            .kinds
            .values()
            .filter_map(|kind| types.type_of(kind))
            .filter(|it| it.kinds.is_empty())
        {
            self.object(kind, segments, versions);
        }
        let takes_strangers = self.test == McpTest::Known && rest.is_empty();
        for (name, field) in &of.fields {
            if matches!(segment, Segment::Name(only) if only != name) && !takes_strangers {
                continue;
            }
            self.found
                .extend(rest.is_empty().then(|| reached((name, field))));
            // In a list, the next segment selects the items.
            let skipped = usize::from(field.list && below.first() != Some(&Segment::Descendants));
            if let Some((inner, below)) = types
                .type_of(field)
                .filter(|_| !field.map)
                .zip(below.get(skipped..))
            {
                self.object(inner, below, versions.having(Some(&field.defined)));
            }
        }
        self.inside.retain(|name| *name != of.name);
        None
    }
}
