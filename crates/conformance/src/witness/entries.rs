//! Documents that meet and break a check entry.

use std::borrow::Cow;
use std::collections::HashSet;

use mcprules_model::{CheckEntry, Segment, Select, Step, Value};

use super::build::Demand;
use super::generator::Generator;
use super::routes::Routes;
use super::schema::{Node, Schema, applying};
use super::site::Site;
use super::{samples, vary};

/// An entry, with its schemas ready for use.
pub(super) struct Entry<'a> {
    entry: &'a CheckEntry,
    when: Option<Schema<'a>>,
    where_value: Option<Schema<'a>>,
    where_name: Option<Schema<'a>>,
    schema: Option<Schema<'a>>,
}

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
        let at = |document, path: &[Step]| Site::at(generator.schema.root(), document, path);
        let met = site.clone().meeting(&root(&self.schema), None);
        let mut documents = vec![site.document.clone(), met.document.clone()];
        let mut parts = vec![met.clone()];
        if let Some(schema) = &self.schema {
            let routes = Routes::new(schema.root().value, schema.root().value);
            parts.extend(
                routes
                    .shortest()
                    .filter_map(|it| met.clone().follow(schema, &it)),
            );
        }
        for part in parts {
            let values = vary::by_all(&part.demand, part.value(), 0).into_iter();
            documents.extend(values.chain([part.value().clone()]).map(|it| part.with(it)));
        }
        if let Some((last, holder)) = site.path().split_last() {
            let holder = at(site.document.clone(), holder);
            documents.extend(vary::without(holder.value(), last).map(|it| holder.with(it)));
        }
        if self.entry.unique {
            for length in (depth..site.path().len()).rev() {
                let holder = at(met.document.clone(), &site.path()[..length]);
                documents.extend(repeated(&holder, &site.path()[length]));
            }
        }
        if let Some(among) = &self.entry.among {
            let own = among
                .subject
                .is_empty()
                .then(|| at(met.document.clone(), &site.path()[..depth]));
            let named =
                (among.subject.iter()).filter_map(|it| generator.subject_beside(it, &met.document));
            for other in named
                .chain(own)
                .flat_map(|it| select(it, &among.select, &[]))
            {
                let other = other.settled();
                let known = at(other.document.clone(), site.path());
                documents.push(known.with(samples::numbered(other.value(), 2)));
                documents.push(other.document.clone());
                documents.push(known.with(other.value().clone()));
            }
        }
        // A change of `when` shows only in a subject that breaks the entry.
        if let Some(when) = &self.when {
            let breaks = |document: &&Value| {
                let fits = |it: &Node| document.at(site.path()).is_none_or(|value| it.fits(value));
                generator.schema.root().fits(document) && !root(&self.schema).iter().any(fits)
            };
            for document in Vec::from_iter(documents.iter().filter(breaks).take(2).cloned()) {
                let subject = at(document, &site.path()[..depth]);
                let varied = vary::by_all(&subject.demand.and([when.root()]), subject.value(), 1);
                documents.extend(varied.into_iter().map(|it| subject.with(it)));
            }
        }
        documents
    }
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

/// The children that a segment leads to. For the last one, which has `names`, each sort of member.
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
            let listed = nodes
                .iter()
                .flat_map(|it| it.value.members_of("properties"));
            let known = value.members().chain(listed.filter(|_| names.is_some()));
            steps.extend(known.map(|(name, _)| name.into()));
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
    let second = step.name().map_or(Step::Index(usize::MAX), |it| {
        format!("{it}2").as_str().into()
    });
    let demand = holder.demand.of_child(holder.value(), step);
    let twins = [first.clone()].into_iter().chain(
        vary::by_all(&demand, first, 0)
            .into_iter()
            .filter(|it| demand.is_met_by(it)),
    );
    let larger = twins
        .take(8)
        .filter_map(|twin| vary::put(holder.value(), &second, twin));
    larger.map(|value| holder.with(value)).collect()
}
