//! What documents are made from under one spec, and the places in them that reach a part of it.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::OnceLock;

use mcprules_model::{
    Diagnostic, NodeId, Path, Severity, Spec, Step, SubjectShape, Value, reference_in,
};
use mcprules_validate::Validator;

use super::routes::{Hop, MOST_ROUTES, Routes};
use super::schema::{Node, Schema, applying, of_child};
use super::seeds::{Seed, cached, rescoped};
use super::site::Site;
use super::types;
use crate::tree::children;

/// How many built documents, and how many seeds, a search about a subject starts from.
const MOST_BUILT: usize = 12;
const MOST_SEEDED: usize = 4;

/// For each subschema, the first valid seeds that it applies to, each with the place there.
type Reached = HashMap<NodeId, Vec<(usize, Path)>>;

/// Makes documents for one spec. Build it once for many searches, and share it among threads.
pub struct Generator<'a> {
    pub(super) spec: &'a Spec,
    pub(crate) validator: Validator,
    pub(super) schema: Schema<'a>,
    /// The spec's types, as a schema.
    pub(super) types: Schema<'a>,
    pub(super) seeds: Vec<Seed>,
    routes: Routes<'a>,
    reached: OnceLock<Reached>,
    /// For each subject of the shape, some documents that have it, with its place.
    subjects: Vec<OnceLock<Vec<(Value, Path)>>>,
}

impl<'a> Generator<'a> {
    /// A generator that starts from a spec's schema and fixtures, and from the fixtures of
    /// `others`, such as the built-in spec. Fails if the spec's schema is unusable.
    pub fn new(spec: &'a Spec, others: &[&Spec]) -> Result<Self, Diagnostic> {
        Ok(Self {
            spec,
            validator: Validator::new(spec)?,
            schema: Schema::new(Cow::Borrowed(&spec.schema)),
            types: Schema::new(Cow::Owned(types::schema(spec))),
            seeds: Seed::all(spec, others),
            routes: Routes::new(&spec.schema, &spec.schema),
            reached: OnceLock::new(),
            subjects: spec.shape.subjects().map(|_| OnceLock::new()).collect(),
        })
    }

    /// The seeds that are as they were written, and have no errors.
    fn valid_seeds(&self) -> impl Iterator<Item = (usize, &Value)> {
        let written = self.seeds.iter().take_while(|seed| seed.version.is_none());
        let is_valid = |(_, seed): &(_, &Seed)| {
            let mut findings = seed.findings(&self.validator).iter();
            findings.all(|it| it.severity != Severity::Error)
        };
        (written.enumerate().filter(is_valid)).map(|(index, seed)| (index, seed.written()))
    }

    /// Places to which a subschema applies, each in the protocol version that suits it best. Those
    /// in documents that are without findings come first.
    pub(super) fn sites_of<'s>(&'s self, subschema: Node<'s>) -> impl Iterator<Item = Site<'s>> {
        let routes = Vec::from_iter(self.routes.to(subschema.value));
        let rounds = routes.into_iter().cycle().take(MOST_ROUTES).enumerate();
        let sites = rounds.flat_map(move |(round, route)| {
            let built = self.built(&route);
            let seeded = std::iter::once_with(move || self.seeded(&route, round));
            built.into_iter().chain(seeded.flatten())
        });
        let mut seen = HashSet::new();
        let mut sites =
            sites.filter(move |it| seen.insert((it.document.clone(), it.path().clone())));
        let mut flawed = VecDeque::new();
        std::iter::from_fn(move || {
            for site in sites.by_ref() {
                match self.in_best_version(site) {
                    (0, site) => return Some(site),
                    (_, site) => flawed.push_back(site),
                }
            }
            flawed.pop_front()
        })
    }

    /// The end of a route in the least document that has it.
    fn built<'s>(&'s self, route: &[&Hop<'a>]) -> Option<Site<'s>> {
        let start = Site::least(self.schema.root())?;
        Some(start.follow(&self.schema, route)?.settled())
    }

    /// The end of a route in a seed that already goes furthest along it. Each `round` takes another.
    fn seeded<'s>(&'s self, route: &[&Hop<'a>], round: usize) -> Option<Site<'s>> {
        let reached = cached(&self.reached, || {
            let (mut reached, root) = (Reached::new(), [self.schema.root()]);
            for (index, seed) in self.valid_seeds() {
                note_reached(&root, index, seed, &mut Path::default(), &mut reached);
            }
            reached
        });
        let unguarded = route.iter().take_while(|hop| !hop.is_guard()).count();
        let found = |at: usize| Some((at, reached.get(&NodeId::of(route[at].to))?));
        let (at, places) = (0..unguarded).rev().find_map(found)?;
        let (seed, path) = &places[round % places.len()];
        let site = Site::at(self.schema.root(), self.seeds[*seed].document(), path);
        Some(site.follow(&self.schema, &route[at + 1..])?.settled())
    }

    /// A site in the newest version in which its findings weigh least, and their weight. An error
    /// weighs as much as three warnings.
    fn in_best_version<'s>(&self, mut site: Site<'s>) -> (usize, Site<'s>) {
        let count = |document: &Value| {
            let report = self.validator.validate_value(document);
            report.map_or(usize::MAX, |it| it.findings.len() + 2 * it.errors().count())
        };
        let (mut fewest, written) = (usize::MAX, site.document.clone());
        let versions = self.spec.protocol_versions.iter().rev();
        let moved = versions.map(|version| rescoped(&written, version));
        for document in moved.chain([written.clone()]) {
            let found = count(&document);
            if found < fewest && document.at(site.path()).is_some() {
                (fewest, site.document) = (found, document);
            }
            if fewest == 0 {
                break;
            }
        }
        (fewest, site)
    }

    /// Places of a subject of the shape: in the least documents that have it, and then in seeds.
    pub(super) fn sites_of_subject<'s>(
        &'s self,
        name: &str,
    ) -> impl Iterator<Item = Site<'s>> + use<'s> {
        let cell = (self.spec.shape.get(name)).map(|it| &self.subjects[it.index()]);
        let places = cell.map(|cell| cached(cell, || self.documents_with(name)));
        let root = self.schema.root();
        (places.into_iter().flatten())
            .map(move |(document, path)| Site::at(root, document.clone(), path))
    }

    fn documents_with(&self, name: &str) -> Vec<(Value, Path)> {
        let shape = &self.spec.shape;
        let holds_it = |member: &str| {
            let held = shape.subjects().filter_map(|holder| holder.holds(member));
            let mut held = held
                .flat_map(|it| it.names())
                .filter_map(|it| shape.get(it));
            held.any(|subject| subject.counts_as(name))
        };
        let leads_to_it = |route: &Vec<&Hop>| {
            let last = route.iter().rev().find_map(|hop| hop.member());
            last.is_some_and(holds_it) && !route.iter().any(|hop| hop.is_guard())
        };
        let mut routes = Vec::from_iter(self.routes.shortest().filter(leads_to_it));
        routes.sort_by_key(Vec::len);
        let placed = |document: &Value| {
            let path = self.first_place(name, shape.document(), document)?;
            Some((document.clone(), Path(path)))
        };
        let built = [Vec::new()].into_iter().chain(routes);
        let built = built.filter_map(|route| placed(&self.built(&route)?.document));
        let mut seen = HashSet::new();
        let built = built
            .filter(|place| seen.insert(place.clone()))
            .take(MOST_BUILT);
        let seeded = self.valid_seeds().filter_map(|(_, seed)| placed(seed));
        built.chain(seeded.take(MOST_SEEDED)).collect()
    }

    /// A place of a subject in a document, to which it is added if need be.
    pub(super) fn subject_beside<'s>(
        &'s self,
        name: &'s str,
        document: &Value,
    ) -> Option<Site<'s>> {
        let path = self.first_place(name, self.spec.shape.document(), document);
        let (document, path) = match path {
            Some(path) => (document.clone(), path),
            None => {
                let site = self.sites_of_subject(name).next()?;
                (united(document, &site.document), site.path().0.clone())
            }
        };
        Some(Site::at(self.schema.root(), document, &path))
    }

    /// The steps to the first subject with a name, in a value that has the shape `of`.
    fn first_place(&self, name: &str, of: &SubjectShape, value: &Value) -> Option<Vec<Step>> {
        if reference_in(value).is_some() {
            return None;
        }
        let mut found = of.counts_as(name).then(Vec::new);
        self.spec.shape.each_child(of, value, |child| {
            if found.is_none() {
                let rest = self.first_place(name, child.subject, child.value);
                found = rest.map(|rest| child.steps().chain(rest).collect());
            }
        });
        found
    }
}

/// A value with all that another has and it lacks.
fn united(value: &Value, other: &Value) -> Value {
    match (value, other) {
        (Value::Object(_), Value::Object(_)) => {
            let both = |(name, its): (_, &Value)| match value.get(name) {
                Some(it) => (name, united(it, its)),
                None => (name, its.clone()),
            };
            let own = value.members().map(|(name, it)| (name, it.clone()));
            Value::Object(own.chain(other.members().map(both)).collect())
        }
        (Value::Array(items), Value::Array(others)) if items.len() == others.len() => items
            .iter()
            .zip(others)
            .map(|(it, its)| united(it, its))
            .collect(),
        _ => value.clone(),
    }
}

/// Notes which subschemas apply to the value at a path in a seed, and to all that it holds.
fn note_reached(
    nodes: &[Node],
    seed: usize,
    value: &Value,
    path: &mut Path,
    reached: &mut Reached,
) {
    if nodes.is_empty() {
        return;
    }
    let nodes = applying(nodes, value, 0);
    for node in &nodes {
        let places = reached.entry(node.id()).or_default();
        if places.len() < MOST_SEEDED && places.last().is_none_or(|(last, _)| *last != seed) {
            places.push((seed, path.clone()));
        }
    }
    for (step, child) in children(value) {
        let inner = of_child(&nodes, &step);
        path.0.push(step);
        note_reached(&inner, seed, child, path, reached);
        path.0.pop();
    }
}
