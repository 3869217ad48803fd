//! What a site of several versions adds: their list, their changes, and each rule's history.

use askama::Template;
use askama::filters::Safe;
use mcprules_diff::{Change, Comparison};
use mcprules_model::Rule;

use super::frame::Frame;
use super::{Edition, Files, rule_path};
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

#[derive(Template)]
#[template(path = "versions.html")]
struct VersionsHtml<'a> {
    frame: &'a Frame<'a>,
    releases: &'a [Release<'a>],
}

#[derive(Template)]
#[template(path = "versions.md")]
struct VersionsMarkdown<'a> {
    frame: &'a Frame<'a>,
    releases: &'a [Release<'a>],
}

#[derive(Template)]
#[template(path = "changes.html")]
struct ChangesHtml<'a> {
    frame: &'a Frame<'a>,
    releases: &'a [Release<'a>],
}

#[derive(Template)]
#[template(path = "changes.md")]
struct ChangesMarkdown<'a> {
    frame: &'a Frame<'a>,
    releases: &'a [Release<'a>],
}

/// The two pages that lie above all versions.
pub fn files(latest: &Edition) -> askama::Result<Files> {
    let versions = latest.versions;
    let steps = versions.list.iter().zip(&versions.steps);
    let sinces =
        std::iter::once(None).chain(steps.map(|(old, step)| Some((old, &step.comparison))));
    let releases = versions
        .list
        .iter()
        .zip(sinces)
        .map(|(version, since)| Release { version, since });
    let mut releases: Vec<Release> = releases.collect();
    releases.reverse();
    let releases = &releases[..];

    let description = "The validation rules of each version, newest first.";
    let frame = &Frame::new(latest, "index.html", "Versions", description).above_versions();
    let (html, markdown) = (
        VersionsHtml { frame, releases },
        VersionsMarkdown { frame, releases },
    );
    let mut files = latest.render(&frame.path, html, "index", markdown)?;

    let description = "How the rules changed from each version to the next.";
    let changed = releases.iter().filter(|release| release.since.is_some());
    let frame = &Frame {
        contents: changed
            .map(|release| (release.anchor().into(), release.version.name.clone()))
            .collect(),
        ..Frame::new(latest, "changes.html", "Changes", description).above_versions()
    };
    let (html, markdown) = (
        ChangesHtml { frame, releases },
        ChangesMarkdown { frame, releases },
    );
    files.extend(latest.render(&frame.path, html, "changes", markdown)?);
    Ok(files)
}

/// A rule's life over all versions, newest first. It is empty in a site of one version.
pub fn history<'a>(edition: &'a Edition, rule: &Rule) -> Vec<Event<'a>> {
    let versions = edition.versions;
    let event = |(index, version): (usize, &'a Version)| {
        let id = versions.id_in(&rule.id, edition.index, index);
        let step = index
            .checked_sub(1)
            .and_then(|before| versions.steps.get(before));
        let Some(change) = step.and_then(|step| step.change(id)) else {
            let verdict = if index == 0 {
                "oldest version here"
            } else {
                "unchanged"
            };
            let (verdict, details) = (verdict.into(), Prose::default());
            return version.spec.rule(id).map(|_| Event {
                version,
                verdict,
                details,
            });
        };
        let verdict = match change.record.change {
            Change::Added => "added".into(),
            Change::Removed => "removed".into(),
            Change::Retired => "retired".into(),
            Change::Reinstated => "reinstated".into(),
            _ if change.behavior != Default::default() => change.behavior.to_string(),
            _ if change.record.renamed_from.is_some() => "renamed".into(),
            _ => "changed".into(),
        };
        let details = Prose::outline(&change.item(MOST_FINDINGS).children);
        Some(Event {
            version,
            verdict,
            details,
        })
    };
    let all = versions.list.iter().enumerate().rev();
    all.filter(|_| !versions.steps.is_empty())
        .filter_map(event)
        .collect()
}

impl Release<'_> {
    fn anchor(&self) -> &str {
        self.version.folder.trim_end_matches('/')
    }

    fn sections(&self) -> Vec<(&'static str, Prose)> {
        let sections = self
            .since
            .iter()
            .flat_map(|(_, changes)| changes.sections(MOST_FINDINGS));
        sections
            .map(|(heading, items)| (heading, Prose::outline(&items)))
            .collect()
    }

    /// Prose in which a rule's ID leads to its page in this version, or else in the one before.
    fn html(&self, prose: &Prose) -> Safe<String> {
        Safe(prose.html(|id| {
            let mut sides = [self.version]
                .into_iter()
                .chain(self.since.map(|(old, _)| old));
            sides.find_map(|side| {
                Some(format!(
                    "{}{}/index.html",
                    side.folder,
                    rule_path(side.spec.rule(id)?)
                ))
            })
        }))
    }
}
