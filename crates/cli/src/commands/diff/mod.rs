//! `mcprules diff`: what changed between two specs.

mod report;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail};
use mcprules_conformance::external::External;
use mcprules_diff::{
    self as diff, Behavior, Comparison, Extent, FIRST_FINDINGS, Impact, Options, Sides,
};
use mcprules_model::{Catalog, Syntax};

use crate::context::{Context, Exit};
use crate::markup::Format;
use crate::{discovery, output};

const NO_SCHEMA: &str =
    "a rules.json has no schema to run documents with; name two folders or revisions";

/// Compare two specs: which documents change their verdict, and which edit did it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mcprules diff v0.9.0 v0.10.0-draft.1          Compare two tags
  mcprules diff main --fail-on stricter         Fail if this folder is stricter than main
  mcprules diff v0.9.0 --corpus ../servers      Run real documents as well
  mcprules diff v0.9.0 --format markdown        Write release notes
  mcprules diff old/rules.json new/rules.json   Compare two published catalogs")]
pub(crate) struct Args {
    /// The old side: a folder, REV:FOLDER, REV or a rules.json
    old: String,
    /// The new side
    #[arg(default_value = ".")]
    new: String,
    /// A document, or a folder of documents, to run besides the fixtures
    #[arg(long, value_name = "PATH")]
    corpus: Vec<PathBuf>,
    /// Run the old side with this command, which prints what `validate --format json` does
    #[arg(long, value_name = "CMD")]
    old_validator: Option<String>,
    /// Run the new side with this command
    #[arg(long, value_name = "CMD")]
    new_validator: Option<String>,
    /// Exit with 1 for changes of this sort
    #[arg(long, value_name = "SORT")]
    fail_on: Option<FailOn>,
    /// How to print the report
    #[arg(long, default_value = "text")]
    format: Format,
    /// List every finding, and not only each rule's first
    #[arg(long)]
    all: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FailOn {
    /// A document can turn invalid
    Verdict,
    /// Breaking changes: a rule reports something new
    Stricter,
    /// Compatible and normative changes too: a rule reports more or less, or a MUST, SHOULD or MAY changes
    Behavior,
    /// Editorial changes too
    Any,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<Exit> {
    let comparison = if Path::new(&args.old).is_file() || Path::new(&args.new).is_file() {
        compare_catalogs(&args, context)?
    } else {
        compare_specs(&args, context)?
    };
    let most = match args.all {
        true => usize::MAX,
        false => FIRST_FINDINGS,
    };
    (args.format).print(&comparison, |it| report::blocks(it, &comparison, most))?;
    let reaches = |least| match comparison.known_impact >= least {
        false if comparison.impact == Impact::Unknown => None,
        fails => Some(fails),
    };
    let fails = match args.fail_on {
        None => Some(false),
        Some(FailOn::Verdict) => comparison.can_turn_invalid,
        Some(FailOn::Stricter) => reaches(Impact::Breaking),
        Some(FailOn::Behavior) => reaches(Impact::Normative),
        Some(FailOn::Any) => reaches(Impact::Editorial),
    };
    let Some(fails) = fails else {
        output::error(format_args!(
            "`--fail-on` has no verdict, as {}",
            why_undecided(&comparison)
        ));
        return Ok(Exit::Undone);
    };
    Ok(Exit::of(!fails))
}

fn why_undecided(comparison: &Comparison) -> &'static str {
    let lacks_check = comparison.without_verdict > 0
        || comparison
            .rules
            .iter()
            .any(|it| it.behavior == Behavior::Unknown);
    match comparison.compared {
        Extent::Catalogs => NO_SCHEMA,
        _ if lacks_check || comparison.impact == Impact::Unknown => {
            "a rule has no check on some side; name that side's validator with `--old-validator` or `--new-validator`"
        }
        _ => {
            "no document shows what an unwitnessed, stricter edit does; add a fixture for it, or one in `--corpus`"
        }
    }
}

fn compare_specs(args: &Args, context: &Context) -> Result<Comparison> {
    let (old, new) = rayon::join(
        || context.open_any(&args.old),
        || context.open_any(&args.new),
    );
    let (old, new) = (old?, new?);
    let external = |command: &Option<String>| command.as_deref().map(External::new).transpose();
    let options = Options {
        corpus: corpus(&args.corpus)?,
        seeds: Some((context.builtin.whole)()),
        old_name: None,
        seeks_invalid: matches!(args.fail_on, Some(FailOn::Verdict)),
        validators: Sides {
            old: external(&args.old_validator)?,
            new: external(&args.new_validator)?,
        },
    };
    Ok(diff::compare(&old, &new, &options)?)
}

fn compare_catalogs(args: &Args, context: &Context) -> Result<Comparison> {
    if !args.corpus.is_empty() || args.old_validator.is_some() || args.new_validator.is_some() {
        bail!(NO_SCHEMA);
    }
    let catalog = |origin: &str| -> Result<Catalog> {
        if Path::new(origin).is_file() {
            let catalog = discovery::read(Path::new(origin))?.parse_json();
            return catalog.context("a file that is compared must be a rules.json");
        }
        let spec = context.open(origin)?;
        Ok(Catalog {
            rules: spec.rules,
            unchecked_requirements: spec.unchecked,
        })
    };
    let (old, new) = (catalog(&args.old)?, catalog(&args.new)?);
    Ok(diff::compare_catalogs((&args.old, &old), (&args.new, &new)))
}

/// The named files, and the files in the named folders that are descriptions by name or content.
fn corpus(arguments: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut corpus = Vec::new();
    for argument in arguments {
        let before = corpus.len();
        let is_data = |name: &str| Syntax::of(name).is_some();
        for found in discovery::expand(std::slice::from_ref(argument), is_data) {
            let path = found?.path;
            let is_named = path == *argument || discovery::is_description(&path.to_string_lossy());
            if is_named || has_mcpdesc_member(&path)? {
                corpus.push(path);
            }
        }
        if corpus.len() == before {
            bail!(
                "{}: the corpus has no descriptions here: no file is named *.mcpdesc.json, .yaml or .yml, or has an `mcpdesc` member",
                argument.display()
            );
        }
    }
    let mut seen = HashSet::new();
    corpus.retain(|path| seen.insert(path.clone()));
    Ok(corpus)
}

/// A file that is past a limit can't be decoded, so the word alone counts there.
fn has_mcpdesc_member(path: &Path) -> Result<bool> {
    let source = discovery::read(path)?;
    Ok(match source.decode() {
        Ok(document) => document.value.get("mcpdesc").is_some(),
        Err(error) => error.past_limit && source.text.contains("mcpdesc"),
    })
}
