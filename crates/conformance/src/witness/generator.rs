//! What documents are made from under one spec, and the places in them that reach a part of it.

use std::collections::HashMap;
use std::sync::OnceLock;

use mcprules_model::{Diagnostic, NodeId, Path, Spec, Step, SubjectShape, Value};
use mcprules_validate::Validator;

use super::routes::{Hop, Routes};
use super::schema::{Node, Schema, applying, of_child};
use super::seeds::{Seed, rescoped};
use super::site::Site;

/// How many fixtures, and how many built documents, a search about a subject starts from.
const MOST_SITES: usize = 4;

/// Makes documents for one spec. Build it once for many searches, and share it among threads.
pub struct Generator<'a> {
    pub(super) spec: &'a Spec,
    pub(super) validator: Validator,
    pub(super) schema: Schema<'a>,
    pub(super) seeds: Vec<Seed>,
    routes: Routes<'a>,
    /// For each subschema, the first valid seed that it applies to, and the place there.
    reached: OnceLock<HashMap<NodeId, (usize, Path)>>,
}

impl<'a> Generator<'a> {
    /// A generator that starts from a spec's schema and fixtures, and from the fixtures of
    /// `others`, such as the built-in spec. Fails if the spec's schema is unusable.
    pub fn new(spec: &'a Spec, others: &[&Spec]) -> Result<Self, Diagnostic> {
        Ok(Self {
            spec,
            validator: Validator::new(spec)?,
            schema: Schema::new(&spec.schema),
            seeds: Seed::all(&[&[spec], others].concat()),
            routes: Routes::new(&spec.schema, &spec.schema),
            reached: OnceLock::new(),
        })
    }

    /// The seeds that are as they were written, and have no errors.
    fn valid_seeds(&self) -> impl Iterator<Item = (usize, &Value)> {
        let written = self.seeds.iter().take_while(|seed| seed.version.is_none());
        let is_valid = |(_, seed): &(_, &Seed)| {
            let mut findings = seed.findings(&self.validator).iter();
            findings.all(|it| it.severity != mcprules_model::Severity::Error)
        };
        (written.enumerate().filter(is_valid)).map(|(index, seed)| (index, seed.written()))
    }

    /// Places to which a subschema applies, each in the protocol version that suits it best. Those
    /// in documents that are without findings come first.
    pub(super) fn sites_of<'s>(&'s self, subschema: Node<'s>) -> impl Iterator<Item = Site<'s>> {
        let mut sites = self.routes.to(subschema.value).flat_map(move |route| {
            let ways = [Self::built, Self::seeded].into_iter();
            ways.filter_map(move |way| way(self, &route))
        });
        let mut flawed = std::collections::VecDeque::new();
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
        Some(
            Site::least(self.schema.root())?
                .follow(&self.schema, route)?
                .settled(),
        )
    }

    /// The same in the seed that goes furthest along it.
    fn seeded<'s>(&'s self, route: &[&Hop<'a>]) -> Option<Site<'s>> {
        let reached = self.reached.get().unwrap_or_else(|| {
            let (mut reached, root) = (HashMap::new(), [self.schema.root()]);
            for (index, seed) in self.valid_seeds() {
                note_reached(&root, seed, &mut (index, Path::default()), &mut reached);
            }
            self.reached.get_or_init(|| reached)
        });
        let unguarded = route.iter().take_while(|hop| !hop.is_guard()).count();
        let found = |at: usize| Some((at, reached.get(&NodeId::of(route[at].to))?));
        let (at, (seed, path)) = (0..unguarded).rev().find_map(found)?;
        let site = Site::at(self.schema.root(), self.seeds[*seed].document(), path);
        Some(site.follow(&self.schema, &route[at + 1..])?.settled())
    }

    /// A site in the newest version in which it has the fewest findings, and their number.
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
    pub(super) fn sites_of_subject<'s>(&'s self, name: &'s str) -> impl Iterator<Item = Site<'s>> {
        let shape = &self.spec.shape;
        let is_it = move |subject: &SubjectShape| subject.counts_as(name);
        let holds_it = move |member: &str| {
            let held = shape.subjects().filter_map(|holder| holder.holds(member));
            (held.flat_map(|it| it.names())).any(|it| shape.get(it).is_some_and(is_it))
        };
        let place_in = move |document: Value| {
            let path = self.first_place(name, shape.document(), &document)?;
            Some(Site::at(self.schema.root(), document, &path))
        };
        let leads_to_it = move |route: &Vec<&Hop>| {
            let last = route.iter().rev().find_map(|hop| hop.member());
            last.is_some_and(holds_it) && !route.iter().any(|hop| hop.is_guard())
        };
        let mut routes = Vec::from_iter(self.routes.shortest().filter(leads_to_it));
        routes.sort_by_key(Vec::len);
        let mut seen = Vec::new();
        let built = [Vec::new()].into_iter().chain(routes);
        let built = built.filter_map(move |route| place_in(self.built(&route)?.document));
        let built = built.filter(move |site| {
            let is_new = !seen.contains(&site.document);
            seen.push(site.document.clone());
            is_new
        });
        let seeded = self.valid_seeds().filter_map(move |(_, seed)| {
            self.first_place(name, shape.document(), seed)?;
            place_in(seed.clone())
        });
        built.take(3 * MOST_SITES).chain(seeded.take(MOST_SITES))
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

    fn first_place(&self, name: &str, of: &SubjectShape, value: &Value) -> Option<Vec<Step>> {
        if mcprules_model::reference_in(value).is_some() {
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
            let both = |(name, its)| {
                (
                    name,
                    value
                        .get(name)
                        .map_or(Value::clone(its), |it| united(it, its)),
                )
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

fn note_reached(
    nodes: &[Node],
    value: &Value,
    place: &mut (usize, Path),
    reached: &mut HashMap<NodeId, (usize, Path)>,
) {
    let nodes = applying(nodes, value, 0);
    for node in &nodes {
        reached.entry(node.id()).or_insert_with(|| place.clone());
    }
    let names = value.members().map(|(name, _)| Step::from(name));
    let steps = names.chain((0..value.items().len()).map(Step::from));
    for (step, child) in steps.zip(value.children()).filter(|_| !nodes.is_empty()) {
        let inner = of_child(&nodes, &step);
        place.1.0.push(step);
        note_reached(&inner, child, place, reached);
        place.1.0.pop();
    }
}
