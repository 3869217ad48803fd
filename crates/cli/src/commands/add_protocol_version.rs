//! `mcprules add-protocol-version`.

use std::fmt::Write;

use anyhow::{Result, bail};
use mcprules_conformance::next_version::{self, Plan};
use mcprules_model::Spec;
use mcprules_model::text::printable;

use crate::context::{Context, Exit};
use crate::output::{self, BOLD};

/// Add an MCP version to a spec, from its pinned schema.json
#[derive(clap::Args)]
#[command(after_help = "\
Copy MCP's schema.json to validation/mcp-schemas/VERSION/ first. If the command fails, no file changes.

Example:
  mcprules add-protocol-version 2027-05-01 --spec spec/draft")]
pub(crate) struct Args {
    /// The version, which is a date
    #[arg(id = "protocol_version", value_name = "VERSION")]
    version: String,
    /// The spec's folder
    #[arg(long, value_name = "FOLDER", default_value = ".")]
    spec: String,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<Exit> {
    let spec = context.open(&args.spec)?;
    if spec.files.on_disk(".").is_none() {
        bail!("{}: a revision can't be edited; give a folder", spec.origin);
    }
    let plan = next_version::plan(&spec, &args.version)?;
    next_version::apply(&spec, &args.version, &plan, || context.open(&args.spec))?;
    output::print(&report(&spec, &args, &plan)?)?;
    Ok(Exit::Fine)
}

fn report(spec: &Spec, args: &Args, plan: &Plan) -> Result<String> {
    let (version, mut text) = (&args.version, String::new());
    let mut section = |title: &str, items: &[String]| {
        writeln!(text, "{BOLD}{}{BOLD:#}", printable(title))?;
        (items.iter()).try_for_each(|item| writeln!(text, "  {}", printable(item)))?;
        writeln!(text)
    };
    let files = plan.files.iter();
    let files = files.map(|it| format!("{}: {}", spec.files.display(&it.path), it.summary));
    section(&format!("Added MCP {version}"), &Vec::from_iter(files))?;
    let mut changes = Vec::from_iter(plan.types.changes.iter().map(ToString::to_string));
    if changes.is_empty() {
        changes.push("no field or kind differs".into());
    }
    section("What it changes", &changes)?;
    for (number, task) in (1..).zip(&plan.left) {
        let title = format!(
            "Left to do, {number} of {}: {}",
            plan.left.len(),
            task.title
        );
        section(&title, &task.items)?;
    }
    let spec = match &*args.spec {
        "." => String::new(),
        folder => format!(" --spec {}", printable(folder)),
    };
    Ok(text + &format!("Then run `mcprules conform{spec}`\n"))
}
