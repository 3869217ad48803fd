//! Pruning, renaming and resolving components (sections 17.5 and 17.6).

use std::collections::{BTreeMap, HashMap, HashSet};

use mcprules_model::{COMPONENTS, Object, REFERENCE, Shape, Text, Value, reference_in, target_of};

use crate::members::{is_extension, set};

/// The value that each reference ends at. Equal values are one and the same here.
pub(crate) type Targets<'a> = HashMap<Text, &'a Value>;

/// The new references of one document's components, by their old ones.
type Renames = HashMap<Text, Text>;

fn reference_to(namespace: &str, name: &str) -> Text {
    ["#/components/", namespace, "/", name]
        .into_iter()
        .collect()
}

/// A reference to each component, in the order written.
fn defined(components: Option<&Value>) -> Vec<Text> {
    let namespaces = components.into_iter().flat_map(Value::members);
    (namespaces.filter(|(namespace, _)| !is_extension(namespace)))
        .flat_map(|(namespace, map)| map.members().map(|(name, _)| reference_to(namespace, name)))
        .collect()
}

/// The references that a document's declarations make.
fn used(shape: &Shape, document: &Value) -> Vec<Text> {
    let sites = shape.use_sites(document).into_iter();
    (sites.filter_map(|site| Some(reference_in(site.reference)?.into()))).collect()
}

/// Points a value at its target's new name, if it is a reference.
fn rewrite(value: &mut Value, renames: &Renames) {
    if let Some(Value::String(pointer)) = value.get_mut(REFERENCE)
        && let Some(renamed) = renames.get(pointer)
    {
        pointer.clone_from(renamed);
    }
}

/// The components that some references reach, each once, and a target before what refers to it.
fn reached<'a>(components: Option<&'a Value>, starts: &[Text]) -> Vec<(Text, &'a Value)> {
    let lookup = |pointer: &str| {
        let (namespace, name) = target_of(pointer)?;
        components?.get(namespace)?.get(name)
    };
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    for start in starts {
        let mut chain = Vec::new();
        let mut next = Some(start.as_str());
        while let Some(pointer) = next.filter(|pointer| seen.insert(*pointer))
            && let Some(value) = lookup(pointer)
        {
            chain.push((pointer.into(), value));
            next = reference_in(value);
        }
        found.extend(chain.into_iter().rev());
    }
    found
}

/// Resolves every component of a Components Object.
pub(crate) fn targets(components: Option<&Value>) -> Targets<'_> {
    let (mut targets, mut distinct) = (Targets::new(), HashMap::new());
    for (pointer, value) in reached(components, &defined(components)) {
        let target = match reference_in(value).and_then(|next| targets.get(next)) {
            Some(target) => *target,
            None => *distinct.entry(value).or_insert(value),
        };
        targets.insert(pointer, target);
    }
    targets
}

/// Removes the components that no declaration reaches, and whatever that leaves empty.
pub fn prune(shape: &Shape, document: &mut Value) {
    if document.get(COMPONENTS).is_none() {
        return;
    }
    let reached = reached(document.get(COMPONENTS), &used(shape, document)).into_iter();
    let kept = reached
        .map(|(pointer, _)| (pointer.clone(), pointer))
        .collect();
    let components = gather([(&mut *document, kept)]);
    set(document, COMPONENTS, components);
}

/// Takes the components out of all documents and gives one Components Object. Different values
/// get different names, and the documents' references are rewritten to match.
pub(crate) fn pool(shape: &Shape, documents: &mut [Value]) -> Option<Value> {
    if documents.iter().all(|one| one.get(COMPONENTS).is_none()) {
        return None;
    }
    let renames = choose_names(shape, documents);
    for (document, renames) in documents.iter_mut().zip(&renames) {
        let sites: Vec<_> = (shape.use_sites(document).into_iter().map(|site| site.path)).collect();
        for site in sites {
            if let Some(reference) = document.at_mut(&site) {
                rewrite(reference, renames);
            }
        }
    }
    gather(documents.iter_mut().zip(renames))
}

/// What decides whether two components of one name are the same.
#[derive(PartialEq, Eq, Hash)]
enum Content<'a> {
    Value(&'a Value),
    /// A reference, once its target has been named.
    Alias(Text),
}

/// The first value of a name keeps it, and the others become `Name-2`, `Name-3` and so on.
fn choose_names(shape: &Shape, documents: &[Value]) -> Vec<Renames> {
    let used: Vec<_> = documents.iter().map(|one| used(shape, one)).collect();
    let all: Vec<_> = (documents.iter().map(|one| defined(one.get(COMPONENTS)))).collect();
    let taken: HashSet<&Text> = all.iter().flatten().collect();
    let mut last_suffixes: HashMap<Text, usize> = HashMap::new();
    let mut fresh_name = |pointer: &Text| {
        let suffix = last_suffixes.entry(pointer.clone()).or_default();
        loop {
            *suffix += 1;
            let numbered = Text::from(format!("{pointer}-{suffix}"));
            match *suffix {
                1 => return pointer.clone(),
                _ if !taken.contains(&numbered) => return numbered,
                _ => {}
            }
        }
    };
    let mut chosen = HashMap::new();
    let mut renames = vec![Renames::new(); documents.len()];
    // Components in use go first, so that an unused one never costs them their name.
    for starts in [&used, &all] {
        for ((document, starts), renames) in documents.iter().zip(starts).zip(&mut renames) {
            for (pointer, value) in reached(document.get(COMPONENTS), starts) {
                let target = reference_in(value).and_then(|next| renames.get(next));
                let content = target
                    .cloned()
                    .map_or(Content::Value(value), Content::Alias);
                let name = chosen.entry((pointer.clone(), content));
                let name = name.or_insert_with(|| fresh_name(&pointer)).clone();
                renames.insert(pointer, name);
            }
        }
    }
    renames
}

/// Moves extensions, and the components that have a new reference, into one Components Object.
fn gather<'a>(documents: impl IntoIterator<Item = (&'a mut Value, Renames)>) -> Option<Value> {
    let mut namespaces: BTreeMap<Text, Vec<(Text, Value)>> = BTreeMap::new();
    let (mut extensions, mut seen) = (Vec::new(), HashSet::new());
    for (document, renames) in documents {
        let components = document
            .as_object_mut()
            .and_then(|root| root.remove(COMPONENTS));
        let Some(Value::Object(components)) = components else {
            continue;
        };
        for (namespace, map) in components {
            match map {
                Value::Object(map) if !is_extension(&namespace) => {
                    for (name, mut value) in map {
                        rewrite(&mut value, &renames);
                        if let Some(pointer) = renames.get(&reference_to(&namespace, &name))
                            && let Some((_, name)) = pointer.rsplit_once('/')
                            && seen.insert(pointer.clone())
                        {
                            let entries = namespaces.entry(namespace.clone()).or_default();
                            entries.push((name.into(), value));
                        }
                    }
                }
                extension => extensions.push((namespace, extension)),
            }
        }
    }
    let maps = (namespaces.into_iter()).map(|(name, map)| (name, Object::from_iter(map).into()));
    let components: Object = maps.chain(extensions).collect();
    (!components.is_empty()).then(|| components.into())
}
