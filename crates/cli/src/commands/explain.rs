//! `mcprules explain`.

use std::fmt::Write;

use anyhow::{Result, bail};
use mcprules_conformance::citations::{self, Target};
use mcprules_conformance::run::{Engine, Run};
use mcprules_model::text::{counted, nearest, printable};
use mcprules_model::{Citation, Outcome, Path, Rule, Source, Spec};

use crate::context::{Context, Exit};
use crate::output::{self, BOLD, DIM};
use crate::render;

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

pub(crate) fn run(args: Args, context: &Context) -> Result<Exit> {
    let spec = context.open_or_builtin(args.spec.as_deref())?;
    let text = match args.rule {
        None => list(&spec)?,
        Some(id) => explain(&spec, find(&spec, &id)?)?,
    };
    output::print(&text)?;
    Ok(Exit::Fine)
}

pub(super) fn find<'a>(spec: &'a Spec, id: &str) -> Result<&'a Rule> {
    if let Some(rule) = spec.rule(id) {
        return Ok(rule);
    }
    let ids = || spec.rules.iter().map(|rule| rule.id.as_str());
    let containing = ids().filter(|it| it.contains(id)).min_by_key(|it| it.len());
    let advice = match containing.or_else(|| nearest(id, ids())) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => "run `mcprules explain` for the list".into(),
    };
    bail!("{} has no rule `{id}`; {advice}", spec.label())
}

fn list(spec: &Spec) -> Result<String> {
    let lengths = spec.rules.iter().map(|rule| rule.id.len());
    let (width, mut text) = (lengths.max().unwrap_or(0).min(80), String::new());
    for rule in &spec.rules {
        let (id, title) = (&rule.id, printable(&rule.title));
        let retired = if rule.is_active() { "" } else { " (retired)" };
        writeln!(text, "{BOLD}{id:width$}{BOLD:#}  {title}{retired}")?;
    }
    let rules = counted(spec.rules.len(), "rule");
    Ok(format!("{text}\n{rules} in {}\n", printable(&spec.label())))
}

fn explain(spec: &Spec, rule: &Rule) -> Result<String> {
    let is_cited = |_, name: &str| rule.fixtures.iter().any(|cited| cited.path == name);
    let run = Run::new(spec, Engine::new(spec, None)?.tracing(), is_cited)?;
    let mut text = record(spec, rule)? + &versions(&run, rule)?;
    if let Some(entries) = mcprules_docgen::check_entries(spec, &rule.id) {
        writeln!(text, "\n{BOLD}Check{BOLD:#}\n")?;
        for line in entries.lines() {
            writeln!(text, "  {}", printable(line))?;
        }
    }
    for citation in &rule.fixtures {
        text += &example(&run, rule, citation)?;
    }
    Ok(text)
}

/// What a rule's record says in words.
fn record(spec: &Spec, rule: &Rule) -> Result<String> {
    let mut text = format!("{BOLD}{}{BOLD:#}: {}\n", rule.id, printable(&rule.title));
    let (surface, kind, label) = (&rule.surface, rule.kind, spec.label());
    let level = (rule.requirement).map_or(String::new(), |level| format!(", {level}"));
    let facts = format!("{surface}; {kind}{level}; from {label}");
    writeln!(text, "{DIM}{}{DIM:#}\n", printable(&facts))?;
    if !rule.is_active() {
        text += "This rule is retired, and no longer checked.\n\n";
    }
    let paragraphs = [&rule.summary, &rule.description].into_iter();
    for prose in paragraphs.chain(&rule.notes) {
        let lines: Vec<_> = prose.trim().lines().map(printable).collect();
        let options = textwrap::Options::new(100).break_words(false);
        writeln!(text, "{}\n", textwrap::fill(&lines.join("\n"), options))?;
    }
    Ok(text)
}

fn versions(run: &Run, rule: &Rule) -> Result<String> {
    let mut text = format!("{BOLD}Protocol versions{BOLD:#}\n\n");
    if rule.table().is_none() {
        text += "  The rule is the same for all.\n";
    }
    for (version, cell) in rule.table().into_iter().flatten() {
        let is_quiet = rule.applies_to(version) && !run.validator().can_report(rule, Some(version));
        let remark = if is_quiet { ", but never reports" } else { "" };
        let (version, cell) = (printable(version), printable(cell));
        writeln!(text, "  {version}  {cell}{remark}")?;
    }
    Ok(text)
}

/// A cited fixture or case, under what the rule did with it.
fn example(run: &Run, rule: &Rule, citation: &Citation) -> Result<String> {
    let mut text = String::new();
    let heading = match citation.outcome {
        Outcome::Passes => "Passes",
        Outcome::Error => "Fails",
        Outcome::Warning => "Warns",
        Outcome::NotApplicable | Outcome::Other(_) => "Not checked",
    };
    let (path, outcome) = (printable(&citation.path), citation.outcome);
    let judgment = match citations::lacks_check(run, rule, citation) {
        true => Err("it was not run, as mcprules has no check for this rule".into()),
        false => citations::judge(run, rule, citation),
    };
    match judgment {
        Ok(()) => writeln!(text, "\n{BOLD}{heading}{BOLD:#}: {path}\n")?,
        Err(cause) => {
            let cause = format!("The record cites it as `{outcome}`, but {cause}.");
            writeln!(text, "\n{BOLD}Unconfirmed{BOLD:#}: {path}")?;
            writeln!(text, "{}\n", printable(&cause))?;
        }
    }
    match citations::find(run, citation) {
        Ok(Target::Case(_, case)) => text += &listing(&case.source, &Path::default())?,
        Ok(Target::Fixture(fixture, report)) => {
            let (source, tree) = (&fixture.document.source, fixture.document.value());
            let fragment = citations::fragment(citation, tree).unwrap_or_default();
            let findings = citations::findings_in(report, &rule.id, &fragment);
            let findings = render::findings(source, findings.take(MOST_EXAMPLE_FINDINGS));
            let example = listing(source, &fragment)? + "\n" + &findings;
            writeln!(text, "{}", example.trim_end())?;
        }
        Err(_) => {}
    }
    Ok(text)
}

/// The numbered lines of a fragment.
fn listing(source: &Source, fragment: &Path) -> Result<String> {
    let span = match source.locate([fragment]).pop() {
        Some(place) if !fragment.is_empty() => place.whole(),
        _ => 0..source.text.trim_end().len(),
    };
    let (lines, mut text) = (source.lines(), String::new());
    let [first, last] = [span.start, span.end].map(|offset| lines.position(offset).line);
    for number in (first..=last).take(MOST_EXAMPLE_LINES) {
        let line = printable(&source.text[lines.span(number)]);
        writeln!(text, "{DIM}{number:4} |{DIM:#} {line}")?;
    }
    if last - first >= MOST_EXAMPLE_LINES {
        writeln!(text, "{DIM}   … |{DIM:#}")?;
    }
    Ok(text)
}
