//! The specification's text: its headings, its requirement anchors and what each anchor covers.

use std::collections::HashMap;
use std::ops::Range;

use mcprules_model::{FileError, Lines, Spec};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use rayon::prelude::*;

/// The words that state an obligation. Their negations contain them.
const OBLIGATIONS: [&str; 5] = ["MUST", "SHALL", "SHOULD", "REQUIRED", "RECOMMENDED"];
const OPENING_QUOTES: [char; 4] = ['"', '“', '\'', '‘'];
const CLOSING_QUOTES: [char; 4] = ['"', '”', '\'', '’'];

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
    pub fn load(spec: &Spec) -> Result<Self, FileError> {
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
    pub fn load(spec: &Spec, path: &str) -> Result<Self, FileError> {
        Ok(Self::parse(path, &spec.files.source(path)?.text))
    }

    /// Reads Markdown.
    pub fn parse(path: &str, markdown: &str) -> Self {
        let mut reader = Reader {
            markdown,
            lines: Lines::new(markdown),
            page: Self {
                path: path.into(),
                ..Self::default()
            },
            slugs: HashMap::new(),
            prose: String::new(),
            origins: Vec::new(),
            is_covered: false,
            quoting: None,
            introduction: None,
            is_verbatim: false,
            open_items: 0,
        };
        let options = Options::ENABLE_TABLES | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
        for (event, range) in Parser::new_ext(markdown, options).into_offset_iter() {
            reader.read(event, range);
        }
        reader.page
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

struct Reader<'a> {
    markdown: &'a str,
    lines: Lines<'a>,
    page: Page,
    /// How often each heading's slug has been used.
    slugs: HashMap<String, usize>,
    /// The current block's plain text, up to its first anchor.
    prose: String,
    /// For each piece of `prose`: where it starts there, and where in the Markdown.
    origins: Vec<(usize, usize)>,
    /// Whether the current block has had an anchor.
    is_covered: bool,
    /// Where the text of the last requirement starts, until its end is known.
    quoting: Option<usize>,
    /// Where that text starts, if it announces the block that follows.
    introduction: Option<usize>,
    /// Inside a code block or front matter.
    is_verbatim: bool,
    open_items: usize,
}

impl Reader<'_> {
    fn read(&mut self, event: Event, range: Range<usize>) {
        match event {
            Event::Start(tag) => self.start(&tag, range),
            Event::End(tag) => self.end(tag, range),
            Event::InlineHtml(html) | Event::Html(html) => {
                if let Some(id) = requirement_id(&html) {
                    self.anchor(id, range);
                }
            }
            _ if self.is_verbatim || self.is_covered => {}
            Event::Text(text) => self.push(&text, range),
            Event::Code(code) => self.push(&format!("`{code}`"), range),
            Event::SoftBreak | Event::HardBreak => self.push(" ", range),
            _ => {}
        }
    }

    fn start(&mut self, tag: &Tag, range: Range<usize>) {
        match tag {
            Tag::List(_) | Tag::Table(_) | Tag::CodeBlock(_) => {
                self.end_quote(range.start);
                if let Some(start) = self.introduction.take() {
                    self.quote(start..range.end);
                }
                self.is_verbatim = matches!(tag, Tag::CodeBlock(_));
            }
            Tag::MetadataBlock(_) => self.is_verbatim = true,
            Tag::Item => {
                self.open_items += 1;
                self.end_block(range.start);
            }
            Tag::Paragraph | Tag::Heading { .. } => self.introduction = None,
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd, range: Range<usize>) {
        match tag {
            TagEnd::CodeBlock | TagEnd::MetadataBlock(_) => self.is_verbatim = false,
            TagEnd::Heading(_) => self.heading(range),
            TagEnd::Paragraph if self.open_items > 0 => self.push(" ", range),
            TagEnd::Paragraph | TagEnd::HtmlBlock => self.end_block(range.end),
            TagEnd::TableCell => {
                self.end_quote(range.end);
                self.push(" | ", range);
            }
            TagEnd::Item | TagEnd::TableRow | TagEnd::TableHead => {
                self.open_items -= usize::from(tag == TagEnd::Item);
                self.end_block(range.end);
                self.introduction = None;
            }
            _ => {}
        }
    }

    fn push(&mut self, text: &str, range: Range<usize>) {
        self.origins.push((self.prose.len(), range.start));
        self.prose.push_str(text);
    }

    fn heading(&mut self, range: Range<usize>) {
        let text = self.prose.replace('`', "");
        let keeps = |character: &char| character.is_alphanumeric() || " -_".contains(*character);
        let slug: String = text.trim().to_lowercase().chars().filter(keeps).collect();
        let slug = slug.replace(' ', "-");
        let uses = self.slugs.entry(slug.clone()).or_default();
        *uses += 1;
        self.page.headings.push(Heading {
            slug: match *uses {
                1 => slug,
                uses => format!("{slug}-{}", uses - 1),
            },
            line: self.lines.position(range.start).line,
            text,
        });
        self.prose.clear();
        self.end_block(range.end);
    }

    fn anchor(&mut self, id: &str, range: Range<usize>) {
        self.end_quote(range.start);
        self.page.requirements.push(Requirement {
            id: id.into(),
            line: self.lines.position(range.start).line,
            heading: self.page.headings.len().checked_sub(1),
            text: String::new(),
        });
        (self.quoting, self.introduction) = (Some(range.end), None);
        self.is_covered = true;
    }

    /// Sets the text of the last requirement.
    fn quote(&mut self, range: Range<usize>) {
        let text = self.markdown.get(range).unwrap_or_default().trim_start();
        if let Some(requirement) = self.page.requirements.last_mut() {
            requirement.text = text.strip_prefix("</a>").unwrap_or(text).trim().into();
        }
    }

    fn end_quote(&mut self, end: usize) {
        let Some(start) = self.quoting.take() else {
            return;
        };
        self.quote(start..end);
        let announces = |last: &Requirement| last.text.is_empty() || last.text.ends_with(':');
        self.introduction = (self.page.requirements.last().is_some_and(announces)).then_some(start);
    }

    /// Ends a paragraph, list item or table row, and with it the reach of its anchors.
    fn end_block(&mut self, end: usize) {
        self.end_quote(end);
        let mut start = 0;
        for sentence in self.prose.split_inclusive(". ") {
            if let Some(at) = obligation(sentence) {
                let piece = (self.origins).partition_point(|&(from, _)| from <= start + at);
                let (_, offset) = self.origins[piece - 1];
                self.page.uncovered.push(Sentence {
                    line: self.lines.position(offset).line,
                    text: sentence.trim_matches([' ', '|']).into(),
                });
            }
            start += sentence.len();
        }
        self.prose.clear();
        self.origins.clear();
        self.is_covered = false;
    }
}

/// The ID in `<a id="req-...">`.
fn requirement_id(html: &str) -> Option<&str> {
    let attributes = html.trim_start().strip_prefix("<a ")?;
    let value = attributes.trim_start().strip_prefix("id=")?;
    let id = value.split(['"', '\'']).nth(1)?;
    id.starts_with("req-").then_some(id)
}

/// Where a sentence has a key word that is neither quoted as a word nor in code.
fn obligation(sentence: &str) -> Option<usize> {
    let is_word = |character: char| character.is_alphanumeric() || character == '_';
    let ticks: Vec<usize> = sentence.match_indices('`').map(|(at, _)| at).collect();
    let is_code = |at| ticks.partition_point(|&tick| tick < at) % 2 == 1;
    let states_one = |&(at, word): &(usize, &str)| {
        let (before, after) = (&sentence[..at], &sentence[at + word.len()..]);
        let is_quoted = (before.trim_end_matches("NOT ")).ends_with(OPENING_QUOTES)
            && (after
                .trim_start_matches(" NOT")
                .trim_start_matches([',', '.']))
            .starts_with(CLOSING_QUOTES);
        !(before.ends_with(is_word) || after.starts_with(is_word) || is_quoted || is_code(at))
    };
    let found = OBLIGATIONS
        .iter()
        .filter_map(|word| sentence.match_indices(word).find(states_one));
    found.map(|(at, _)| at).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn anchored(markdown: &str) -> Page {
        let markdown = markdown
            .replace('{', "<a id=\"req-")
            .replace('}', "\"></a>");
        Page::parse("sections/01-a.md", &markdown)
    }

    fn texts(markdown: &str) -> Vec<String> {
        let requirements = anchored(markdown).requirements.into_iter();
        requirements.map(|requirement| requirement.text).collect()
    }

    fn uncovered(markdown: &str) -> Vec<(usize, String)> {
        let sentences = anchored(markdown).uncovered.into_iter();
        sentences.map(|found| (found.line, found.text)).collect()
    }

    #[test]
    fn an_anchor_reaches_the_next_anchor_or_the_end_of_its_block() {
        let markdown = "Intro. {a}One. Two. {b}Three\n`x`.\n\nFour.\n\n- {c}Five\n- Six\n\n\
                        | h | i |\n|-|-|\n| {d}Seven | Eight |\n";
        assert_eq!(
            texts(markdown),
            ["One. Two.", "Three\n`x`.", "Five", "Seven"]
        );
    }

    #[test]
    fn an_introduction_takes_its_list_or_table() {
        let markdown = "{a}It MUST:\n\n1. run\n2. stop\n\n{b}\n\n| h |\n|-|\n| c |\n\nEnd.\n";
        assert_eq!(
            texts(markdown),
            ["It MUST:\n\n1. run\n2. stop", "| h |\n|-|\n| c |"]
        );
    }

    #[test]
    fn obligations_outside_an_anchor_are_found() {
        let markdown = "Fine. It\nMUST run. {a}It MUST stop. It SHOULD rest.\n\n\
                        - {b}It SHALL\n- It is **NOT RECOMMENDED**\n\n\
                        | h | i |\n|-|-|\n| {c}x | REQUIRED |\n| y | REQUIRED |\n";
        let expected = [
            (2, "It MUST run."),
            (5, "It is NOT RECOMMENDED"),
            (10, "y | REQUIRED"),
        ];
        assert_eq!(
            uncovered(markdown),
            expected.map(|(line, text)| (line, text.into()))
        );
    }

    #[test]
    fn quoted_words_and_code_state_no_obligation() {
        let markdown = "# REQUIRED parts\n\nThe words \"MUST NOT\", “NOT RECOMMENDED”, `a MUST`, \
                        MUSTARD and MAY.\n\n```\nMUST {a}\n```\n\n<!-- MUST {b} -->\n";
        assert_eq!(uncovered(markdown), []);
        assert!(texts(markdown).is_empty());
    }

    #[test]
    fn headings_get_the_slugs_of_github() {
        let page = anchored("## 9.2 The `_meta` Key\n\n# Notes\n\n# Notes\n\n{a}Text\n");
        let slugs: Vec<_> = page.headings.iter().map(|heading| &heading.slug).collect();
        assert_eq!(slugs, ["92-the-_meta-key", "notes", "notes-1"]);
        assert_eq!(page.heading_of(&page.requirements[0]).unwrap().line, 5);
    }
}
