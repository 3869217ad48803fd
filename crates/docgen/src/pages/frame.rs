//! What surrounds a page: its title, its navigation, and the way from it to other pages.

use askama::filters::Safe;
use mcprules_conformance::markdown;
use mcprules_model::text::printable;
use mcprules_model::{Rule, is_rule_id};

use super::{Edition, owner_name, rule_path, sources};
use crate::prose::{Prose, one_line};

/// The data of `frame.html` and `frame.md`.
pub struct Frame<'a> {
    pub edition: &'a Edition<'a>,
    /// The HTML page's path from its version's root, or from the site's if it is above them all.
    pub path: String,
    pub title: String,
    pub description: String,
    /// The way to the version's root: empty, or ending in `/`.
    pub root: String,
    /// The way to the site's root.
    pub top: String,
    pub rule: Option<&'a Rule>,
    /// The anchor and the heading of each of the page's sections.
    pub contents: Vec<(String, String)>,
}

/// A link in the navigation.
pub struct Entry {
    pub label: String,
    pub href: String,
    pub is_current: bool,
}

impl<'a> Frame<'a> {
    pub fn new(edition: &'a Edition, path: &str, title: &str, description: &str) -> Self {
        let root = "../".repeat(path.matches('/').count());
        let above = if edition.versions.list.len() > 1 {
            "../"
        } else {
            ""
        };
        Self {
            edition,
            path: path.into(),
            title: title.into(),
            description: description.into(),
            top: format!("{root}{above}"),
            root,
            rule: None,
            contents: Vec::new(),
        }
    }

    /// Makes this a page that lies above all versions, and borrows the navigation of its edition.
    pub fn above_versions(self) -> Self {
        let root = self.edition.versions.list[self.edition.index]
            .folder
            .clone();
        let top = String::new();
        Self { root, top, ..self }
    }

    /// Whether this is the list of rules, which has its own search.
    pub fn is_index(&self) -> bool {
        self.path == "index.html" && self.root.is_empty()
    }

    /// Whether this page belongs to a preview. Those above all versions belong to none.
    pub fn is_preview(&self) -> bool {
        self.edition.spec.is_preview() && self.top.len() >= self.root.len()
    }

    /// The page's route in a Starlight site, which would otherwise drop the dots of a version.
    pub fn slug(&self) -> String {
        let Edition {
            versions, index, ..
        } = self.edition;
        let is_above_versions = self.top.len() < self.root.len();
        let folder = if is_above_versions {
            ""
        } else {
            &versions.list[*index].folder
        };
        let page = self.path.strip_suffix("index.html");
        let page = page.unwrap_or(self.path.trim_end_matches(".html"));
        match format!("{}/{folder}{page}", versions.slug_prefix).trim_matches('/') {
            "" => "index".into(),
            slug => slug.into(),
        }
    }

    /// The sidebar's links to pages that aren't rules.
    pub fn guides(&self) -> Vec<Entry> {
        let (edition, root, top) = (self.edition, &self.root, &self.top);
        let is_versioned = edition.versions.list.len() > 1;
        let guides = [
            (
                "Overview",
                root,
                "overview.html",
                !edition.overview.is_empty(),
            ),
            ("All rules", root, "index.html", true),
            (
                "Unchecked requirements",
                root,
                "unchecked.html",
                !edition.spec.unchecked.is_empty(),
            ),
            ("Versions", top, "index.html", is_versioned),
            ("Changes", top, "changes.html", is_versioned),
        ];
        let guides = guides.into_iter().filter(|(.., exists)| *exists);
        let entry = |(label, way, path, _): (&str, &String, &str, _)| Entry {
            label: label.into(),
            href: format!("{way}{path}"),
            is_current: way.is_empty() && path == self.path,
        };
        guides.map(entry).collect()
    }

    /// Each owner's word and name, and how many rules it has.
    pub fn owners(&self) -> impl Iterator<Item = (String, &'static str, usize)> {
        self.edition.owners.iter().filter_map(|rules| {
            let owner = rules.first()?.owner;
            Some((owner.to_string(), owner_name(owner), rules.len()))
        })
    }

    /// The versions, newest first. Each leads to the same rule there, or else to its index.
    pub fn switcher(&self) -> Vec<Entry> {
        let Edition {
            versions, index, ..
        } = self.edition;
        let entry = |(other, version): (usize, &crate::versions::Version)| {
            let rule = self
                .rule
                .and_then(|rule| version.spec.rule(versions.id_in(&rule.id, *index, other)));
            let page = rule.map(|rule| rule_path(rule) + "/").unwrap_or_default();
            let lacks_rule = self.rule.is_some() && rule.is_none();
            Entry {
                label: format!(
                    "{}{}",
                    version.name,
                    if lacks_rule {
                        " (without this rule)"
                    } else {
                        ""
                    }
                ),
                href: format!("{}{}{page}index.html", self.top, version.folder),
                is_current: other == *index,
            }
        };
        versions.list.iter().enumerate().rev().map(entry).collect()
    }

    pub fn rule_href(&self, rule: &Rule) -> String {
        format!("{}{}/index.html", self.root, rule_path(rule))
    }

    /// A fixture on the web or, for a spec that has no address there, in this site.
    pub fn fixture_href(&self, cited: &str) -> String {
        let local = || format!("{}{}", self.root, sources::fixture_href(cited));
        self.edition.fixture_url(cited).unwrap_or_else(local)
    }

    /// Prose as HTML, in which the IDs of other rules are links.
    pub fn html(&self, prose: &Prose) -> Safe<String> {
        Safe(prose.html(|word| {
            let is_other = is_rule_id(word) && self.rule.is_none_or(|rule| rule.id != word);
            Some(self.rule_href(is_other.then(|| self.edition.spec.rule(word))??))
        }))
    }

    /// Plain text as HTML.
    pub fn text_html(&self, text: &str) -> Safe<String> {
        self.html(&Prose::plain(text))
    }

    /// Plain text as Markdown.
    pub fn text(&self, text: &str) -> Safe<String> {
        Prose::plain(text).markdown()
    }

    /// A Markdown code span.
    pub fn code(&self, text: &str) -> Safe<String> {
        Safe(markdown::code(text))
    }

    /// A Markdown link, or a code span where there is no URL.
    pub fn link(&self, label: &str, url: &Option<String>) -> Safe<String> {
        match url {
            Some(url) => Safe(format!("[{}]({url})", Prose::verbatim(label).markdown().0)),
            None => self.code(label),
        }
    }

    /// A value of the front matter. A JSON string is a YAML string too.
    pub fn quoted(&self, text: &str) -> Safe<String> {
        let text = serde_json::Value::from(printable(&one_line(text)));
        // Tools that don't know front matter read it as Markdown.
        Safe(
            text.to_string()
                .replace('<', "\\u003c")
                .replace("](", "]\\u0028"),
        )
    }
}
