//! Collapses the equivalent declarations of different versions, and keeps the others as variants.

use std::collections::HashMap;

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

/// The merged declarations of one of the root's collections.
pub(super) fn combine(
    documents: &[Value],
    owners: &Owners,
    name: &str,
    key: Key,
    item: &Shape,
) -> Vec<Value> {
    let mut variants: Vec<Variant> = Vec::new();
    // The variants of each identity, which has at most one for a version.
    let (mut families, mut family_of) = (Vec::<Vec<usize>>::new(), HashMap::new());
    for (&version, &owner) in owners {
        let (mut copies, mut previous) = (HashMap::new(), None);
        let declarations = items(&documents[owner], name).iter();
        for declaration in declarations.filter(|one| applies(one, version)) {
            // A view can hold the same transport twice. Its nth copy matches other views' nth.
            let identity = Comparison::of([version; 2]).identity(key, declaration);
            let copy: &mut usize = copies.entry(identity.clone()).or_default();
            *copy += 1;
            let family = *family_of.entry((identity, *copy)).or_insert_with(|| {
                families.push(Vec::new());
                families.len() - 1
            });
            let equivalent = families[family].iter().copied().find(|&at| {
                let comparison = Comparison::of([variants[at].first_version, version]);
                (comparison.values(item, variants[at].declaration, declaration)).is_none()
            });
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
