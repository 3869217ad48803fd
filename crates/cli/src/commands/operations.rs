//! `mcprules view`, `mcprules merge` and `mcprules project`.

use std::io::{self, IsTerminal, Write};
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use mcprules_model::text::counted;
use mcprules_model::{MAX_BYTES, Source, Spec, Syntax};
use mcprules_validate::Validator;
use mcprules_views::{Error, Failure, Output};

use crate::context::{Context, Exit};
use crate::discovery;
use crate::output::{self, Stream};
use crate::render;

/// Print a description as it is for one MCP version
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mcprules view server.mcpdesc.yaml --protocol-version 2026-07-28
  mcprules view server.mcpdesc.json --protocol-version 2025-11-25 --format yaml")]
pub(crate) struct ViewArgs {
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    options: Options,
}

/// Join descriptions of one server into one that covers all their MCP versions
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mcprules merge 2025.mcpdesc.json 2026.mcpdesc.json > server.mcpdesc.json
  generate-description | mcprules merge older.mcpdesc.yaml - --format yaml")]
pub(crate) struct MergeArgs {
    /// The descriptions; one can be - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    options: Options,
}

/// Print the MCP values that a server lists for a description's declarations
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mcprules project server.mcpdesc.yaml --protocol-version 2026-07-28 --kind tool
  mcprules project server.mcpdesc.yaml --protocol-version 2026-07-28 --kind prompt --id summarize")]
pub(crate) struct ProjectArgs {
    #[command(flatten)]
    target: Target,
    /// The kind of declaration: tool, resource, resourceTemplate, prompt, or one that the spec adds
    #[arg(long)]
    kind: String,
    /// A tool's or prompt's name, a resource's uri or a template's uriTemplate [default: list all]
    #[arg(long, allow_hyphen_values = true)]
    id: Option<String>,
    #[command(flatten)]
    options: Options,
}

#[derive(clap::Args)]
struct Target {
    /// The description, or - for standard input
    file: PathBuf,
    /// One of the MCP versions that it declares
    #[arg(long, value_name = "VERSION")]
    protocol_version: String,
}

#[derive(clap::Args)]
struct Options {
    /// A spec folder, REV:FOLDER or REV [default: the built-in spec]
    #[arg(long)]
    spec: Option<String>,
    /// How to print the result
    #[arg(long, value_enum, default_value = "json")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Json,
    Yaml,
}

pub(crate) fn view(args: ViewArgs, context: &Context) -> Result<Exit> {
    let version = &args.target.protocol_version;
    let job = Job::new(&[args.target.file], args.options, context)?;
    let view = mcprules_views::view(&job.validator, &job.sources[0], version);
    job.finish(view, |it, out, syntax| {
        mcprules_views::write(out, syntax, it)
    })
}

pub(crate) fn merge(args: MergeArgs, context: &Context) -> Result<Exit> {
    let piped = args.files.iter().filter(|file| *file == Path::new("-"));
    if piped.count() > 1 {
        bail!("standard input can be only one of the inputs");
    }
    let job = Job::new(&args.files, args.options, context)?;
    let merged = mcprules_views::merge(&job.validator, &job.sources);
    job.finish(merged, |it, out, syntax| {
        mcprules_views::write(out, syntax, it)
    })
}

pub(crate) fn project(args: ProjectArgs, context: &Context) -> Result<Exit> {
    let version = &args.target.protocol_version;
    let job = Job::new(&[args.target.file], args.options, context)?;
    let (source, id) = (&job.sources[0], args.id.as_deref());
    let values = mcprules_views::project(&job.validator, source, version, &args.kind, id);
    job.finish(values, |values, out, syntax| values.write(out, syntax))
}

/// The inputs of an operation, and all that it needs to judge and print them.
struct Job {
    spec: Spec,
    validator: Validator,
    sources: Vec<Source>,
    format: Format,
}

impl Job {
    fn new(files: &[PathBuf], options: Options, context: &Context) -> Result<Self> {
        let spec = context.open_or_builtin(options.spec.as_deref())?;
        let read = || {
            let (mut sources, mut bytes) = (Vec::new(), 0);
            for file in files {
                let source = discovery::read(file)?;
                bytes += source.text.len() as u64;
                sources.push(source);
                if bytes > MAX_BYTES {
                    let (file, limit) = (file.display(), MAX_BYTES >> 20);
                    bail!("{file}: the inputs together are larger than the limit of {limit} MiB");
                }
            }
            Ok(sources)
        };
        let (sources, validator) = rayon::join(read, || Validator::new(&spec));
        Ok(Self {
            sources: sources?,
            validator: validator?,
            spec,
            format: options.format,
        })
    }

    /// Prints an operation's result with `write`, or else its failure.
    fn finish<T>(
        &self,
        outcome: Result<Output<T>, Error>,
        write: impl Fn(&T, &mut Stream, Syntax) -> io::Result<()>,
    ) -> Result<Exit> {
        let output = match outcome {
            Ok(output) => output,
            Err(Error::Unjudged(error)) => return Err(error.into()),
            Err(Error::Failed(failure)) => {
                output::eprint(&self.explain(failure));
                return Ok(Exit::Fails);
            }
        };
        for (source, warnings) in self.sources.iter().zip(output.warnings) {
            if warnings > 0 {
                let (file, warnings) = (&source.name, counted(warnings, "warning"));
                output::note(format!("{file} has {warnings}; see `mcprules validate`"));
            }
        }
        // Normalized YAML leaves some controls raw, which is no good on a terminal.
        let (syntax, escapes) = match self.format {
            Format::Json => (Syntax::Json, true),
            Format::Yaml => (Syntax::Yaml, io::stdout().is_terminal()),
        };
        let sink = &mut output::print_data;
        let mut out = output::stream(sink, escapes);
        // The program ends here, and freeing a large tree takes time.
        write(&ManuallyDrop::new(output.result), &mut out, syntax)?;
        out.flush()?;
        Ok(Exit::Fine)
    }

    /// The findings of whatever is invalid, and then the failure with its places.
    fn explain(&self, failure: Failure) -> String {
        let mut text = String::new();
        for (source, mut report) in failure.invalid {
            if let Ok(document) = source.decode() {
                mcprules_validate::condense(&mut report, &document.value, &self.spec);
            }
            text += &render::findings(&source, &report.findings);
        }
        let mut diagnostic = failure.diagnostic;
        diagnostic.note = Some(format!("judged by {}", self.spec.label()));
        text + render::diagnostic(&diagnostic).trim_end() + "\n"
    }
}
