//! `mcprules site`: builds the rule site, checks it, or keeps it fresh.

mod check;
mod watch;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use mcprules_conformance::external::External;
use mcprules_docgen::{BuildError, Format, Options, Package, Update};
use mcprules_model::text::{counted, listed, printable};
use mcprules_model::{Files, Spec};

use crate::context::{Context, Exit};
use crate::output::{self, GREEN, YELLOW};

/// Build the site of a spec's rules, running every example on it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mcprules site                                  Build this folder's spec into site/
  mcprules site --check                          Fail if site/ is out of date
  mcprules site --spec v0.9.0 --spec .           Two versions, with their changes
  mcprules site --only markdown --out src/content/docs/docs/rules/0.9.0
  mcprules site --playground node_modules/mcprules --out public

A build replaces and removes only files that an earlier build wrote.")]
pub(crate) struct Args {
    /// A folder, REV:FOLDER or REV; repeat it for one folder per version
    #[arg(long = "spec", value_name = "SPEC", default_value = ".")]
    specs: Vec<String>,
    /// The folder to build into
    #[arg(long, value_name = "DIR", default_value = "site")]
    out: PathBuf,
    /// Build pages in one format only
    #[arg(long, value_name = "FORMAT")]
    only: Option<Only>,
    /// Run the examples with this command, which prints what `validate --format json` prints
    #[arg(long, value_name = "CMD")]
    validator: Option<String>,
    /// Add a page that validates in the browser, with the npm package `mcprules` in this folder
    #[arg(long, value_name = "DIR")]
    playground: Option<PathBuf>,
    /// Write nothing; show what is stale, missing or left over, and exit 1 if anything is
    #[arg(long)]
    check: bool,
    /// Build again whenever a file of the spec, or that of --config, changes
    #[arg(long, conflicts_with = "check")]
    watch: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Only {
    /// A site of its own
    Html,
    /// Pages for an existing Starlight site
    Markdown,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<Exit> {
    ensure!(
        args.playground.is_none() || !matches!(args.only, Some(Only::Markdown)),
        "--playground adds an HTML page, so it can't go with --only markdown"
    );
    let options = Options {
        only: args.only.map(|only| match only {
            Only::Html => Format::Html,
            Only::Markdown => Format::Markdown,
        }),
        validator: args.validator.as_deref().map(External::new).transpose()?,
        playground: args.playground.as_deref().map(Package::open).transpose()?,
    };
    let open = |context: &Context| args.specs.iter().map(|it| context.open(it)).collect();
    let build = |specs: &[Spec]| build(specs, &options, &args);
    if args.watch {
        return watch::run(context, open, build);
    }
    build(&open(context)?)
}

fn build(specs: &[Spec], options: &Options, args: &Args) -> Result<Exit> {
    let label = listed(specs.iter().map(Spec::label), "and");
    let site = match mcprules_docgen::build(specs, options) {
        Err(BuildError::Examples(errors)) => {
            errors.iter().for_each(output::error);
            let examples = counted(errors.len(), "example");
            output::error(format_args!(
                "{examples} didn't hold, so the site of {label} was not built"
            ));
            return Ok(Exit::Fails);
        }
        site => site?,
    };
    let examples = counted(site.executed, "example");
    let mut contents = format!("{}, {examples} executed", counted(site.rules, "rule"));
    if site.not_executed > 0 {
        contents += &format!(", {YELLOW}{} not executed{YELLOW:#}", site.not_executed);
    }
    let mut update = Update::new(site, &args.out)?;
    if args.check
        && !update.is_empty()
        && let Some(untagged) = before_tagging(specs)
    {
        let committed = Update::new(mcprules_docgen::build(&untagged, options)?, &args.out)?;
        if committed.is_empty() {
            update = committed;
        }
    }
    let folder = args.out.display().to_string();
    let (label, folder) = (printable(&label), printable(&folder));

    if args.check {
        output::print(&match update.is_empty() {
            true => {
                format!("{GREEN}up to date{GREEN:#}: {folder} is the site of {label}: {contents}\n")
            }
            false => check::report(&update, &folder, &label),
        })?;
        return Ok(Exit::of(update.is_empty()));
    }
    update.apply()?;
    let mut report = String::new();
    for path in &update.kept {
        report += &format!(
            "{YELLOW}kept{YELLOW:#}: {folder}/{path} is no longer part of the site, but was edited\n"
        );
    }
    let removed = update.pages().filter(|file| file.wanted.is_none()).count();
    let written = counted(update.pages().count() - removed, "file");
    report += &format!(
        "{GREEN}built{GREEN:#} the site of {label} in {folder}: {contents}; {written} written, {removed} removed\n"
    );
    output::print(&report)?;
    Ok(Exit::Fine)
}

/// The specs as they were before the commit that is checked out got its tag, if one is read from
/// that tag. A site in that commit was built then, so it has no manifest, and its draft is a preview.
fn before_tagging(specs: &[Spec]) -> Option<Vec<Spec>> {
    let head = Files::revision(Path::new("."), "HEAD", "").ok()?;
    let is_head = |spec: &Spec| spec.at_tag && spec.files.commit() == head.commit();
    let untagged = |spec: &Spec| Spec {
        at_tag: spec.at_tag && !is_head(spec),
        ..spec.clone()
    };
    (specs.iter().any(is_head)).then(|| specs.iter().map(untagged).collect())
}
