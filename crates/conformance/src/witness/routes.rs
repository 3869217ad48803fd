//! The ways from the root of a schema to each of its subschemas.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use mcprules_model::keywords::{self, Role, Target};
use mcprules_model::{COMPONENTS, NodeId, Step, Value};

use crate::tree::DIALECT;

/// How many ways to one subschema are kept. On the first, another constraint may hide its own.
pub(super) const MOST_ROUTES: usize = 6;

/// One keyword on the way to a subschema.
#[derive(Clone)]
pub(super) struct Hop<'a> {
    pub from: &'a Value,
    pub keyword: &'a str,
    /// Which of the keyword's subschemas, if it has several.
    pub entry: Option<Step>,
    pub to: &'a Value,
}

pub(super) struct Routes<'a> {
    /// Each hop, with the index of the one before it.
    hops: Vec<(Hop<'a>, Option<usize>)>,
    /// The last hop of each way to a subschema, the shortest first.
    arrivals: HashMap<NodeId, Vec<Option<usize>>>,
}

impl<'a> Routes<'a> {
    /// The ways from one subschema of `root`.
    pub fn new(root: &'a Value, start: &'a Value) -> Self {
        let (mut hops, mut arrivals) = (Vec::<(Hop, _)>::new(), HashMap::<_, Vec<_>>::new());
        let mut waiting = BinaryHeap::from([Reverse((0, None::<usize>))]);
        while let Some(Reverse((length, last))) = waiting.pop() {
            let here = last.map_or(start, |last| hops[last].0.to);
            let known = arrivals.entry(NodeId::of(here)).or_default();
            if known.len() < MOST_ROUTES {
                known.push(last);
                for hop in hops_from(root, here) {
                    waiting.push(Reverse((length + hop.length(), Some(hops.len()))));
                    hops.push((hop, last));
                }
            }
        }
        Self { hops, arrivals }
    }

    /// The ways to a subschema, the shortest first.
    pub fn to(&self, subschema: &Value) -> impl Iterator<Item = Vec<&Hop<'a>>> {
        let arrivals = self.arrivals.get(&NodeId::of(subschema));
        arrivals.into_iter().flatten().map(|&last| {
            let indexes = std::iter::successors(last, |&index| self.hops[index].1);
            let mut route = Vec::from_iter(indexes.map(|index| &self.hops[index].0));
            route.reverse();
            route
        })
    }

    /// The shortest way to each subschema that is reached.
    pub fn shortest(&self) -> impl Iterator<Item = Vec<&Hop<'a>>> {
        let is_first = |&(index, (hop, _)): &(usize, &(Hop, _))| {
            (self.arrivals.get(&NodeId::of(hop.to))).is_some_and(|all| all[0] == Some(index))
        };
        let firsts = self.hops.iter().enumerate().filter(is_first);
        firsts.filter_map(|(_, (hop, _))| self.to(hop.to).next())
    }
}

fn hops_from<'a>(root: &'a Value, from: &'a Value) -> Vec<Hop<'a>> {
    let mut hops = Vec::new();
    for (keyword, value) in from.members() {
        let hop = |(entry, to)| Hop {
            from,
            keyword,
            entry,
            to,
        };
        match DIALECT.role(keyword) {
            Some(Role::Schemas(Target::Nothing) | Role::SchemaMap(Target::Nothing)) => {}
            Some(Role::Reference) => {
                hops.extend(keywords::target(root, value).map(|to| hop((None, to))));
            }
            _ => hops.extend(DIALECT.subschemas(keyword, value).map(hop)),
        }
    }
    hops
}

impl Hop<'_> {
    /// Whether what it leads to is a test, and needn't hold.
    pub fn is_guard(&self) -> bool {
        matches!(self.keyword, "if" | "not")
    }

    /// The member that it leads to, if it names one.
    pub fn member(&self) -> Option<&str> {
        (self.entry.as_ref()?.name()).filter(|_| self.keyword == "properties")
    }

    /// What it adds to a route's length. The weights favor a plain member over a component, an
    /// extension or a test, since that makes the most readable document.
    fn length(&self) -> usize {
        match DIALECT.role(self.keyword) {
            _ if self.is_guard() => 100,
            _ if self.member() == Some(COMPONENTS) || self.keyword == "patternProperties" => 30,
            Some(Role::Reference | Role::Schemas(Target::Here)) => 1,
            _ => 4,
        }
    }
}
