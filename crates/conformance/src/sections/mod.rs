//! The specification's text: its headings, its requirement anchors and what each anchor covers.

mod reader;

use std::collections::HashMap;

use mcprules_model::{Diagnostic, Spec};
use rayon::prelude::*;

/// The sections of a spec. A spec without any has no pages.
#[derive(Clone, Debug, Default)]
pub struct Sections {
    /// The pages, in order.
    pub pages: Vec<Page>,
    /// The page and the requirement at each location, as records cite it.
    index: HashMap<String, (usize, usize)>,
}

/// One Markdown file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Page {
    /// Its path from the spec folder.
    pub path: String,
    /// Its headings, in order.
    pub headings: Vec<Heading>,
    /// Its requirement anchors, in order.
    pub requirements: Vec<Requirement>,
    /// The obligations that no anchor covers.
    pub uncovered: Vec<Sentence>,
}

/// A heading.
#[derive(Clone, Debug, PartialEq)]
pub struct Heading {
    /// Its plain text, such as `9.2 Tool Schemas`.
    pub text: String,
    /// The anchor that GitHub gives it.
    pub slug: String,
    /// Its line.
    pub line: usize,
}

/// A requirement anchor, with the text that it covers.
#[derive(Clone, Debug, PartialEq)]
pub struct Requirement {
    /// The anchor, such as `req-tool-fields`.
    pub id: String,
    /// Its line.
    pub line: usize,
    /// The index of the heading above it, in [`Page::headings`].
    pub heading: Option<usize>,
    /// The Markdown from the anchor to the next one, or to the end of its paragraph, list item or
    /// table cell. If that only introduces a list or a table, the list or table is included, with
    /// any anchors in it. It is the user's text, and may hold raw HTML.
    pub text: String,
}

/// A sentence in plain text.
#[derive(Clone, Debug, PartialEq)]
pub struct Sentence {
    /// The line of its key word.
    pub line: usize,
    /// The sentence.
    pub text: String,
}

impl Sections {
    /// Reads a spec's sections.
    pub fn load(spec: &Spec) -> Result<Self, Diagnostic> {
        let folder = &spec.layout.sections;
        let mut names = spec.files.list(folder)?;
        names.retain(|name| name.to_ascii_lowercase().ends_with(".md") && !name.starts_with('.'));
        let read = |name: &String| Page::load(spec, &format!("{folder}/{name}"));
        let pages: Vec<Page> = names.par_iter().map(read).collect::<Result<_, _>>()?;
        let mut index = HashMap::new();
        for (number, page) in pages.iter().enumerate() {
            for (at, requirement) in page.requirements.iter().enumerate() {
                (index.entry(page.location(requirement))).or_insert((number, at));
            }
        }
        Ok(Self { pages, index })
    }

    /// The requirement at a location such as `sections/09-tools.md#req-tool-fields`.
    pub fn find(&self, location: &str) -> Option<(&Page, &Requirement)> {
        let &(page, at) = self.index.get(location)?;
        let page = self.pages.get(page)?;
        Some((page, page.requirements.get(at)?))
    }

    /// Every requirement with its page, in order.
    pub fn requirements(&self) -> impl Iterator<Item = (&Page, &Requirement)> {
        (self.pages.iter()).flat_map(|page| page.requirements.iter().map(move |each| (page, each)))
    }
}

impl Page {
    /// Reads one of a spec's Markdown files.
    pub fn load(spec: &Spec, path: &str) -> Result<Self, Diagnostic> {
        Ok(Self::parse(path, &spec.files.source(path)?.text))
    }

    /// Reads Markdown.
    pub fn parse(path: &str, markdown: &str) -> Self {
        reader::read(path, markdown)
    }

    /// How records cite one of this page's requirements, wherever the spec keeps its sections.
    pub fn location(&self, requirement: &Requirement) -> String {
        let name = self.path.rsplit('/').next().unwrap_or_default();
        format!("sections/{name}#{}", requirement.id)
    }

    /// The heading above one of this page's requirements.
    pub fn heading_of(&self, requirement: &Requirement) -> Option<&Heading> {
        self.headings.get(requirement.heading?)
    }
}
