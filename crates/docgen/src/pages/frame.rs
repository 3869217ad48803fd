//! What surrounds a page: its title, its navigation, and the way from it to other pages.

use askama::Template;
use askama::filters::Safe;
use mcprules_conformance::markdown;
use mcprules_conformance::text::one_line;
use mcprules_model::text::printable;
use mcprules_model::{Rule, is_rule_id};

use super::edition::Edition;
use crate::evidence::Example;
use crate::links;
use crate::names::{PLAYGROUND, file_name, folder_and_name, rule_path, source_page};
use crate::prose::Prose;
use crate::site::Format;
use crate::versions::Version;

/// Paths from the site's root, each with its text.
pub type Files = Vec<(String, String)>;

/// The files of a page. Its two templates get `frame` and `page`, whose type may use `'a`.
macro_rules! render {
    ($frame:expr, $page:expr, $type:ty, $html:tt, $markdown:tt) => {{
        #[derive(askama::Template)]
        #[template(path = $html)]
        struct Html<'a> {
            frame: &'a Frame<'a>,
            page: &'a $type,
        }
        #[derive(askama::Template)]
        #[template(path = $markdown)]
        struct Markdown<'a> {
            frame: &'a Frame<'a>,
            page: &'a $type,
        }
        let (frame, page) = ($frame, $page);
        frame.files(Html { frame, page }, Markdown { frame, page })
    }};
}
pub(super) use render;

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
    pub is_above_versions: bool,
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
        let above = "../".repeat(edition.version().folder.matches('/').count());
        Self {
            edition,
            path: path.into(),
            title: title.into(),
            description: description.into(),
            top: format!("{root}{above}"),
            root,
            is_above_versions: false,
            rule: None,
            contents: Vec::new(),
        }
    }

    /// Makes this a page that lies above all versions, and borrows the navigation of its edition.
    pub fn above_versions(mut self) -> Self {
        (self.root, self.top) = (self.edition.version().folder.clone(), String::new());
        self.is_above_versions = true;
        self
    }

    /// Whether this is the list of rules, which has its own search.
    pub fn is_index(&self) -> bool {
        self.path == "index.html" && self.root.is_empty()
    }

    /// Whether this page belongs to a preview. Those above all versions belong to none.
    pub fn is_preview(&self) -> bool {
        self.edition.spec.is_preview() && !self.is_above_versions
    }

    /// The page in the formats that are wanted.
    pub fn files(&self, html: impl Template, markdown: impl Template) -> askama::Result<Files> {
        let mut files = Files::new();
        if self.edition.wants(Format::Html) {
            files.push((self.path.clone(), html.render()? + "\n"));
        }
        if self.edition.wants(Format::Markdown) {
            let name = self.path.strip_suffix("/index.html");
            let path = format!("{}.md", name.unwrap_or(self.path.trim_end_matches(".html")));
            files.push((path, markdown.render()?.trim_end().to_owned() + "\n"));
        }
        Ok(files)
    }

    /// The page's route in a Starlight site, which would otherwise drop the dots of a version.
    pub fn slug(&self) -> String {
        let folder = match self.is_above_versions {
            true => "",
            false => &self.edition.version().folder,
        };
        let page = self.path.strip_suffix("index.html");
        let page = page.unwrap_or(self.path.trim_end_matches(".html"));
        match format!("{}/{folder}{page}", self.edition.versions.slug_prefix).trim_matches('/') {
            "" => "index".into(),
            slug => slug.into(),
        }
    }

    /// The sidebar's links to pages that aren't rules.
    pub fn guides(&self) -> Vec<Entry> {
        let (edition, root, top) = (self.edition, &self.root, &self.top);
        let mut guides = Vec::new();
        let mut add = |label: &str, way: &str, path: &str| {
            guides.push(Entry {
                label: label.into(),
                href: format!("{way}{path}"),
                is_current: way.is_empty() && path == self.path,
            });
        };
        if !edition.version().overview.is_empty() {
            add("Overview", root, "overview.html");
        }
        add("All rules", root, "index.html");
        if !edition.spec.unchecked.is_empty() {
            add("Unchecked requirements", root, "unchecked.html");
        }
        if edition.has_playground() {
            add("Playground", root, PLAYGROUND);
        }
        if edition.versions.list.len() > 1 {
            add("Versions", top, "index.html");
            add("Changes", top, "changes.html");
        }
        guides
    }

    /// The versions, newest first. Each leads to the same page there, or else to its index.
    pub fn switcher(&self) -> Vec<Entry> {
        let (versions, index) = (self.edition.versions, self.edition.index);
        let entry = |(other, version): (usize, &Version)| {
            let id = self.rule.map(|rule| versions.id_in(&rule.id, index, other));
            let lacks = |what| ("index.html".into(), format!(" (without this {what})"));
            let (page, remark) = match (id.map(|id| version.spec.rule(id)), &*self.path) {
                (Some(Some(rule)), _) => (rule_path(rule) + "/index.html", String::new()),
                (Some(None), _) => lacks("rule"),
                (_, "overview.html") if version.overview.is_empty() => lacks("page"),
                (_, "unchecked.html") if version.spec.unchecked.is_empty() => lacks("page"),
                (_, "overview.html" | "unchecked.html" | PLAYGROUND) => {
                    (self.path.clone(), String::new())
                }
                _ => ("index.html".into(), String::new()),
            };
            Entry {
                label: format!("{}{remark}", version.name),
                href: format!("{}{}{page}", self.top, version.folder),
                is_current: other == index,
            }
        };
        versions.list.iter().enumerate().rev().map(entry).collect()
    }

    pub fn rule_href(&self, rule: &Rule) -> String {
        format!("{}{}/index.html", self.root, rule_path(rule))
    }

    /// The playground with an example in it, if the site has one and the example is a document.
    pub fn playground_href(&self, example: &Example) -> Option<String> {
        let name = links::encoded(&example.citation.path).replace('+', "%2B");
        let can_try = self.edition.has_playground() && example.document.is_some();
        can_try.then(|| format!("{}{PLAYGROUND}#example={name}", self.root))
    }

    /// A fixture on the web or, for a spec that has no address there, in this site.
    pub fn fixture_href(&self, cited: &str) -> String {
        let (folder, name) = folder_and_name(cited);
        let local = || format!("{}{}#{}", self.root, source_page(folder), file_name(name));
        self.edition.fixture_url(cited).unwrap_or_else(local)
    }

    /// Prose as HTML, in which the IDs of other rules are links.
    pub fn html(&self, prose: &Prose) -> Safe<String> {
        Safe(prose.html(|word| {
            if !is_rule_id(word) || self.rule.is_some_and(|own| own.id == word) {
                return None;
            }
            Some(self.rule_href(self.edition.spec.rule(word)?))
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
        let text = text.to_string().replace('<', "\\u003c");
        Safe(text.replace("](", "]\\u0028"))
    }
}
