//! Standard output and error: color, closed pipes, progress and JSON.

pub(crate) mod github;
pub(crate) mod repository;

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use mcprules_model::text::{is_unprintable, printable};
use mcprules_model::{Diagnostic, Severity};

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();
pub(crate) const RED: Style = AnsiColor::BrightRed.on_default().bold();
pub(crate) const YELLOW: Style = AnsiColor::Yellow.on_default().bold();
pub(crate) const GREEN: Style = AnsiColor::BrightGreen.on_default().bold();

pub(crate) fn style_of(severity: Severity) -> Style {
    match severity {
        Severity::Error => RED,
        Severity::Warning => YELLOW,
    }
}

pub(crate) fn choose_color(choice: clap::ColorChoice) {
    match choice {
        clap::ColorChoice::Auto => {}
        clap::ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
        clap::ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
    }
}

/// Whether standard output shows styles.
pub(crate) fn has_color() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

/// Prints text that may have styles. Text from users' files must have gone through `printable`.
pub(crate) fn print(text: &str) -> Result<()> {
    if !text.contains('\x1b') || has_color() {
        return print_data(text);
    }
    print_data(&anstream::adapter::strip_str(text).to_string())
}

/// Prints text exactly as it is. A closed pipe is no error: the reader has all that it wants.
pub(crate) fn print_data(text: &str) -> Result<()> {
    print_bytes(text.as_bytes())
}

/// The same for a file's bytes.
pub(crate) fn print_bytes(bytes: &[u8]) -> Result<()> {
    let mut out = io::stdout().lock();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("standard output can't be written"),
    }
}

/// Prints text that may have styles to standard error.
pub(crate) fn eprint(text: &str) {
    // There is nowhere left to report a failure.
    anstream::stderr().write_all(text.as_bytes()).ok();
}

/// Says on standard error, in one line, why a job couldn't be done.
pub(crate) fn error(message: impl Display) {
    eprint(&remark(Severity::Error, message));
}

/// The same for an error that ends a job, followed by its advice if it has any.
pub(crate) fn failure(failure: &anyhow::Error) {
    error(format_args!("{failure:#}"));
    let diagnostic = failure.downcast_ref::<Diagnostic>();
    if let Some(help) = diagnostic.and_then(|it| it.help.as_ref()) {
        eprint(&labeled(BOLD, "help", help));
    }
}

/// Mentions something on standard error, in one line.
pub(crate) fn note(message: impl Display) {
    eprint(&labeled(YELLOW, "note", message));
}

/// A message as one line, behind its severity.
pub(crate) fn remark(severity: Severity, message: impl Display) -> String {
    labeled(style_of(severity), severity, message)
}

fn labeled(style: Style, label: impl Display, text: impl Display) -> String {
    let text = text.to_string();
    format!("{style}{label}{style:#}: {}\n", printable(&text))
}

/// A value as compact JSON. Controls that JSON could leave raw are escaped too.
pub(crate) fn json(value: &impl serde::Serialize) -> Result<String> {
    Ok(escape_controls(serde_json::to_string(value)?))
}

/// A value as indented JSON, escaped like [`json`].
pub(crate) fn json_pretty(value: &impl serde::Serialize) -> Result<String> {
    Ok(escape_controls(serde_json::to_string_pretty(value)?) + "\n")
}

/// Escapes the controls that JSON, and YAML between double quotes, may leave raw.
fn escape_controls(json: String) -> String {
    let is_raw = |c: char| !matches!(c, '\n' | '\t') && is_unprintable(c);
    if json.is_ascii() && !json.contains('\x7f') {
        return json;
    }
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        match is_raw(character) {
            true => escaped += &format!("\\u{:04x}", u32::from(character)),
            false => escaped.push(character),
        }
    }
    escaped
}

/// Takes each piece of some output, in order.
pub(crate) type Sink<'a> = &'a mut dyn FnMut(&str) -> Result<()>;

/// A writer for JSON or YAML that may be too long to hold. It must be given whole characters.
pub(crate) type Stream<'a> = BufWriter<Pieces<'a>>;

/// Hands what is written to a sink, a piece at a time.
pub(crate) struct Pieces<'a> {
    sink: Sink<'a>,
    escapes: bool,
}

/// A stream into a sink. If it `escapes`, it does so like [`json`].
pub(crate) fn stream(sink: Sink, escapes: bool) -> Stream {
    BufWriter::with_capacity(PIECE, Pieces { sink, escapes })
}

/// The bytes that are written at a time, and then up to the end of a character.
const PIECE: usize = 1 << 16;

impl Write for Pieces<'_> {
    fn write(&mut self, piece: &[u8]) -> io::Result<usize> {
        // One long string arrives whole, and its escapes can take many times its size.
        let continues_character = |at: usize| matches!(piece[at], 0x80..0xC0);
        let end = (PIECE..piece.len()).find(|&at| !continues_character(at));
        let piece = &piece[..end.unwrap_or(piece.len())];
        let mut text = String::from_utf8(piece.into()).map_err(io::Error::other)?;
        if self.escapes {
            text = escape_controls(text);
        }
        (self.sink)(&text).map_err(io::Error::other)?;
        Ok(piece.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A bar on standard error that shows only on a terminal, and goes when it is dropped.
pub(crate) fn progress(what: &'static str, total: usize) -> ProgressBar {
    if total < 2 || !io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{msg} {bar:30} {pos}/{len}");
    ProgressBar::new(total as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_message(what)
        .with_finish(ProgressFinish::AndClear)
}
