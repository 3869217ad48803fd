//! Collapses the equivalent declarations of different versions, and keeps the others as variants.

use std::collections::{BTreeMap, HashMap};

use mcprules_model::{Child, NodeId, SCOPE, Shape, SubjectShape, Value};

use crate::compare::Comparison;
use crate::members::{applies, set};
use crate::view::{narrow, scope};

/// Each protocol version, oldest first, with the index of the first input that declares it.
pub(super) type Describers<'a> = BTreeMap<&'a str, usize>;

/// One declaration of the result.
struct Variant<'a> {
    /// The declaration in the input that brought it first.
    declaration: &'a Value,
    /// The version that it was first seen for, which selects its nested declarations.
    first_version: &'a str,
    versions: Vec<&'a str>,
    /// The variants that come right before it, in the view of one of its versions.
    after: Vec<usize>,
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
        let is_same = NodeId::of(self.declaration) == NodeId::of(declaration)
            && !has_inner_scope(shape, item, declaration);
        let comparison = Comparison::new(shape, self.first_version, version);
        self.versions.last() != Some(&version)
            && (is_same
                || comparison
                    .subjects(item, self.declaration, declaration)
                    .is_none())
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
    let (family_of, count) = number_identities(shape, documents, name, item);
    // The variants of each identity.
    let mut families = vec![Vec::<usize>::new(); count];
    for (&version, &describer) in describers {
        let (mut copies, mut previous) = (vec![0; count], None);
        let declarations = documents[describer]
            .items_of(name)
            .iter()
            .zip(&family_of[describer]);
        for (declaration, &family) in declarations.filter(|(one, _)| applies(one, version)) {
            // A view can hold the same transport twice. Its nth copy matches other views' nth.
            let mut candidates = families[family].iter().copied().skip(copies[family]);
            let equivalent =
                candidates.find(|&at| variants[at].can_take(shape, item, declaration, version));
            copies[family] += 1;
            let at = equivalent.unwrap_or_else(|| {
                families[family].push(variants.len());
                variants.push(Variant {
                    declaration,
                    first_version: version,
                    versions: Vec::new(),
                    after: Vec::new(),
                });
                variants.len() - 1
            });
            variants[at].versions.push(version);
            variants[at].after.extend(previous.replace(at));
        }
    }
    let order = arrange(&variants, families.into_iter().flatten());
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

/// Gives the declarations of each document numbers, equal for those that correspond, and counts them.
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
            match variants[at].after.iter().find(|before| !visited[**before]) {
                Some(before) => waiting.push(*before),
                None => order.extend(waiting.pop()),
            }
        }
    }
    order
}
