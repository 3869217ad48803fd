//! The versions of a site: their order, their folders, and what changed from each to the next.

use std::collections::{HashMap, HashSet};

use mcprules_diff::{self as diff, Comparison, RuleChange};
use mcprules_model::text::unique;
use mcprules_model::{Diagnostic, Spec};

use crate::names::file_name;
use crate::overview;
use crate::prose::Prose;

/// Where mcpdesc.org has the rules, in a folder for each version.
const PUBLISHED_ROUTE: &str = "docs/rules";

/// One version's place in the site.
pub struct Version<'a> {
    pub spec: &'a Spec,
    /// What it is called, such as `0.9.0-rc.3`.
    pub name: String,
    /// Its folder with a final `/`; empty if it is the only version.
    pub folder: String,
    /// Empty if it has none.
    pub overview: Prose,
    /// What changed since the version before it. The oldest has none.
    pub changes: Option<Comparison>,
    /// The ID of each rule that was renamed since then, by its former ID.
    renames: HashMap<String, String>,
}

pub struct Versions<'a> {
    /// Oldest first.
    pub list: Vec<Version<'a>>,
    /// The route of the site's root in a Starlight site.
    pub slug_prefix: String,
}

impl<'a> Versions<'a> {
    pub fn new(specs: &'a [Spec]) -> Result<Self, Diagnostic> {
        let mut specs: Vec<&Spec> = specs.iter().collect();
        let number = |spec: &Spec| semver::Version::parse(release(spec)).ok();
        // Versions that can't be told apart, or be compared at all, stay as they were given.
        if specs.iter().all(|spec| number(spec).is_some()) {
            specs.sort_by_cached_key(|spec| (number(spec), spec.is_preview()));
        }
        let (mut taken, mut list) = (HashSet::new(), Vec::<Version>::new());
        for &spec in &specs {
            let namesakes = specs.iter().filter(|it| release(it) == release(spec));
            let is_shared = namesakes.count() > 1;
            let base = match spec.files.commit().and_then(|commit| commit.get(..7)) {
                _ if !is_shared || spec.at_tag => release(spec).into(),
                Some(commit) => format!("{}-{commit}", release(spec)),
                None if spec.is_preview() => format!("{}-preview", release(spec)),
                None => release(spec).into(),
            };
            let name = unique(&base, |name| {
                !name.is_empty() && taken.insert(file_name(name))
            });
            let compare = |old: &Version| {
                let options = diff::Options {
                    old_name: Some(old.name.clone()),
                    ..diff::Options::default()
                };
                diff::compare(old.spec, spec, &options)
            };
            let changes = list.last().map(compare).transpose()?;
            let rules = changes.iter().flat_map(|it| &it.rules);
            let renames = rules.filter_map(|it| Some((it.renamed_from.clone()?, it.id.clone())));
            list.push(Version {
                spec,
                folder: match specs.len() {
                    1 => String::new(),
                    _ => file_name(&name) + "/",
                },
                name,
                overview: overview::read(spec)?,
                renames: renames.collect(),
                changes,
            });
        }
        let slug_prefix = slug_prefix(&list)?;
        Ok(Self { list, slug_prefix })
    }

    /// The ID that a rule of one version has, or would have, in another.
    pub fn id_in<'b>(&'b self, mut id: &'b str, from: usize, to: usize) -> &'b str {
        for later in self.list[..=to].iter().skip(from + 1) {
            id = later.renames.get(id).map_or(id, String::as_str);
        }
        for version in self.list[..=from].iter().skip(to + 1).rev() {
            let former = version.change(id).and_then(|it| it.renamed_from.as_deref());
            id = former.unwrap_or(id);
        }
        id
    }
}

impl Version<'_> {
    /// How a rule changed since the version before, by its ID in this one.
    pub fn change(&self, id: &str) -> Option<&RuleChange> {
        let rules = &self.changes.as_ref()?.rules;
        rules.get(rules.binary_search_by_key(&id, |it| &it.id).ok()?)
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
fn release(spec: &Spec) -> &str {
    let tag = spec.tag.as_deref();
    tag.map_or(&spec.version, |tag| tag.strip_prefix('v').unwrap_or(tag))
}
