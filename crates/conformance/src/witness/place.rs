//! Where two specs differ, and the documents that are tried for each sort of place.

use std::collections::HashSet;
use std::ops::ControlFlow::{self, Continue};

use mcprules_model::{CheckEntry, Finding, Path, SCOPE, Step, Value};

use super::build::Demand;
use super::entries::Entry;
use super::generator::Generator;
use super::routes::Routes;

use super::search::Search;
use super::seeds::{expected_version, rescoped, retargeted};
use super::site::Site;
use super::{types, vary};

/// How many seeds are tried for a rule or a place of the types.
const MOST_SEEDS: usize = 100;
/// How many subjects that lead to a type are tried, and how many places of each.
const MOST_TYPED: usize = 3;

/// A part of a spec. It need only be in one of the two that are compared.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// A keyword or a subschema of the document schema, by its JSON Pointer, with or without `#`.
    Schema(String),
    /// A rule: its record, level, table, alias or check entries.
    Rule {
        /// Its ID.
        id: String,
        /// The only protocol version that matters, as for a cell of its table.
        version: Option<String>,
    },
    /// One of a rule's check entries.
    Entry {
        /// The rule's ID.
        rule: String,
        /// The entry's index among the rule's.
        index: usize,
    },
    /// One of MCP's types.
    Type {
        /// Its name.
        name: String,
        /// The only field or kind that matters.
        member: Option<String>,
    },
    /// A reserved key of `_meta`.
    MetaKey(String),
    /// A subject of the shape, by its name.
    Subject(String),
    /// Anything else, such as a feature of the types. Each fixture is tried in each version.
    Anywhere,
}

impl Place {
    /// The field, kind or reserved key, if this is one.
    pub(crate) fn member(&self) -> Option<&str> {
        match self {
            Self::Type { member, .. } => member.as_deref(),
            Self::MetaKey(key) => Some(key),
            _ => None,
        }
    }

    /// Whether a finding may stem from this place of the types: it is of a check, and names the member.
    pub(crate) fn may_concern(&self, finding: &Finding) -> bool {
        let is_named = |member: &str| {
            let mut steps = finding
                .path
                .iter()
                .chain(finding.definition().into_iter().flat_map(|it| it.iter()));
            finding.message.contains(member) || steps.any(|it| it.name() == Some(member))
        };
        finding.detail.is_none() && self.member().is_none_or(is_named)
    }
}

/// A search among the documents that one spec's generator proposes.
pub(super) struct Proposals<'s, 'a, 'j> {
    pub own: &'s Generator<'a>,
    /// The other spec's, if its schema may differ in more than the place.
    pub other: Option<&'s Generator<'a>>,
    pub search: &'s mut Search<'j>,
}

impl Proposals<'_, '_, '_> {
    pub fn at(&mut self, place: &Place) -> ControlFlow<()> {
        match place {
            Place::Schema(pointer) => self.in_schema(pointer),
            Place::Rule { id, version } => self.of_rule(id, version.as_deref()),
            Place::Entry { rule, index } => {
                let check = self.own.spec.checks.get(rule);
                let mut entry = check.into_iter().flat_map(|it| it.entries.get(*index));
                entry.try_for_each(|entry| self.of_part(rule, entry))
            }
            Place::Type { name, member } => {
                self.of_type(name, member.as_deref())?;
                self.concerning(place)
            }
            Place::MetaKey(key) => {
                self.of_type(types::META, Some(key))?;
                self.concerning(place)
            }
            Place::Subject(name) => self.of_subject(name),
            Place::Anywhere => self.seeds(usize::MAX, None, |_| true),
        }
    }

    fn in_schema(&mut self, pointer: &str) -> ControlFlow<()> {
        let own = self.own;
        let (node, keyword) = own.schema.root().holder_of(pointer.trim_start_matches('#'));
        for site in own.sites_of(node) {
            let site = self.for_both(site);
            let (demand, value) = (&site.demand, site.value());
            let direct = vary::by_keyword(demand, value, node, keyword.unwrap_or_default());
            let direct = Vec::from_iter(direct.into_iter().chain([value.clone()]));
            self.search
                .try_all(direct.iter().map(|it| site.with(it.clone())))?;
            self.vary(&site, 0)?;
            self.vary(&site, 1)?;
            // What a test decides shows only where one of its branches is broken.
            let guard = site.guard.as_ref();
            let guard =
                guard.or(matches!(keyword, Some("if" | "then" | "else")).then(|| site.path()));
            for (path, value) in guard
                .into_iter()
                .cycle()
                .zip(direct.into_iter().rev().take(24))
            {
                let outer = Site::at(own.schema.root(), site.with(value), path);
                self.vary(&outer, 1)?;
            }
        }
        Continue(())
    }

    /// A site whose document also fits the other spec's schema, but for the value at the place.
    fn for_both<'s>(&self, mut site: Site<'s>) -> Site<'s> {
        if let Some(other) = self.other {
            let [ours, theirs] = [self.own.spec, other.spec].map(expected_version);
            let moved = retargeted(&site.document, ours, theirs);
            let demand = Demand::default().and([other.schema.root()]);
            let mended = demand.mend(moved.as_ref().unwrap_or(&site.document), site.path());
            let mended = mended.map(|it| retargeted(&it, theirs, ours).unwrap_or(it));
            let serves = |it: &Value| {
                self.own.schema.root().fits(it) && it.at(site.path()) == Some(site.value())
            };
            site.document = mended.filter(serves).unwrap_or(site.document.clone());
        }
        site
    }

    fn vary(&mut self, site: &Site, depth: usize) -> ControlFlow<()> {
        let values = vary::by_all(&site.demand, site.value(), depth).into_iter();
        self.search.try_all(values.map(|value| site.with(value)))
    }

    /// Tries some values at a site, in each version.
    fn in_versions(&mut self, site: &Site, values: Vec<Value>) -> ControlFlow<()> {
        let site = self.for_both(site.clone());
        self.try_in_versions(values.into_iter().map(|it| site.with(it)).collect(), None)
    }

    /// Tries documents in each version, or in one. Those that the schema rejects would reach no check.
    fn try_in_versions(
        &mut self,
        mut documents: Vec<Value>,
        only: Option<&str>,
    ) -> ControlFlow<()> {
        let mut seen = HashSet::new();
        documents.retain(|it| self.own.schema.root().fits(it) && seen.insert(it.clone()));
        let versions = self.own.spec.protocol_versions.iter().rev();
        let versions = Vec::from_iter(versions.filter(|it| only.is_none_or(|only| only == *it)));
        let in_version = |version| documents.iter().map(move |it| rescoped(it, version));
        let moved = versions.iter().flat_map(|version| in_version(version));
        // Some findings need two versions, and a schema may have none.
        let unmoved = documents.iter().filter(|_| only.is_none()).cloned();
        self.search.try_all(moved.chain(unmoved))
    }

    /// Tries the seeds that have certain findings.
    fn seeds(
        &mut self,
        most: usize,
        version: Option<&str>,

        has: impl Fn(&[Finding]) -> bool,
    ) -> ControlFlow<()> {
        let own = self.own;
        let seeds = own
            .seeds
            .iter()
            .filter(|seed| match (&seed.version, version) {
                (Some(its), Some(version)) => its == version,
                (None, Some(version)) => seed.written().strings_of(SCOPE).any(|it| it == version),
                _ => true,
            });
        let seeds = seeds.filter(|it| has(it.findings(&own.validator)));
        (seeds.take(most)).try_for_each(|seed| self.search.try_all([seed.document()]))
    }

    fn of_rule(&mut self, id: &str, version: Option<&str>) -> ControlFlow<()> {
        let Some(rule) = self.own.spec.rule(id) else {
            return Continue(());
        };
        self.reporting(id, version)?;
        let mut entries = self
            .own
            .spec
            .checks
            .get(id)
            .into_iter()
            .flat_map(|it| &it.entries);
        entries.try_for_each(|entry| self.of_entry(entry, version))?;
        (rule.document_schema.iter()).try_for_each(|pointer| self.in_schema(pointer))
    }

    /// Tries the seeds with a finding that may stem from a place of the types.
    fn concerning(&mut self, place: &Place) -> ControlFlow<()> {
        let is_near = |it: &Finding| it.path.name() != Some(SCOPE) && place.may_concern(it);
        self.seeds(MOST_SEEDS, None, |findings| findings.iter().any(is_near))
    }

    /// Tries the seeds in which a rule reports.
    fn reporting(&mut self, id: &str, version: Option<&str>) -> ControlFlow<()> {
        let reports = |findings: &[Finding]| findings.iter().any(|it| it.rule == id);
        self.seeds(MOST_SEEDS, version, reports)
    }

    /// Tries what bears on one entry of a rule, or on a part of one.
    pub fn of_part(&mut self, rule: &str, entry: &CheckEntry) -> ControlFlow<()> {
        self.reporting(rule, None)?;
        self.of_entry(entry, None)
    }

    fn of_entry(&mut self, entry: &CheckEntry, version: Option<&str>) -> ControlFlow<()> {
        let (own, prepared) = (self.own, Entry::new(entry));
        for subject in entry.subject.iter().flat_map(|it| own.sites_of_subject(it)) {
            let depth = subject.path().len();
            for site in prepared.selected(subject) {
                let site = self.for_both(site);
                self.try_in_versions(prepared.documents(own, &site, depth), version)?;
            }
        }
        Continue(())
    }

    fn of_subject(&mut self, name: &str) -> ControlFlow<()> {
        let own = self.own;
        for site in own.sites_of_subject(name) {
            let (demand, value) = (&site.demand, site.value());
            self.in_versions(&site, vary::by_all(demand, value, 1))?;
            if let Some((Step::Index(_), list)) = site.path().split_last() {
                let list = Site::at(own.schema.root(), site.document.clone(), list);
                let twice = list.value().items().iter().chain([value]).cloned();
                let id = own.spec.shape.get(name).and_then(|it| it.id.as_ref());
                let namesakes = id.and_then(|id| vary::sharing(demand, value, id));
                self.in_versions(
                    &list,
                    [twice.collect()].into_iter().chain(namesakes).collect(),
                )?;
            }
        }
        self.at(&Place::Anywhere)
    }

    fn of_type(&mut self, name: &str, member: Option<&str>) -> ControlFlow<()> {
        let (own, definitions) = (self.own, self.own.types.root().value);
        let kind =
            (own.spec.types.get(name).zip(member)).and_then(|(of, it)| of.kinds.get_index_of(it));
        let definition = |name: &str| definitions.at(&Path::from_iter(["$defs", name]));
        let of_kind = kind.and_then(|index| definition(name)?.items_of("allOf")[index].get("then"));
        let mut ways = Vec::new();
        for subject in own.spec.shape.subjects() {
            let start = subject.mcp_type.as_deref().and_then(definition);
            if let Some((start, target)) = start.zip(of_kind.or(definition(name))) {
                let routes = Routes::new(definitions, start);
                let route = routes
                    .to(target)
                    .next()
                    .map(|it| Vec::from_iter(it.into_iter().cloned()));
                ways.extend(route.map(|route| (subject.name(), own.types.node(start), route)));
            }
        }
        ways.sort_by_key(|(.., route)| route.len());
        // What a reserved key may be depends on the subject that has it.
        if name != types::META {
            ways.truncate(MOST_TYPED);
        }
        for (subject, start, route) in ways {
            let sites = own.sites_of_subject(subject).take(MOST_TYPED);
            let sites = sites.map(|site| site.meeting(&[start], None));
            for site in sites.filter_map(|it| it.follow(&own.types, &Vec::from_iter(&route))) {
                let site = site.settled();
                let (demand, value) = (&site.demand, site.value());
                let mut values = vec![value.clone()];
                values.extend(match member.filter(|_| kind.is_none()) {
                    Some(member) => vary::by_member(demand, value, member),
                    None => vary::by_all(demand, value, 0),
                });
                self.in_versions(&site, values)?;
            }
        }
        Continue(())
    }
}
