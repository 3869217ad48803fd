//! The `mcprules` command line: arguments, output formats and exit statuses.
//!
//! The program that uses it supplies the built-in spec:
//!
//! ```
//! use std::process::ExitCode;
//!
//! let no_spec = || unreachable!("printing the version needs none");
//! let builtin = mcprules_cli::BuiltIn { whole: no_spec, without_prose: no_spec };
//! assert_eq!(mcprules_cli::run(["mcprules", "--version"], builtin), ExitCode::SUCCESS);
//! ```

mod commands;
mod context;
mod discovery;
mod markup;
mod output;
mod render;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{ColorChoice, CommandFactory, Parser, Subcommand};

use commands::{conform, coverage, diff, explain, operations, site, validate};
pub use context::BuiltIn;
use context::{Context, Exit};

/// As much as a main thread has, which is ample for the deepest input within the limits.
const STACK_BYTES: usize = 8 << 20;
const GLOBAL: &str = "Global options";

/// Validate MCP Description documents, and gate, document and compare the rules behind them
#[derive(Parser)]
#[command(
    name = "mcprules",
    version,
    after_help = "\
Examples:
  mcprules validate server.mcpdesc.yaml    Check a document
  mcprules explain mcpdesc.tool.members    Read about a rule
  mcprules conform                         Gate the spec in this folder
  mcprules diff v0.9.0                     Compare a tag with this folder

Exit status: 0 fine; 1 the input was judged and fails; 2 the job couldn't be done."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Settings that go before the spec's own mcprules.yaml
    #[arg(long, global = true, value_name = "FILE", help_heading = GLOBAL)]
    config: Option<PathBuf>,
    /// When to use color; `auto` follows the terminal and NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value_t, help_heading = GLOBAL)]
    color: ColorChoice,
}

#[derive(Subcommand)]
enum Command {
    Validate(validate::Args),
    Upgrade(commands::upgrade::Args),
    Explain(explain::Args),
    Server(commands::server::Args),
    Conform(conform::Args),
    Coverage(coverage::Args),
    Site(site::Args),
    Diff(diff::Args),
    AddProtocolVersion(commands::add_protocol_version::Args),
    View(operations::ViewArgs),
    Merge(operations::MergeArgs),
    Project(operations::ProjectArgs),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  mcprules completions bash > ~/.local/share/bash-completion/completions/mcprules"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// Runs a command line, whose first word is the program's name.
pub fn run(arguments: impl IntoIterator<Item: Into<OsString>>, builtin: BuiltIn) -> ExitCode {
    // If the program has set up its own threads, those are used.
    let threads = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES);
    threads.use_current_thread().build_global().ok();
    // Nothing in a short run takes longer than the warm-up, so it starts first.
    rayon::spawn(mcprules_validate::warm_up);
    ExitCode::from(conclude(arguments.into_iter().map(Into::into), builtin) as u8)
}

fn conclude(arguments: impl Iterator<Item = OsString>, builtin: BuiltIn) -> Exit {
    let cli = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli,
        Err(usage) => {
            usage.print().ok();
            return match usage.use_stderr() {
                true => Exit::Undone,
                false => Exit::Fine,
            };
        }
    };
    output::choose_color(cli.color);
    dispatch(cli, builtin).unwrap_or_else(|error| {
        output::failure(&error);
        Exit::Undone
    })
}

fn dispatch(cli: Cli, builtin: BuiltIn) -> Result<Exit> {
    let context = &Context::new(builtin, cli.config)?;
    match cli.command {
        Command::Validate(args) => validate::run(args, context),
        Command::Explain(args) => explain::run(args, context),
        Command::Upgrade(args) => commands::upgrade::run(args, context),
        Command::Server(args) => commands::server::run(args, context),
        Command::Conform(args) => conform::run(args, context),
        Command::Coverage(args) => coverage::run(args, context),
        Command::Site(args) => site::run(args, context),
        Command::Diff(args) => diff::run(args, context),
        Command::AddProtocolVersion(args) => commands::add_protocol_version::run(args, context),
        Command::View(args) => operations::view(args, context),
        Command::Merge(args) => operations::merge(args, context),
        Command::Project(args) => operations::project(args, context),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "mcprules", &mut script);
            output::print(&String::from_utf8(script)?)?;
            Ok(Exit::Fine)
        }
    }
}
