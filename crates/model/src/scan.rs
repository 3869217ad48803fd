//! Finds the white space, line breaks and comments between a text's values.

const BLANKS: [char; 2] = [' ', '\t'];
const BREAKS: [char; 2] = ['\r', '\n'];

/// A text to look around in. Offsets are bytes.
#[derive(Clone, Copy)]
pub(crate) struct Scan<'a>(pub &'a str);

impl<'a> Scan<'a> {
    pub fn between(self, start: usize, end: usize) -> &'a str {
        self.0.get(start..end).unwrap_or_default()
    }

    pub fn after(self, at: usize) -> &'a str {
        self.between(at, self.0.len())
    }

    /// The offset of `rest`, with which the text ends.
    fn start_of(self, rest: &str) -> usize {
        self.0.len() - rest.len()
    }

    /// Past spaces and tabs.
    pub fn past_blanks(self, at: usize) -> usize {
        self.start_of(self.after(at).trim_start_matches(BLANKS))
    }

    /// Past blanks and line breaks.
    pub fn past_space(self, at: usize) -> usize {
        self.start_of(self.after(at).trim_ascii_start())
    }

    /// Past white space and comments.
    pub fn past_comments(self, mut at: usize) -> usize {
        at = self.past_space(at);
        while self.after(at).starts_with('#') {
            at = self.past_space(self.line_end(at));
        }
        at
    }

    /// Past white space, comments, and YAML's anchors and tags.
    pub fn past_properties(self, mut at: usize) -> usize {
        at = self.past_comments(at);
        while self.after(at).starts_with(['&', '!']) {
            let rest = (self.after(at)).trim_start_matches(|it: char| !it.is_ascii_whitespace());
            at = self.past_comments(self.start_of(rest));
        }
        at
    }

    /// Back over white space.
    pub fn before_space(self, at: usize) -> usize {
        self.between(0, at).trim_ascii_end().len()
    }

    pub fn line_start(self, at: usize) -> usize {
        self.between(0, at).rfind(BREAKS).map_or(0, |end| end + 1)
    }

    pub fn line_end(self, at: usize) -> usize {
        (self.after(at).find(BREAKS)).map_or(self.0.len(), |length| at + length)
    }

    /// The end of the line, if at most a comment comes before it.
    pub fn bare_line_end(self, at: usize) -> Option<usize> {
        let next = self.after(self.past_blanks(at)).chars().next();
        matches!(next, None | Some('#' | '\r' | '\n')).then(|| self.line_end(at))
    }

    /// The indentation before an offset, if nothing else is before it on its line.
    pub fn indentation(self, at: usize) -> Option<&'a str> {
        let before = self.between(0, at).trim_end_matches(BLANKS);
        (before.is_empty() || before.ends_with(BREAKS)).then(|| self.between(before.len(), at))
    }

    /// The end of the line before, if the offset opens a line that isn't the first.
    pub fn end_of_line_above(self, at: usize) -> Option<usize> {
        let before = self.between(0, at - self.indentation(at)?.len());
        let without_break = (before.strip_suffix("\r\n")).or_else(|| before.strip_suffix(BREAKS));
        without_break.map(str::len)
    }

    /// The start of the comment lines right above an offset, which all lie after `floor`.
    pub fn comments_above(self, mut at: usize, floor: usize) -> usize {
        let depth = self.indentation(at).map_or(0, str::len);
        while let Some(end) = self.end_of_line_above(at) {
            let line = self.line_start(end);
            let start = self.past_blanks(line);
            if line < floor || start - line > depth || !self.after(start).starts_with('#') {
                break;
            }
            at = start;
        }
        at
    }

    /// The end of the comment lines right below a line's end that are indented more than `depth`.
    pub fn comments_below(self, mut end: usize, depth: usize) -> usize {
        loop {
            let next = self.past_space(end);
            let is_deeper = self.indentation(next).is_some_and(|it| it.len() > depth);
            if !(is_deeper && self.after(next).starts_with('#')) {
                return end;
            }
            end = self.line_end(next);
        }
    }
}

/// Whether a text has a line break.
pub(crate) fn has_lines(text: &str) -> bool {
    text.contains(BREAKS)
}

/// A text whose lines after the first have lost up to `less` blanks, and then gained `more`.
pub(crate) fn reindent(text: &str, less: usize, more: &str) -> String {
    let mut lines = text.split_inclusive(BREAKS);
    let mut shifted = String::from(lines.next().unwrap_or_default());
    for line in lines {
        let line = &line[less.min(Scan(line).past_blanks(0))..];
        if !line.starts_with(BREAKS) {
            shifted += more;
        }
        shifted += line;
    }
    shifted
}
