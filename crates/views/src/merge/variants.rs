//! Collapses the equivalent declarations of different versions, and keeps the others as variants.

use std::collections::HashMap;

use mcprules_model::{Child, NodeId, SCOPE, Shape, SubjectShape, Value};

use super::Describers;
use crate::compare::Comparison;
use crate::members::{applies, scope, set};
use crate::view::narrow;

/// One declaration of the result.
struct Variant<'a> {
    /// The declaration in the input that brought it first.
    declaration: &'a Value,
    /// The version that it was first seen for, which selects its nested declarations.
    first_version: &'a str,
    versions: Vec<&'a str>,
    /// The variants that come right before it, in the view of one of its versions.
    predecessors: Vec<usize>,
}

impl Variant<'_> {
    /// Whether it can stand for a declaration in one more version.
    fn can_take(
        &self,
        shape: &Shape,
        item: &SubjectShape,
        declaration: &Value,
        version: &str,
    ) -> bool {
        if self.versions.last() == Some(&version) {
            return false;
        }
        if NodeId::of(self.declaration) == NodeId::of(declaration)
            && !has_inner_scope(shape, item, declaration)
        {
            return true;
        }
        let comparison = Comparison::new(shape, self.first_version, version);
        comparison
            .subjects(item, self.declaration, declaration)
            .is_none()
    }
}

/// Whether what is nested in a subject can differ between its versions.
fn has_inner_scope(shape: &Shape, of: &SubjectShape, value: &Value) -> bool {
    let mut found = false;
    shape.each_child(of, value, |Child { subject, value, .. }| {
        found |= (subject.scoped && value.get(SCOPE).is_some())
            || (subject.leads_to_scope() && has_inner_scope(shape, subject, value));
    });
    found
}

/// The merged declarations of one of the root's collections.
pub(super) fn combine(
    shape: &Shape,
    documents: &[Value],
    describers: &Describers,
    name: &str,
    item: &SubjectShape,
) -> Vec<Value> {
    let mut variants: Vec<Variant> = Vec::new();
    let (identities, count) = number_identities(shape, documents, name, item);
    let mut by_identity = vec![Vec::<usize>::new(); count];
    for (&version, &describer) in describers {
        let (mut copies, mut previous) = (vec![0; count], None);
        let declarations = documents[describer].items_of(name);
        for (declaration, &identity) in declarations.iter().zip(&identities[describer]) {
            if !applies(declaration, version) {
                continue;
            }
            // A view can hold the same transport twice. Its nth copy matches other views' nth.
            let mut candidates = by_identity[identity].iter().copied().skip(copies[identity]);
            let equivalent =
                candidates.find(|&at| variants[at].can_take(shape, item, declaration, version));
            copies[identity] += 1;
            let at = equivalent.unwrap_or_else(|| {
                by_identity[identity].push(variants.len());
                variants.push(Variant {
                    declaration,
                    first_version: version,
                    versions: Vec::new(),
                    predecessors: Vec::new(),
                });
                variants.len() - 1
            });
            variants[at].versions.push(version);
            variants[at].predecessors.extend(previous);
            previous = Some(at);
        }
    }
    let order = arrange(&variants, by_identity.into_iter().flatten());
    let write = |at: usize| {
        let variant = &variants[at];
        let mut declaration = variant.declaration.clone();
        narrow(shape, item, &mut declaration, variant.first_version);
        let is_scoped = variant.versions.len() < describers.len();
        let versions = is_scoped.then(|| scope(variant.versions.iter().copied()));
        set(&mut declaration, SCOPE, versions);
        declaration
    };
    order.into_iter().map(write).collect()
}

/// Numbers the distinct identities from 0. Gives the number of each declaration of each document,
/// and how many numbers there are.
fn number_identities(
    shape: &Shape,
    documents: &[Value],
    name: &str,
    item: &SubjectShape,
) -> (Vec<Vec<usize>>, usize) {
    let mut numbers = HashMap::new();
    let mut number = |declaration| {
        let identity = Comparison::unscoped(shape).identity(item, declaration);
        let next = numbers.len();
        *numbers.entry(identity).or_insert(next)
    };
    let of_document = |document| {
        Value::items_of(document, name)
            .iter()
            .map(&mut number)
            .collect()
    };
    (documents.iter().map(of_document).collect(), numbers.len())
}

/// Follows the `preferred` order, except that each variant waits for those that precede it in a
/// view. Every version so keeps the order of its lists, unless two contradict each other.
fn arrange(variants: &[Variant], preferred: impl Iterator<Item = usize>) -> Vec<usize> {
    let (mut order, mut visited) = (Vec::new(), vec![false; variants.len()]);
    let mut waiting = Vec::new();
    for start in preferred {
        if !visited[start] {
            waiting.push(start);
        }
        while let Some(&at) = waiting.last() {
            visited[at] = true;
            match variants[at]
                .predecessors
                .iter()
                .find(|before| !visited[**before])
            {
                Some(before) => waiting.push(*before),
                None => order.extend(waiting.pop()),
            }
        }
    }
    order
}
