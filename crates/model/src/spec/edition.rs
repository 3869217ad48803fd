//! What says which edition a spec is: its front matter, and its repository's status file.

use serde::Deserialize;

use super::{Files, Spec};
use crate::{Diagnostic, Source};

const STATUS: &str = "specification-status.json";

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
    release_tag: Option<String>,
    snapshot_tag: Option<String>,
    edition_tag: Option<String>,
    pub released: Option<bool>,
}

impl FrontMatter {
    /// The tags that it names, the most specific first.
    pub fn tags(&self) -> impl Iterator<Item = &String> {
        let tags = [&self.edition_tag, &self.snapshot_tag, &self.release_tag];
        tags.into_iter().flatten()
    }
}

impl Spec {
    /// Its first section, cut off after the YAML front matter, if it has any.
    pub fn front_matter(&self) -> Result<Option<Source>, Diagnostic> {
        front_matter_source(&self.files, &self.layout.sections)
    }

    /// The `specification-status.json` of the repository around it, if that has one.
    pub fn status_file(&self) -> Result<Option<Source>, Diagnostic> {
        let path = format!("../../{STATUS}");
        match self.files.is_file(&path) {
            true => self.files.source(&path).map(Some),
            false => Ok(None),
        }
    }
}

/// A spec's folder, and the root of the published repository if it lies in one. `files` can be either.
pub(super) fn folder_and_root(files: Files) -> Result<(Files, Option<Files>), Diagnostic> {
    if files.exists(STATUS) {
        return Ok((current_edition(&files)?, Some(files)));
    }
    let root = files.enter("../..").ok().filter(|root| root.exists(STATUS));
    Ok((files, root))
}

/// The folder that the root of the published repository stands for: that of the tag which it was
/// read from, or else the draft, or else the stable release.
fn current_edition(files: &Files) -> Result<Files, Diagnostic> {
    let status: RepositoryStatus = files.source(STATUS)?.parse_json()?;
    if let Some(tagged) = files.revision_name().and_then(|it| edition_of(files, it)) {
        return Ok(tagged);
    }
    if status.draft.is_some() {
        return files.enter("spec/draft");
    }
    let Some(Stable { version, path }) = status.stable else {
        return Err(files.error(STATUS, "names neither a `draft` nor a `stable` version"));
    };
    match (files.enter(&format!("spec/{version}")), path) {
        // A `version` that disagrees with the `path` is for the gate to report.
        (Err(error), Some(path)) => files.enter(&path).or(Err(error)),
        (of_version, _) => of_version,
    }
}

/// What a folder has in common with a tag, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Shares {
    Tag,
    /// The tag without what follows a `+`.
    Release,
    Version,
}

/// The folder whose front matter names a tag. Failing that, the folder of the tag's version, since
/// the later editions of a release, such as `v0.8.0+editorial.1`, leave its front matter alone.
fn edition_of(root: &Files, revision: &str) -> Option<Files> {
    let tag = revision.strip_prefix("refs/").unwrap_or(revision);
    let tag = tag.strip_prefix("tags/").unwrap_or(tag);
    let release = tag.split('+').next()?;
    let version = release
        .strip_prefix('v')
        .and_then(|it| it.split('-').next());
    let candidate = |name: &String| {
        let name = name.strip_suffix('/')?;
        let files = root.enter(&format!("spec/{name}")).ok()?;
        // A fault in it is reported once the folder is chosen.
        let front = front_matter(&files, "sections").unwrap_or_default();
        let shares = if front.tags().any(|it| it == tag) {
            Shares::Tag
        } else if front.tags().any(|it| it == release) {
            Shares::Release
        } else if version.is_some_and(|it| it == name || front.version.as_deref() == Some(it)) {
            Shares::Version
        } else {
            return None;
        };
        Some((shares, files))
    };
    let folders = root.list("spec").ok()?;
    let candidates = folders.iter().filter_map(candidate);
    let (_, best) = candidates.min_by_key(|(shares, _)| *shares)?;
    Some(best)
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
