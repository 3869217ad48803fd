//! Finds a spec's parts and reads them.

use std::collections::{BTreeMap, BTreeSet};
#[cfg(feature = "git")]
use std::path::Path;

use serde::Deserialize;

use super::edition::{folder_and_root, front_matter};
#[cfg(feature = "git")]
use super::git;
use super::inherited::{read_shape, read_types};
use super::{Files, Layout, Links, Settings, Spec};
use crate::keywords::with_applied;
use crate::limits::MAX_SCHEMA_VALUES;
use crate::text::last_segment;
use crate::{Catalog, Diagnostic, Rule, SCOPE, Unchecked, Value, parallel};

const REPOSITORY: &str = "https://github.com/mcpdesc/mcpdesc-specification";
const RENDERED: &str = "https://mcpdesc.org/docs/specification";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct UncheckedFile {
    unchecked_requirements: Vec<Unchecked>,
}

impl Spec {
    /// Reads a folder, `REV:FOLDER` or `REV` of the current repository. `overrides` go before the
    /// spec's own `mcprules.yaml`.
    #[cfg(feature = "git")]
    pub fn open(origin: &str, overrides: &Settings) -> Result<Self, Diagnostic> {
        Self::open_any(origin, overrides)?.with_catalog()
    }

    /// Like [`Spec::open`], but also takes a release from before rules were cataloged, which has a
    /// schema and no [`rules`](Spec::rules). Such a spec can be compared, and nothing else.
    #[cfg(feature = "git")]
    pub fn open_any(origin: &str, overrides: &Settings) -> Result<Self, Diagnostic> {
        let path = Path::new(origin);
        let files = if path.is_dir() {
            Files::folder(path)?
        } else if path.exists() {
            let cause = "a spec is a folder or a revision, not a file";
            return Err(Diagnostic::new(origin, cause));
        } else {
            let (revision, folder) = origin.split_once(':').unwrap_or((origin, ""));
            Files::revision(Path::new("."), revision, folder)?
        };
        Self::read(origin, files, overrides)
    }

    /// Whether [`Spec::open`] takes a name for a path, although a revision has it too.
    #[cfg(feature = "git")]
    pub fn hides_revision(origin: &str) -> bool {
        !origin.starts_with(['.', '/'])
            && Path::new(origin).exists()
            && git::commit_of(Path::new("."), origin).is_ok()
    }

    /// Reads the spec that some files hold, and calls it `origin` in reports.
    pub fn load(origin: &str, files: Files, overrides: &Settings) -> Result<Self, Diagnostic> {
        Self::read(origin, files, overrides)?.with_catalog()
    }

    /// This spec, unless it has no catalog.
    pub fn with_catalog(self) -> Result<Self, Diagnostic> {
        if !self.rules.is_empty() {
            return Ok(self);
        }
        let cause = format!(
            "MCP Description {} has a schema but no catalog: `{}` has no rule records",
            self.version,
            self.files.display(&self.layout.rules)
        );
        let help = "only `mcprules diff` can do without them";
        Err(Diagnostic::new(&self.origin, cause).help(help))
    }

    fn read(origin: &str, files: Files, overrides: &Settings) -> Result<Self, Diagnostic> {
        let (files, root) = folder_and_root(files)?;
        let mut settings = overrides.clone();
        for folder in [&files].into_iter().chain(&root) {
            settings = settings.or(Settings::read(folder)?);
        }
        settings.check_paths(&files)?;
        let published_layout = !settings.paths.contains_key("rules");
        let mut layout = settings.layout();
        let (rules, rule_files) = read_rules(&files, &settings, &layout)?;

        let front = front_matter(&files, &layout.sections)?;
        let Some(version) = settings.version.take().or(front.version.clone()) else {
            return Err(Diagnostic::new(origin, no_version(&rules, &layout)));
        };
        if layout.schema.is_empty() {
            layout.schema = format!("../../schemas/mcp-description/{version}.json");
        }
        let schema = files.source(&layout.schema)?.parse_tree()?;
        if schema.value_count() > MAX_SCHEMA_VALUES {
            let cause = format!("the schema has more than the limit of {MAX_SCHEMA_VALUES} values");
            return Err(files.error(&layout.schema, cause));
        }
        let types = read_types(&files, &layout.types)?;
        let shape = read_shape(&files, &layout.shape, &types)?;
        let unshaped = shape
            .unshaped_in(&schema)
            .map_err(|cause| files.error(&layout.schema, cause))?;

        let tag = settings.tag.take().or(front.tags().next().cloned());
        let folder = last_segment(files.spec_folder());
        let is_draft = folder == "draft" || front.released == Some(false);
        let mut links = settings.links.clone();
        if let Some(tag) = tag.as_ref().filter(|_| published_layout) {
            let folder = if is_draft { "draft" } else { &version };
            link_to_published(&mut links, tag, folder);
        }
        let mut spec = Self {
            origin: origin.into(),
            name: settings.name.take().unwrap_or("MCP Description".into()),
            at_tag: tag.as_ref().is_some_and(|tag| files.is_at_tag(tag)),
            notice: settings.notice.take(),
            slug_prefix: settings.slug_prefix.take(),
            links: with_final_slashes(links),
            unchecked: read_unchecked(&files, &layout.unchecked)?,
            protocol_versions: protocol_versions(&schema, &rules),
            version,
            tag,
            is_draft,
            published_layout,
            layout,
            rules,
            rule_files,
            schema,
            shape,
            types,
            checks: Default::default(),
            aliases: Default::default(),
            unused_checks: Vec::new(),
            unused_aliases: Vec::new(),
            unshaped,
            files,
        };
        spec.read_checks(&settings)?;
        Ok(spec)
    }
}

/// What to say of a folder without a version. If it has no rules either, it is most likely no spec.
fn no_version(rules: &[Rule], layout: &Layout) -> String {
    match rules {
        [] => format!(
            "no spec here: `{}` has no rule records, and no mcprules.yaml says where else they are",
            layout.rules
        ),
        _ => "the spec has no `version`, in its first section or in mcprules.yaml".into(),
    }
}

type RuleFiles = BTreeMap<String, Vec<String>>;

fn read_rules(
    files: &Files,
    settings: &Settings,
    layout: &Layout,
) -> Result<(Vec<Rule>, RuleFiles), Diagnostic> {
    let (mut rules, mut rule_files) = (Vec::new(), RuleFiles::new());
    let paths = settings.files_of("rules", "rule", files)?;
    let read = |path: &String| files.source(path)?.parse_yaml::<Catalog>();
    let catalogs = parallel::map(&paths, read);
    for (path, file) in paths.into_iter().zip(catalogs) {
        let file = file?;
        if !file.unchecked_requirements.is_empty() {
            let cause = format!("`uncheckedRequirements` belong in `{}`", layout.unchecked);
            return Err(files.error(&path, cause));
        }
        rule_files.insert(path, file.rules.iter().map(|r| r.id.clone()).collect());
        rules.extend(file.rules);
    }
    rules.sort_by(|a, b| a.id.cmp(&b.id));
    Ok((rules, rule_files))
}

fn read_unchecked(files: &Files, path: &str) -> Result<Vec<Unchecked>, Diagnostic> {
    if !files.exists(path) {
        return Ok(Vec::new());
    }
    let file: UncheckedFile = files.source(path)?.parse_yaml()?;
    Ok(file.unchecked_requirements)
}

fn link_to_published(links: &mut Links, tag: &str, folder: &str) {
    let source = format!("{REPOSITORY}/blob/{tag}/spec/{folder}");
    let source = links.source.get_or_insert(source).clone();
    links.specification.get_or_insert(source);
    let edition = tag.strip_prefix('v').unwrap_or(tag);
    let rendered = format!("{RENDERED}/{edition}");
    links.sections.get_or_insert(rendered);
}

fn with_final_slashes(mut links: Links) -> Links {
    for url in links.each().into_iter().flatten() {
        if !url.ends_with('/') {
            url.push('/');
        }
    }
    links
}

/// The versions that the schema lets a document declare or, if it sets no list, those of the tables.
fn protocol_versions(schema: &Value, rules: &[Rule]) -> Vec<String> {
    let keyword = |start, name| {
        let applied = with_applied(schema, &[start], &[]);
        applied.into_iter().find_map(|it| it.get(name))
    };
    let scope = schema.get("properties").and_then(|all| all.get(SCOPE));
    let listed = scope.and_then(|scope| keyword(keyword(scope, "items")?, "enum"));
    let versions: BTreeSet<&str> = match listed {
        Some(listed) => listed.items().iter().filter_map(Value::as_str).collect(),
        None => (rules.iter().filter_map(Rule::table))
            .flat_map(|table| table.keys().map(String::as_str))
            .collect(),
    };
    versions.into_iter().map(str::to_owned).collect()
}
