//! Writes Markdown events as Markdown again, escaping all text.

use mcprules_conformance::markdown::{self, code, code_cell, fence};
use pulldown_cmark::{CodeBlockKind, Event, Tag};

/// An element that is still open, with what has been written inside it.
struct Open<'a> {
    tag: &'a Tag<'a>,
    inside: String,
    items: u64,
}

pub fn write<'a>(events: &'a [Event<'a>]) -> String {
    let mut top = Open {
        tag: &Tag::Paragraph,
        inside: String::new(),
        items: 0,
    };
    let mut parents = Vec::new();
    let mut in_cell = false;
    for event in events {
        match event {
            Event::Start(tag) => {
                in_cell |= *tag == Tag::TableCell;
                let (inside, items) = (String::new(), 0);
                parents.push(std::mem::replace(&mut top, Open { tag, inside, items }));
            }
            Event::End(_) => {
                in_cell &= *top.tag != Tag::TableCell;
                if let Some(parent) = parents.pop() {
                    let child = std::mem::replace(&mut top, parent);
                    top.append(child);
                }
            }
            Event::Text(text) if matches!(top.tag, Tag::CodeBlock(_)) => top.inside += text,
            Event::Text(text) => top.text(text),
            Event::Code(text) => {
                top.inside += &if in_cell { code_cell(text) } else { code(text) };
            }
            Event::Rule => top.block("***"),
            _ => {}
        }
    }
    top.inside.trim().into()
}

/// Text that stays text in MDX too, where braces hold code, as does a line that opens like a module.
fn escape(text: &str) -> String {
    let text = markdown::escape(text)
        .replace('{', r"\{")
        .replace('}', r"\}");
    // Backslashes would become part of a bare URL.
    let text = match text.contains('\\') {
        true => text.replace("://", r"\://").replace("www.", r"www\."),
        false => text,
    };
    match text.split(' ').next() {
        Some("import" | "export") => format!("&#{};{}", text.as_bytes()[0], &text[1..]),
        _ => text,
    }
}

/// A code block's language, if it is a plain word.
pub fn language<'a>(kind: &'a CodeBlockKind) -> &'a str {
    match kind {
        CodeBlockKind::Fenced(info) if info.chars().all(|it| it.is_ascii_alphanumeric()) => info,
        _ => "",
    }
}

impl Open<'_> {
    fn text(&mut self, text: &str) {
        if text.starts_with(' ') && !self.inside.ends_with([' ', '\n']) {
            self.inside.push(' ');
        }
        self.inside += &escape(text);
        if text.ends_with(' ') && !self.inside.ends_with([' ', '\n']) {
            self.inside.push(' ');
        }
    }

    fn block(&mut self, block: &str) {
        if !self.inside.is_empty() && !self.inside.ends_with("\n\n") {
            self.inside += "\n\n";
        }
        self.inside += block.trim();
        self.inside += "\n\n";
    }

    fn append(&mut self, child: Open) {
        let inside = child.inside.trim();
        match child.tag {
            Tag::Emphasis => self.inside += &format!("*{inside}*"),
            Tag::Strong => self.inside += &format!("**{inside}**"),
            Tag::Strikethrough => self.inside += &format!("~~{inside}~~"),
            Tag::Link { dest_url, .. } => {
                // After a `!`, the link would be an image.
                if self.inside.ends_with('!') {
                    self.inside.insert(self.inside.len() - 1, '\\');
                }
                self.inside += &format!("[{inside}]({})", dest_url.replace('&', "&amp;"));
            }
            Tag::Heading { level, .. } => {
                self.block(&format!("{} {inside}", "#".repeat(*level as usize)));
            }
            Tag::CodeBlock(kind) => self.block(&fence(language(kind), &child.inside)),
            Tag::BlockQuote(_) => self.block(&prefixed(inside, "> ", "> ")),
            Tag::Item => {
                let marker = match self.tag {
                    Tag::List(Some(first)) => format!("{}. ", first + self.items),
                    _ => "- ".into(),
                };
                self.inside += &prefixed(inside, &marker, &" ".repeat(marker.len()));
                self.items += 1;
            }
            Tag::TableCell => {
                self.inside += &format!("| {inside} ");
                self.items += 1;
            }
            Tag::TableHead => {
                let rule = "| --- ".repeat(child.items as usize);
                self.inside += &format!("{inside} |\n{rule}|\n");
            }
            Tag::TableRow => self.inside += &format!("{inside} |\n"),
            _ => self.block(inside),
        }
    }
}

/// The lines of a text, each behind a prefix and ended by a line break.
fn prefixed(text: &str, first: &str, others: &str) -> String {
    let prefixes = std::iter::once(first).chain(std::iter::repeat(others));
    let line =
        |(prefix, line): (&str, &str)| format!("{prefix}{line}").trim_end().to_owned() + "\n";
    prefixes.zip(text.lines()).map(line).collect()
}
