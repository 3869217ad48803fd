//! The versions of a site: their order, their folders, and what changed from each to the next.

use std::collections::{HashMap, HashSet};

use mcprules_diff::{self as diff, Comparison, RuleChange};
use mcprules_model::{Diagnostic, Spec};

use crate::names::file_name;

/// Where mcpdesc.org has the rules, in a folder for each version.
const PUBLISHED_ROUTE: &str = "docs/rules";

/// One version's place in the site.
pub struct Version<'a> {
    pub spec: &'a Spec,
    /// What it is called, such as `0.9.0-rc.3`.
    pub name: String,
    /// Its folder with a final `/`; empty if it is the only version.
    pub folder: String,
}

/// What changed between two neighboring versions.
pub struct Step {
    pub comparison: Comparison,
    /// The index of each changed rule in the comparison, by its later ID.
    changes: HashMap<String, usize>,
    later_ids: HashMap<String, String>,
}

pub struct Versions<'a> {
    /// Oldest first.
    pub list: Vec<Version<'a>>,
    /// The step at an index leads from the version at that index to the next.
    pub steps: Vec<Step>,
    /// The route of the site's root in a Starlight site.
    pub slug_prefix: String,
}

impl<'a> Versions<'a> {
    pub fn new(specs: &'a [Spec]) -> Result<Self, Diagnostic> {
        let mut specs: Vec<&Spec> = specs.iter().collect();
        let number = |spec: &Spec| semver::Version::parse(edition(spec)).ok();
        // Versions that can't be told apart, or be compared at all, stay as they were given.
        if specs.iter().all(|spec| number(spec).is_some()) {
            specs.sort_by_cached_key(|spec| (number(spec), spec.is_preview()));
        }
        let mut taken = HashSet::new();
        let version = |&spec: &&'a Spec| {
            let namesakes = specs.iter().filter(|it| edition(it) == edition(spec));
            let is_shared = namesakes.count() > 1;
            let base = match spec.files.commit().and_then(|commit| commit.get(..7)) {
                _ if !is_shared || spec.at_tag => edition(spec).into(),
                Some(commit) => format!("{}-{commit}", edition(spec)),
                None if spec.is_preview() => format!("{}-preview", edition(spec)),
                None => edition(spec).into(),
            };
            let mut names =
                std::iter::once(base.clone()).chain((2..).map(|n| format!("{base}-{n}")));
            let name = names.find(|name| !name.is_empty() && taken.insert(file_name(name)));
            let name = name.unwrap_or_default();
            let folder = if specs.len() > 1 {
                file_name(&name) + "/"
            } else {
                String::new()
            };
            Version { spec, name, folder }
        };
        let steps = specs.array_windows().map(|[old, new]| Step::new(old, new));
        let list: Vec<Version> = specs.iter().map(version).collect();
        Ok(Self {
            steps: steps.collect::<Result<_, _>>()?,
            slug_prefix: slug_prefix(&list)?,
            list,
        })
    }

    /// The ID that a rule of one version has, or would have, in another.
    pub fn id_in<'b>(&'b self, id: &'b str, from: usize, to: usize) -> &'b str {
        let steps = self.steps.iter().take(from.max(to)).skip(from.min(to));
        if from < to {
            steps.fold(id, |id, step| {
                step.later_ids.get(id).map_or(id, String::as_str)
            })
        } else {
            let former = |id, step: &'b Step| step.change(id)?.record.renamed_from.as_deref();
            steps
                .rev()
                .fold(id, |id, step| former(id, step).unwrap_or(id))
        }
    }
}

impl Step {
    fn new(old: &Spec, new: &Spec) -> Result<Self, Diagnostic> {
        let comparison = diff::compare(old, new, &diff::Options::default())?;
        let records = comparison.rules.iter().map(|rule| &rule.record);
        let renames = records
            .clone()
            .filter_map(|it| Some((it.renamed_from.clone()?, it.id.clone())));
        Ok(Self {
            later_ids: renames.collect(),
            changes: records
                .enumerate()
                .map(|(at, it)| (it.id.clone(), at))
                .collect(),
            comparison,
        })
    }

    /// How a rule changed, by its later ID.
    pub fn change(&self, id: &str) -> Option<&RuleChange> {
        self.comparison.rules.get(*self.changes.get(id)?)
    }
}

/// The newest setting among the versions, or else what gives the published routes.
fn slug_prefix(versions: &[Version]) -> Result<String, Diagnostic> {
    let mut specs = versions.iter().rev().map(|version| version.spec);
    let Some((spec, prefix)) = specs.find_map(|it| Some((it, it.slug_prefix.as_ref()?))) else {
        return Ok(match versions {
            [only] => format!("{PUBLISHED_ROUTE}/{}", file_name(&only.name)),
            _ => PUBLISHED_ROUTE.into(),
        });
    };
    let parts: Vec<&str> = prefix.split('/').filter(|part| !part.is_empty()).collect();
    let is_odd = |part: &&str| matches!(*part, "." | "..") || part.contains(['?', '#', ':', '\\']);
    if parts.iter().any(is_odd) {
        let cause =
            format!("`slug-prefix` must be a path such as `{PUBLISHED_ROUTE}`, not `{prefix}`");
        return Err(Diagnostic::new(&spec.origin, cause));
    }
    Ok(parts.join("/"))
}

/// The spec's tag without its `v`, or else its version.
fn edition(spec: &Spec) -> &str {
    let tag = spec.tag.as_deref();
    tag.map_or(&spec.version, |tag| tag.strip_prefix('v').unwrap_or(tag))
}
