//! The specification's text: its headings, its requirement anchors and what each anchor covers.

mod page;
mod reader;

use std::collections::HashMap;

use mcprules_model::{Diagnostic, Spec};
use rayon::prelude::*;

pub use page::{Heading, Page, Requirement, Sentence};

/// The sections of a spec. A spec without any has no pages.
#[derive(Clone, Debug, Default)]
pub struct Sections {
    /// The pages, in order.
    pub pages: Vec<Page>,
    /// The page and the requirement at each location, as records cite it.
    index: HashMap<String, (usize, usize)>,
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
