//! A rule's life over the versions of a site.

use mcprules_diff::{Behavior, Change, Item, RuleChange};
use mcprules_model::Rule;

use super::changes::MOST_FINDINGS;
use super::edition::Edition;
use crate::prose::Prose;
use crate::versions::Version;

/// What happened to a rule in one version.
pub struct Event<'a> {
    pub version: &'a Version<'a>,
    /// The rule as that version has it, if it does.
    pub rule: Option<&'a Rule>,
    /// Its former and its new ID, if that version renamed it.
    pub rename: Option<(&'a str, &'a str)>,
    /// One word, or a few.
    pub verdict: String,
    pub details: Prose,
}

/// Newest first. It is empty in a site of one version.
pub fn history<'a>(edition: &'a Edition, rule: &Rule) -> Vec<Event<'a>> {
    let versions = edition.versions;
    let event = |(index, version): (usize, &'a Version)| {
        let id = versions.id_in(&rule.id, edition.index, index);
        let (verdict, details) = match version.change(id) {
            Some(change) => (verdict(change), details(change)),
            _ if version.spec.rule(id).is_none() => return None,
            None if version.changes.is_some() => ("unchanged".into(), Vec::new()),
            None => ("oldest version here".into(), Vec::new()),
        };
        let rename = |it: &'a RuleChange| Some((it.renamed_from.as_deref()?, &*it.id));
        Some(Event {
            version,
            rule: version.spec.rule(id),
            rename: version.change(id).and_then(rename),
            verdict,
            details: Prose::outline(&details),
        })
    };
    let all = versions.list.iter().enumerate().rev();
    let all = all.filter(|_| versions.list.len() > 1);
    all.filter_map(event).collect()
}

/// What changed, but for the ID: "renamed from" would be wrong on the page of the former one.
fn details(change: &RuleChange) -> Vec<Item> {
    let mut change = change.clone();
    change.renamed_from = None;
    change.item(MOST_FINDINGS).children
}

fn verdict(rule: &RuleChange) -> String {
    match rule.change {
        Change::Kept if rule.behavior != Behavior::Same => rule.behavior.to_string(),
        Change::Kept if rule.renamed_from.is_some() => "renamed".into(),
        Change::Kept => "changed".into(),
        other => format!("{other:?}").to_lowercase(),
    }
}
