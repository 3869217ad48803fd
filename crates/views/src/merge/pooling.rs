//! Joins the components of a merge's inputs (section 17.6).

use std::cell::LazyCell;
use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use mcprules_model::{COMPONENTS, REFERENCE, Shape, Text, Value, target_of};
use rustc_hash::FxHashSet;

use crate::components::{Pool, components_of, defined, reached, target, used};

/// Takes the components out of all documents and gives one Components Object. Different values
/// get different names, and the documents' references are rewritten to match.
pub(super) fn pool(shape: &Shape, documents: &mut [Value]) -> Option<Value> {
    if documents.iter().all(|one| one.get(COMPONENTS).is_none()) {
        return None;
    }
    let renames = choose_names(shape, documents);
    let count = documents
        .iter()
        .map(components_of)
        .flat_map(defined)
        .count();
    let (mut pool, mut added) = (Pool::default(), HashSet::with_capacity(count));
    for (document, renames) in documents.iter_mut().zip(renames) {
        renames.rewrite_uses(shape, document);
        for (namespace, name, mut value) in pool.take_from(document) {
            let name = Text::from(renames.name_of(&namespace, &name));
            if added.insert((namespace.clone(), name.clone())) {
                renames.rewrite(&mut value);
                pool.add(namespace, name, value);
            }
        }
    }
    pool.finish()
}

/// The new names of those of one document's components that get one, by namespace and old name.
#[derive(Clone, Default)]
struct Renames(HashMap<Text, HashMap<Text, Text>>);

impl Renames {
    fn get(&self, namespace: &str, name: &str) -> Option<&Text> {
        self.0.get(namespace)?.get(name)
    }

    fn name_of<'a>(&'a self, namespace: &str, name: &'a str) -> &'a str {
        self.get(namespace, name).map_or(name, Text::as_str)
    }

    /// Points a value at its target's new name, if it is a reference.
    fn rewrite(&self, value: &mut Value) {
        if let Some(Value::String(pointer)) = value.get_mut(REFERENCE)
            && let Some((namespace, name)) = target_of(pointer)
            && let Some(name) = self.get(namespace, name)
        {
            *pointer = format!("#/{COMPONENTS}/{namespace}/{name}").into();
        }
    }

    /// Does so for every reference in a document's declarations.
    fn rewrite_uses(&self, shape: &Shape, document: &mut Value) {
        if self.0.is_empty() {
            return;
        }
        let paths = Vec::from_iter(shape.use_sites(document).into_iter().map(|site| site.path));
        for path in paths {
            if let Some(reference) = document.at_mut(&path) {
                self.rewrite(reference);
            }
        }
    }
}

/// What decides whether two components of one name are the same.
#[derive(PartialEq, Eq, Hash)]
enum Content<'a> {
    Value(&'a Value),
    /// A reference, by the new name of its target.
    Alias(Text),
}

/// The first value of a name keeps it, and the others become `Name-2`, `Name-3` and so on.
fn choose_names(shape: &Shape, documents: &[Value]) -> Vec<Renames> {
    // Components in use go first, so that an unused one never costs them their name.
    let (mut in_use, mut unused) = (Vec::new(), Vec::new());
    for (input, document) in documents.iter().enumerate() {
        let (all, seen) = (components_of(document), &mut FxHashSet::default());
        let of_input = |component| (input, component);
        in_use.extend(
            reached(all, used(shape, document), seen)
                .into_iter()
                .map(of_input),
        );
        unused.extend(reached(all, defined(all), seen).into_iter().map(of_input));
    }
    let taken = LazyCell::new(|| {
        let all = documents.iter().map(components_of).flat_map(defined);
        HashSet::<_>::from_iter(all.map(|it| (it.namespace, it.name)))
    });
    let mut firsts = HashMap::with_capacity(in_use.len() + unused.len());
    let (mut later_names, mut last_suffixes) = (HashMap::new(), HashMap::new());
    let mut fresh_name = |namespace, name| loop {
        let suffix = last_suffixes.entry((namespace, name)).or_insert(1_usize);
        *suffix += 1;
        let fresh = format!("{name}-{suffix}");
        if !taken.contains(&(namespace, &*fresh)) {
            break Text::from(fresh);
        }
    };
    let mut renames = vec![Renames::default(); documents.len()];
    for (input, component) in in_use.into_iter().chain(unused) {
        let (namespace, name) = (component.namespace, component.name);
        let content = match target(components_of(&documents[input]), component.value) {
            Some(it) => Content::Alias(renames[input].name_of(it.namespace, it.name).into()),
            None => Content::Value(component.value),
        };
        match firsts.entry((namespace, name)) {
            Entry::Vacant(free) => drop(free.insert(content)),
            Entry::Occupied(first) if *first.get() == content => {}
            Entry::Occupied(_) => {
                let new = later_names.entry((namespace, name, content));
                let new = new.or_insert_with(|| fresh_name(namespace, name));
                let names = renames[input].0.entry(namespace.into()).or_default();
                names.insert(name.into(), new.clone());
            }
        }
    }
    renames
}
