//! Compares two records of one rule, field by field.

use std::collections::{BTreeSet, HashSet};

use mcprules_model::{Citation, Rule};
use serde::Serialize;

use super::catalog::{Background, Renames};
use super::prose::{Line, word_diff};

/// A change to one field of a record. Fields are named as the rule format names them.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[serde(rename_all_fields = "camelCase")]
pub enum RecordEdit {
    /// Prose was reworded.
    Reworded {
        /// The field.
        field: &'static str,
        /// Both wordings in one.
        words: Line,
    },
    /// A field of one value, such as the level in `requirement`, has another.
    Value {
        /// The field.
        field: &'static str,
        /// What it was.
        old: Option<String>,
        /// What it is.
        new: Option<String>,
    },
    /// A cell of the table changed. A rule without a table has `independent` in every cell.
    Cell {
        /// The cell's protocol version.
        protocol_version: String,
        /// What it said.
        old: Option<String>,
        /// What it says.
        new: Option<String>,
    },
    /// A list gained an entry.
    EntryAdded {
        /// The field.
        field: &'static str,
        /// The entry.
        entry: String,
    },
    /// A list lost an entry.
    EntryRemoved {
        /// The field.
        field: &'static str,
        /// The entry.
        entry: String,
    },
    /// The rule cites another fixture fragment.
    CitationAdded(Citation),
    /// The rule no longer cites a fixture fragment.
    CitationRemoved(Citation),
}

pub(super) fn edits(old: &Rule, new: &Rule, background: &Background) -> Vec<RecordEdit> {
    let mut edits = Vec::new();
    if old == new {
        return edits;
    }
    for ((field, old), (_, new)) in values(old).into_iter().zip(values(new)) {
        if old != new {
            edits.push(RecordEdit::Value { field, old, new });
        }
    }
    edits.extend(cells(old, new, background));
    for ((field, old), (_, new)) in prose(old).into_iter().zip(prose(new)) {
        if !background.versions.same_text(&old, &new) {
            let words = word_diff(&old, &new);
            edits.push(RecordEdit::Reworded { field, words });
        }
    }
    let old_lists = lists(old, &background.requirements);
    for ((field, old), (_, new)) in old_lists.into_iter().zip(lists(new, &Renames::new())) {
        let key = |entry: &String| background.versions.raise(entry);
        let (removed, added) = (only_in(&old, &new, key), only_in(&new, &old, key));
        edits.extend(removed.map(|entry| RecordEdit::EntryRemoved { field, entry }));
        edits.extend(added.map(|entry| RecordEdit::EntryAdded { field, entry }));
    }
    let follow = |citation: &Citation| Citation {
        path: renamed(&citation.path, &background.fixtures),
        ..citation.clone()
    };
    let cited: Vec<Citation> = old.fixtures.iter().map(follow).collect();
    let key = |it: &Citation| (it.path.clone(), it.pointer.clone(), it.outcome);
    edits.extend(only_in(&cited, &new.fixtures, key).map(RecordEdit::CitationRemoved));
    edits.extend(only_in(&new.fixtures, &cited, key).map(RecordEdit::CitationAdded));
    edits
}

pub(super) fn renamed(name: &str, renames: &Renames) -> String {
    renames.get(name).map_or(name, String::as_str).into()
}

fn only_in<T: Clone, K: Eq + std::hash::Hash>(
    list: &[T],
    other: &[T],
    key: impl Fn(&T) -> K,
) -> impl Iterator<Item = T> {
    let mut seen: HashSet<K> = other.iter().map(&key).collect();
    list.iter().filter(move |it| seen.insert(key(it))).cloned()
}

fn values(rule: &Rule) -> [(&'static str, Option<String>); 7] {
    [
        ("requirement", rule.requirement.map(|it| it.to_string())),
        ("status", Some(rule.status.to_string())),
        ("enforcement", Some(rule.enforcement.to_string())),
        ("owner", Some(rule.owner.to_string())),
        ("kind", Some(rule.kind.to_string())),
        ("surface", Some(rule.surface.clone())),
        ("path", rule.path.clone()),
    ]
}

fn cells(old: &Rule, new: &Rule, background: &Background) -> Vec<RecordEdit> {
    // A retired record may drop its table, which says nothing more than the retirement.
    if old.applicability.is_none() || new.applicability.is_none() {
        return Vec::new();
    }
    let tables = [old.table(), new.table()];
    let versions: BTreeSet<&String> = tables.iter().flatten().flat_map(|it| it.keys()).collect();
    let changed = |version: &String| {
        let [old, new] = tables.map(|table| match table {
            Some(cells) => cells.get(version).cloned(),
            None => Some("independent".into()),
        });
        let is_news = old != new && !background.protocol_versions.contains(version);
        is_news.then(|| RecordEdit::Cell {
            protocol_version: version.clone(),
            old,
            new,
        })
    };
    versions.into_iter().filter_map(changed).collect()
}

fn prose(rule: &Rule) -> [(&'static str, String); 8] {
    fn joined(texts: impl Iterator<Item = String>) -> String {
        texts.collect::<Vec<_>>().join(" | ")
    }
    let labels = rule.specification.iter().map(|it| it.reference.clone());
    let sources = (rule.sources.iter()).map(|it| format!("{} (tier {})", it.reference, it.tier));
    let gaps = rule.gaps.iter().map(|gap| {
        let (versions, reference) = (gap.protocol_versions.join(" "), gap.reference.as_deref());
        let reference = reference.unwrap_or_default();
        format!("{versions} {} {} {reference}", gap.behavior, gap.resolution)
    });
    let arbitrations = rule.arbitrations.iter().map(|it| {
        let parts = [
            &it.protocol_versions.join(" "),
            &it.conflict,
            &it.authority,
            &it.behavior,
            &it.rationale,
            &it.review_trigger,
            &it.status.to_string(),
            &it.upstream.clone().unwrap_or_default(),
        ];
        parts.map(String::as_str).join(" ")
    });
    [
        ("title", rule.title.clone()),
        ("summary", rule.summary.clone()),
        ("description", rule.description.clone()),
        ("notes", rule.notes.clone().unwrap_or_default()),
        ("specification", joined(labels)),
        ("sources", joined(sources)),
        ("gaps", joined(gaps)),
        ("arbitrations", joined(arbitrations)),
    ]
}

fn lists(rule: &Rule, requirements: &Renames) -> [(&'static str, Vec<String>); 4] {
    let anchors = rule.specification.iter().flat_map(|it| &it.locations);
    let anchors = anchors.map(|anchor| renamed(anchor, requirements));
    let sources = rule.sources.iter().flat_map(|it| &it.locations);
    let dialects = rule.applicability.iter().flat_map(|it| &it.schema_dialects);
    [
        ("documentSchema", rule.document_schema.clone()),
        ("schemaDialects", dialects.cloned().collect()),
        ("specification", anchors.collect()),
        ("sources", sources.cloned().collect()),
    ]
}
