//! Puts text from a user's files into Markdown so that it stays text.

use mcprules_model::text::printable;

use crate::text::code_spans;

/// Plain text on one line, safe in a paragraph, a heading, a list item or a table cell.
pub fn escape(text: &str) -> String {
    let text = printable(text);
    let text = text.trim();
    // `-`, `+`, `=`, `1.` and Starlight's `:::` only mean something where a line starts.
    let marker = text.find(|character: char| !character.is_ascii_digit());
    let mut escaped = String::with_capacity(text.len());
    for (at, character) in text.char_indices() {
        let opens_block = Some(at) == marker
            && match character {
                '-' | '+' | '=' => at == 0,
                ':' => text.starts_with("::"),
                '.' | ')' => at > 0 && matches!(text.as_bytes().get(at + 1), None | Some(b' ')),
                _ => false,
            };
        if opens_block || (character.is_ascii_punctuation() && r"\`*_[]<>|#&~$".contains(character))
        {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

/// Like [`escape`], for a part of a line: it keeps a space at either end.
pub fn inline(text: &str) -> String {
    let space = |is_there| if is_there { " " } else { "" };
    let before = space(text.starts_with(' '));
    let after = space(text.ends_with(' ') && !text.trim().is_empty());
    format!("{before}{}{after}", escape(text))
}

/// A code span. In a table, use [`code_cell`].
pub fn code(text: &str) -> String {
    let text = printable(text);
    let ticks = "`".repeat(longest_run_of_ticks(&text) + 1);
    let needs_room = text.is_empty() || text.starts_with(['`', ' ']) || text.ends_with(['`', ' ']);
    let room = if needs_room { " " } else { "" };
    format!("{ticks}{room}{text}{room}{ticks}")
}

/// A code span for a table cell, where even code must escape `|`.
pub fn code_cell(text: &str) -> String {
    code(text).replace('|', "\\|")
}

/// A message in which backticks mark code, as ours do: the code stays code, and the rest is
/// escaped. It is safe in a table cell only if it has no `|`.
pub fn message(text: &str) -> String {
    let part = |(part, is_code)| if is_code { code(part) } else { inline(part) };
    code_spans(text.trim()).map(part).collect()
}

/// A fenced code block that its content can't close. It ends in a line break.
pub fn fence(language: &str, text: &str) -> String {
    let ticks = "`".repeat((longest_run_of_ticks(text) + 1).max(3));
    let mut block = format!("{ticks}{language}\n");
    for line in text.lines() {
        let between_tabs: Vec<_> = line.split('\t').map(printable).collect();
        block += &(between_tabs.join("\t") + "\n");
    }
    block + &ticks + "\n"
}

fn longest_run_of_ticks(text: &str) -> usize {
    let runs = text.split(|character| character != '`');
    runs.map(str::len).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use pulldown_cmark::{Event, Options, Parser};

    use super::*;

    const HOSTILE: [&str; 10] = [
        "<script>alert(1)</script>",
        "[a](javascript:b) ![c](d)",
        "# *a* _b_ ~~c~~ &amp;",
        "9. Tools",
        "- item",
        "a | b",
        "``` `a` ``",
        "`",
        "a\\",
        "0.9.0",
    ];

    /// The text that a reader sees, and how many elements hold it.
    fn rendered(markdown: &str) -> (String, usize) {
        let (mut text, mut elements) = (String::new(), 0);
        for event in Parser::new_ext(markdown, Options::all() - Options::ENABLE_SMART_PUNCTUATION) {
            match event {
                Event::Text(part) | Event::Code(part) => text.push_str(&part),
                Event::End(_) => {}
                _ => elements += 1,
            }
        }
        (text, elements)
    }

    #[test]
    fn text_stays_text() {
        for text in HOSTILE {
            assert_eq!(rendered(&escape(text)), (text.into(), 1));
            assert_eq!(rendered(&code(text)), (text.into(), 1));
            assert_eq!(rendered(&fence("", text)), (format!("{text}\n"), 1));
        }
    }

    #[test]
    fn a_message_keeps_its_code() {
        assert_eq!(message("`<a>` is <b>"), r"`<a>` is \<b\>");
        assert_eq!(message("one ` <b>"), r"one \` \<b\>");
    }

    #[test]
    fn control_characters_are_spelled_out() {
        assert_eq!(escape("a\nb"), r"a\\nb");
        assert_eq!(fence("", "\u{1b}[0m"), "```\n\\u{1b}[0m\n```\n");
    }
}
