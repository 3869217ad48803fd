//! The pages of one version of a spec. The templates are in the crate's `templates` folder.

mod changes;
mod frame;
mod guides;
mod index;
mod rule;
mod sources;

use std::collections::HashMap;
use std::fmt;

use askama::Template;
use mcprules_conformance::sections::Sections;
use mcprules_model::{Diagnostic, Owner, Rule, Spec};
use rayon::prelude::*;

use crate::evidence::Evidence;
use crate::links::{self, Links};
use crate::prose::{Origin, Prose};
use crate::versions::Versions;
use crate::{BuildError, Format, Options, assets, catalog};

/// Paths from the site's root, each with its text.
type Files = Vec<(String, String)>;

/// One version of a spec, with all that its pages draw on.
pub struct Edition<'a> {
    pub spec: &'a Spec,
    pub evidence: Evidence<'a>,
    versions: &'a Versions<'a>,
    /// Which of the versions this is.
    index: usize,
    options: &'a Options,
    links: Links<'a>,
    sections: Sections,
    sections_by_anchor: HashMap<String, String>,
    overview: Prose,
    /// The rules of each owner that has any.
    owners: Vec<&'a [Rule]>,
}

/// A place that a record cites.
struct Place {
    /// The section that holds it, such as `9. Tools`.
    section: Option<String>,
    label: String,
    url: Option<String>,
    /// The requirement's text; empty where the spec doesn't have it.
    quote: Prose,
}

impl<'a> Edition<'a> {
    pub fn new(
        versions: &'a Versions<'a>,
        index: usize,
        options: &'a Options,
    ) -> Result<Self, BuildError> {
        let spec = versions.list[index].spec;
        check_page_names(spec)?;
        let (evidence, sections) = rayon::join(
            || Evidence::gather(spec, options.validator.as_ref()),
            || Sections::load(spec),
        );
        let (sections, links) = (sections?, Links::new(spec)?);
        Ok(Self {
            evidence: evidence?,
            sections_by_anchor: sections_by_anchor(&sections),
            sections,
            overview: guides::read_overview(spec, &links)?,
            owners: spec.rules.chunk_by(|a, b| prefix(a) == prefix(b)).collect(),
            spec,
            versions,
            index,
            options,
            links,
        })
    }

    /// This version's files. The latest version also has those that lie above all versions.
    pub fn files(&self) -> Result<Files, BuildError> {
        let pages = (0..self.spec.rules.len())
            .into_par_iter()
            .map(|index| rule::files(self, index));
        let pages: Vec<Files> = pages.collect::<Result<_, _>>()?;
        let mut files: Files = pages.into_iter().flatten().collect();
        files.extend(index::files(self)?);
        files.extend(guides::overview(self)?);
        files.extend(guides::unchecked(self)?);
        if self.wants(Format::Html) {
            files.extend(sources::files(self)?);
            files.extend(assets::files(self.spec).map(|(path, text)| (path.into(), text)));
        }
        let rules = catalog::rules(self.spec);
        files.extend(
            catalog::manifest(self.spec, &rules)?.map(|text| ("manifest.json".into(), text)),
        );
        files.push(("rules.json".into(), rules));

        for (path, _) in &mut files {
            path.insert_str(0, &self.versions.list[self.index].folder);
        }
        if self.index > 0 && self.index + 1 == self.versions.list.len() {
            files.extend(changes::files(self)?);
        }
        Ok(files)
    }

    /// What the version is called, such as `0.9.0-rc.3`.
    fn name(&self) -> &str {
        &self.versions.list[self.index].name
    }

    fn wants(&self, format: Format) -> bool {
        self.options.only.is_none_or(|only| only == format)
    }

    /// A page in the formats that are wanted. Its Markdown path is `name` with `.md`.
    fn render(
        &self,
        path: &str,
        html: impl Template,
        name: &str,
        markdown: impl Template,
    ) -> askama::Result<Files> {
        let mut files = Files::new();
        if self.wants(Format::Html) {
            files.push((path.into(), html.render()? + "\n"));
        }
        if self.wants(Format::Markdown) {
            files.push((
                format!("{name}.md"),
                markdown.render()?.trim_end().to_owned() + "\n",
            ));
        }
        Ok(files)
    }

    /// The web address of a fixture, named as a citation names it.
    fn fixture_url(&self, cited: &str) -> Option<String> {
        self.links.source(&self.spec.fixture_path(cited))
    }

    /// A location of a record, with its requirement where the spec has the text.
    fn place(&self, location: &str) -> Place {
        let (file, anchor) = location.split_once('#').unwrap_or((location, ""));
        let found = self.sections.find(location);
        let section = links::section(file).filter(|_| !anchor.is_empty());
        let title = |(number, name): (u32, &str)| {
            let heading = found.and_then(|(page, _)| page.headings.first());
            heading.map_or_else(
                || format!("{number}. {}", title_case(name)),
                |it| it.text.clone(),
            )
        };
        // The sections are written as one text, so `#anchor` may be in any of them.
        let target = |target: &str| {
            let home = target
                .strip_prefix('#')
                .and_then(|it| self.sections_by_anchor.get(it));
            self.links
                .written_in(home.map_or(file, String::as_str), target)
        };
        let quote = found.map(|(_, found)| Prose::parse(&found.text, Origin::Requirement, target));
        Place {
            label: section.map_or(without_commit(location), |_| anchor).into(),
            section: section.map(title),
            url: self.links.cited(location),
            quote: quote.unwrap_or_default(),
        }
    }
}

/// A rule's page from its version's root, without `.md` or `/index.html`.
pub fn rule_path(rule: &Rule) -> String {
    format!("{}/{}", rule.owner, rule.slug())
}

/// The owner that a rule's ID names.
fn prefix(rule: &Rule) -> &str {
    rule.id.split('.').next().unwrap_or_default()
}

fn owner_name(owner: Owner) -> &'static str {
    match owner {
        Owner::Mcp => "MCP",
        Owner::Mcpdesc => "MCP Description",
        Owner::JsonSchema => "JSON Schema",
    }
}

/// The path in a permalink to GitHub. Any other location stays whole.
fn without_commit(location: &str) -> &str {
    let path = || {
        location
            .strip_prefix("https://github.com/")?
            .split_once("/blob/")?
            .1
            .split_once('/')
    };
    path().map_or(location, |(_, path)| path)
}

/// The section, as records cite it, that has each heading's and each requirement's anchor.
fn sections_by_anchor(sections: &Sections) -> HashMap<String, String> {
    let mut found = HashMap::new();
    for page in &sections.pages {
        let cited = format!(
            "sections/{}",
            page.path.rsplit('/').next().unwrap_or_default()
        );
        let headings = page.headings.iter().map(|heading| &heading.slug);
        for anchor in headings.chain(page.requirements.iter().map(|it| &it.id)) {
            found.entry(anchor.clone()).or_insert_with(|| cited.clone());
        }
    }
    found
}

fn title_case(name: &str) -> String {
    let capitalized = |word: &str| {
        let mut letters = word.chars();
        letters
            .next()
            .into_iter()
            .flat_map(char::to_uppercase)
            .chain(letters)
            .collect::<String>()
    };
    name.split('-')
        .map(capitalized)
        .collect::<Vec<_>>()
        .join(" ")
}

/// Fails if a rule's page would replace another's, or lie among those of another owner.
fn check_page_names(spec: &Spec) -> Result<(), Diagnostic> {
    let mut taken = HashMap::new();
    for rule in &spec.rules {
        let (id, path) = (&rule.id, rule_path(rule));
        let cause = match taken.insert(path.clone(), id) {
            Some(other) => format!("`{other}` and `{id}` would both have the page `{path}`"),
            None if prefix(rule) == rule.owner.to_string() => continue,
            None => format!(
                "`{id}` has the owner `{}`, which isn't the one in its ID",
                rule.owner
            ),
        };
        let (file, _) = spec.rule_file(id).unwrap_or_default();
        return Err(spec.files.error(file, cause));
    }
    Ok(())
}

/// Escapes every value in the Markdown templates. `askama.toml` names it.
#[derive(Clone, Copy)]
pub struct MarkdownText;

impl askama::filters::Escaper for MarkdownText {
    fn write_escaped_str<W: fmt::Write>(&self, mut to: W, text: &str) -> fmt::Result {
        to.write_str(&Prose::verbatim(text).markdown().0)
    }
}
