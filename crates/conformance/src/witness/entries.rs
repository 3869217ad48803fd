//! Documents that meet and break a check entry.

use std::borrow::Cow;
use std::collections::HashSet;

use mcprules_model::{Among, CheckEntry, Path, Segment, Select, Step, Value};

use super::build::Demand;
use super::generator::Generator;
use super::routes::Routes;
use super::schema::{Node, Schema, applying, listed_names};
use super::site::Site;
use super::{samples, vary};
use crate::tree::{put, without};

/// An entry, with its schemas ready for use.
pub(super) struct Entry<'a> {
    entry: &'a CheckEntry,
    when: Option<Schema<'a>>,
    where_value: Option<Schema<'a>>,
    where_name: Option<Schema<'a>>,
    schema: Option<Schema<'a>>,
}

/// The root of a schema that an entry may lack.
fn root<'a>(schema: &'a Option<Schema>) -> Vec<Node<'a>> {
    schema.iter().map(Schema::root).collect()
}

impl<'a> Entry<'a> {
    pub fn new(entry: &'a CheckEntry) -> Self {
        let schema = |value| Schema::new(Cow::Borrowed(value));
        Self {
            entry,
            when: entry.when.as_ref().map(schema),
            where_value: entry.where_value.as_ref().map(schema),
            where_name: entry.where_name.as_ref().map(schema),
            schema: entry.schema.as_ref().map(schema),
        }
    }

    /// The places that it selects in a subject, each in a document of its own.
    pub fn selected<'s>(&'s self, subject: Site<'s>) -> Vec<Site<'s>> {
        let subject = subject.meeting(&root(&self.when), None);
        let selected = select(subject, &self.entry.select, &root(&self.where_name)).into_iter();
        let meeting = |site: Site<'s>| site.meeting(&root(&self.where_value), None).settled();
        selected.map(meeting).collect()
    }

    /// Documents that differ at a selected place. Its subject is `depth` steps from the root.
    pub fn documents(&self, generator: &Generator, site: &Site, depth: usize) -> Vec<Value> {
        let (path, subject) = (site.path(), &site.path()[..depth]);
        let met = site.clone().meeting(&root(&self.schema), None);
        let mut documents = vec![site.document.clone(), met.document.clone()];
        documents.extend(self.for_schema(&met));
        if let Some((last, holder)) = path.split_last() {
            let holder = site.moved_to(holder);
            documents.extend(without(holder.value(), last).map(|it| holder.with(it)));
        }
        if self.entry.unique {
            for length in (depth..path.len()).rev() {
                documents.extend(repeated(&met.moved_to(&path[..length]), &path[length]));
            }
        }
        if let Some(among) = &self.entry.among {
            documents.extend(for_among(generator, among, &met, subject));
        }
        documents.extend(self.for_when(generator, &documents, path, subject));
        documents
    }

    /// Variations of a value that meets the entry's `schema`, at each of its subschemas.
    fn for_schema(&self, met: &Site) -> Vec<Value> {
        let mut parts = vec![met.clone()];
        if let Some(schema) = &self.schema {
            for route in Routes::new(schema.root().value, schema.root().value).shortest() {
                parts.extend(met.clone().follow(schema, &route));
            }
        }
        let mut documents = Vec::new();
        for part in parts {
            let values = vary::by_all(&part.demand, part.value(), 0).into_iter();
            documents.extend(values.chain([part.value().clone()]).map(|it| part.with(it)));
        }
        documents
    }

    /// Variations of the subject by the entry's `when`. A change there shows only in a subject that
    /// breaks the entry, so they start from those of some `documents` that do.
    fn for_when(
        &self,
        generator: &Generator,
        documents: &[Value],
        selected: &Path,
        subject: &[Step],
    ) -> Vec<Value> {
        let Some(when) = &self.when else {
            return Vec::new();
        };
        let breaks = |document: &&Value| {
            let fits = |it: &Node| document.at(selected).is_none_or(|value| it.fits(value));
            generator.schema.root().fits(document) && !root(&self.schema).iter().any(fits)
        };
        let mut varied = Vec::new();
        for document in documents.iter().filter(breaks).take(2) {
            let subject = Site::at(generator.schema.root(), document.clone(), subject);
            let values = vary::by_all(&subject.demand.and([when.root()]), subject.value(), 1);
            varied.extend(values.into_iter().map(|it| subject.with(it)));
        }
        varied
    }
}

/// Documents in which the value at a site is among the declared ones, and in which it isn't.
fn for_among(generator: &Generator, among: &Among, site: &Site, subject: &[Step]) -> Vec<Value> {
    let named =
        (among.subject.iter()).filter_map(|it| generator.subject_beside(it, &site.document));
    let own = among.subject.is_empty().then(|| site.moved_to(subject));
    let mut documents = Vec::new();
    for declared in named
        .chain(own)
        .flat_map(|it| select(it, &among.select, &[]))
    {
        let declared = declared.settled();
        let used = declared.moved_to(site.path());
        documents.push(used.with(samples::numbered(declared.value(), 2)));
        documents.push(declared.document.clone());
        documents.push(used.with(declared.value().clone()));
    }
    documents
}

/// The places that some pointers lead to from a site. `names` are schemas for the last step.
fn select<'s>(site: Site<'s>, selects: &[Select], names: &[Node]) -> Vec<Site<'s>> {
    if selects.is_empty() {
        return vec![site];
    }
    let mut all = Vec::new();
    for segments in selects.iter().map(Select::segments) {
        let mut sites = vec![site.clone()];
        for (index, segment) in segments.iter().enumerate() {
            let names = (index + 1 == segments.len()).then_some(names);
            sites = sites
                .into_iter()
                .flat_map(|it| enter(it, segment, names))
                .collect();
        }
        // Of all the depths that `**` stands for, the first two are tried.
        if segments.last() == Some(&Segment::Descendants) {
            let deeper = sites.iter().filter(|it| it.value().as_object().is_some());
            let deeper = Vec::from_iter(
                deeper.flat_map(|it| enter(it.clone(), &Segment::Each, Some(names))),
            );
            sites.extend(deeper);
        }
        all.extend(sites);
    }
    all
}

/// The children that a segment leads to. Only the last segment has `names`, and there a wildcard
/// also leads to the members that the schema lists and the value lacks.
fn enter<'s>(site: Site<'s>, segment: &Segment, names: Option<&[Node]>) -> Vec<Site<'s>> {
    let value = site.value();
    let mut steps = Vec::new();
    match segment {
        Segment::Name(name) => {
            let index = name
                .parse()
                .ok()
                .filter(|it| *it < 50 && value.as_object().is_none());
            steps.push(index.map_or(name.as_str().into(), Step::Index));
        }
        _ if value.as_array().is_some() => steps.push(Step::Index(0)),
        _ => {
            let nodes = applying(&site.demand.meet, value, 0);
            if let Some(names @ [_, ..]) = names {
                let demand = Demand::default().and(names.iter().copied());
                let name = demand.mend(&"notes".into(), &[]).unwrap_or_default();
                let all = [name.clone()]
                    .into_iter()
                    .chain(vary::by_all(&demand, &name, 0));
                let all = all.filter(|it| demand.is_met_by(it)).take(12);
                steps.extend(all.filter_map(|it| it.as_str().map(Step::from)));
            }
            let free = samples::entry_names(&nodes, site.path());
            steps.extend(free.first().map(|name| name.as_str().into()));
            steps.extend(value.members().map(|(name, _)| name.into()));
            if names.is_some() {
                steps.extend(listed_names(&nodes).map(Step::from));
            }
            // Where no schema says what it is, it can be a list as well.
            steps.extend(value.as_object().is_none().then_some(Step::Index(0)));
        }
    }
    let mut seen = HashSet::new();
    steps.retain(|step| seen.insert(step.clone()));
    steps
        .into_iter()
        .filter_map(|step| site.clone().enter(step))
        .collect()
}

/// Documents in which an entry of a list or a map stands twice: alike, and with one thing changed.
fn repeated(holder: &Site, step: &Step) -> Vec<Value> {
    let Some(first) = holder.value().child(step) else {
        return Vec::new();
    };
    let second = match step {
        Step::Name(name) => format!("{name}2").as_str().into(),
        Step::Index(_) => Step::Index(holder.value().items().len()),
    };
    let demand = holder.demand.of_child(holder.value(), step);
    let varied = vary::by_all(&demand, first, 0).into_iter();
    let fitting = varied.filter(|it| demand.is_met_by(it));
    let twins = [first.clone()].into_iter().chain(fitting);
    let larger = twins
        .take(8)
        .filter_map(|twin| put(holder.value(), &second, twin));
    larger.map(|value| holder.with(value)).collect()
}
