//! Collapses the equivalent declarations of different versions, and keeps the others as variants.

use std::collections::HashMap;
use std::ptr;

use mcprules_model::Value;

use super::Owners;
use crate::compare::Comparison;
use crate::shape::{Key, SCOPE, Shape, applies, items, set};
use crate::view::{narrow, scope};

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
    fn can_take(&self, item: &Shape, declaration: &Value, version: &str) -> bool {
        let is_same = ptr::eq(self.declaration, declaration) && !has_inner_scope(item, declaration);
        let comparison = Comparison::of([self.first_version, version]);
        self.versions.last() != Some(&version)
            && (is_same || (comparison.values(item, self.declaration, declaration)).is_none())
    }
}

/// Whether what is nested in a declaration can differ between its versions.
fn has_inner_scope(shape: &Shape, declaration: &Value) -> bool {
    shape.of(declaration).collections().any(|(name, _, item)| {
        let mut nested = items(declaration, name).iter();
        nested.any(|one| one.get(SCOPE).is_some() || has_inner_scope(item, one))
    })
}

/// The merged declarations of one of the root's collections.
pub(super) fn combine(
    documents: &[Value],
    owners: &Owners,
    name: &str,
    key: Key,
    item: &Shape,
) -> Vec<Value> {
    let mut variants: Vec<Variant> = Vec::new();
    let (family_of, count) = number_identities(documents, name, key);
    // The variants of each identity.
    let mut families = vec![Vec::<usize>::new(); count];
    for (&version, &owner) in owners {
        let (mut copies, mut previous) = (vec![0; count], None);
        let declarations = items(&documents[owner], name).iter().zip(&family_of[owner]);
        for (declaration, &family) in declarations.filter(|(one, _)| applies(one, version)) {
            // A view can hold the same transport twice. Its nth copy matches other views' nth.
            let mut candidates = families[family].iter().copied().skip(copies[family]);
            let equivalent =
                candidates.find(|&at| variants[at].can_take(item, declaration, version));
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
        narrow(item, &mut declaration, variant.first_version);
        let is_scoped = variant.versions.len() < owners.len();
        let versions = is_scoped.then(|| scope(variant.versions.iter().copied()));
        set(&mut declaration, SCOPE, versions);
        declaration
    };
    order.into_iter().map(write).collect()
}

/// Gives the declarations of each document numbers, equal for those that correspond, and counts them.
fn number_identities(documents: &[Value], name: &str, key: Key) -> (Vec<Vec<usize>>, usize) {
    let mut numbers = HashMap::new();
    let mut number = |declaration| {
        let identity = Comparison::of([""; 2]).identity(key, declaration);
        let next = numbers.len();
        *numbers.entry(identity).or_insert(next)
    };
    let of_document = |document| items(document, name).iter().map(&mut number).collect();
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
