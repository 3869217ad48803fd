//! `mcprules validate`.

mod formats;
mod sarif;

use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Result, bail};
use mcprules_model::text::{counted, printable};
use mcprules_model::{FileError, Spec};
use mcprules_validate::Validator;
use rayon::prelude::*;

use crate::output::{self, GREEN, RED, YELLOW};
use crate::{Context, Verdict, discovery};
use formats::Format;
pub(crate) use formats::condense;

/// Output is written after this many files, so that it is in order and memory stays flat.
const BATCH: usize = 512;

/// Check documents against the rules of MCP Description
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mcprules validate server.mcpdesc.yaml
  mcprules validate                               Every description in or below this folder
  generate-description | mcprules validate -
  mcprules validate --format sarif > results.sarif
  mcprules validate --spec v0.9.0 servers/        By the rules of a tag of this repository")]
pub(crate) struct Args {
    /// Files, folders to search for *.mcpdesc.{json,yaml,yml}, or - for standard input
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// A spec folder, REV:FOLDER or REV [default: the built-in spec]
    #[arg(long)]
    spec: Option<String>,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Fail on warnings too: a stricter profile than MCP Description conformance
    #[arg(long)]
    deny_warnings: bool,
}

#[derive(Clone, Copy, Default)]
struct Totals {
    documents: usize,
    errors: usize,
    warnings: usize,
    unjudged: usize,
}

/// One document's part of the output.
struct Checked {
    output: String,
    errors: usize,
    warnings: usize,
}

struct Job<'a> {
    args: &'a Args,
    spec: &'a Spec,
    is_one_file: bool,
    validator: OnceLock<Result<Validator, FileError>>,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<Verdict> {
    let spec = ManuallyDrop::new(context.open_or_builtin(args.spec.as_deref())?);
    let paths = discovery::expand(&args.paths, discovery::is_description);
    // Nothing large is freed at the end, as that takes a tenth of a run.
    let job = ManuallyDrop::new(Job {
        args: &args,
        spec: &spec,
        is_one_file: paths.len() == 1,
        validator: OnceLock::new(),
    });
    if paths.is_empty() {
        bail!(
            "nothing to check: no file there is named *.mcpdesc.json, *.mcpdesc.yaml or *.mcpdesc.yml"
        );
    }
    let (mut totals, mut sarif) = (Totals::default(), sarif::Log::default());
    let progress = output::progress("validating", paths.len());
    for batch in paths.chunks(BATCH) {
        let check = |path: &Result<PathBuf>| {
            progress.inc(1);
            job.check(path.as_ref().map_err(|error| anyhow::anyhow!("{error}"))?)
        };
        // The schema compiles while the first documents are read.
        let (checked, validator): (Vec<_>, _) =
            rayon::join(|| batch.par_iter().map(check).collect(), || job.validator());
        validator?;
        let mut text = String::new();
        for checked in checked {
            match checked {
                Ok(checked) => {
                    totals.documents += 1;
                    totals.errors += checked.errors;
                    totals.warnings += checked.warnings;
                    text += &checked.output;
                }
                Err(error) => {
                    totals.unjudged += 1;
                    progress.suspend(|| output::error(&error));
                    sarif.failures.push(error.to_string());
                }
            }
        }
        match args.format {
            Format::Sarif => sarif.results += &text,
            _ => progress.suspend(|| output::print(&text))?,
        }
    }
    drop(progress);
    match args.format {
        Format::Json => {}
        Format::Sarif => output::print_data(&sarif.finish(&spec, args.deny_warnings)?)?,
        _ => output::print(&job.summary(totals))?,
    }
    Ok(match totals.unjudged {
        0 => Verdict::of(totals.errors == 0 && !(args.deny_warnings && totals.warnings > 0)),
        _ => Verdict::Undone,
    })
}

impl Job<'_> {
    fn validator(&self) -> Result<&Validator, FileError> {
        let validator = self.validator.get_or_init(|| Validator::new(self.spec));
        validator.as_ref().map_err(Clone::clone)
    }

    fn check(&self, path: &Path) -> Result<Checked> {
        let source = discovery::read(path)?;
        let decoded = source.decode();
        let report = self.validator()?.validate_decoded(decoded.as_ref());
        let mut report = report.map_err(|error| error.in_source(&source))?;
        if let (Format::Text, Ok(document)) = (self.args.format, &decoded) {
            condense(&mut report, &document.value, self.spec);
        }
        if self.is_one_file {
            std::mem::forget(decoded);
        }
        let errors = report.errors().count();
        Ok(Checked {
            output: self
                .args
                .format
                .write(&source, &report, self.spec, self.args.deny_warnings)?,
            errors,
            warnings: report.findings.len() - errors,
        })
    }

    fn summary(&self, totals: Totals) -> String {
        let mut parts = Vec::new();
        for (count, noun, style) in [
            (totals.errors, "error", RED),
            (totals.warnings, "warning", YELLOW),
        ] {
            parts.extend((count > 0).then(|| format!("{style}{}{style:#}", counted(count, noun))));
        }
        if parts.is_empty() && totals.documents > 0 {
            parts.push(format!("{GREEN}no findings{GREEN:#}"));
        }
        if totals.unjudged > 0 {
            parts.push(format!(
                "{RED}{} not checked{RED:#}",
                counted(totals.unjudged, "file")
            ));
        }
        let (documents, spec) = (counted(totals.documents, "document"), self.spec.label());
        let mut summary = format!(
            "Checked {documents} against {}: {}\n",
            printable(&spec),
            parts.join(", ")
        );
        if self.args.deny_warnings {
            summary +=
                "Profile: deny-warnings, which is stricter than MCP Description conformance\n";
        }
        if self.args.format == Format::Text && totals.errors + totals.warnings > 0 {
            summary += "Run `mcprules explain RULE` to read about a rule\n";
        }
        summary
    }
}
