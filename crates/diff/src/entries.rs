//! Compares named things that can be renamed: requirements, and the fixtures that catalogs cite.

use std::collections::BTreeMap;

use mcprules_model::{Diagnostic, Spec, Unchecked};

use super::matching::{self, Traits};
use super::record::renamed;
use super::{EntryChange, EntryFate, Line, Renames, RulePair, Versions, word_diff};
use mcprules_conformance::sections::Sections;

/// What changed between two sets of named things, by name. `edit` says whether two differ, and
/// how if that can be put in words.
pub(super) fn compare<T>(
    [old, new]: [&BTreeMap<String, T>; 2],
    traits: impl Fn(&str, &T) -> Traits,
    edit: impl Fn(&T, &T) -> Option<Option<Line>>,
) -> Vec<EntryChange> {
    let [removed, added] = [(old, new), (new, old)].map(|(ours, theirs)| {
        let own = ours.iter().filter(|(name, _)| !theirs.contains_key(*name));
        own.map(|(name, thing)| (name.as_str(), traits(name, thing)))
    });
    let renames: BTreeMap<&str, &str> = matching::renames(removed, added).into_iter().collect();
    let change = |name: &str, change| EntryChange {
        name: name.into(),
        change,
        renamed_from: None,
        words: None,
    };
    let mut unmatched: BTreeMap<&str, &T> = new.iter().map(|(k, v)| (k.as_str(), v)).collect();
    let mut changes = Vec::new();
    for (former, before) in old {
        let name = renames.get(former.as_str()).copied().unwrap_or(former);
        let (fate, words) = match unmatched.remove(name).map(|after| edit(before, after)) {
            None => (EntryFate::Removed, None),
            Some(Some(words)) => (EntryFate::Edited, words),
            Some(None) if name != former => (EntryFate::Renamed, None),
            Some(None) => continue,
        };
        changes.push(EntryChange {
            renamed_from: (name != former).then(|| former.clone()),
            words,
            ..change(name, fate)
        });
    }
    changes.extend(unmatched.keys().map(|name| change(name, EntryFate::Added)));
    changes.sort_by(|a, b| a.name.cmp(&b.name));
    changes
}

/// The renames among some changes.
pub(super) fn renames(changes: &[EntryChange]) -> Renames {
    let rename = |it: &EntryChange| Some((it.renamed_from.clone()?, it.name.clone()));
    changes.iter().filter_map(rename).collect()
}

/// A file's name without its folder and extension.
pub(super) fn stem(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.split('.').next().unwrap_or(name)
}

/// The text of each of a spec's requirements.
pub(super) fn requirements(spec: &Spec) -> Result<BTreeMap<String, String>, Diagnostic> {
    let sections = Sections::load(spec)?;
    let all = sections.requirements();
    Ok(all
        .map(|(page, it)| (page.location(it), it.text.clone()))
        .collect())
}

/// The reason and note of each unchecked requirement.
pub(super) fn unchecked(list: &[Unchecked], renames: &Renames) -> BTreeMap<String, String> {
    let entry = |it: &Unchecked| {
        (
            renamed(&it.location, renames),
            format!("({}) {}", it.reason, it.note),
        )
    };
    list.iter().map(entry).collect()
}

/// What changed between two sets of anchored texts.
pub(super) fn compare_texts(
    texts: [&BTreeMap<String, String>; 2],
    versions: &Versions,
) -> Vec<EntryChange> {
    let traits = |location: &str, text: &String| {
        let anchor = location.rsplit('#').next().unwrap_or(location);
        Traits::new(text)
            .with_words(2.0, anchor)
            .with_words(3.0, text)
    };
    let edit = |old: &String, new: &String| {
        (!versions.same_text(old, new)).then(|| Some(word_diff(old, new)))
    };
    compare(texts, traits, edit)
}

/// The renamed fixtures, told from citations alone: the same rules cite the same fragments of a
/// file with a like name.
pub(super) fn cited_renames(pairs: &[RulePair]) -> Vec<EntryChange> {
    let cited = [0, 1].map(|side| {
        let mut cited = BTreeMap::<String, Vec<String>>::new();
        for pair in pairs {
            for it in [pair.old, pair.new][side]
                .iter()
                .flat_map(|rule| &rule.fixtures)
            {
                let how = format!("{} {} {}", pair.latest.id, it.pointer, it.outcome);
                cited.entry(it.path.clone()).or_default().push(how);
            }
        }
        cited
    });
    let traits = |name: &str, how: &Vec<String>| {
        Traits::new(stem(name))
            .with_words(3.0, stem(name))
            .with(2.0, how)
    };
    let mut changes = compare(cited.each_ref(), traits, |_, _| None);
    changes.retain(|it| it.change == EntryFate::Renamed);
    changes
}
