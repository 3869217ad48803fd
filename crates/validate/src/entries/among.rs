//! The values that `among` compares with.

use std::collections::HashSet;

use mcprules_model::text::nearest;
use mcprules_model::{Among, Child, NodeId, SubjectShape, Value};

use super::fault::Fault;
use super::select::{Selected, Selector, pointers};
use crate::check::Subject;
use crate::context::Context;
use crate::cursor::Cursor;
use crate::declared::Declared;
use crate::embedded::size;
use crate::versions::Versions;

/// The steps for each value of what is hashed.
pub(super) const HASH: usize = 4;

/// The values in one subject.
pub(super) fn in_subject<'a>(
    among: &Among,
    subject: Subject<'a, '_>,
    context: &Context<'a>,
) -> Declared<'a> {
    let mut declared = Declared::default();
    let Subject { node, versions, .. } = subject;
    gather(among, node, versions, context, &mut declared);
    declared
}

/// The values in all subjects that `among` names.
pub(super) fn in_document<'a>(among: &Among, context: &Context<'a>) -> Declared<'a> {
    let is_named =
        |subject: &SubjectShape| among.subject.iter().any(|name| subject.counts_as(name));
    let shape = context.shape;
    let leads_there = |subject| shape.within(subject).into_iter().any(is_named);
    let mut search = Search {
        among,
        context,
        is_named: shape.subjects().map(is_named).collect(),
        leads_there: shape.subjects().map(leads_there).collect(),
        seen: HashSet::new(),
        declared: Declared::default(),
    };
    search.visit(shape.document(), context.root, context.declared);
    search.declared
}

struct Search<'a, 's> {
    among: &'s Among,
    context: &'s Context<'a>,
    /// For each subject of the shape, whether it is one of those named, and whether it leads to one.
    is_named: Vec<bool>,
    leads_there: Vec<bool>,
    /// Each component so far, with the subject and the versions of its use. Another such use adds nothing.
    seen: HashSet<(NodeId, usize, u64)>,
    declared: Declared<'a>,
}

impl<'a> Search<'a, '_> {
    fn visit(&mut self, of: &'a SubjectShape, node: Cursor<'a>, versions: Versions<'a>) {
        let context = self.context;
        if node.via.is_some() && !self.seen.insert((node.id(), of.index(), versions.bits)) {
            return;
        }
        if self.is_named[of.index()] {
            gather(self.among, node, versions, context, &mut self.declared);
        }
        let descend = |Child { subject, value, .. }: Child<'a, 'a>| {
            if self.leads_there[subject.index()]
                && let Some(inner) = context.resolve(subject, node.to(value))
            {
                self.visit(subject, inner, context.own_scope(value).unwrap_or(versions));
            }
        };
        context.shape.each_child(of, node.value, descend);
    }
}

fn gather<'a>(
    among: &Among,
    node: Cursor<'a>,
    versions: Versions<'a>,
    context: &Context<'a>,
    declared: &mut Declared<'a>,
) {
    let selector = Selector {
        context,
        is_typed: false,
    };
    let mut add = |selected: Selected<'a>| {
        if let Some(at) = context.follow(selected.written)
            && context.work.add(HASH * size(at.value)).is_some()
        {
            declared.add(at.value, selected.versions.bits);
        }
    };
    let root = Selected::root(node, "", "", versions);
    for segments in pointers(&among.select) {
        selector.select(root, None, segments, &mut add);
    }
}

/// The fault of a value that isn't among those declared, for the versions that lack it.
pub(super) fn test<'a>(
    declared: &Declared<'a>,
    value: &Value,
    versions: Versions<'a>,
) -> Option<Fault<'a>> {
    let help = "declare it, or name one that is";
    let fault = |versions| Fault::new(versions, "{value} isn't declared", help);
    let Some((first, bits)) = declared.get(value) else {
        let meant = value.as_str().and_then(|it| nearest(it, declared.texts()));
        return Some(fault(versions).meant(meant));
    };
    let lacking = versions.within(!bits).any()?;
    Some(Fault {
        hint: Some(format!("is {} missing from its scope?", lacking.prose())),
        see_also: Some((first, "declared here, but not for all of these versions")),
        ..fault(lacking)
    })
}
