//! A rule's life over the versions of a site.

use mcprules_diff::{Behavior, Change, RuleChange};
use mcprules_model::Rule;

use super::changes::MOST_FINDINGS;
use super::edition::Edition;
use crate::prose::Prose;
use crate::versions::Version;

/// What happened to a rule in one version.
pub struct Event<'a> {
    pub version: &'a Version<'a>,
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
            Some(change) => (verdict(change), change.item(MOST_FINDINGS).children),
            _ if version.spec.rule(id).is_none() => return None,
            None if version.changes.is_some() => ("unchanged".into(), Vec::new()),
            None => ("oldest version here".into(), Vec::new()),
        };
        Some(Event {
            version,
            verdict,
            details: Prose::outline(&details),
        })
    };
    let all = versions.list.iter().enumerate().rev();
    let all = all.filter(|_| versions.list.len() > 1);
    all.filter_map(event).collect()
}

fn verdict(rule: &RuleChange) -> String {
    match rule.change {
        Change::Kept if rule.behavior != Behavior::Same => rule.behavior.to_string(),
        Change::Kept if rule.renamed_from.is_some() => "renamed".into(),
        Change::Kept => "changed".into(),
        other => format!("{other:?}").to_lowercase(),
    }
}
