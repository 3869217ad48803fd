//! `mcprules validate`.

mod fingerprint;
mod folding;
mod formats;
mod printer;
pub(crate) mod rewrite;
mod sarif;
mod summary;

use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Result, anyhow, bail};
use mcprules_model::{Diagnostic, LARGE_BYTES, Report, Source, Spec};
use mcprules_validate::{Fixes, Validator, condense};
use rayon::prelude::*;

use crate::context::{Context, Exit};
use crate::discovery::{self, Found};
use crate::output;
use formats::{Format, Judged};
use printer::{Checked, Printer, Stdout};
use summary::Profile;

/// No further file is opened while about this many bytes wait to be printed.
const MOST_WAITING: usize = 8 << 20;
const STDIN: &str = "-";

/// Check documents against the rules of MCP Description
#[derive(Default, clap::Args)]
#[command(after_help = "\
Examples:
  mcprules validate server.mcpdesc.yaml
  mcprules validate                               Every description in or below this folder
  mcprules validate --fix                         Mend what has one reading, in place
  generate-description | mcprules validate -
  mcprules validate --format sarif > results.sarif
  mcprules validate --spec v0.9.0 servers/        By the rules of a tag of this repository")]
pub(crate) struct Args {
    /// Files, folders to search for [*.]mcpdesc.{json,yaml,yml}, or - for standard input [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// A spec folder, REV:FOLDER or REV [default: the built-in spec]
    #[arg(long)]
    spec: Option<String>,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    profile: Profile,
    /// Make the safe fixes in place, and report what remains. Standard input is fixed to standard output
    #[arg(long)]
    fix: bool,
    /// With --fix or --diff, make the fixes that are guesses or removals too
    #[arg(long)]
    unsafe_fixes: bool,
    /// Show what --fix would change, and write nothing
    #[arg(long)]
    diff: bool,
    /// Read standard input, and report it under this name, whose extension picks the syntax
    #[arg(long, value_name = "NAME")]
    stdin_filename: Option<String>,
}

impl Args {
    /// Those of a plain run on some paths.
    pub fn of(paths: Vec<PathBuf>) -> Self {
        Self {
            paths,
            ..Self::default()
        }
    }

    /// The paths to check, and what standard output is for.
    fn inputs(&self) -> Result<(Vec<PathBuf>, Stdout)> {
        let paths = match (self.paths.is_empty(), &self.stdin_filename) {
            (true, Some(_)) => vec![STDIN.into()],
            (true, None) => vec![".".into()],
            (false, _) => self.paths.clone(),
        };
        let reads_stdin = paths.iter().any(|path| path == STDIN);
        if self.stdin_filename.is_some() && !reads_stdin {
            bail!("`--stdin-filename` names standard input, so give `-` or no path");
        }
        let stdout = match (self.diff, self.fix && reads_stdin) {
            (true, _) => Stdout::Diffs,
            (false, true) => Stdout::FixedDocument,
            (false, false) => Stdout::Report,
        };
        Ok((paths, stdout))
    }

    fn fixes(&self) -> Option<Fixes> {
        let fixes = if self.unsafe_fixes {
            Fixes::All
        } else {
            Fixes::Safe
        };
        (self.fix || self.diff).then_some(fixes)
    }
}

struct Job<'a> {
    args: &'a Args,
    spec: &'a Spec,
    is_one_file: bool,
    validator: OnceLock<Result<Validator, Diagnostic>>,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<Exit> {
    let builtin = match args.format {
        // It describes each rule.
        Format::Sarif => context.builtin.whole,
        _ => context.builtin.without_prose,
    };
    let spec = ManuallyDrop::new(context.open_or(args.spec.as_deref(), builtin)?);
    for rule in &args.profile.allow {
        super::explain::find(&spec, rule)?;
    }
    if args.unsafe_fixes && args.fixes().is_none() {
        output::note("`--unsafe-fixes` changes nothing without `--fix` or `--diff`");
    }
    let (paths, stdout) = args.inputs()?;
    let paths = discovery::expand(&paths, discovery::is_description);
    // Nothing large is freed at the end, as that takes a tenth of a run.
    let job = ManuallyDrop::new(Job {
        args: &args,
        spec: &spec,
        is_one_file: paths.len() == 1,
        validator: OnceLock::new(),
    });
    let mut printer = Printer::new(args.format, &args.profile, &spec, stdout);
    let progress = output::progress("validating", paths.len());
    let is_small = |file: &&Result<Found>| !file.as_ref().is_ok_and(|it| it.bytes > LARGE_BYTES);
    let mut done = 0;
    while done < paths.len() {
        let small = paths[done..].iter().take_while(is_small).count();
        let rest = &paths[done..done + small.max(1)];
        // The schema compiles while the first documents are read, and their other checks run.
        let compile = || job.validator()?.compile_schema();
        let (compiled, batch) = rayon::join(compile, || job.check_some(rest, &printer));
        compiled?;
        done += batch.len();
        progress.inc(batch.len() as u64);
        progress.suspend(|| batch.into_iter().try_for_each(|it| printer.add(it)))?;
    }
    drop(progress);
    printer.finish()
}

impl Job<'_> {
    fn validator(&self) -> Result<&Validator, Diagnostic> {
        let validator = self
            .validator
            .get_or_init(|| Validator::deferred(self.spec));
        validator.as_ref().map_err(Clone::clone)
    }

    /// Checks the first few files, in order. Each core has one open at a time.
    fn check_some(&self, paths: &[Result<Found>], printer: &Printer) -> Vec<Result<Checked>> {
        let (next, waiting) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let check_next = || {
            let index =
                (waiting.load(Relaxed) < MOST_WAITING).then(|| next.fetch_add(1, Relaxed))?;
            let checked = match paths.get(index)? {
                Ok(found) => self.check(&found.path, printer),
                Err(error) => Err(anyhow!("{error}")),
            };
            waiting.fetch_add(checked.as_ref().map_or(0, Checked::size), Relaxed);
            Some((index, checked))
        };
        let cores = (0..rayon::current_num_threads().min(paths.len())).into_par_iter();
        let batch = cores.flat_map_iter(|_| std::iter::from_fn(check_next));
        let mut batch: Vec<_> = batch.collect();
        batch.sort_unstable_by_key(|(index, _)| *index);
        batch.into_iter().map(|(_, checked)| checked).collect()
    }

    fn check(&self, path: &Path, printer: &Printer) -> Result<Checked> {
        let source = match &self.args.stdin_filename {
            Some(name) if path == STDIN => Source::read(name, std::io::stdin().lock())
                .map_err(|it| Diagnostic::new(name, it))?,
            _ => discovery::read(path)?,
        };
        let Some(fixes) = self.args.fixes() else {
            return printer.prepare(self.judge(source, None)?);
        };
        let fixed = self.validator()?.fix(&source, fixes)?;
        let mut diff = String::new();
        match (self.args.diff, fixed.count) {
            (false, _) if path == STDIN => output::print_bytes(&fixed.source.to_bytes())?,
            (_, 0) => {}
            (false, _) => rewrite::write(path, &source, &fixed.source)?,
            (true, _) => diff = rewrite::diff(&source, &fixed.source),
        }
        // The verdict is on the file as it now is.
        let mut checked = printer.prepare(match diff.is_empty() {
            true => self.judge(fixed.source, Some(fixed.report))?,
            false => self.judge(source, None)?,
        })?;
        (checked.totals.fixes, checked.diff) = (fixed.count, diff);
        Ok(checked)
    }

    /// A document with its report, which is made unless it is given.
    fn judge(&self, source: Source, report: Option<Report>) -> Result<Judged> {
        let decoded = source.decode();
        let mut report = match report {
            Some(report) => report,
            None => self.validator()?.validate_decoded(&source, &decoded)?,
        };
        if let (Format::Text | Format::Short | Format::Github, Ok(document)) =
            (self.args.format, &decoded)
        {
            condense(&mut report, &document.value, self.spec);
        }
        // To place a fix, the text is decoded again.
        let has_fixes = report.findings.iter().any(|it| it.fix.is_some());
        match self.is_one_file && !has_fixes && report.findings.len() <= formats::PIECE {
            true => std::mem::forget(decoded),
            false => drop(decoded),
        }
        Ok(Judged { source, report })
    }
}
