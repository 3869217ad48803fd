//! `mcprules coverage`.

mod mutants;
mod table;

use std::collections::BTreeMap;

use anyhow::Result;
use mcprules_conformance::coverage::{Baseline, RuleCoverage};
use mcprules_conformance::mutation::{Fate, Mutant, Mutation, Score};
use mcprules_model::Spec;
use serde::Serialize;

use super::conform::Subject;
use crate::{Context, Verdict, output};
use mutants::Mutated;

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
    /// How to print the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// A table of counts, or the mutants with their lines
    #[default]
    Text,
    /// One object, with every fixture's name
    Json,
    /// The table, with the fixtures' names below it
    Markdown,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<Verdict> {
    let spec = context.open(&args.subject.spec)?;
    let needs_expectations = args.mutate || args.subject.expectations.is_some();
    let expectations =
        (needs_expectations.then(|| args.subject.expectations(&spec))).transpose()?;
    let baseline = Baseline::run(&spec)?;
    let mut mutated = None;
    if let Some(expectations) = expectations.as_ref().filter(|_| args.mutate) {
        let mutation = Mutation::new(&baseline, expectations);
        let progress = output::progress("trying mutants", mutation.count());
        let mutants = mutation.run(|| progress.inc(1))?;
        mutated = Some(Mutated {
            mutants,
            left_out: mutation.left_out,
        });
    }
    match (args.format, &mutated) {
        (Format::Json, _) => {
            output::print_data(&json(&spec, baseline.coverage(), mutated.as_ref())?)?
        }
        (Format::Text, None) => output::print(&table::text(&spec, &baseline.coverage()))?,
        (Format::Text, Some(mutated)) => output::print(&mutated.text(&spec))?,
        (Format::Markdown, None) => {
            output::print_data(&table::markdown(&spec, &baseline.coverage()))?
        }
        (Format::Markdown, Some(mutated)) => output::print_data(&mutated.markdown(&spec))?,
    }
    Ok(Verdict::of(
        mutated.is_none_or(|mutated| mutated.left_out.is_empty()),
    ))
}

fn json(spec: &Spec, rules: Vec<RuleCoverage>, mutated: Option<&Mutated>) -> Result<String> {
    #[derive(Serialize)]
    struct Report<'a> {
        spec: String,
        #[serde(flatten)]
        mutation: Option<Mutants<'a>>,
        rules: Vec<RuleCoverage>,
    }
    #[derive(Serialize)]
    #[serde(rename_all = "camelCase")]
    struct Mutants<'a> {
        scores: BTreeMap<String, Score>,
        left_out: &'a [&'a str],
        survivors: Vec<&'a Mutant>,
        inert: Vec<&'a Mutant>,
        caught: Vec<&'a Mutant>,
    }
    let mutation = mutated.map(|mutated| Mutants {
        scores: mutated.scores().into_iter().collect(),
        left_out: &mutated.left_out,
        survivors: mutated.survivors().collect(),
        inert: mutated.inert().collect(),
        caught: mutated
            .mutants
            .iter()
            .filter(|m| matches!(m.fate, Fate::Caught { .. }))
            .collect(),
    });
    output::json_pretty(&Report {
        spec: spec.label(),
        mutation,
        rules,
    })
}
