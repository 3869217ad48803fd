//! A spec's own checks and aliases must each serve a rule.

use mcprules_model::{Diagnostic, Spec};
use semver::Version;

use super::fault::FaultKind;
use crate::Result;

pub(super) fn check(spec: &Spec, is_published: bool) -> Result<Vec<Diagnostic>> {
    let mut faults = spec.unused_checks.clone();
    // The settings at the repository's root serve every edition, and follow the latest.
    if !is_published || !has_successor(spec)? {
        faults.extend(spec.unused_aliases.iter().cloned());
    }
    Ok(Vec::from_iter(
        faults.into_iter().map(|it| FaultKind::Check.of(it)),
    ))
}

/// Whether a later release or a draft lies beside the spec's folder.
fn has_successor(spec: &Spec) -> Result<bool> {
    let own = Version::parse(&spec.version).ok();
    let is_draft = spec.files.spec_folder().ends_with("draft");
    let is_later = |name: &str| (name == "draft" && !is_draft) || Version::parse(name).ok() > own;
    Ok((spec.files.list("..")?.iter()).any(|name| is_later(name.trim_end_matches('/'))))
}
