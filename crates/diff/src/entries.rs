//! Compares named things that can be renamed: requirements and fixtures.

use std::collections::BTreeMap;

use mcprules_conformance::text::one_line;

use crate::comparison::{Change, EntryChange};
use crate::line::word_diff;
use crate::matching::{Features, Renames, find_renames};
use crate::sides::Sides;
use crate::version::VersionBump;

/// What changed between two sets of named things, in the order of their latest names.
pub(crate) fn compare<T>(
    entries: &Sides<BTreeMap<String, T>>,
    features: impl Fn(&str, &T) -> Features,
    differ: impl Fn(&T, &T) -> bool,
) -> Vec<EntryChange> {
    let renames = BTreeMap::from_iter(find_renames(entries, |name, it| Some(features(name, it))));
    let entry = |name: &str, former: &str, change| EntryChange {
        name: name.into(),
        change,
        renamed_from: (name != former).then(|| former.into()),
        words: None,
        text: None,
        normative: false,
    };
    let mut added = BTreeMap::from_iter(entries.new.iter().map(|(name, it)| (name.as_str(), it)));
    let mut changes = Vec::new();
    for (former, old) in &entries.old {
        let name = renames.get(former.as_str()).copied().unwrap_or(former);
        let change = match added.remove(name) {
            None => Change::Removed,
            Some(new) if differ(old, new) => Change::Edited,
            Some(_) if name != former => Change::Renamed,
            Some(_) => continue,
        };
        changes.push(entry(name, former, change));
    }
    changes.extend(added.keys().map(|name| entry(name, name, Change::Added)));
    changes.sort_by(|a, b| a.name.cmp(&b.name));
    changes
}

impl EntryChange {
    pub(crate) fn former_name(&self) -> &String {
        self.renamed_from.as_ref().unwrap_or(&self.name)
    }
}

/// The renames among some changes.
pub(crate) fn renames(changes: &[EntryChange]) -> Renames {
    let rename = |it: &EntryChange| Some((it.renamed_from.clone()?, it.name.clone()));
    changes.iter().filter_map(rename).collect()
}

/// What changed between two sets of texts, each under a location that ends in its anchor.
pub(crate) fn compare_texts(
    texts: &Sides<BTreeMap<String, String>>,
    bump: &VersionBump,
) -> Vec<EntryChange> {
    let features = |location: &str, text: &String| {
        let anchor = location.rsplit('#').next().unwrap_or(location);
        (Features::new(text).with_words(2.0, anchor)).with_words(3.0, text)
    };
    let mut changes = compare(texts, features, |old, new| !bump.same_text(old, new));
    for it in &mut changes {
        match (texts.old.get(it.former_name()), texts.new.get(&it.name)) {
            (Some(old), Some(new)) if it.change == Change::Edited => {
                it.words = Some(word_diff(old, new))
            }
            (old, new) => it.text = new.or(old).map(|it| one_line(it)),
        }
    }
    changes
}
