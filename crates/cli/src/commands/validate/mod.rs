//! `mcprules validate`.

mod fingerprint;
mod formats;
mod printer;
mod sarif;

use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Result, anyhow};
use mcprules_model::{Diagnostic, LARGE_BYTES, Spec};
use mcprules_validate::Validator;
use rayon::prelude::*;

use crate::context::{Context, Exit};
use crate::{discovery, output};
pub(crate) use formats::condense;
use formats::{Format, Judged};
use printer::{Checked, Printer};

/// No further file is opened while about this many bytes wait to be printed.
const MOST_WAITING: usize = 8 << 20;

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
    /// Files, folders to search for [*.]mcpdesc.{json,yaml,yml}, or - for standard input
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

struct Job<'a> {
    args: &'a Args,
    spec: &'a Spec,
    is_one_file: bool,
    validator: OnceLock<Result<Validator, Diagnostic>>,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<Exit> {
    let spec = ManuallyDrop::new(context.open_or_builtin(args.spec.as_deref())?);
    let paths = discovery::expand(&args.paths, discovery::is_description);
    // Nothing large is freed at the end, as that takes a tenth of a run.
    let job = ManuallyDrop::new(Job {
        args: &args,
        spec: &spec,
        is_one_file: paths.len() == 1,
        validator: OnceLock::new(),
    });
    let mut printer = Printer::new(args.format, args.deny_warnings, &spec);
    let progress = output::progress("validating", paths.len());
    let is_large = |path: &PathBuf| path.metadata().is_ok_and(|it| it.len() > LARGE_BYTES);
    let large = (paths.par_iter().with_min_len(64)).map(|path| path.as_ref().is_ok_and(is_large));
    let large: Vec<bool> = large.collect();
    let mut done = 0;
    while done < paths.len() {
        let small = large[done..].iter().take_while(|&&is_large| !is_large);
        let rest = &paths[done..done + small.count().max(1)];
        // The schema compiles while the first documents are read.
        let (batch, validator) = rayon::join(|| job.check_some(rest, &printer), || job.validator());
        validator?;
        done += batch.len();
        progress.inc(batch.len() as u64);
        progress.suspend(|| batch.into_iter().try_for_each(|it| printer.add(it)))?;
    }
    drop(progress);
    printer.finish()
}

impl Job<'_> {
    fn validator(&self) -> Result<&Validator, Diagnostic> {
        let validator = self.validator.get_or_init(|| Validator::new(self.spec));
        validator.as_ref().map_err(Clone::clone)
    }

    /// Checks the first few files, in order. Each core has one open at a time.
    fn check_some(&self, paths: &[Result<PathBuf>], printer: &Printer) -> Vec<Result<Checked>> {
        let (next, waiting) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let check_next = || {
            let index =
                (waiting.load(Relaxed) < MOST_WAITING).then(|| next.fetch_add(1, Relaxed))?;
            let checked = match paths.get(index)? {
                Ok(path) => self.check(path).and_then(|it| printer.prepare(it)),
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

    fn check(&self, path: &Path) -> Result<Judged> {
        let source = discovery::read(path)?;
        let decoded = source.decode();
        let mut report = self.validator()?.validate_decoded(&source, &decoded)?;
        if let (Format::Text, Ok(document)) = (self.args.format, &decoded) {
            condense(&mut report, &document.value, self.spec);
        }
        match self.is_one_file && report.findings.len() <= formats::PIECE {
            true => std::mem::forget(decoded),
            false => drop(decoded),
        }
        Ok(Judged::new(source, report, self.args.format))
    }
}
