//! What says which edition a spec is: its front matter, and its repository's status file.

use serde::Deserialize;

use super::{Files, Spec};
use crate::{Diagnostic, Source};

pub(super) const STATUS: &str = "specification-status.json";

#[derive(Deserialize)]
struct RepositoryStatus {
    stable: Option<Stable>,
    draft: Option<serde::de::IgnoredAny>,
}

#[derive(Deserialize)]
struct Stable {
    version: String,
    path: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub(super) struct FrontMatter {
    pub version: Option<String>,
    pub release_tag: Option<String>,
    pub snapshot_tag: Option<String>,
    pub edition_tag: Option<String>,
    pub released: Option<bool>,
}

impl Spec {
    /// Its first section, cut off after the YAML front matter, if it has any.
    pub fn front_matter(&self) -> Result<Option<Source>, Diagnostic> {
        front_matter_source(&self.files, &self.layout.sections)
    }

    /// The `specification-status.json` of the repository around it, if that has one.
    pub fn status_file(&self) -> Result<Option<Source>, Diagnostic> {
        let path = format!("../../{STATUS}");
        (self.files.is_file(&path).then(|| self.files.source(&path))).transpose()
    }
}

/// The folder that the root of the published repository stands for: that of the tag which it was
/// read from, or else the draft, or else the stable release.
pub(super) fn current_edition(files: &Files) -> Result<Files, Diagnostic> {
    let status: RepositoryStatus = files.source(STATUS)?.parse_json()?;
    if let Some(tagged) = files.revision_name().and_then(|it| edition_of(files, it)) {
        return Ok(tagged);
    }
    match (status.draft, status.stable) {
        (Some(_), _) => files.enter("spec/draft"),
        // A `version` that disagrees with the `path` is for the gate to report.
        (_, Some(Stable { version, path })) => (files.enter(&format!("spec/{version}")))
            .or_else(|error| path.and_then(|it| files.enter(&it).ok()).ok_or(error)),
        _ => Err(files.error(STATUS, "names neither a `draft` nor a `stable` version")),
    }
}

/// The folder whose front matter names a tag. Failing that, the folder of the tag's version, since
/// the later editions of a release, such as `v0.8.0+editorial.1`, leave its front matter alone.
fn edition_of(root: &Files, revision: &str) -> Option<Files> {
    let tag = revision.strip_prefix("refs/").unwrap_or(revision);
    let tag = tag.strip_prefix("tags/").unwrap_or(tag);
    let base = tag.split('+').next()?;
    let version = base.strip_prefix('v').and_then(|it| it.split('-').next());
    let closeness = |name: &String| {
        let name = name.strip_suffix('/')?;
        let files = root.enter(&format!("spec/{name}")).ok()?;
        // A fault in it is reported once the folder is chosen.
        let front = front_matter(&files, "sections").unwrap_or_default();
        let tags = [front.edition_tag, front.snapshot_tag, front.release_tag];
        let names = |tag: &str| tags.iter().flatten().any(|it| it == tag);
        let has_version =
            version.is_some_and(|it| it == name || front.version.as_deref() == Some(it));
        let rank = [names(tag), names(base), has_version]
            .iter()
            .position(|it| *it)?;
        Some((rank, files))
    };
    let folders = root.list("spec").ok()?;
    let closest = folders.iter().filter_map(closeness).min_by_key(|it| it.0);
    closest.map(|(_, files)| files)
}

pub(super) fn front_matter(files: &Files, sections: &str) -> Result<FrontMatter, Diagnostic> {
    let Some(source) = front_matter_source(files, sections)? else {
        return Ok(FrontMatter::default());
    };
    Ok(source.parse_yaml::<Option<_>>()?.unwrap_or_default())
}

fn front_matter_source(files: &Files, sections: &str) -> Result<Option<Source>, Diagnostic> {
    let names = files.list(sections)?;
    let is_section = |name: &&String| name.ends_with(".md") && !name.starts_with('.');
    let Some(first) = names.iter().find(is_section) else {
        return Ok(None);
    };
    let mut source = files.source(&format!("{sections}/{first}"))?;
    match source.text.find("\n---") {
        Some(end) if source.text.starts_with("---") => source.text.truncate(end),
        _ => return Ok(None),
    }
    Ok(Some(source))
}
