//! One version of a spec, with all that its pages draw on.

use std::collections::HashMap;

use mcprules_conformance::sections::Sections;
use mcprules_model::{Diagnostic, Owner, Rule, Spec};

use crate::evidence::{self, Evidence, Proof};
use crate::links::{self, Links};
use crate::names::{rule_path, title_case};
use crate::prose::{Origin, Prose};
use crate::site::{BuildError, Format, Options};
use crate::versions::{Version, Versions};

/// One version of a spec, with all that its pages draw on.
pub struct Edition<'a> {
    pub spec: &'a Spec,
    pub evidence: Evidence<'a>,
    pub versions: &'a Versions<'a>,
    /// Which of the versions this is.
    pub index: usize,
    options: &'a Options,
    pub links: Links<'a>,
    sections: Sections,
    sections_by_anchor: HashMap<String, String>,
    /// Each owner that has rules, with those.
    pub owners: Vec<(Owner, &'a [Rule])>,
}

/// A place that a record cites.
pub struct Place {
    /// The section that holds it, such as `9. Tools`.
    pub section: Option<String>,
    pub label: String,
    pub url: Option<String>,
    /// The requirement's text; empty where the spec doesn't have it.
    pub quote: Prose,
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
            || evidence::gather(spec, options.validator.as_ref()),
            || Sections::load(spec),
        );
        let (sections, links) = (sections?, Links::new(spec)?);
        let by_owner = spec.rules.chunk_by(|a, b| a.owner == b.owner);
        Ok(Self {
            evidence: evidence?,
            sections_by_anchor: sections_by_anchor(&sections),
            sections,
            owners: by_owner.map(|rules| (rules[0].owner, rules)).collect(),
            spec,
            versions,
            index,
            options,
            links,
        })
    }

    pub fn version(&self) -> &Version<'a> {
        &self.versions.list[self.index]
    }

    pub fn wants(&self, format: Format) -> bool {
        self.options.only.is_none_or(|only| only == format)
    }

    pub fn has_playground(&self) -> bool {
        self.options.playground.is_some()
    }

    /// The web address of a fixture, named as a citation names it.
    pub fn fixture_url(&self, cited: &str) -> Option<String> {
        self.links.source(&self.spec.fixture_path(cited))
    }

    /// The web address of a proof's marked lines.
    pub fn proof_url(&self, proof: &Proof) -> Option<String> {
        let lines = proof.lines.map(|(first, last)| match first == last {
            true => format!("#L{first}"),
            false => format!("#L{first}-L{last}"),
        });
        Some(self.fixture_url(&proof.fixture)? + &lines.unwrap_or_default())
    }

    /// A location of a record, with its requirement where the spec has the text.
    pub fn place(&self, location: &str) -> Place {
        let (file, anchor) = location.split_once('#').unwrap_or((location, ""));
        let found = self.sections.find(location);
        let section = links::section(file).filter(|_| !anchor.is_empty());
        let title = |(number, name)| match found.and_then(|(page, _)| page.headings.first()) {
            Some(heading) => heading.text.clone(),
            None => format!("{number}. {}", title_case(name)),
        };
        // The sections are written as one text, so `#anchor` may be in any of them.
        let target = |target: &str| {
            let anchor = target.strip_prefix('#');
            let home = anchor.and_then(|it| self.sections_by_anchor.get(it));
            (self.links).written_in(home.map_or(file, String::as_str), target)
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

/// The path in a permalink to GitHub. Any other location stays whole.
fn without_commit(location: &str) -> &str {
    let in_repository = location.strip_prefix("https://github.com/");
    let path = in_repository.and_then(|it| it.split_once("/blob/")?.1.split_once('/'));
    path.map_or(location, |(_, path)| path)
}

/// The section, as records cite it, that has each heading's and each requirement's anchor.
fn sections_by_anchor(sections: &Sections) -> HashMap<String, String> {
    let mut found = HashMap::new();
    for page in &sections.pages {
        let headings = page.headings.iter().map(|heading| &heading.slug);
        for anchor in headings.chain(page.requirements.iter().map(|it| &it.id)) {
            found.entry(anchor.clone()).or_insert_with(|| page.cited());
        }
    }
    found
}

/// Fails if a rule's page would replace another's, or lie among those of another owner.
fn check_page_names(spec: &Spec) -> Result<(), Diagnostic> {
    let mut taken = HashMap::new();
    for rule in &spec.rules {
        let (id, owner, path) = (&rule.id, rule.owner, rule_path(rule));
        let cause = match taken.insert(path.clone(), id) {
            Some(other) => format!("`{other}` and `{id}` would both have the page `{path}`"),
            None if rule.id_prefix() == owner.to_string() => continue,
            None => format!("`{id}` has the owner `{owner}`, which isn't the one in its ID"),
        };
        let (file, _) = spec.rule_file(id).unwrap_or_default();
        return Err(spec.files.error(file, cause));
    }
    Ok(())
}
