//! Says what is wrong with a YAML text that doesn't parse. The parser tells where it gave up, which
//! is often lines after the mistake, and in the words of YAML's grammar.

mod mending;

use super::error::{DecodeError, character_at};
use super::unfinished::{closing_quote, unfinished};
use crate::edit::single_quoted;
use crate::scan::{Scan, has_lines};
use crate::{Fix, Replacement, Span};

const QUOTE_IT: &str = "put the whole text in quotes";
const LINE_UP: &str =
    "start the keys of one object, and the dashes of one list, in the same column";

/// Where the parser gave up, and why.
pub(super) struct Stop<'a> {
    pub text: Scan<'a>,
    pub at: usize,
    pub cause: &'a str,
    /// The end of the last value that it read, or the start of the brackets around that.
    pub read: usize,
}

impl Stop<'_> {
    pub fn explain(&self) -> DecodeError {
        self.mistake().unwrap_or_else(|| {
            let help = "check the indentation and the quotes, here and on the line above";
            self.error(self.at, &format!("invalid YAML: {}", self.cause), help)
        })
    }

    /// The ordinary mistake that stopped the parser, if the text shows one.
    fn mistake(&self) -> Option<DecodeError> {
        let (text, says) = (self.text, |words: &str| self.cause.contains(words));
        let open = unfinished(text.0, self.read, self.at);
        let quoted = open.quoted.unwrap_or_default();
        if says("quoted") && (says("escape") || says("hexadecimal")) {
            return self.backslash(&quoted);
        }
        let line_start = text.line_start(self.at);
        let follows_tab = text.between(line_start, self.at).contains('\t');
        if says("tab") || (says("YAML whitespace") && follows_tab) {
            return self.tab();
        }
        let is_runaway = has_lines(text.between(quoted.start, quoted.end))
            && (says("quoted") || quoted.end >= line_start);
        if is_runaway || (says("scanning a quoted") && !quoted.is_empty()) {
            let help = "close it, or indent the text's other lines more than its key";
            return Some(self.error(quoted.start, "this quote isn't closed on its line", help));
        }
        if let Some(start) = open.unclosed {
            let is_list = text.after(start).starts_with('[');
            let closing = if is_list { ']' } else { '}' };
            let help = format!("close it with `{closing}`, or quote text that has brackets");
            return Some(self.error(start, "this bracket is never closed", &help));
        }
        if let Some(brackets) = open.brackets {
            let help = "put a comma between entries, and quote text that has `,`, `: ` or brackets";
            let stray = || self.error(self.at, "this can't stand here between brackets", help);
            return Some(self.shallow_lines(&brackets).unwrap_or_else(stray));
        }
        if says("trailing content") {
            let help = "quote the whole text: write a quote inside it as `\\\"` in double quotes, \
                        or as `''` in single ones";
            Some(self.error(self.at, "more text follows the closing quote", help))
        } else if says("mapping values") {
            Some(self.colon())
        } else if says("simple key") {
            Some(self.lacks_colon(text.past_comments(self.read)))
        } else {
            self.misplaced()
        }
    }

    fn error(&self, at: usize, message: &str, help: &str) -> DecodeError {
        DecodeError::new(character_at(self.text.0, at), message, help)
    }

    /// The value on the line of an offset, to the line's end, if a key comes before it.
    fn value_on_line(&self, at: usize) -> Option<Span> {
        let (text, key) = (self.text, key_start(self.text, at));
        let line = text.between(key, text.line_end(key)).trim_ascii_end();
        let is_quoted = line.starts_with(['"', '\'']);
        let name = if is_quoted {
            closing_quote(line, 0)?
        } else {
            0
        };
        let colon = key + name + line[name..].find(": ")?;
        Some(text.past_blanks(colon + 1)..key + line.len())
    }

    /// The end of a text that reaches `end` and goes on in the lines indented more than its key.
    fn end_of_text(&self, key: usize, mut end: usize) -> usize {
        let (text, column) = (self.text, key - self.text.line_start(key));
        loop {
            let next = text.past_space(end);
            let is_deeper = text.indentation(next).is_some_and(|it| it.len() > column);
            if !is_deeper || text.line_end(next) <= end {
                return end;
            }
            end = text.line_end(next);
        }
    }

    /// An error that quotes mend, around the value on its line. That is safe only if it `is_text`
    /// for certain.
    fn wants_quotes(&self, at: usize, message: &str, is_text: bool) -> DecodeError {
        let error = self.error(at, message, QUOTE_IT);
        let Some(value) = self.value_on_line(at).filter(|value| value.contains(&at)) else {
            return error;
        };
        let end = self.end_of_text(key_start(self.text, at), value.end);
        let all = self.text.between(value.start, end).trim_ascii_end();
        let is_comment = |&at: &usize| all[..at].ends_with([' ', '\t']);
        let comment = all.match_indices('#').map(|(at, _)| at).find(is_comment);
        let written = all[..comment.unwrap_or(all.len())].trim_ascii_end();
        let span = value.start..value.start + written.len();
        let quoted = Replacement::new(span, single_quoted(written));
        let is_safe = is_text && written == all && !has_lines(all);
        error.with_fix(Fix::of_text("put the text in quotes", is_safe, [quoted]))
    }

    /// A backslash in double quotes that starts no escape.
    fn backslash(&self, quoted: &Span) -> Option<DecodeError> {
        let text = self.text;
        let written = text.between(quoted.start, quoted.end);
        let (mut has_escape, mut strays) = (false, Vec::new());
        let mut characters = written.char_indices();
        while let Some((at, _)) = characters.find(|&(_, it)| it == '\\') {
            match is_escape(&written[at + 1..]) {
                true => has_escape = true,
                false => strays.push(quoted.start + at),
            }
            characters.next();
        }
        let first = *strays.first()?;
        let span = first..text.0.ceil_char_boundary(first + 2);
        let escape = text.between(span.start, span.end);
        let message =
            format!("in double quotes a backslash starts an escape, and `{escape}` is none");
        let help = "use single quotes, in which a backslash is itself, or write it as `\\\\`";
        let inside = written
            .strip_prefix('"')
            .and_then(|it| it.strip_suffix('"'));
        let fix = match inside {
            Some(inside)
                if !inside.contains("\\\\") && !inside.contains("\\\"") && !has_lines(inside) =>
            {
                // An escape such as `\n` beside it may be meant as one, and so may another language's.
                let has_foreign = strays.iter().any(|&at| is_like_escape(text.after(at + 1)));
                let single = Replacement::new(quoted.clone(), single_quoted(inside));
                Fix::of_text(
                    "change to single quotes",
                    !has_escape && !has_foreign,
                    [single],
                )
            }
            _ => {
                let doubled = strays.iter().map(|&at| Replacement::insertion(at, "\\"));
                Fix::of_text("double the backslash", false, doubled)
            }
        };
        Some(DecodeError::new(span, message, help).with_fix(fix))
    }

    fn tab(&self) -> Option<DecodeError> {
        let text = self.text;
        // The parser may still be at the value on the line before.
        let start = match self.cause.contains("plain") {
            true => text.line_end(self.at),
            false => text.line_start(self.at),
        };
        let at = start + text.after(start).find('\t')?;
        let help = "indent and separate with spaces";
        Some(self.error(at, "YAML doesn't allow a tab here", help))
    }

    /// The lines between brackets that aren't indented more than the key before those.
    fn shallow_lines(&self, brackets: &Span) -> Option<DecodeError> {
        if !self.cause.contains("indentation") {
            return None;
        }
        let (text, key) = (self.text, key_start(self.text, brackets.start));
        let column = key - text.line_start(key);
        let least = if key < brackets.start {
            column + 1
        } else {
            column.saturating_sub(1)
        };
        let mut deeper = Vec::new();
        let mut start = text.past_space(text.line_end(brackets.start));
        while start < brackets.end {
            if let Some(depth) = text.indentation(start).map(str::len)
                && depth < least
                && !text.after(start).starts_with('#')
            {
                deeper.push(Replacement::insertion(start, " ".repeat(least + 1 - depth)));
            }
            start = text.past_space(text.line_end(start));
        }
        let first = deeper.first()?.span.start;
        let (what, title) = match text.after(first).starts_with([']', '}']) {
            true => ("closing bracket", "indent the closing bracket"),
            false => ("line", "indent the lines between the brackets"),
        };
        let message =
            format!("this {what} must be indented more than the key that its brackets follow");
        let help = format!("{title}: some parsers let this pass, but YAML 1.2 doesn't");
        let fix = Fix::of_text(title, true, deeper);
        Some(self.error(first, &message, &help).with_fix(fix))
    }

    /// A colon in what the parser took for text.
    fn colon(&self) -> DecodeError {
        let text = self.text;
        if let Some(value) = self.value_on_line(self.at)
            && value.contains(&self.at)
        {
            let before = text.between(value.start, self.at);
            let after = text.between(self.at + 1, value.end);
            let message =
                "a colon with a space or a line end after it can't stand in text without quotes";
            return self.wants_quotes(self.at, message, is_prose(before, after));
        }
        let above = text.before_space(text.line_start(self.at));
        let start = key_start(self.text, above);
        if let [b'-', b'a'..=b'z', ..] = text.after(start).as_bytes() {
            return self.lacks_space(start, "without a space after it, this dash starts no item");
        }
        if self.value_on_line(above).is_none() && looks_like_key(text.between(start, above)) {
            return self.lacks_colon(start);
        }
        self.error(
            key_start(self.text, self.at),
            "this key is indented too far, so YAML reads it as more of the text above",
            "line it up with the keys beside it or, if it is text, put the whole text in quotes",
        )
    }

    fn lacks_space(&self, mark: usize, message: &str) -> DecodeError {
        let space = Replacement::insertion(mark + 1, " ");
        self.error(mark, message, "add a space")
            .with_fix(Fix::of_text("add the space", false, [space]))
    }

    fn lacks_colon(&self, start: usize) -> DecodeError {
        let text = self.text;
        let line = text.between(start, text.line_end(start)).trim_end();
        match line.find(':') {
            Some(colon) if looks_like_key(line) => self.lacks_space(
                start + colon,
                "without a space after it, this colon doesn't end a key",
            ),
            _ => DecodeError::new(
                start..start + line.len(),
                "this line stands where a key does, but has no colon",
                "write `key: value` or, if it goes on with the text above, indent it more than that text's key",
            ),
        }
    }

    /// A mark at the start of a text, or a line with the wrong indentation.
    fn misplaced(&self) -> Option<DecodeError> {
        let text = self.text;
        let line = text.past_blanks(text.line_start(self.at));
        let value = self.value_on_line(self.at).filter(|it| it.start <= self.at);
        let start = value.as_ref().map_or(self.at, |value| value.start);
        let first = text.after(start).chars().next()?;
        let is_mark = "@`%|>-?,&![]{}".contains(first) && (value.is_some() || start > line);
        if is_mark && (value.is_some() || !self.cause.contains("did not find expected")) {
            let message = format!("text without quotes can't start with {first:?}");
            return Some(self.wants_quotes(start, &message, "@`%".contains(first)));
        }
        let causes = [
            "expected key",
            "'-' indicator",
            "not allowed in this context",
            "indent",
            "document start",
        ];
        let message = "this line's indentation matches nothing above it";
        let is_indentation = causes.iter().any(|it| self.cause.contains(it));
        is_indentation.then(|| self.error(line, message, LINE_UP))
    }
}

/// Where the line of an offset starts, past its indentation and dashes.
fn key_start(text: Scan, at: usize) -> usize {
    let mut start = text.past_blanks(text.line_start(at));
    while text.after(start).starts_with("- ") {
        start = text.past_blanks(start + 1);
    }
    start
}

/// Whether a text is a name, with at most a colon and more after it.
fn looks_like_key(text: &str) -> bool {
    let name = text.split(':').next().unwrap_or_default();
    !name.is_empty()
        && name
            .chars()
            .all(|it| it.is_alphanumeric() || "_-$".contains(it))
}

/// Whether the texts around a colon read as a sentence, and not as a member that belongs on the next line.
fn is_prose(before: &str, after: &str) -> bool {
    let Some((lead, word)) = before.rsplit_once(' ') else {
        return false;
    };
    let is_name = word.contains(['_', '$'])
        || word.starts_with("x-")
        || (word.starts_with(char::is_lowercase) && word.contains(char::is_uppercase));
    (lead.contains(' ') || lead.starts_with(char::is_uppercase))
        && !lead.ends_with(' ')
        && !is_name
        && !after.trim_start().starts_with(['{', '['])
}

/// Whether a backslash before a text is an escape in other languages, or one that lacks digits.
fn is_like_escape(rest: &str) -> bool {
    match rest.as_bytes() {
        [b'x' | b'u' | b'U', digit, ..] => digit.is_ascii_hexdigit() || *digit == b'{',
        _ => rest.starts_with(['\'', '`']),
    }
}

/// Whether a backslash may come before a text in double quotes.
fn is_escape(rest: &str) -> bool {
    let digits = match rest.chars().next() {
        Some('x') => 2,
        Some('u') => 4,
        Some('U') => 8,
        other => return other.is_some_and(|it| "0abtnvfre \"/\\N_LP\t\r\n".contains(it)),
    };
    (rest.get(1..=digits)).is_some_and(|hex| hex.bytes().all(|it| it.is_ascii_hexdigit()))
}
