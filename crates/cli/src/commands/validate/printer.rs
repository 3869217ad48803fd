//! Prints the documents of a run in order, and then its conclusion.

use std::fmt::Write;

use anyhow::Result;
use mcprules_model::{Diagnostic, Severity, Spec};

use super::formats::{Format, Judged, PIECE};
use super::sarif;
use super::summary::{Profile, Totals};
use crate::context::Exit;
use crate::output::github::Annotations;
use crate::output::{self, Sink, repository};

/// About what a finding or a rule's result takes in memory.
const ITEM_BYTES: usize = 256;

/// A document that waits for its turn to be printed.
pub(super) struct Checked {
    pub totals: Totals,
    /// The changes that its fixes would make, where those are to be shown.
    pub diff: String,
    no_verdict: Option<Diagnostic>,
    body: Body,
}

enum Body {
    Text(String),
    Sarif(sarif::Results),
    /// Its output is long, or depends on the documents before it.
    Unwritten(Judged),
}

impl Checked {
    /// About how many bytes it holds.
    pub fn size(&self) -> usize {
        let body = match &self.body {
            Body::Text(text) => text.len(),
            Body::Sarif(results) => results.size(),
            Body::Unwritten(Judged { source, report }) => {
                source.text.len() + (report.findings.len() + report.results.len()) * ITEM_BYTES
            }
        };
        let cause = self.no_verdict.as_ref().map_or(0, |it| it.message.len());
        size_of::<Self>() + body + cause + self.diff.len()
    }
}

/// What standard output is for. The report goes to standard error unless it is for that.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stdout {
    Report,
    Diffs,
    FixedDocument,
}

pub(super) struct Printer<'a> {
    format: Format,
    profile: &'a Profile,
    spec: &'a Spec,
    stdout: Stdout,
    totals: Totals,
    sarif: sarif::Log,
    annotations: Annotations,
}

impl<'a> Printer<'a> {
    pub fn new(format: Format, profile: &'a Profile, spec: &'a Spec, stdout: Stdout) -> Self {
        Self {
            format,
            profile,
            spec,
            stdout,
            totals: Totals::default(),
            sarif: sarif::Log::default(),
            annotations: Annotations::default(),
        }
    }

    /// Where the report goes.
    fn sink(&self) -> fn(&str) -> Result<()> {
        match self.stdout {
            Stdout::Report => output::print,
            _ => |text| {
                output::eprint(text);
                Ok(())
            },
        }
    }

    /// Does the part of the printing that can run in parallel.
    pub fn prepare(&self, document: Judged) -> Result<Checked> {
        let report = &document.report;
        let totals = Totals::of(report, self.profile);
        let no_verdict = (report.no_verdict()).map(|it| Diagnostic::new(&document.source.name, it));
        let body = match (self.format, report.findings.len()) {
            // The findings would drown the diff.
            (Format::Text, _) if self.stdout == Stdout::Diffs => Body::Text(String::new()),
            (Format::Sarif, _) => Body::Sarif(self.sarif.results_of(&document)?),
            (Format::Github, 1..) | (_, PIECE..) => Body::Unwritten(document),
            _ => {
                let mut text = String::new();
                self.write(&document, &mut |piece| Ok(text.write_str(piece)?))?;
                Body::Text(text)
            }
        };
        Ok(Checked {
            totals,
            diff: String::new(),
            no_verdict,
            body,
        })
    }

    /// Writes a document in the formats in which each stands alone.
    fn write(&self, document: &Judged, sink: Sink) -> Result<()> {
        match self.format {
            Format::Text => document.write_text(sink),
            Format::Short => document.write_short(sink),
            Format::Json => document.write_json(sink, self.spec, self.profile),
            Format::Sarif | Format::Github => Ok(()),
        }
    }

    /// Prints the next document, or why it couldn't be checked.
    pub fn add(&mut self, checked: Result<Checked>) -> Result<()> {
        let checked = match checked {
            Ok(checked) => checked,
            Err(error) => {
                self.totals.unchecked += 1;
                output::error(&error);
                let file = error.downcast_ref().map(|it: &Diagnostic| &*it.file);
                return self.tell_ci(file, &error.to_string());
            }
        };
        self.totals += checked.totals;
        if !checked.diff.is_empty() {
            output::print(&checked.diff)?;
        }
        let sink = &mut self.sink();
        match (checked.body, self.format) {
            (Body::Text(text), _) => sink(&text)?,
            (Body::Sarif(results), _) => self.sarif.add(results),
            (Body::Unwritten(document), Format::Github) => {
                let file = annotated_path(&document.source.name);
                document.annotate(sink, &file, &mut self.annotations)?;
            }
            (Body::Unwritten(document), _) => self.write(&document, sink)?,
        }
        let Some(cause) = checked.no_verdict else {
            return Ok(());
        };
        self.totals.undecided += 1;
        match self.format {
            Format::Text | Format::Short => sink(&output::remark(Severity::Error, &cause))?,
            Format::Json | Format::Sarif => output::error(&cause),
            Format::Github => {}
        }
        self.tell_ci(Some(&cause.file), &cause.to_string())
    }

    /// Says in SARIF or in an annotation why a file has no verdict.
    fn tell_ci(&mut self, file: Option<&str>, cause: &str) -> Result<()> {
        match self.format {
            Format::Sarif => self.sarif.fail(file, cause),
            Format::Github => {
                let line = self.annotations.add(&Diagnostic {
                    code: "no verdict".into(),
                    ..Diagnostic::new(annotated_path(file.unwrap_or("-")), cause)
                });
                self.sink()(&line.unwrap_or_default())?;
            }
            _ => {}
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Exit> {
        let (sink, totals) = (&mut self.sink(), self.totals);
        let summary = totals.summary(self.spec, self.profile, self.stdout == Stdout::Diffs);
        match self.format {
            Format::Json => {}
            Format::Sarif => self.sarif.write(sink, self.spec, self.profile)?,
            Format::Text if self.stdout != Stdout::Diffs => sink(&(summary + &totals.advice()))?,
            _ => sink(&(self.annotations.finish() + &summary))?,
        }
        Ok(totals.exit())
    }
}

/// A file as an annotation names it. Standard input has no name there.
fn annotated_path(file: &str) -> String {
    match file {
        "-" => String::new(),
        _ => repository::path(file),
    }
}
