//! `mcprules explain`.

use std::fmt::Write;

use anyhow::{Result, bail};
use mcprules_conformance::citations::{self, Cited};
use mcprules_conformance::run::{Engine, Run};
use mcprules_model::text::{counted, nearest, printable};
use mcprules_model::{Outcome, Path, Rule, Source, Spec};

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

    let is_cited = |_, name: &str| rule.fixtures.iter().any(|cited| cited.path == name);
    let run = Run::new(spec, Engine::new(spec, None)?.tracing(), is_cited)?;
    for citation in &rule.fixtures {
        let heading = match citation.outcome {
            Outcome::Passes => "Passes",
            Outcome::Error => "Fails",
            Outcome::Warning => "Warns",
            Outcome::NotApplicable => "Not checked",
        };
        let path = printable(&citation.path);
        let judgment = match citations::lacks_check(&run, rule, citation) {
            true => Err("it was not run, as mcprules has no check for this rule".into()),
            false => citations::judge(&run, rule, citation),
        };
        match judgment {
            Ok(()) => writeln!(text, "\n{BOLD}{heading}{BOLD:#}: {path}\n")?,
            Err(cause) => {
                let (outcome, cause) =
                    (citation.outcome, printable(&cause.to_string()).into_owned());
                writeln!(text, "\n{BOLD}Unconfirmed{BOLD:#}: {path}")?;
                writeln!(text, "The record cites it as `{outcome}`, but {cause}.\n")?;
            }
        }
        match citations::find(&run, citation) {
            Ok(Cited::Case(_, case)) => text += &listing(&case.source, &Path::default())?,
            Ok(Cited::Fixture(fixture, report)) => {
                let (source, tree) = (&fixture.document.source, fixture.document.value());
                let fragment = citations::fragment(citation, tree).unwrap_or_default();
                let findings = citations::findings_in(report, &rule.id, &fragment);
                let findings = render::findings(source, findings.take(MOST_EXAMPLE_FINDINGS));
                let example = listing(source, &fragment)? + "\n" + &findings;
                writeln!(text, "{}", example.trim_end())?;
            }
            Err(_) => {}
        }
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
