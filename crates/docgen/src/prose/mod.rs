//! Text from a spec's files, reduced to what is safe on a page.

mod literal;
mod markdown;
mod outline;

use askama::filters::Safe;
use mcprules_conformance::text::{code_spans, one_line};
use mcprules_diff::Item;
use mcprules_model::Rule;
use mcprules_model::text::printable;
use pulldown_cmark::{
    Event, HeadingLevel, LinkType, Options, Parser, Tag, TagEnd, TextMergeStream, html,
};

use crate::links::Links;
use crate::listing::Listing;
use outline::inside;

/// Markdown events with no raw HTML, no image and no unchecked link.
#[derive(Clone, Debug, Default)]
pub struct Prose(Vec<Event<'static>>);

/// Where some Markdown comes from.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// A rule record, where what looks like HTML is shown as text.
    Record,
    /// The specification's text, whose comments and anchors aren't meant to be seen.
    Requirement,
    /// The specification's overview, which has a page of its own, and so keeps its headings.
    Overview,
}

impl Prose {
    /// Reads Markdown. `target` gives each link its URL, or `None` to leave only its text.
    pub fn parse(markdown: &str, origin: Origin, target: impl Fn(&str) -> Option<String>) -> Self {
        let mut events = Vec::new();
        // Whether each open link is kept.
        let mut links = Vec::new();
        let mut html_block = String::new();
        let shown = |html: &str| {
            let is_hidden = ["<!--", "<a id=", "</a>"]
                .iter()
                .any(|it| html.starts_with(it));
            (origin == Origin::Record || !is_hidden).then(|| Event::Text(one_line(html).into()))
        };
        for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
            match event.into_static() {
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    let url = target(&dest_url).filter(|_| links.is_empty());
                    links.push(url.is_some());
                    events.extend(url.map(link).map(Event::Start));
                }
                Event::End(TagEnd::Link | TagEnd::Image) => {
                    events.extend((links.pop() == Some(true)).then_some(Event::End(TagEnd::Link)));
                }
                Event::InlineHtml(html) => events.extend(shown(&html)),
                Event::Start(Tag::HtmlBlock) => html_block.clear(),
                Event::Html(html) => html_block.push_str(&html),
                Event::End(TagEnd::HtmlBlock) => {
                    let text = shown(html_block.trim());
                    events.extend(text.into_iter().flat_map(|it| inside(Tag::Paragraph, [it])));
                }
                // A heading here would pose as one of the page's own sections.
                Event::Start(Tag::Heading { .. }) if origin != Origin::Overview => {
                    events.extend([Tag::Paragraph, Tag::Strong].map(Event::Start));
                }
                Event::End(TagEnd::Heading(_)) if origin != Origin::Overview => {
                    events.extend([TagEnd::Strong, TagEnd::Paragraph].map(Event::End));
                }
                Event::SoftBreak | Event::HardBreak => events.push(Event::Text(" ".into())),
                event => events.push(event),
            }
        }
        Self(TextMergeStream::new(events.into_iter()).collect())
    }

    /// A rule's description.
    pub fn description(rule: &Rule, links: &Links) -> Self {
        Self::parse(&rule.description, Origin::Record, |to| links.cited(to))
    }

    /// Plain text in which only backticks mean something.
    pub fn plain(text: &str) -> Self {
        let text = one_line(text);
        let event = |(part, is_code): (&str, _)| match is_code {
            true => Event::Code(part.to_owned().into()),
            false => Event::Text(part.to_owned().into()),
        };
        let parts = code_spans(&text).filter(|(part, _)| !part.is_empty());
        Self(parts.map(event).collect())
    }

    /// Plain text in which nothing means anything.
    pub fn verbatim(text: &str) -> Self {
        Self(vec![Event::Text(one_line(text).into())])
    }

    /// A comparison's nested list. Its few HTML events are our own, and Markdown leaves them out.
    pub fn outline(items: &[Item]) -> Self {
        Self(outline::list(items))
    }

    /// Gives the headings, in order, their anchors. None stays at the level of the page's title.
    pub fn with_anchors(mut self, mut anchors: impl Iterator<Item = String>) -> Self {
        for event in &mut self.0 {
            if let Event::Start(Tag::Heading { id, .. }) = event {
                *id = anchors.next().map(Into::into);
            }
            if let Event::Start(Tag::Heading { level, .. }) | Event::End(TagEnd::Heading(level)) =
                event
            {
                *level = HeadingLevel::H2.max(*level);
            }
        }
        self
    }

    /// Whether there is nothing to show.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether it would push the rest of a page out of sight, as a table does.
    pub fn is_bulky(&self) -> bool {
        let is_row = |it: &&Event| matches!(it, Event::Start(Tag::TableRow | Tag::Item));
        self.0.iter().filter(is_row).count() > 4
    }

    /// The first paragraph, without its markup.
    pub fn opening(&self) -> String {
        let first = (self.0.iter()).position(|it| *it == Event::Start(Tag::Paragraph));
        words_of_block(&self.0[first.unwrap_or(0)..])
    }

    /// All of it without its markup, with a line for each block.
    pub fn text(&self) -> String {
        let blocks = self.0.split_inclusive(ends_block).map(words_of_block);
        let blocks: Vec<String> = blocks.filter(|block| !block.is_empty()).collect();
        blocks.join("\n")
    }

    /// The anchor and the text of each second-level heading.
    pub fn contents(&self) -> Vec<(String, String)> {
        let entry = |(at, event): (usize, &Event)| match event {
            Event::Start(Tag::Heading {
                level: HeadingLevel::H2,
                id: Some(id),
                ..
            }) => Some((id.to_string(), words_of_block(&self.0[at..]))),
            _ => None,
        };
        self.0.iter().enumerate().filter_map(entry).collect()
    }

    /// As Markdown, without a final line break.
    pub fn markdown(&self) -> Safe<String> {
        Safe(markdown::write(&literal::as_code(&self.0)))
    }

    /// As HTML. A word for which `page_of` knows a page, as for a rule's ID, links to it.
    pub fn html(&self, page_of: impl Fn(&str) -> Option<String>) -> String {
        let mut events = Vec::with_capacity(self.0.len());
        let mut in_link = false;
        let mut rest = self.0.iter();
        while let Some(event) = rest.next() {
            match event {
                Event::Start(Tag::CodeBlock(kind)) => {
                    let code = rest.by_ref().map_while(|event| match event {
                        Event::Text(text) => Some(&**text),
                        _ => None,
                    });
                    let listing = Listing::new(markdown::language(kind), &code.collect::<String>());
                    events.push(Event::Html(listing.html().0.into()));
                }
                Event::Start(Tag::Table(columns)) => {
                    let frame = "<div class=\"scroll\" tabindex=\"0\">";
                    let table = Tag::Table(columns.clone());
                    events.extend([Event::Html(frame.into()), Event::Start(table)]);
                }
                Event::End(TagEnd::Table) => {
                    events.extend([event.clone(), Event::Html("</div>".into())]);
                }
                Event::Code(code) => match page_of(code).filter(|_| !in_link) {
                    Some(page) => events.extend(inside(link(page), [event.clone()])),
                    None => events.push(Event::Code(printable(code).into())),
                },
                Event::Text(text) if in_link => events.push(Event::Text(printable(text).into())),
                Event::Text(text) => link_words(text, &page_of, &mut events),
                _ => {
                    in_link |= matches!(event, Event::Start(Tag::Link { .. }));
                    in_link &= !matches!(event, Event::End(TagEnd::Link));
                    events.push(event.clone());
                }
            }
        }
        let mut written = String::new();
        html::push_html(&mut written, events.into_iter());
        written.truncate(written.trim_end().len());
        written
    }
}

/// The text of the block that some events open with.
fn words_of_block(events: &[Event]) -> String {
    let mut words = String::new();
    for event in events {
        match event {
            Event::Text(text) | Event::Code(text) => words += text,
            Event::Start(Tag::TableCell | Tag::Item) => words.push(' '),
            _ if ends_block(event) => break,
            _ => {}
        }
    }
    one_line(&words)
}

fn ends_block(event: &Event) -> bool {
    use TagEnd::{CodeBlock, Heading, Item, Paragraph, TableHead, TableRow};
    matches!(
        event,
        Event::End(Paragraph | Item | Heading(_) | CodeBlock | TableHead | TableRow)
    )
}

fn link(url: String) -> Tag<'static> {
    Tag::Link {
        link_type: LinkType::Inline,
        dest_url: url.into(),
        title: "".into(),
        id: "".into(),
    }
}

/// Appends a text, in which each word that has a page is a link to it.
fn link_words<'a>(
    text: &'a str,
    page_of: impl Fn(&str) -> Option<String>,
    events: &mut Vec<Event<'a>>,
) {
    let ends_word = |character: char| !character.is_alphanumeric() && !".-".contains(character);
    let (mut written, mut at) = (0, 0);
    for piece in text.split_inclusive(ends_word) {
        let word = piece.trim_end_matches(ends_word).trim_end_matches('.');
        if let Some(page) = page_of(word) {
            events.push(Event::Text(printable(&text[written..at]).into()));
            events.extend(inside(link(page), [Event::Code(word.into())]));
            written = at + word.len();
        }
        at += piece.len();
    }
    events.push(Event::Text(printable(&text[written..]).into()));
}
