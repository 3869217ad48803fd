//! Compares two lists of rule records: which rule became which, and what changed in each.

use std::collections::{BTreeMap, BTreeSet};

use mcprules_model::Rule;
use serde::Serialize;

use super::matching::{self, Traits};
use super::prose::Versions;
use super::record::{self, RecordEdit};

/// Old names with their new ones.
pub type Renames = BTreeMap<String, String>;

/// What happened to a rule as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fate {
    /// Only the new side has it.
    Added,
    /// Only the old side has it.
    Removed,
    /// It is no longer checked.
    Retired,
    /// It was retired and is checked again.
    Reinstated,
    /// Both sides have it, perhaps under different IDs.
    Kept,
}

/// How a rule's record changed.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct RecordChange {
    /// Its new ID, or the old one if it was removed.
    pub id: String,
    /// Its old ID, if it was renamed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub renamed_from: Option<String>,
    /// Its latest title.
    pub title: String,
    /// What happened to it as a whole.
    #[serde(rename = "change")]
    pub fate: Fate,
    /// The fields that changed, where both sides have it.
    pub edits: Vec<RecordEdit>,
}

/// Changes that are reported once, and so not again in each record that they touch.
#[derive(Clone, Debug, Default)]
pub struct Background {
    /// The two spec versions.
    pub versions: Versions,
    /// The protocol versions that only one side has.
    pub protocol_versions: BTreeSet<String>,
    /// The renamed fixtures.
    pub fixtures: Renames,
    /// The renamed requirement anchors, each with its section's path.
    pub requirements: Renames,
}

/// One rule on both sides. At least one side has it.
#[derive(Clone, Copy, Debug)]
pub struct RulePair<'a> {
    /// Its old record.
    pub old: Option<&'a Rule>,
    /// Its new record.
    pub new: Option<&'a Rule>,
    /// The new record, or else the old one.
    pub latest: &'a Rule,
}

/// Lines up the rules of two catalogs, in the order of their latest IDs. A removed rule and an
/// added one are the same rule if they share most of their wording, citations and subject.
pub fn pair_rules<'a>(old: &'a [Rule], new: &'a [Rule]) -> Vec<RulePair<'a>> {
    let by_id = |rules: &'a [Rule]| -> BTreeMap<&str, &Rule> {
        let last_first = rules.iter().rev();
        last_first.map(|rule| (rule.id.as_str(), rule)).collect()
    };
    let (mut old, new) = (by_id(old), by_id(new));
    let mut former_ids = BTreeMap::new();
    // A retired record that is dropped as its successor arrives isn't renamed to it.
    for active in [true, false] {
        let only_in = |rules: &BTreeMap<&'a str, &Rule>, others: &BTreeMap<&str, _>| {
            (rules.iter())
                .filter(|(id, rule)| rule.is_active() == active && !others.contains_key(*id))
                .map(|(id, rule)| (*id, traits(rule)))
                .collect::<Vec<_>>()
        };
        let renames = matching::renames(only_in(&old, &new), only_in(&new, &old));
        former_ids.extend(renames.into_iter().map(|(old, new)| (new, old)));
    }
    let mut pairs: Vec<RulePair> = (new.iter())
        .map(|(id, &latest)| RulePair {
            old: old.remove(former_ids.get(id).unwrap_or(id)),
            new: Some(latest),
            latest,
        })
        .collect();
    pairs.extend(old.into_values().map(|latest| RulePair {
        old: Some(latest),
        new: None,
        latest,
    }));
    pairs.sort_by_key(|pair| &pair.latest.id);
    pairs
}

fn traits(rule: &Rule) -> Traits {
    let subject = [&rule.surface].into_iter().chain(&rule.path);
    let anchors = rule.specification.iter().flat_map(|group| &group.locations);
    let citations = (rule.fixtures.iter()).map(|it| format!("{}#{}", it.path, it.pointer));
    Traits::new([&rule.title, &rule.summary, &rule.description])
        .with_words(1.0, &rule.id)
        .with_words(1.0, &rule.title)
        .with_words(2.0, &rule.summary)
        .with_words(1.0, &rule.description)
        .with(2.0, subject)
        .with(3.0, anchors.map(|at| at.rsplit('#').next().unwrap_or(at)))
        .with(3.0, citations)
        .with(3.0, &rule.document_schema)
}

impl RulePair<'_> {
    /// How the record changed, which may be not at all.
    pub fn change(&self, background: &Background) -> RecordChange {
        let id = &self.latest.id;
        let edits = |(old, new)| record::edits(old, new, background);
        RecordChange {
            id: id.clone(),
            renamed_from: self.old.map(|old| old.id.clone()).filter(|old| old != id),
            title: self.latest.title.clone(),
            fate: match [self.old, self.new].map(|rule| rule.map(Rule::is_active)) {
                [None, _] => Fate::Added,
                [_, None] => Fate::Removed,
                [Some(true), Some(false)] => Fate::Retired,
                [Some(false), Some(true)] => Fate::Reinstated,
                _ => Fate::Kept,
            },
            edits: self.old.zip(self.new).map(edits).unwrap_or_default(),
        }
    }
}

impl RecordChange {
    /// Whether the record is as it was.
    pub fn is_empty(&self) -> bool {
        self.fate == Fate::Kept && self.renamed_from.is_none() && self.edits.is_empty()
    }
}
