//! What a site of several versions adds: their list and their changes.

use askama::filters::Safe;
use mcprules_diff::Comparison;

use super::edition::Edition;
use super::frame::{Files, Frame, render};
use crate::names::{rule_path, unchecked_anchors};
use crate::prose::Prose;
use crate::versions::Version;

/// How many of a rule's gained and lost findings are listed.
pub(super) const MOST_FINDINGS: usize = 5;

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

impl Release<'_> {
    fn anchor(&self) -> &str {
        self.version.folder.trim_end_matches('/')
    }

    fn sections(&self) -> Vec<(&'static str, Prose)> {
        let sections = (self.since.iter()).flat_map(|(_, it)| it.sections(MOST_FINDINGS));
        let as_prose = |(heading, items): (_, Vec<_>)| (heading, Prose::outline(&items));
        sections.map(as_prose).collect()
    }

    /// Prose in which a rule's ID or an unchecked requirement leads to its place in this version, or
    /// else in the one before.
    fn html(&self, prose: &Prose) -> Safe<String> {
        let sides = [Some(self.version), self.since.map(|(old, _)| old)];
        let page = |side: &Version, id: &str| {
            if let Some(rule) = side.spec.rule(id) {
                return Some(format!("{}{}/index.html", side.folder, rule_path(rule)));
            }
            let unchecked = &side.spec.unchecked;
            let at = unchecked.iter().position(|it| it.location == id)?;
            let anchor = unchecked_anchors(unchecked).into_iter().nth(at)?;
            Some(format!("{}unchecked.html#{anchor}", side.folder))
        };
        Safe(prose.html(|id| sides.iter().flatten().find_map(|side| page(side, id))))
    }
}
