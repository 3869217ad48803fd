//! Takes a value out of its text, and puts another in its place.

use super::kinds::Replacement;
use super::outline::{Entry, Form, Outline};
use super::style::{Fragment, Precedent, Style, is_word};
use crate::Value;
use crate::scan::{Scan, has_lines, reindent};

/// A document's text, with what is known of how it is written.
pub(super) struct Writer<'a> {
    pub text: Scan<'a>,
    pub outline: Outline<'a>,
    pub style: Style<'a>,
}

impl<'a> Writer<'a> {
    pub fn written(&self, entry: &Entry) -> &'a str {
        self.text.between(entry.value.start, entry.value.end)
    }

    pub fn written_name(&self, entry: &Entry) -> &'a str {
        (entry.name.as_ref()).map_or("", |name| self.text.between(name.start, name.end))
    }

    /// A new member's name, in quotes if its neighbor has them by choice or it needs them.
    pub fn name(&self, name: &str, neighbor: Option<&Entry>) -> String {
        let precedent = neighbor.map_or("", |it| self.written_name(it));
        let is_choice = is_word(precedent.trim_matches(['"', '\'']));
        let follows_neighbor = is_choice || !is_word(name);
        self.style
            .string(name, if follows_neighbor { precedent } else { "" })
    }

    /// An entry, as what a new value takes after.
    pub fn precedent(&self, entry: &Entry) -> Precedent<'a> {
        let text = self.written(entry);
        let is_filled = entry.form == Form::Flow && text.len() > 2;
        Precedent {
            text,
            form: Some(entry.form).filter(|&form| form != Form::Flow || is_filled),
            in_flow: entry.in_flow,
            has_room: self.text.indentation(entry.start).is_some()
                && (!is_filled || has_lines(text)),
        }
    }

    /// An entry's value as it is written. For a place in brackets it may have to be written anew,
    /// which gives `None` if that could lose a comment.
    pub fn take(&self, entry: &Entry, value: &Value, for_flow: bool) -> Option<Fragment> {
        let text = self.written(entry);
        let fits_flow = match entry.form {
            Form::Scalar if !entry.in_flow && !text.starts_with(['"', '\'']) => {
                !text.starts_with(['|', '>']) && !text.contains([',', '[', ']', '{', '}'])
            }
            form => !form.is_block(),
        };
        if (for_flow && !fits_flow) || text.is_empty() {
            let precedent = Precedent {
                in_flow: true,
                ..Precedent::default()
            };
            let lines = || self.text.between(entry.value.start, self.end(entry));
            let may_have_comment = entry.form.is_block() && lines().contains('#');
            return (!may_have_comment).then(|| self.style.value(value, precedent));
        }
        let (column, end) = match entry.form.is_block() {
            true => (self.outline.column(entry.value.start), self.end(entry)),
            false => (self.outline.indentation(entry), entry.value.end),
        };
        let text = self.text.between(entry.value.start, end);
        Some(Fragment::new(reindent(text, column.len(), ""), entry.form))
    }

    /// The end of the last line of an entry outside brackets, or of the deeper comments below it.
    pub fn end(&self, entry: &Entry) -> usize {
        let depth = self.outline.indentation(entry).len();
        (self.text).comments_below(self.text.line_end(entry.value.end), depth)
    }

    /// Gives an entry another value. The comments before the old one stay, and so does the one after
    /// it, unless that ends a block collection.
    pub fn put(&self, entry: &Entry, new: &Fragment) -> Replacement {
        let (text, Entry { lead, value, .. }) = (self.text, entry);
        let indentation = self.outline.indentation(entry);
        let at_column = |column: &str| reindent(&new.text, 0, column);
        let end = match entry.form.is_block() {
            true => self.end(entry),
            false => value.end,
        };
        let before = text.between(*lead, value.start).trim_ascii_end();
        match (&entry.name, entry.form.is_block(), new.form.is_block()) {
            // A member's lines give way to a value on the line of its name.
            (Some(_), true, false) => {
                Replacement::new(*lead..end, format!(" {}{before}", at_column(&indentation)))
            }
            // A member gets lines below its name, and any comment stays beside that.
            (Some(_), was_block, true) => {
                let column = match entry.form == new.form {
                    true => self.outline.column(value.start),
                    false => indentation + self.style.step(new.form),
                };
                let line_end = if was_block { end } else { text.line_end(end) };
                let (comment, newline) = (text.between(end, line_end), self.style.newline);
                let block = format!("{before}{comment}{newline}{column}{}", at_column(&column));
                Replacement::new(*lead..line_end, block)
            }
            // The new value starts where the old one does.
            (_, _, is_block) => {
                let is_left_out = value.is_empty() && !entry.is_root;
                let space = if is_left_out { " " } else { "" };
                let column = match is_block {
                    true => self.outline.column(value.start) + space,
                    false => indentation,
                };
                Replacement::new(value.start..end, space.to_owned() + &at_column(&column))
            }
        }
    }

    /// A value as the only item of a list or, given a name, as the only member of an object.
    pub fn enclose(&self, entry: &Entry, value: &Value, name: Option<&str>) -> Option<Fragment> {
        let text = self.written(entry);
        let in_brackets = match entry.form {
            _ if entry.in_flow => true,
            Form::Scalar => name.is_none() && !text.starts_with(['|', '>']) && !has_lines(text),
            form => form == Form::Flow,
        };
        let inner = self.take(entry, value, in_brackets)?;
        let name = name.map(|name| self.name(name, Some(entry)));
        let only = self.style.entry(name.as_deref(), &inner, in_brackets);
        Some((self.style).collection(vec![only], name.is_some(), in_brackets, has_lines(text)))
    }
}
