//! `mcprules upgrade`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use mcprules_model::text::{listed, printable};
use mcprules_model::{Diagnostic, Spec};

use super::validate::{self, rewrite};
use crate::context::{Context, Exit};
use crate::{discovery, output, render};

/// Rewrite 0.7 and 0.8 descriptions to 0.9.0 in place, and report what remains
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mcprules upgrade server.mcpdesc.yaml
  mcprules upgrade --diff server.mcpdesc.yaml
  mcprules upgrade --protocol-version 2025-11-25 servers/")]
pub(crate) struct Args {
    /// Files, or folders to search for [*.]mcpdesc.{json,yaml,yml}
    #[arg(value_name = "FILE", required = true)]
    paths: Vec<PathBuf>,
    /// The MCP version of each 0.7 description that doesn't declare one
    #[arg(long, value_name = "VERSION")]
    protocol_version: Option<String>,
    /// Show what would change, and write nothing
    #[arg(long)]
    diff: bool,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<Exit> {
    let spec = context.open_or_builtin(None)?;
    let known = &spec.protocol_versions;
    if let Some(version) = &args.protocol_version
        && !known.contains(version)
    {
        let known = listed(known, "or");
        bail!("there is no protocol version `{version}`; give {known}");
    }
    let (mut exit, mut current) = (Exit::Fine, Vec::new());
    for found in discovery::expand(&args.paths, discovery::is_description) {
        let found = found.map_err(|error| Diagnostic::new("", error));
        match found.and_then(|found| upgrade(found.path, &args, &spec)) {
            Ok(Outcome::Diff(diff)) => {
                output::print(&diff)?;
                exit = exit.max(Exit::Fails);
            }
            Ok(Outcome::Current(path)) => current.push(path),
            Err(error) => {
                match error.position {
                    Some(_) => output::eprint(&render::diagnostic(&error)),
                    None => output::error(&error),
                }
                exit = Exit::Undone;
            }
        }
    }
    if args.diff || current.is_empty() {
        return Ok(exit);
    }
    Ok(exit.max(validate::run(validate::Args::of(current), context)?))
}

/// What becomes of one file.
enum Outcome {
    /// It is in the current version now, or was already.
    Current(PathBuf),
    /// It is as it was, and this would change.
    Diff(String),
}

fn upgrade(path: PathBuf, args: &Args, spec: &Spec) -> Result<Outcome, Diagnostic> {
    let source = discovery::read(&path)?;
    let (name, version) = (printable(&source.name), &spec.version);
    let given = args.protocol_version.as_deref();
    let upgraded = mcprules_views::upgrade(&source, &spec.protocol_versions, given);
    let untouched = |error| Diagnostic {
        note: Some("the file is as it was".into()),
        ..error
    };
    let Some(upgraded) = upgraded.map_err(untouched)? else {
        output::eprint(&format!("{name} is in MCP Description {version} already\n"));
        return Ok(Outcome::Current(path));
    };
    if let Some((old, given)) = upgraded.replaced.zip(given) {
        output::note(format_args!(
            "{name}: {given} takes the place of the unknown version {old}"
        ));
    }
    if args.diff {
        return Ok(Outcome::Diff(rewrite::diff(&source, &upgraded.source)));
    }
    rewrite::write(&path, &source, &upgraded.source)?;
    let from = printable(&upgraded.from);
    output::eprint(&format!("Upgraded {name} from {from} to {version}\n"));
    Ok(Outcome::Current(path))
}
