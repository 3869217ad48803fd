//! `mcprules explain`.

use std::fmt::Write;

use anyhow::{Result, bail};
use mcprules_conformance::{cases, gate};
use mcprules_model::text::{counted, nearest, printable};
use mcprules_model::{Citation, Finding, Outcome, Path, Rule, Source, Spec};
use mcprules_validate::Validator;

use crate::output::{self, BOLD, DIM};
use crate::{Context, Verdict, render};

const MOST_EXAMPLE_LINES: usize = 24;
const MOST_EXAMPLE_FINDINGS: usize = 2;

/// Show a rule with its versions and examples, or list all rules
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mcprules explain
  mcprules explain mcp.tool.output-schema.object-root")]
pub(crate) struct Args {
    /// The rule's ID
    rule: Option<String>,
    /// A spec folder, REV:FOLDER or REV [default: the built-in spec]
    #[arg(long)]
    spec: Option<String>,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<Verdict> {
    let spec = context.open_or_builtin(args.spec.as_deref())?;
    let text = match args.rule {
        None => list(&spec)?,
        Some(id) => explain(&spec, find(&spec, &id)?)?,
    };
    output::print(&text)?;
    Ok(Verdict::Fine)
}

fn find<'a>(spec: &'a Spec, id: &str) -> Result<&'a Rule> {
    if let Some(rule) = spec.rule(id) {
        return Ok(rule);
    }
    let ids = || spec.rules.iter().map(|rule| rule.id.as_str());
    let containing = || {
        ids()
            .filter(|known| known.contains(id))
            .min_by_key(|known| known.len())
    };
    let advice = match containing().or_else(|| nearest(id, ids())) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => "run `mcprules explain` for the list".into(),
    };
    bail!("{} has no rule `{id}`; {advice}", spec.label())
}

fn list(spec: &Spec) -> Result<String> {
    let width = spec
        .rules
        .iter()
        .map(|rule| rule.id.len())
        .max()
        .unwrap_or(0)
        .min(80);
    let mut text = String::new();
    for rule in &spec.rules {
        let retired = if rule.is_active() { "" } else { " (retired)" };
        writeln!(
            text,
            "{BOLD}{:width$}{BOLD:#}  {}{retired}",
            rule.id,
            printable(&rule.title)
        )?;
    }
    writeln!(
        text,
        "\n{} in {}",
        counted(spec.rules.len(), "rule"),
        printable(&spec.label())
    )?;
    Ok(text)
}

fn prose(text: &str) -> String {
    let lines: Vec<_> = text.trim().lines().map(printable).collect();
    textwrap::fill(
        &lines.join("\n"),
        textwrap::Options::new(100).break_words(false),
    )
}

fn explain(spec: &Spec, rule: &Rule) -> Result<String> {
    let mut text = format!("{BOLD}{}{BOLD:#}: {}\n", rule.id, printable(&rule.title));
    let level = rule
        .requirement
        .map(|level| format!(", {level}"))
        .unwrap_or_default();
    let (surface, label) = (printable(&rule.surface), spec.label());
    writeln!(
        text,
        "{DIM}{surface}; {}{level}; from {}{DIM:#}\n",
        rule.kind,
        printable(&label)
    )?;
    if !rule.is_active() {
        text += "This rule is retired, and no longer checked.\n\n";
    }
    writeln!(
        text,
        "{}\n\n{}\n",
        prose(&rule.summary),
        prose(&rule.description)
    )?;
    if let Some(notes) = &rule.notes {
        writeln!(text, "{}\n", prose(notes))?;
    }

    writeln!(text, "{BOLD}Protocol versions{BOLD:#}\n")?;
    match rule.table() {
        None => text += "  The rule is the same for all.\n",
        Some(cells) => {
            for (version, cell) in cells {
                writeln!(text, "  {}  {}", printable(version), printable(cell))?;
            }
        }
    }

    let validator = Validator::new(spec)?.tracing();
    for citation in &rule.fixtures {
        let heading = match citation.outcome {
            Outcome::Passes => "Passes",
            Outcome::Error => "Fails",
            Outcome::Warning => "Warns",
            Outcome::NotApplicable => "Not checked",
        };
        let path = printable(&citation.path);
        match gate::demonstrate(spec, &validator, rule, citation) {
            Ok(()) => writeln!(text, "\n{BOLD}{heading}{BOLD:#}: {path}\n")?,
            Err(cause) => {
                let (outcome, cause) = (citation.outcome, printable(&cause));
                writeln!(text, "\n{BOLD}Unconfirmed{BOLD:#}: {path}")?;
                writeln!(text, "The record cites it as `{outcome}`, but {cause}.\n")?;
            }
        }
        match spec.files.source(&spec.fixture_path(&citation.path)) {
            Ok(source) => text += example(&validator, rule, citation, &source)?.trim_end(),
            Err(error) => write!(text, "  {}", printable(&error.to_string()))?,
        }
        text.push('\n');
    }
    Ok(text)
}

/// The cited lines and, for a document, what the rule reports in them.
fn example(
    validator: &Validator,
    rule: &Rule,
    citation: &Citation,
    source: &Source,
) -> Result<String> {
    let (is_case, decoded) = (cases::is_case(&citation.path), source.decode());
    let document = decoded.as_ref().ok().filter(|_| !is_case);
    let fragment = document.and_then(|document| Path::resolve(&citation.pointer, &document.value));
    let span = match fragment.as_ref().filter(|path| !path.is_empty()) {
        Some(path) => source.locate([path]).pop().unwrap_or_default().whole(),
        None => 0..source.text.trim_end().len(),
    };
    let lines = source.lines();
    let (first, last) = (
        lines.position(span.start).line,
        lines.position(span.end).line,
    );
    let mut text = String::new();
    for number in (first..=last).take(MOST_EXAMPLE_LINES) {
        writeln!(
            text,
            "{DIM}{number:4} |{DIM:#} {}",
            printable(&source.text[lines.span(number)])
        )?;
    }
    if last - first >= MOST_EXAMPLE_LINES {
        writeln!(text, "{DIM}   … |{DIM:#}")?;
    }
    if is_case {
        return Ok(text);
    }
    let report = validator
        .validate_decoded(decoded.as_ref())
        .map_err(|error| error.in_source(source))?;
    let fragment = fragment.unwrap_or_default();
    let is_inside = |f: &&Finding| {
        f.definition()
            .into_iter()
            .chain([&f.path])
            .any(|at| at.starts_with(&fragment))
    };
    let findings = report
        .findings
        .iter()
        .filter(|f| f.rule == rule.id)
        .filter(is_inside);
    Ok(text + "\n" + &render::findings(source, findings.take(MOST_EXAMPLE_FINDINGS)))
}
