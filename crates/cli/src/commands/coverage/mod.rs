//! `mcprules coverage`.

mod mutants;
mod table;

use anyhow::Result;
use mcprules_conformance::coverage::{self, RuleCoverage};
use mcprules_conformance::mutation::{MutationReport, Mutator};
use serde::Serialize;

use super::conform::Subject;
use crate::context::{Context, Exit};
use crate::markup::{Format, Markup};
use crate::output;

/// Show what a spec's fixtures test, and what they fail to
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mcprules coverage                    Fixtures per rule and protocol version
  mcprules coverage --format json      The same, with the fixtures' names
  mcprules coverage --mutate           Weakenings of the spec that no fixture notices")]
pub(crate) struct Args {
    #[command(flatten)]
    subject: Subject,
    /// Weaken the spec one step at a time, and list what the expectations fail to catch
    #[arg(long)]
    mutate: bool,
    /// How to print the report. Markdown and JSON name the fixtures
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<Exit> {
    let spec = context.open(&args.subject.spec)?;
    let needs_expectations = args.mutate || args.subject.expectations.is_some();
    let expectations =
        (needs_expectations.then(|| args.subject.expectations(&spec))).transpose()?;
    let run = coverage::run(&spec)?;
    let mut mutation = None;
    if let Some(expectations) = expectations.as_ref().filter(|_| args.mutate) {
        let mutator = Mutator::new(&run, expectations);
        let progress = output::progress("trying mutants", mutator.count());
        mutation = Some(mutator.run(|| progress.inc(1))?);
    }
    let rules = coverage::rules(&run);
    let json = Json {
        spec: spec.label(),
        mutation: &mutation,
        rules: &rules,
    };
    args.format.print(&json, |markup| {
        let mut blocks = match &mutation {
            Some(mutation) => mutants::blocks(markup, &spec, mutation),
            None => table::blocks(markup, &spec, &rules),
        };
        // In a terminal, what comes last stays in view.
        if markup == Markup::Terminal {
            blocks.reverse();
        }
        blocks
    })?;
    Ok(Exit::of(mutation.is_none_or(|it| it.left_out.is_empty())))
}

#[derive(Serialize)]
struct Json<'a> {
    spec: String,
    #[serde(flatten)]
    mutation: &'a Option<MutationReport>,
    rules: &'a [RuleCoverage],
}
