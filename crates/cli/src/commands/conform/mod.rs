//! `mcprules conform`.

mod ci;
mod summary;
mod text;

use std::io::ErrorKind;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context as _, Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use mcprules_conformance::expectations::{self, Expectations};
use mcprules_conformance::external::External;
use mcprules_conformance::gate::{self, FaultKind};
use mcprules_model::{Source, Spec};

use crate::context::{Context, Exit};
use crate::markup::Markup;
use crate::output;

/// Run a spec's fixtures and check its catalog: the gate for a release
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mcprules conform                               Gate the spec in this folder
  mcprules conform mcp.icon.members              Only what concerns one rule
  mcprules conform --record                      Add expectations for new fixtures
  mcprules conform --allow absent                Accept one kind of fault
  mcprules conform --validator 'node check.mjs'  Hold another validator to the fixtures
  mcprules conform --spec v0.9.0 --expectations expectations.yaml")]
pub(crate) struct Args {
    /// Part of a fixture's name or of a rule's ID
    filter: Option<String>,
    #[command(flatten)]
    spec: SpecArgs,
    /// Add an expectation for each fixture that has none; existing entries never change
    #[arg(long)]
    record: bool,
    /// Accept the faults of one kind; repeat it for more
    #[arg(long, value_name = "KIND", value_parser = allowable())]
    allow: Vec<FaultKind>,
    /// Test this command in place of the built-in validator; document paths are appended to it
    #[arg(long, value_name = "CMD")]
    validator: Option<String>,
    /// How long that command may take to print its next result [default: 10]
    #[arg(long, value_name = "SECONDS", requires = "validator", value_parser = seconds)]
    timeout: Option<Duration>,
    /// How to print the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

/// A spec with its expectations.
#[derive(clap::Args)]
pub(crate) struct SpecArgs {
    /// A spec folder, REV:FOLDER or REV
    #[arg(id = "spec", long = "spec", value_name = "SPEC", default_value = ".")]
    pub origin: String,
    /// The fixtures' expected findings [default: the spec's fixtures/expectations.yaml]
    #[arg(long, value_name = "FILE")]
    pub expectations: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// Each fault beside its source line, then a summary
    #[default]
    Text,
    /// One object, with every case and citation
    Json,
    /// JUnit XML, for test report viewers
    Junit,
    /// Annotations for GitHub Actions
    Github,
    /// A summary for a pull request or a job page
    Markdown,
}

/// Without a result there is no verdict, so that kind can't be allowed.
fn allowable() -> impl TypedValueParser<Value = FaultKind> {
    let kinds = FaultKind::ALL
        .iter()
        .filter(|it| **it != FaultKind::NoResult);
    let names = PossibleValuesParser::new(kinds.map(|it| &*it.to_string().leak()));
    names.try_map(|name| FaultKind::find(&name).ok_or("no such kind"))
}

pub(super) fn seconds(text: &str) -> Result<Duration> {
    let duration = Duration::try_from_secs_f64(text.parse()?)?;
    anyhow::ensure!(!duration.is_zero(), "it must be more than zero");
    Ok(duration)
}

/// The validator that `--validator` and `--timeout` describe.
pub(super) fn external(
    command: Option<&str>,
    timeout: Option<Duration>,
) -> Result<Option<External>> {
    let Some(command) = command else {
        return Ok(None);
    };
    let mut external = External::new(command)?;
    external.timeout = timeout.unwrap_or(external.timeout);
    Ok(Some(external))
}

pub(crate) fn run(args: Args, context: &Context) -> Result<Exit> {
    let spec = context.open(&args.spec.origin)?;
    let target = (args.record.then(|| args.spec.writable(&spec))).transpose()?;
    let expectations = match &target {
        Some(path) if args.spec.lacks_expectations(&spec) => {
            Expectations::parse(Source::new(path.display().to_string(), ""))?
        }
        _ => args.spec.expectations(&spec)?,
    };
    let validator = external(args.validator.as_deref(), args.timeout)?;
    let options = gate::Options {
        filter: args.filter.as_deref(),
        validator: validator.as_ref(),
        record: args.record,
        allow: &args.allow,
    };
    let verdict = gate::run(&spec, &expectations, options)?;
    let recorded = verdict.recorded();
    if let Some(path) = target.filter(|_| !recorded.is_empty()) {
        expectations::append(&path, &recorded)?;
    }
    let list = args.record.then_some(&*expectations.source.name);
    let summary = |markup| summary::write(markup, &verdict, list);
    match args.format {
        Format::Text => output::print(&(text::terminal(&verdict) + &summary(Markup::Terminal)))?,
        Format::Github => output::print(&(ci::annotations(&verdict) + &summary(Markup::Terminal)))?,
        Format::Json => output::print_data(&ci::json(&verdict)?)?,
        Format::Junit => output::print_data(&ci::junit(&verdict)?)?,
        Format::Markdown => output::print_data(&summary(Markup::Markdown))?,
    }
    Ok(match verdict.is_conclusive() {
        true => Exit::of(verdict.passed()),
        false => Exit::Undone,
    })
}

impl SpecArgs {
    /// The file that `--expectations` names, or else the spec's own.
    pub fn expectations(&self, spec: &Spec) -> Result<Expectations> {
        let Some(path) = &self.expectations else {
            let file = spec.files.display(&spec.layout.expectations);
            return Expectations::of(spec)?.with_context(|| {
                format!("{file}: the spec has no expectations; name a file of them with `--expectations FILE`, or create them with `mcprules conform --record`")
            });
        };
        let file = path.display();
        match Source::open(path) {
            Ok(source) => Ok(Expectations::parse(source)?),
            Err(error) if error.kind() != ErrorKind::NotFound => bail!("{file}: {error}"),
            Err(_) => bail!("{file}: no such file; `mcprules conform --record` would create it"),
        }
    }

    fn lacks_expectations(&self, spec: &Spec) -> bool {
        match &self.expectations {
            Some(path) => !path.exists(),
            None => !spec.files.exists(&spec.layout.expectations),
        }
    }

    /// The file that `--record` adds to.
    pub fn writable(&self, spec: &Spec) -> Result<PathBuf> {
        let own = &spec.layout.expectations;
        let own = || (spec.files.on_disk(own)).map(|_| spec.files.display(own).into());
        (self.expectations.clone().or_else(own)).context(
            "a revision can't be written to; give `--record` a file with `--expectations FILE`",
        )
    }
}
