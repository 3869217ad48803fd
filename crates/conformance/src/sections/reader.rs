//! Reads one Markdown file into a [`Page`].

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use mcprules_model::{Diagnostic, Lines, Spec};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use regex::Regex;

use super::page::{Heading, Page, Requirement, Sentence};

/// The words that state an obligation. Their negations contain them.
const OBLIGATIONS: [&str; 5] = ["MUST", "SHALL", "SHOULD", "REQUIRED", "RECOMMENDED"];
const OPENING_QUOTES: [char; 4] = ['"', '“', '\'', '‘'];
const CLOSING_QUOTES: [char; 4] = ['"', '”', '\'', '’'];

/// What isn't prose in a block of HTML: comments, code and tags.
static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?s)<!--.*?-->|<pre.*?</pre>|<code.*?</code>|<[^<>]*>").expect("a valid pattern")
});

impl Page {
    /// Reads one of a spec's Markdown files.
    pub fn load(spec: &Spec, path: &str) -> Result<Self, Diagnostic> {
        Ok(Self::parse(path, &spec.files.source(path)?.text))
    }

    /// Reads Markdown.
    pub fn parse(path: &str, markdown: &str) -> Self {
        let mut reader = Reader {
            markdown,
            lines: Lines::new(markdown),
            ..Reader::default()
        };
        reader.page.path = path.into();
        let start = front_matter_length(markdown);
        let body = Parser::new_ext(&markdown[start..], Options::ENABLE_TABLES);
        for (event, range) in body.into_offset_iter() {
            reader.read(event, start + range.start..start + range.end);
        }
        reader.page
    }
}

/// With front matter switched on, the parser takes any text between two `---` for it. So only this
/// look at the start switches it on.
fn front_matter_length(markdown: &str) -> usize {
    let parser = Parser::new_ext(markdown, Options::ENABLE_YAML_STYLE_METADATA_BLOCKS);
    match parser.into_offset_iter().next() {
        Some((Event::Start(Tag::MetadataBlock(_)), range)) => range.end,
        _ => 0,
    }
}

/// A run of text in the current block.
struct Piece {
    /// Where it starts in the block's plain text.
    start: usize,
    /// Where it starts in the Markdown.
    origin: usize,
    is_code: bool,
}

#[derive(Default)]
struct Reader<'a> {
    markdown: &'a str,
    lines: Lines<'a>,
    page: Page,
    /// How often each heading's slug has been used.
    slugs: HashMap<String, usize>,
    /// The current block's plain text, up to its first anchor.
    prose: String,
    pieces: Vec<Piece>,
    /// Whether the current block has had an anchor.
    is_covered: bool,
    /// Where the text of the last requirement starts, until its end is known.
    quoting: Option<usize>,
    /// Where that text starts, if it is empty or ends in a colon. A list or table then joins it.
    introduction: Option<usize>,
    /// Inside a code block.
    is_verbatim: bool,
    open_items: usize,
}

impl Reader<'_> {
    fn read(&mut self, event: Event, range: Range<usize>) {
        match event {
            Event::Start(tag) => self.start(&tag, range),
            Event::End(tag) => self.end(tag, range),
            Event::InlineHtml(html) => {
                if let Some(id) = requirement_id(&html) {
                    self.anchor(id, range);
                }
            }
            _ if self.is_verbatim || self.is_covered => {}
            Event::Text(text) => self.push(&text, range.start, false),
            Event::Code(code) => self.push(&format!("`{code}`"), range.start, true),
            Event::SoftBreak | Event::HardBreak => self.push(" ", range.start, false),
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
            Tag::HtmlBlock => self.html_block(range),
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
            TagEnd::CodeBlock => self.is_verbatim = false,
            TagEnd::Heading(_) => self.heading(range),
            TagEnd::Paragraph if self.open_items > 0 => self.push(" ", range.start, false),
            TagEnd::Paragraph | TagEnd::HtmlBlock => self.end_block(range.end),
            TagEnd::TableCell => {
                self.end_quote(range.end);
                self.push(" | ", range.start, false);
            }
            TagEnd::Item | TagEnd::TableRow | TagEnd::TableHead => {
                self.open_items -= usize::from(tag == TagEnd::Item);
                self.end_block(range.end);
                self.introduction = None;
            }
            _ => {}
        }
    }

    /// Markdown leaves such a block as it is, but its readers still see its text.
    fn html_block(&mut self, block: Range<usize>) {
        let markdown = self.markdown;
        let markup = MARKUP.find_iter(&markdown[block.clone()]);
        let markup = markup.map(|found| block.start + found.start()..block.start + found.end());
        let mut done = block.start;
        for tag in markup.chain(std::iter::once(block.end..block.end)) {
            for line in markdown[done..tag.start].split_inclusive('\n') {
                if !self.is_covered {
                    self.push(&line.replace(['\r', '\n'], " "), done, false);
                }
                done += line.len();
            }
            done = tag.end;
            if let Some(id) = requirement_id(&markdown[tag.clone()]) {
                self.anchor(id, tag);
            }
        }
    }

    fn push(&mut self, text: &str, origin: usize, is_code: bool) {
        self.pieces.push(Piece {
            start: self.prose.len(),
            origin,
            is_code,
        });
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
            let pieces = obligations(sentence).filter_map(|at| {
                let after = (self.pieces).partition_point(|piece| piece.start <= start + at);
                self.pieces[..after].last()
            });
            let origins = pieces.filter(|it| !it.is_code).map(|it| it.origin);
            if let Some(origin) = origins.min() {
                self.page.uncovered.push(Sentence {
                    line: self.lines.position(origin).line,
                    text: sentence.trim_matches([' ', '|']).into(),
                });
            }
            start += sentence.len();
        }
        self.prose.clear();
        self.pieces.clear();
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

/// Where a sentence has a key word that isn't quoted as a word.
fn obligations(sentence: &str) -> impl Iterator<Item = usize> {
    let is_word = |character: char| character.is_alphanumeric() || character == '_';
    let states_one = move |&(at, word): &(usize, &str)| {
        let (before, after) = (&sentence[..at], &sentence[at + word.len()..]);
        let rest = (after.trim_start_matches(" NOT")).trim_start_matches([',', '.']);
        let is_quoted = (before.trim_end_matches("NOT ")).ends_with(OPENING_QUOTES)
            && rest.starts_with(CLOSING_QUOTES);
        !(before.ends_with(is_word) || after.starts_with(is_word) || is_quoted)
    };
    let words = OBLIGATIONS
        .iter()
        .flat_map(|word| sentence.match_indices(word));
    words.filter(states_one).map(|(at, _)| at)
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
    fn nothing_around_an_obligation_hides_it() {
        for (markdown, line) in [
            ("The value `a. b` MUST be set.", 1),
            ("---\n\nIt MUST run.\n\n---\n", 3),
            ("A `` ` `` MUST be escaped.", 1),
            ("---\nnote: MUST\n---\n\n---\nIt MUST run.\n\n---\n", 6),
            (
                "<details>\n<code>MUST</code> <!--\nMUST -->\nIt <b>MUST</b> run.\n</details>",
                4,
            ),
        ] {
            let lines: Vec<_> = uncovered(markdown).iter().map(|found| found.0).collect();
            assert_eq!(lines, [line], "{markdown}");
        }
    }

    #[test]
    fn an_anchor_counts_inside_a_block_of_html() {
        let markdown = "<p>\nFirst. {a}It MUST run.\n";
        assert_eq!(texts(markdown), ["It MUST run."]);
        assert_eq!(uncovered(markdown), []);
    }

    #[test]
    fn headings_get_the_slugs_of_github() {
        let page = anchored("## 9.2 The `_meta` Key\n\n# Notes\n\n# Notes\n\n{a}Text\n");
        let slugs: Vec<_> = page.headings.iter().map(|heading| &heading.slug).collect();
        assert_eq!(slugs, ["92-the-_meta-key", "notes", "notes-1"]);
    }
}
