//! Prints the documents of a run in order, and then its conclusion.

use std::fmt::Write;

use anyhow::Result;
use mcprules_model::text::{counted, printable};
use mcprules_model::{Diagnostic, Position, Severity, Spec};

use super::formats::{Format, Judged, PIECE, headline};
use super::sarif;
use crate::context::Exit;
use crate::output::github::Annotations;
use crate::output::{self, GREEN, RED, Sink, YELLOW, repository};

/// About what a finding or a rule's result takes in memory.
const ITEM_BYTES: usize = 256;

/// A document that waits for its turn to be printed.
pub(super) struct Checked {
    errors: usize,
    warnings: usize,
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
            Body::Unwritten(Judged { source, report, .. }) => {
                source.text.len() + (report.findings.len() + report.results.len()) * ITEM_BYTES
            }
        };
        let cause = self.no_verdict.as_ref().map_or(0, |it| it.message.len());
        size_of::<Self>() + body + cause
    }
}

#[derive(Default)]
struct Totals {
    documents: usize,
    errors: usize,
    warnings: usize,
    /// Documents without errors for which some rule has no check.
    undecided: usize,
    /// Files that couldn't be validated at all.
    unchecked: usize,
}

pub(super) struct Printer<'a> {
    format: Format,
    deny_warnings: bool,
    spec: &'a Spec,
    totals: Totals,
    sarif: sarif::Log,
    annotations: Annotations,
}

impl<'a> Printer<'a> {
    pub fn new(format: Format, deny_warnings: bool, spec: &'a Spec) -> Self {
        Self {
            format,
            deny_warnings,
            spec,
            totals: Totals::default(),
            sarif: sarif::Log::default(),
            annotations: Annotations::default(),
        }
    }

    /// Does the part of the printing that can run in parallel.
    pub fn prepare(&self, document: Judged) -> Result<Checked> {
        let report = &document.report;
        let (errors, findings) = (report.errors().count(), report.findings.len());
        let no_verdict = (report.no_verdict()).map(|it| Diagnostic::new(&document.source.name, it));
        let body = match (self.format, findings) {
            (Format::Sarif, _) => Body::Sarif(self.sarif.results_of(&document)?),
            (Format::Github, 1..) | (_, PIECE..) => Body::Unwritten(document),
            _ => {
                let mut text = String::new();
                self.write(&document, &mut |piece| Ok(text.write_str(piece)?))?;
                Body::Text(text)
            }
        };
        Ok(Checked {
            errors,
            warnings: findings - errors,
            no_verdict,
            body,
        })
    }

    /// Writes a document in the formats in which each stands alone.
    fn write(&self, document: &Judged, sink: Sink) -> Result<()> {
        match self.format {
            Format::Text => document.write_text(sink),
            Format::Short => document.write_short(sink),
            Format::Json => document.write_json(sink, self.spec, self.deny_warnings),
            Format::Sarif | Format::Github => Ok(()),
        }
    }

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
        self.totals.documents += 1;
        self.totals.errors += checked.errors;
        self.totals.warnings += checked.warnings;
        match (checked.body, self.format) {
            (Body::Text(text), _) => output::print(&text)?,
            (Body::Sarif(results), _) => self.sarif.add(results),
            (Body::Unwritten(document), Format::Github) => self.annotate(&document)?,
            (Body::Unwritten(document), _) => self.write(&document, &mut output::print)?,
        }
        let Some(cause) = checked.no_verdict else {
            return Ok(());
        };
        self.totals.undecided += 1;
        match self.format {
            Format::Text | Format::Short => {
                output::print(&output::remark(Severity::Error, &cause))?
            }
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
                output::print_data(&line.unwrap_or_default())?;
            }
            _ => {}
        }
        Ok(())
    }

    fn annotate(&mut self, document: &Judged) -> Result<()> {
        let (file, mut located) = (annotated_path(&document.source.name), document.located());
        for _ in 0..document.report.findings.len().div_ceil(PIECE) {
            let lines = located.by_ref().take(PIECE).filter_map(|it| {
                self.annotations.add(&Diagnostic {
                    severity: it.finding.severity,
                    code: it.finding.rule.clone(),
                    position: Some(Position {
                        line: it.region.line,
                        column: it.region.column,
                    }),
                    help: it.finding.help.clone(),
                    ..Diagnostic::new(&file, headline(it.finding))
                })
            });
            output::print_data(&lines.collect::<String>())?;
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Exit> {
        let (summary, totals) = (self.summary(), self.totals);
        let deny_warnings = self.deny_warnings;
        match self.format {
            Format::Json => {}
            Format::Sarif => self.sarif.print(self.spec, deny_warnings)?,
            _ => output::print(&(self.annotations.finish() + &summary))?,
        }
        Ok(match totals.undecided + totals.unchecked {
            0 => Exit::of(totals.errors == 0 && !(deny_warnings && totals.warnings > 0)),
            _ => Exit::Undone,
        })
    }

    fn summary(&self) -> String {
        let (totals, mut parts) = (&self.totals, Vec::new());
        if totals.documents > 0 && totals.errors + totals.warnings + totals.undecided == 0 {
            parts.push(format!("{GREEN}no findings{GREEN:#}"));
        }
        for (count, noun, rest, style) in [
            (totals.errors, "error", "", RED),
            (totals.warnings, "warning", "", YELLOW),
            (totals.undecided, "document", " without a verdict", RED),
            (totals.unchecked, "file", " not checked", RED),
        ] {
            let part = || format!("{style}{}{rest}{style:#}", counted(count, noun));
            parts.extend((count > 0).then(part));
        }
        let (documents, spec) = (counted(totals.documents, "document"), self.spec.label());
        let (spec, parts) = (printable(&spec), parts.join(", "));
        let mut summary = format!("Checked {documents} against {spec}: {parts}\n");
        if self.deny_warnings {
            summary +=
                "Profile: deny-warnings, which is stricter than MCP Description conformance\n";
        }
        if self.format == Format::Text && totals.errors + totals.warnings > 0 {
            summary += "Run `mcprules explain RULE` to read about a rule\n";
        }
        summary
    }
}

/// Standard input has none.
fn annotated_path(file: &str) -> String {
    String::from_iter((file != "-").then(|| repository::path(file)))
}
