//! Standard output and error: color, closed pipes, progress and GitHub's commands.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use mcprules_model::text::printable;
use mcprules_model::{Position, Severity};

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
    if has_color() || !text.contains('\x1b') {
        return print_data(text);
    }
    print_data(&anstream::adapter::strip_str(text).to_string())
}

/// Prints text exactly as it is. A closed pipe is no error: the reader has all that it wants.
pub(crate) fn print_data(text: &str) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout
        .write_all(text.as_bytes())
        .and_then(|()| stdout.flush())
    {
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
    eprint(&format!(
        "{RED}error{RED:#}: {}\n",
        printable(&message.to_string())
    ));
}

/// A value as one line of JSON. Controls that JSON could leave raw are escaped too.
pub(crate) fn json_line(value: &impl serde::Serialize) -> Result<String> {
    Ok(escape_controls(serde_json::to_string(value)?) + "\n")
}

/// A value as indented JSON, escaped like [`json_line`].
pub(crate) fn json_pretty(value: &impl serde::Serialize) -> Result<String> {
    Ok(escape_controls(serde_json::to_string_pretty(value)?) + "\n")
}

/// Escapes the controls that JSON, and YAML between double quotes, may leave raw.
pub(crate) fn escape_controls(json: String) -> String {
    let is_raw = |c: char| !matches!(c, '\n' | '\t') && mcprules_model::text::is_unprintable(c);
    if json.is_ascii() && !json.contains('\x7f') {
        return json;
    }
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        if is_raw(character) {
            escaped += &format!("\\u{:04x}", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    escaped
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

/// One annotation of GitHub Actions, as a line. Line feeds in the message are kept.
pub(crate) fn github_annotation(
    severity: Severity,
    file: &str,
    position: Option<Position>,
    title: &str,
    message: &str,
) -> String {
    let data = |text: &str| printable(text).replace('%', "%25");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let place = position.map(|at| format!(",line={},col={}", at.line, at.column));
    let (file, place, title) = (property(file), place.unwrap_or_default(), property(title));
    let message: Vec<String> = message.split('\n').map(data).collect();
    format!(
        "::{severity} file={file}{place},title={title}::{}\n",
        message.join("%0A")
    )
}
