//! What a site of several versions adds: their list, their changes, and each rule's history.

use askama::filters::Safe;
use mcprules_diff::{Behavior, Change, Comparison, RuleChange};
use mcprules_model::Rule;

use super::edition::Edition;
use super::frame::{Files, Frame, render};
use crate::names::rule_path;
use crate::prose::Prose;
use crate::versions::Version;

/// How many of a rule's gained and lost findings are listed.
const MOST_FINDINGS: usize = 5;

/// What happened to a rule in one version.
pub struct Event<'a> {
    pub version: &'a Version<'a>,
    /// One word, or a few.
    pub verdict: String,
    pub details: Prose,
}

/// A version with the changes that led to it.
struct Release<'a> {
    version: &'a Version<'a>,
    /// The version before it, with the comparison. The oldest has none.
    since: Option<(&'a Version<'a>, &'a Comparison)>,
}

/// The two pages that lie above all versions.
pub fn files(latest: &Edition) -> askama::Result<Files> {
    let versions = &latest.versions.list;
    let earlier = [None].into_iter().chain(versions.iter().map(Some));
    let mut all = Vec::from_iter(versions.iter().zip(earlier).map(|(version, old)| Release {
        version,
        since: old.zip(version.changes.as_ref()),
    }));
    all.reverse();

    let description = "The validation rules of each version, newest first.";
    let frame = &Frame::new(latest, "index.html", "Versions", description).above_versions();
    let mut files = render!(frame, &all, [Release<'a>], "versions.html", "versions.md")?;

    let description = "How the rules changed from each version to the next.";
    let changed = all.iter().filter(|release| release.since.is_some());
    let frame = &Frame {
        contents: changed
            .map(|release| (release.anchor().into(), release.version.name.clone()))
            .collect(),
        ..Frame::new(latest, "changes.html", "Changes", description).above_versions()
    };
    let changes = render!(frame, &all, [Release<'a>], "changes.html", "changes.md");
    files.extend(changes?);
    Ok(files)
}

/// A rule's life over all versions, newest first. It is empty in a site of one version.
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

impl Release<'_> {
    fn anchor(&self) -> &str {
        self.version.folder.trim_end_matches('/')
    }

    fn sections(&self) -> Vec<(&'static str, Prose)> {
        let sections = (self.since.iter()).flat_map(|(_, it)| it.sections(MOST_FINDINGS));
        let as_prose = |(heading, items): (_, Vec<_>)| (heading, Prose::outline(&items));
        sections.map(as_prose).collect()
    }

    /// Prose in which a rule's ID leads to its page in this version, or else in the one before.
    fn html(&self, prose: &Prose) -> Safe<String> {
        let sides = [Some(self.version), self.since.map(|(old, _)| old)];
        let page = |side: &Version, id: &str| {
            let path = rule_path(side.spec.rule(id)?);
            Some(format!("{}{path}/index.html", side.folder))
        };
        Safe(prose.html(|id| sides.iter().flatten().find_map(|side| page(side, id))))
    }
}
