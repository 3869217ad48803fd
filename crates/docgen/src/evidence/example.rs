//! One citation as a page shows it.

use mcprules_conformance::{citations, fixtures::SERIALIZATION};
use mcprules_model::{Citation, Finding, Outcome, Rule, Severity, SkipReason, Source, Value};

use super::operation::Operation;
use super::{Bench, Fault, Run};
use crate::listing::{Excerpt, Listing, Mark};
use crate::prose::Prose;

/// A cited fragment, with what running it showed.
pub struct Example<'a> {
    pub citation: &'a Citation,
    pub is_executed: bool,
    /// The whole cited file.
    pub file: Source,
    /// What the fixture says about itself.
    pub caption: Prose,
    /// The MCP versions that the document declares, or that the operation is for.
    pub protocol_versions: Vec<String>,
    /// What leads to the fragment, in a view, merge or projection case.
    pub operation: Option<Operation>,
    pub fragment: Listing,
    /// The fragment in its place, where it is a single value.
    pub surroundings: Option<Listing>,
    pub messages: Vec<Message>,
    pub fix: Option<Fix<'a>>,
}

/// Something that was reported about an example.
pub struct Message {
    pub severity: Severity,
    pub text: Prose,
    pub help: Option<Prose>,
    /// The finding's JSON Pointer; empty at the root.
    pub location: String,
    pub protocol_versions: Vec<String>,
    /// The offending line, and its number in the fragment.
    pub line: Option<(usize, String)>,
}

/// How a failing example differs from its passing twin.
pub struct Fix<'a> {
    pub twin: &'a Citation,
    pub diff: Listing,
}

impl Fix<'_> {
    pub fn heading(&self) -> &'static str {
        match self.twin.outcome {
            Outcome::NotApplicable => "The fix, out of the rule's reach",
            _ => "The fix",
        }
    }
}

impl Example<'_> {
    pub fn heading(&self) -> &'static str {
        match self.citation.outcome {
            Outcome::Passes => "Valid example",
            Outcome::Error => "Invalid example",
            Outcome::Warning => "Warning example",
            Outcome::NotApplicable => "Example where the rule does not apply",
        }
    }

    /// What the fragment is to an operation.
    pub fn ending(&self) -> &'static str {
        if self.fails() { "Failure" } else { "Output" }
    }

    pub fn fails(&self) -> bool {
        matches!(self.citation.outcome, Outcome::Error | Outcome::Warning)
    }
}

impl Bench<'_> {
    pub(super) fn example<'a>(
        &self,
        rule: &Rule,
        citation: &'a Citation,
    ) -> Result<Example<'a>, Fault> {
        if self
            .listing
            .operations
            .binary_search(&citation.path)
            .is_ok()
        {
            return self.operation_example(rule, citation);
        }
        let run = self.run(&citation.path)?;
        let path = citations::fragment(citation, &run.document).map_err(Fault::Untrue)?;
        let is_decoding = citation.path.starts_with(SERIALIZATION);
        let is_executed = self.execute(rule, citation, run, is_decoding)?;

        let source = if is_decoding { &run.source } else { &run.shown };
        let lines = source.lines();
        let span = match source.locate([&path]).pop() {
            Some(place) if !is_decoding => place.value,
            _ => 0..source.text.len(),
        };
        let mut fragment = Excerpt::new(source, &lines, span.clone());
        let is_single = !path.is_empty()
            && match fragment.listing.len() {
                0..=1 => true,
                2..=3 => run.document.at(&path).is_some_and(is_one_value),
                _ => false,
            };
        let mut surroundings = is_single.then(|| Excerpt::around(source, &lines, &path));
        if let Some(surroundings) = &mut surroundings {
            surroundings.mark(&lines, &span, Mark::Selected);
        }

        let findings = citations::findings_in(&run.report, &rule.id, &path);
        let findings: Vec<&Finding> = findings.filter(|_| is_executed).collect();
        let mut messages = Vec::new();
        for (finding, marks) in findings.iter().zip(source.mark(findings.iter().copied())) {
            // Content that is reached through a component is marked where the fragment has it.
            let is_inside =
                span.contains(&marks.focus.start) || !span.contains(&marks.location.start);
            let place = if is_inside {
                marks.focus
            } else {
                marks.location
            };
            let mark = match finding.severity {
                Severity::Error => Mark::Error,
                Severity::Warning => Mark::Warning,
            };
            for excerpt in surroundings.iter_mut().chain([&mut fragment]) {
                excerpt.mark(&lines, &place, mark);
            }
            let index = fragment.index(lines.position(place.start).line);
            let line = (!is_single).then(|| (index + 1, fragment.quote(index)));
            messages.push(Message::new(finding, line));
        }
        let declared = run.document.get("protocolVersions").map(Value::items);
        let declared = declared
            .unwrap_or_default()
            .iter()
            .filter_map(Value::as_str);
        Ok(Example {
            citation,
            is_executed,
            file: run.source.clone(),
            caption: Prose::plain(&if is_decoding {
                String::new()
            } else {
                opening_comment(source)
            }),
            protocol_versions: declared.map(str::to_owned).collect(),
            operation: None,
            fragment: fragment.listing,
            surroundings: surroundings.map(Excerpt::abridged),
            messages,
            fix: None,
        })
    }

    /// Checks a citation. `false` means that the validator has no check to run on it.
    fn execute(
        &self,
        rule: &Rule,
        citation: &Citation,
        run: &Run,
        is_decoding: bool,
    ) -> Result<bool, Fault> {
        if !self.checked.contains(rule.id.as_str()) {
            return Ok(false);
        }
        let held = if is_decoding {
            let is_rejected = run.report.errors().any(|finding| finding.rule == rule.id);
            citations::check_case(citation, !is_rejected)
        } else {
            citations::check(rule, citation, &run.document, &run.report, self.precision)
        };
        // The check may exist, but not for a protocol version that this fixture declares.
        let mut results = run
            .report
            .results
            .iter()
            .filter(|result| result.rule == rule.id);
        match held {
            Ok(()) if matches!(citation.outcome, Outcome::Error | Outcome::Warning) => Ok(true),
            _ if results.any(|it| it.reason == Some(SkipReason::NotImplemented)) => Ok(false),
            Ok(()) => Ok(true),
            Err(cause) => Err(Fault::Untrue(cause + &obstacle(rule, citation, run))),
        }
    }
}

impl Message {
    pub(super) fn new(finding: &Finding, line: Option<(usize, String)>) -> Self {
        Self {
            severity: finding.severity,
            text: Prose::plain(&finding.message),
            help: finding.help.as_deref().map(Prose::plain),
            location: finding.path.to_string(),
            protocol_versions: finding.protocol_versions.clone(),
            line,
        }
    }
}

/// Names another rule's error that stops validation early, or that spoils a valid example.
fn obstacle(rule: &Rule, citation: &Citation, run: &Run) -> String {
    let matters = run.report.stopped_at.is_some() || citation.outcome != Outcome::Error;
    match run.report.errors().find(|error| error.rule != rule.id) {
        Some(error) if matters => format!(" (`{}` fails at `{}`)", error.rule, error.path),
        _ => String::new(),
    }
}

/// Whether a value is a scalar, or holds nothing but one.
fn is_one_value(value: &Value) -> bool {
    let mut children = value.children();
    children.next().is_none_or(is_one_value) && children.next().is_none()
}

/// The comment that a YAML file opens with.
fn opening_comment(source: &Source) -> String {
    let lines = source.text.lines().map_while(|line| line.strip_prefix('#'));
    lines.collect::<Vec<_>>().join(" ")
}
