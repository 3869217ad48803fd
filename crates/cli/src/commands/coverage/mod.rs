//! `mcprules coverage`.

mod mutants;
mod table;

use std::time::Duration;

use anyhow::{Result, bail};
use mcprules_conformance::coverage::{self, RuleCoverage};
use mcprules_conformance::expectations::Expectations;
use mcprules_conformance::mutation::{self, MutationReport, Mutator, Options};
use mcprules_conformance::run::Run;
use mcprules_model::Spec;
use serde::Serialize;

use super::conform::{SpecArgs, external, seconds};
use crate::context::{Context, Exit};
use crate::markup::{Format, Markup};
use crate::output;

/// Show what a spec's fixtures test, and write those that are missing
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mcprules coverage                        Fixtures per rule and protocol version
  mcprules coverage --mutate               Weakenings of the spec that no fixture notices
  mcprules coverage --mutate --write       Add the fixtures that notice them
  mcprules coverage --mutate --since main  Only what this branch has left untested")]
pub(crate) struct Args {
    #[command(flatten)]
    spec: SpecArgs,
    /// Weaken the spec one step at a time, and list what the expectations fail to catch
    #[arg(long)]
    mutate: bool,
    /// Add fixtures and expectations that catch the survivors; no file is overwritten
    #[arg(long, requires = "mutate")]
    write: bool,
    /// Show only what has become untested since this folder, REV:FOLDER or REV
    #[arg(long, value_name = "SPEC")]
    since: Option<String>,
    /// Run the fixtures with this command in place of the built-in validator
    #[arg(long, value_name = "CMD")]
    validator: Option<String>,
    /// How long that command may take to print its next result [default: 10]
    #[arg(long, value_name = "SECONDS", requires = "validator", value_parser = seconds)]
    timeout: Option<Duration>,
    /// How to print the report. Markdown and JSON name every fixture and mutant
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<Exit> {
    let spec = context.open(&args.spec.origin)?;
    if args.write && spec.files.on_disk(".").is_none() {
        bail!(
            "{}: a revision can't be written to; check it out, and run `--write` in its folder",
            spec.origin
        );
    }
    let needs_expectations = args.mutate || args.spec.expectations.is_some();
    let expectations = (needs_expectations.then(|| args.spec.expectations(&spec))).transpose()?;
    let validator = external(args.validator.as_deref(), args.timeout)?;
    let since = (args.since.as_deref().map(|it| context.open(it))).transpose()?;
    let run = coverage::run(&spec, validator.as_ref())?;
    let earlier = since
        .as_ref()
        .map(|it| coverage::run_leniently(it, None))
        .transpose()?;

    let (mut mutation, mut cited) = (None, Vec::new());
    if let Some(expectations) = expectations.as_ref().filter(|_| args.mutate) {
        let report = mutate(&run, expectations, earlier.as_ref(), args.write, context)?;
        if args.write {
            cited = mutation::save(&spec, &args.spec.writable(&spec)?, &report.written)?;
        }
        mutation = Some(report);
    }
    let rules = match &earlier {
        Some(earlier) => coverage::rules_since(&run, earlier),
        None => coverage::rules(&run),
    };
    let json = Json {
        spec: spec.label(),
        since: since.as_ref().map(Spec::label),
        mutation: &mutation,
        cited: &cited,
        rules: &rules,
    };
    let scope = match &json.since {
        Some(since) => format!("{} since {since}", json.spec),
        None => json.spec.clone(),
    };
    args.format.print(&json, |markup| {
        let scope = markup.plain(&scope);
        let mut blocks = match &mutation {
            Some(report) => mutants::blocks(markup, &scope, report, args.write.then_some(&cited)),
            None => table::blocks(markup, &scope, &spec, &rules),
        };
        // In a terminal, what comes last stays in view.
        if markup == Markup::Terminal {
            blocks.reverse();
        }
        blocks
    })?;
    Ok(Exit::of(mutation.is_none_or(|it| it.left_out.is_empty())))
}

fn mutate(
    run: &Run,
    expectations: &Expectations,
    earlier: Option<&Run>,
    write: bool,
    context: &Context,
) -> Result<MutationReport> {
    // A revision from before there were expectations is held to today's.
    let own = earlier.and_then(|it| Expectations::of(it.spec).ok().flatten());
    let since = earlier.map(|it| Mutator::new(it, own.as_ref().unwrap_or(expectations)));
    let (since, builtin) = (since.transpose()?, (context.builtin.whole)());
    let options = Options {
        since: since.as_ref(),
        makes_fixtures: write,
        seeds: &[&builtin],
    };
    let mutator = Mutator::new(run, expectations)?;
    let progress = output::progress("trying mutants", mutator.count());
    Ok(mutator.run(options, || progress.inc(1))?)
}

#[derive(Serialize)]
struct Json<'a> {
    spec: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    since: Option<String>,
    #[serde(flatten)]
    mutation: &'a Option<MutationReport>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    cited: &'a [String],
    rules: &'a [RuleCoverage],
}
