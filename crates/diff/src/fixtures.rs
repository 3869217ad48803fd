//! Compares two sides' fixtures and their recorded expectations.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use mcprules_conformance::expectations::{Expectation, Expectations, ExpectedRules};
use mcprules_conformance::fixtures::{self, DECODING_CASES, Folder};
use mcprules_conformance::run::Document;
use mcprules_model::text::last_segment;
use mcprules_model::{Diagnostic, Spec, Syntax, Value};

use crate::catalog::RulePair;
use crate::comparison::{Change, EntryChange, ExpectationChange};
use crate::entries;
use crate::matching::{Features, Renames, renamed};
use crate::sides::Sides;
use crate::version::{VersionBump, unversioned};

/// A side's fixtures, cases and their inputs, under the names that rules cite.
pub(crate) type Fixtures = BTreeMap<String, Document>;

pub(crate) fn read(spec: &Spec) -> Result<Fixtures, Diagnostic> {
    let inventory = fixtures::list(spec)?;
    let mut names = [inventory.fixtures, inventory.serialization].concat();
    let folders = (inventory.operations.iter()).filter_map(|it| it.split('/').next());
    for folder in folders.collect::<BTreeSet<_>>() {
        let base = spec.fixture_path(&format!("{folder}/"));
        let paths = spec.files.walk(base.trim_end_matches('/'))?;
        let inside = paths.iter().filter_map(|path| path.strip_prefix(&base));
        // `schema/` has the format of the cases.
        let inside = inside.filter(|it| !it.starts_with("schema/") && Syntax::of(it).is_some());
        names.extend(inside.map(|name| format!("{folder}/{name}")));
    }
    let read = |name: String| {
        let bytes = spec.files.bytes(&spec.fixture_path(&name))?;
        Ok((name.clone(), Document::new(&name, bytes)))
    };
    names.into_iter().map(read).collect()
}

pub(crate) fn compare(fixtures: &Sides<Fixtures>, bump: &VersionBump) -> Vec<EntryChange> {
    let features = |name: &str, fixture: &Document| {
        let content = content(fixture, bump);
        let mut leaves = Vec::new();
        collect_leaves(&content, "", &mut leaves);
        (Features::new(&content).with(2.0, leaves)).with_words(1.5, stem(name))
    };
    entries::compare(fixtures, features, |old, new| {
        old.bytes != new.bytes && content(old, bump) != content(new, bump)
    })
}

/// The renamed fixtures, told from citations alone: the same rules cite the same fragments of a
/// file with a like name.
pub(crate) fn cited_renames(pairs: &[RulePair]) -> Vec<EntryChange> {
    let cited = Sides::from_fn(|side| {
        let mut cited = BTreeMap::<String, Vec<String>>::new();
        for pair in pairs {
            for it in pair.records[side].iter().flat_map(|rule| &rule.fixtures) {
                let how = format!("{} {} {}", pair.latest.id, it.pointer, it.outcome);
                cited.entry(it.path.clone()).or_default().push(how);
            }
        }
        cited
    });
    let features = |name: &str, how: &Vec<String>| {
        (Features::new(stem(name)).with_words(3.0, stem(name))).with(2.0, how)
    };
    let mut changes = entries::compare(&cited, features, |_, _| false);
    changes.retain(|it| it.change == Change::Renamed);
    changes
}

/// A file's name without its folder and extension.
fn stem(path: &str) -> &str {
    let name = last_segment(path);
    name.split('.').next().unwrap_or(name)
}

/// What counts of a fixture: its data without the spec version, or else its lines.
fn content(fixture: &Document, bump: &VersionBump) -> Value {
    let source = &fixture.source;
    match &fixture.decoded {
        // A decoding case is about how it is written.
        Ok(document) if !source.name.starts_with(DECODING_CASES) => unversioned(&document.value),
        _ => (bump.apply(&source.text).lines().map(Value::from)).collect(),
    }
}

fn collect_leaves(value: &Value, member: &str, leaves: &mut Vec<String>) {
    match value {
        Value::Array(all) => all.iter().for_each(|it| collect_leaves(it, member, leaves)),
        Value::Object(all) => all.iter().for_each(|(k, v)| collect_leaves(v, k, leaves)),
        leaf => leaves.push(format!("{member} {leaf}")),
    }
}

/// The documents to run, with the folder that each side keeps them in.
pub(crate) struct ToRun {
    pub documents: Vec<Document>,
    pub folders: Sides<HashMap<String, Folder>>,
}

/// The new side's fixtures, and those of the old side that were removed or edited. The latter get
/// their `name_in_old`.
pub(crate) fn to_run(
    Sides { old, new }: Sides<Fixtures>,
    changes: &[EntryChange],
    name_in_old: impl Fn(&str) -> String,
) -> ToRun {
    let is_document = |name: &str| Folder::of(name).is_some() || name.starts_with(DECODING_CASES);
    let gone = (changes.iter()).filter(|it| matches!(it.change, Change::Removed | Change::Edited));
    let gone = BTreeSet::from_iter(gone.map(EntryChange::former_name));
    let renames = entries::renames(changes);
    let (mut documents, mut folders) = (Vec::new(), Sides::<HashMap<_, _>>::default());
    for (name, document) in new.into_iter().filter(|it| is_document(&it.0)) {
        folders.new.extend(Folder::of(&name).map(|it| (name, it)));
        documents.push(document);
    }
    for (name, mut document) in old.into_iter().filter(|it| is_document(&it.0)) {
        let mut shown = renamed(&name, &renames);
        if gone.contains(&name) {
            shown = name_in_old(&name);
            document.source.name.clone_from(&shown);
            documents.push(document);
        }
        folders.old.extend(Folder::of(&name).map(|it| (shown, it)));
    }
    ToRun { documents, folders }
}

/// The expectations that changed while their fixture didn't.
pub(crate) fn expectations(
    files: Sides<&Expectations>,
    changes: &[EntryChange],
    rule_renames: &Renames,
) -> Vec<ExpectationChange> {
    let renames = entries::renames(changes);
    let changed = changes.iter().filter(|it| it.change != Change::Renamed);
    let changed: BTreeSet<&String> = changed.map(|it| &it.name).collect();
    let with_latest_ids = |ExpectedRules(rules): &ExpectedRules| {
        let rename = |(id, at): (&String, _)| (renamed(id, rule_renames), Clone::clone(at));
        ExpectedRules(rules.iter().map(rename).collect())
    };
    let compare = |(name, old): (&String, &Expectation)| {
        let fixture = renamed(name, &renames);
        let new = files.new.entries.get(&fixture)?;
        let old = Expectation {
            errors: with_latest_ids(&old.errors),
            warnings: with_latest_ids(&old.warnings),
        };
        let (added, removed) = (new.without(&old), old.without(new));
        let is_news = added.len() + removed.len() > 0 && !changed.contains(&fixture);
        is_news.then_some(ExpectationChange {
            fixture,
            added,
            removed,
        })
    };
    files.old.entries.iter().filter_map(compare).collect()
}
