//! `mcprules add-protocol-version`.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Context as _, Result, anyhow};
use mcprules_conformance::next_version::{self, EditedFile, Plan};
use mcprules_model::text::printable;
use mcprules_model::{Spec, write_file};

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
    on_disk(&spec, "")?;
    let plan = next_version::plan(&spec, &args.version)?;
    let mut written = Vec::new();
    let outcome = (plan.files.iter())
        .try_for_each(|file| write(&spec, file).map(|old| written.push(old)))
        .and_then(|()| {
            Ok(next_version::confirm(
                &context.open(&args.spec)?,
                &args.version,
            )?)
        });
    if let Err(error) = outcome {
        let restored = written.iter().map(Old::restore);
        return Err(
            match Vec::from_iter(restored.filter_map(Result::err)).pop() {
                None => anyhow!("{error:#}; no file has changed"),
                Some(also) => anyhow!("{error:#}; and {also:#}"),
            },
        );
    }
    output::print(&report(&spec, &args, &plan)?)?;
    Ok(Exit::Fine)
}

fn on_disk(spec: &Spec, path: &str) -> Result<PathBuf> {
    let cause = || format!("{}: a revision can't be edited; give a folder", spec.origin);
    spec.files.on_disk(path).with_context(cause)
}

/// A file as it was: its bytes, unless it is new.
struct Old(PathBuf, Option<Vec<u8>>);

impl Old {
    fn restore(&self) -> Result<()> {
        let restored = match self {
            Self(path, Some(bytes)) => write_file(path, bytes),
            Self(path, None) => std::fs::remove_file(path),
        };
        restored.with_context(|| format!("{} couldn't be put back", self.0.display()))
    }
}

fn write(spec: &Spec, file: &EditedFile) -> Result<Old> {
    let (path, files) = (on_disk(spec, &file.path)?, &spec.files);
    let bytes = files.exists(&file.path).then(|| files.bytes(&file.path));
    let old = Old(path, bytes.transpose()?);
    (file.source.save(&old.0)).with_context(|| format!("{} can't be written", file.source.name))?;
    Ok(old)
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
        section(
            &format!(
                "Left to do, {number} of {}: {}",
                plan.left.len(),
                task.title
            ),
            &task.items,
        )?;
    }
    let spec = match &*args.spec {
        "." => String::new(),
        folder => format!(" --spec {}", printable(folder)),
    };
    Ok(text + &format!("Then run `mcprules conform{spec}`\n"))
}
