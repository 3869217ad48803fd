//! The documents that are tried for each sort of place.

use std::collections::HashSet;
use std::ops::ControlFlow::{self, Continue};

use mcprules_model::{CheckEntry, Finding, SCOPE, Step, Value};

use super::build::Demand;
use super::entries::Entry;
use super::generator::Generator;
use super::place::{Lost, Place};
use super::routes::{Hop, Routes};
use super::schema::Node;
use super::search::Search;
use super::seeds::{Seed, rescoped};
use super::site::Site;
use super::{types, vary};
use crate::retarget::{expected_version, retarget_tree};

/// How many seeds are tried for a rule or a place of the types.
const MOST_SEEDS: usize = 100;
/// How many subjects that lead to a type are tried, and how many places of each.
const MOST_TYPED: usize = 3;
/// How many values at a test are each tried with the variations of its branches.
const MOST_GUARDED: usize = 24;

/// A search among the documents that one spec's generator proposes. Each method breaks once the
/// search can end.
pub(super) struct Proposals<'s, 'a, 'j> {
    pub own: &'s Generator<'a>,
    /// The other spec's, if its schema may differ in more than the place.
    pub other: Option<&'s Generator<'a>>,
    pub lost: &'s Lost,
    pub search: &'s mut Search<'j>,
}

impl Proposals<'_, '_, '_> {
    pub fn at(&mut self, place: &Place) -> ControlFlow<()> {
        match place {
            Place::Schema(pointer) => self.in_schema(pointer),
            Place::Rule { id, version } => self.of_rule(id, version.as_deref()),
            Place::Entry { rule, index } => {
                let check = self.own.spec.checks.get(rule);
                let entry = match (self.lost, check.and_then(|it| it.entries.get(*index))) {
                    (Lost::Entry(lost), _) => lost,
                    (_, Some(entry)) => entry,
                    (_, None) => return Continue(()),
                };
                self.reporting(rule, None)?;
                self.of_entry(entry, None)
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
            // A change in a test shows only in a document that breaks one of its branches.
            let is_at_test = matches!(keyword, Some("if" | "then" | "else"));
            let Some(tested) = site.guard.as_ref().or(is_at_test.then(|| site.path())) else {
                continue;
            };
            for value in direct.into_iter().rev().take(MOST_GUARDED) {
                self.vary(&Site::at(own.schema.root(), site.with(value), tested), 1)?;
            }
        }
        Continue(())
    }

    /// A site whose document also fits the other spec's schema, but for the value at the place.
    fn for_both<'s>(&self, mut site: Site<'s>) -> Site<'s> {
        let Some(other) = self.other else {
            return site;
        };
        let [ours, theirs] = [self.own.spec, other.spec].map(expected_version);
        let mut moved = site.document.clone();
        retarget_tree(&mut moved, ours, theirs);
        if let Some(mut mended) = Demand::of(other.schema.root()).mend(&moved, site.path()) {
            retarget_tree(&mut mended, theirs, ours);
            if self.own.schema.root().fits(&mended) && mended.at(site.path()) == Some(site.value())
            {
                site.document = mended;
            }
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
        let is_new = |it: &&Value| versions.iter().all(|version| rescoped(it, version) != **it);
        let unmoved = documents.iter().filter(|it| only.is_none() && is_new(it));
        self.search.try_all(moved.chain(unmoved.cloned()))
    }

    /// Tries the first seeds that have certain findings.
    fn seeds(
        &mut self,
        most: usize,
        version: Option<&str>,
        has: impl Fn(&[Finding]) -> bool,
    ) -> ControlFlow<()> {
        let own = self.own;
        let is_in_version = |seed: &&Seed| match (&seed.version, version) {
            (Some(its), Some(version)) => its == version,
            (None, Some(version)) => seed.written().strings_of(SCOPE).any(|it| it == version),
            (_, None) => true,
        };
        let seeds = own.seeds.iter().filter(is_in_version);
        let seeds = seeds.filter(|it| has(it.findings(&own.validator)));
        (seeds.take(most)).try_for_each(|seed| self.search.try_all([seed.document()]))
    }

    fn of_rule(&mut self, id: &str, version: Option<&str>) -> ControlFlow<()> {
        let Some(rule) = self.own.spec.rule(id) else {
            return Continue(());
        };
        self.reporting(id, version)?;
        if let Some(check) = self.own.spec.checks.get(id) {
            (check.entries.iter()).try_for_each(|entry| self.of_entry(entry, version))?;
        }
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
                let list = site.moved_to(list);
                let twice = list.value().items().iter().chain([value]).cloned();
                let id = own.spec.shape.get(name).and_then(|it| it.id.as_ref());
                let namesakes = id.and_then(|id| vary::sharing(demand, value, id));
                let lists = [twice.collect()].into_iter().chain(namesakes);
                self.in_versions(&list, lists.collect())?;
            }
        }
        self.at(&Place::Anywhere)
    }

    fn of_type(&mut self, name: &str, member: Option<&str>) -> ControlFlow<()> {
        let own = self.own;
        let of_kind = member.and_then(|kind| types::of_kind(&own.types, own.spec, name, kind));
        let Some(target) = of_kind.or_else(|| types::defined(&own.types, name)) else {
            return Continue(());
        };
        let field = member.filter(|_| of_kind.is_none());
        let mut ways = ways_to(own, target);
        // What a reserved key may be depends on the subject that has it.
        if name != types::META {
            ways.truncate(MOST_TYPED);
        }
        for way in ways {
            let route = Vec::from_iter(&way.route);
            for site in own.sites_of_subject(way.subject).take(MOST_TYPED) {
                if let Some(site) = site.meeting(&[way.start], None).follow(&own.types, &route) {
                    let site = site.settled();
                    self.in_versions(&site, self.typed_values(&site, field))?;
                }
            }
        }
        Continue(())
    }

    /// The value of a type at a site, and its variations: all of them, or those in one field.
    fn typed_values(&self, site: &Site, field: Option<&str>) -> Vec<Value> {
        let (demand, value) = (&site.demand, site.value());
        let mut values = vec![value.clone()];
        let Some(field) = field else {
            values.extend(vary::by_all(demand, value, 0));
            return values;
        };
        values.extend(vary::by_member(demand, value, field));
        match self.lost {
            Lost::Requirement => values.retain(|it| it.get(field).is_none()),
            Lost::Form => values.retain(|it| !demand.is_met_by(it)),
            _ => {}
        }
        values
    }
}

/// How a subject of the shape leads to a type.
struct Way<'a> {
    subject: &'a str,
    /// The definition of the subject's own type.
    start: Node<'a>,
    route: Vec<Hop<'a>>,
}

/// The shortest way to a type's definition from each subject that has one, the shortest first.
fn ways_to<'a>(generator: &'a Generator, target: Node<'a>) -> Vec<Way<'a>> {
    let (schema, mut ways) = (&generator.types, Vec::new());
    for subject in generator.spec.shape.subjects() {
        let Some(start) = (subject.mcp_type.as_ref()).and_then(|it| types::defined(schema, it))
        else {
            continue;
        };
        let routes = Routes::new(schema.root().value, start.value);
        if let Some(route) = routes.to(target.value).next() {
            ways.push(Way {
                subject: subject.name(),
                start,
                route: route.into_iter().cloned().collect(),
            });
        }
    }
    ways.sort_by_key(|way| way.route.len());
    ways
}
