//! Compares two records of one rule, field by field.

use std::collections::{BTreeSet, HashSet};
use std::hash::Hash;

use mcprules_model::{Citation, Rule};

use crate::catalog::RulePair;
use crate::comparison::{Change, RecordChange, RecordEdit};
use crate::line::word_diff;
use crate::matching::{Renames, renamed};
use crate::sides::Sides;
use crate::version::VersionBump;

/// Changes that are reported once, and so not again in each record that they touch.
#[derive(Clone, Debug, Default)]
pub(crate) struct GlobalChanges {
    pub bump: VersionBump,
    /// The protocol versions that only one side has.
    pub protocol_versions: BTreeSet<String>,
    pub fixtures: Renames,
    /// The renamed requirement anchors, each with its section's path.
    pub requirements: Renames,
}

/// How a rule's record changed, which may be not at all.
pub(crate) fn compare(pair: &RulePair, global: &GlobalChanges) -> RecordChange {
    let (id, Sides { old, new }) = (&pair.latest.id, pair.records);
    let changed = old.zip(new).filter(|(old, new)| old != new);
    RecordChange {
        id: id.clone(),
        renamed_from: old.map(|old| old.id.clone()).filter(|old| old != id),
        title: pair.latest.title.clone(),
        change: match (old.map(Rule::is_active), new.map(Rule::is_active)) {
            (None, _) => Change::Added,
            (_, None) => Change::Removed,
            (Some(true), Some(false)) => Change::Retired,
            (Some(false), Some(true)) => Change::Reinstated,
            _ => Change::Kept,
        },
        edits: changed.map_or(Vec::new(), |(old, new)| edits(old, new, global)),
    }
}

fn edits(old: &Rule, new: &Rule, global: &GlobalChanges) -> Vec<RecordEdit> {
    let mut edits = Vec::new();
    for ((field, old), (_, new)) in values(old).into_iter().zip(values(new)) {
        let field = field.into();
        edits.extend((old != new).then_some(RecordEdit::Value { field, old, new }));
    }
    edits.extend(unknown_fields(old, new));
    edits.extend(cells(old, new, global));
    for ((field, old), (_, new)) in prose(old).into_iter().zip(prose(new)) {
        if !global.bump.same_text(&old, &new) {
            let (field, words) = (field.into(), word_diff(&old, &new));
            edits.push(RecordEdit::Reworded { field, words });
        }
    }
    let old_lists = lists(old, &global.requirements);
    for ((field, old), (_, new)) in old_lists.into_iter().zip(lists(new, &Renames::new())) {
        let key = |entry: &String| global.bump.apply(entry);
        let (removed, added) = (only_in(&old, &new, key), only_in(&new, &old, key));
        edits.extend(removed.map(|entry| RecordEdit::EntryRemoved { field, entry }));
        edits.extend(added.map(|entry| RecordEdit::EntryAdded { field, entry }));
    }
    let mut cited = old.fixtures.clone();
    for citation in &mut cited {
        citation.path = renamed(&citation.path, &global.fixtures);
    }
    let key = |it: &Citation| (it.path.clone(), it.pointer.clone(), it.outcome);
    edits.extend(only_in(&cited, &new.fixtures, key).map(RecordEdit::CitationRemoved));
    edits.extend(only_in(&new.fixtures, &cited, key).map(RecordEdit::CitationAdded));
    edits
}

/// The changes to fields that mcprules doesn't know.
fn unknown_fields(old: &Rule, new: &Rule) -> Vec<RecordEdit> {
    let (old, new) = (old.unknown_fields(), new.unknown_fields());
    let shown = |value: &serde_json::Value| value.as_str().map_or(value.to_string(), Into::into);
    let fields: BTreeSet<&String> = old.keys().chain(new.keys()).collect();
    let changed = fields.into_iter().filter(|it| old.get(*it) != new.get(*it));
    let edit = |field: &String| RecordEdit::Value {
        field: field.clone(),
        old: old.get(field).map(shown),
        new: new.get(field).map(shown),
    };
    changed.map(edit).collect()
}

fn only_in<T: Clone, K: Eq + Hash>(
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

fn cells(old: &Rule, new: &Rule, global: &GlobalChanges) -> Vec<RecordEdit> {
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
        let is_news = old != new && !global.protocol_versions.contains(version);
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
