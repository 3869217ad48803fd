//! Compares two sides' fixtures and their recorded expectations.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use mcprules_model::{Diagnostic, Source, Spec, Syntax, Value};

use super::documents::Document;
use super::matching::Traits;
use super::record::renamed;
use super::{EntryChange, EntryFate, ExpectationChange, Renames, Versions, entries};
use mcprules_conformance::expectations::{Expectation, Expectations, Expected};
use mcprules_conformance::fixtures::{self, Folder, SERIALIZATION};

/// A side's fixtures, cases and their inputs, under the names that rules cite.
pub(super) type Fixtures = BTreeMap<String, Document>;

pub(super) fn read(spec: &Spec) -> Result<Fixtures, Diagnostic> {
    let listing = fixtures::list(spec)?;
    let mut names = [listing.fixtures, listing.serialization].concat();
    let folders = listing
        .operations
        .iter()
        .filter_map(|it| it.split('/').next());
    for folder in folders.collect::<BTreeSet<_>>() {
        let base = spec.fixture_path(&format!("{folder}/"));
        for path in spec.files.walk(base.trim_end_matches('/'))? {
            // The format of the cases is no case.
            let name = path
                .strip_prefix(&base)
                .filter(|it| !it.starts_with("schema/"));
            let name = name.filter(|name| Syntax::of(name).is_some());
            names.extend(name.map(|name| format!("{folder}/{name}")));
        }
    }
    let read = |name: String| {
        let bytes = spec.files.bytes(&spec.fixture_path(&name))?;
        Ok((name.clone(), Document { name, bytes }))
    };
    names.into_iter().map(read).collect()
}

pub(super) fn compare(sides: [&Fixtures; 2], versions: &Versions) -> Vec<EntryChange> {
    let traits = |name: &str, fixture: &Document| {
        let content = content(fixture, versions);
        let mut leaves = Vec::new();
        collect_leaves(&content, "", &mut leaves);
        let traits = Traits::new(&content).with(2.0, leaves);
        traits.with_words(1.5, entries::stem(name))
    };
    let edit = |old: &Document, new: &Document| {
        (old.bytes != new.bytes && content(old, versions) != content(new, versions)).then_some(None)
    };
    entries::compare(sides, traits, edit)
}

/// What counts of a fixture: its data without the spec version, or else its lines.
fn content(fixture: &Document, versions: &Versions) -> Value {
    let source = Source::new(&fixture.name, &fixture.bytes);
    match source.decode() {
        // A decoding case is about how it is written.
        Ok(document) if !fixture.name.starts_with(SERIALIZATION) => unversioned(&document.value),
        _ => (versions.raise(&source.text).lines().map(Value::from)).collect(),
    }
}

/// A value without the `mcpdesc` and `$schema` of any description in it.
fn unversioned(value: &Value) -> Value {
    match value {
        Value::Array(items) => items.iter().map(unversioned).collect(),
        Value::Object(members) => {
            let is_description = value.get("mcpdesc").is_some();
            let member = |(name, value)| match name {
                "$schema" if is_description => None,
                "mcpdesc" => Some((name, Value::Null)),
                _ => Some((name, unversioned(value))),
            };
            Value::Object(members.iter().filter_map(member).collect())
        }
        other => other.clone(),
    }
}

fn collect_leaves(value: &Value, member: &str, leaves: &mut Vec<String>) {
    match value {
        Value::Array(items) => items
            .iter()
            .for_each(|it| collect_leaves(it, member, leaves)),
        Value::Object(all) => all.iter().for_each(|(k, v)| collect_leaves(v, k, leaves)),
        leaf => leaves.push(format!("{member} {leaf}")),
    }
}

/// The documents to run: the new side's, and those of the old side that it no longer has as they
/// were. The latter are named by where they are.
pub(super) fn to_run(
    old_spec: &Spec,
    [mut old, new]: [Fixtures; 2],
    changes: &[EntryChange],
) -> Vec<Document> {
    let is_document =
        |it: &Document| Folder::of(&it.name).is_some() || it.name.starts_with(SERIALIZATION);
    let is_gone = |it: &&EntryChange| matches!(it.change, EntryFate::Removed | EntryFate::Edited);
    let gone = changes.iter().filter(is_gone);
    let gone = gone.filter_map(|it| old.remove(it.renamed_from.as_ref().unwrap_or(&it.name)));
    let gone = gone.filter(is_document).map(|fixture| Document {
        name: old_spec
            .files
            .display(&old_spec.fixture_path(&fixture.name)),
        ..fixture
    });
    new.into_values().filter(is_document).chain(gone).collect()
}

/// The expectations that changed while their fixture didn't.
pub(super) fn expectations(
    [old, new]: [&Expectations; 2],
    changes: &[EntryChange],
    rule_renames: &Renames,
) -> Vec<ExpectationChange> {
    let renames = entries::renames(changes);
    let changed = changes.iter().filter(|it| it.change != EntryFate::Renamed);
    let changed: HashSet<&String> = changed.map(|it| &it.name).collect();
    let follow = |rules: &Expected| {
        let rules = rules.0.iter();
        Expected(
            rules
                .map(|(id, at)| (renamed(id, rule_renames), at.clone()))
                .collect(),
        )
    };
    let compare = |(name, before): (&String, &Expectation)| {
        let fixture = renamed(name, &renames);
        let after = new
            .entries
            .get(&fixture)
            .filter(|_| !changed.contains(&fixture))?;
        let before = Expectation {
            errors: follow(&before.errors),
            warnings: follow(&before.warnings),
        };
        let (added, removed) = (after.without(&before), before.without(after));
        (added.len() + removed.len() > 0).then_some(ExpectationChange {
            fixture,
            added,
            removed,
        })
    };
    old.entries.iter().filter_map(compare).collect()
}
