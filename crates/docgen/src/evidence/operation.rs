//! A view, merge or projection case, as its input, its operation, and its output or failure.

use mcprules_conformance::cases::{self, Case, Expected};
use mcprules_conformance::citations;
use mcprules_model::{Citation, Failing, Rule, Severity, Source, Value};
use mcprules_views::{Failure, readable_json};

use super::example::{Example, Message};
use super::{Bench, Fault};
use crate::listing::{Excerpt, Listing, Mark};
use crate::prose::Prose;

/// What leads to a case's output or failure.
pub struct Operation {
    /// Each input's file name and text.
    pub inputs: Vec<(String, Listing)>,
    /// The command line that performs it.
    pub command: Listing,
}

impl Bench<'_> {
    pub(super) fn operation_example<'a>(
        &self,
        rule: &Rule,
        citation: &'a Citation,
    ) -> Result<Example<'a>, Fault> {
        let untrue = |error: mcprules_model::FileError| {
            Fault::Untrue(format!("the case doesn't load: {error}"))
        };
        let mut case = Case::load(self.spec, &citation.path).map_err(untrue)?;
        // Messages name the inputs, and a page must not depend on where the spec lies.
        for input in &mut case.inputs {
            input.name = match input.name.rsplit(['/', ':']).next() {
                Some(name) if !input.name.ends_with("#/document") => name.into(),
                _ => "document.json".into(),
            };
        }
        let selected = citations::fragment(citation, &case.content).map_err(Fault::Untrue)?;
        let mut failure = None;
        let run = match mcprules_validate::implements(rule).then(|| case.run(&self.validator)) {
            // An operation refuses a document for which any rule lacks a check.
            Some(Err(error)) if error.failing == Failing::NotChecked => None,
            run => run.transpose()?,
        };
        let is_executed = run.is_some();
        if let Some(run) = run {
            if let Some(mismatch) = run.mismatch {
                return Err(Fault::Untrue(format!("the case fails: {mismatch}")));
            }
            citations::check_case(citation, run.actual.is_ok()).map_err(Fault::Untrue)?;
            failure = run.actual.err();
        }
        let ending = match (&case.expected, case.content.at(&selected)) {
            (_, Some(part)) if citation.pointer.starts_with("/expected/") => part.clone(),
            (Expected::Output(output), _) => output.clone(),
            (Expected::Failure(id), _) => Value::from(id.as_str()),
        };
        let input = |(index, source): (usize, &Source)| {
            (source.name.clone(), marked(source, index, failure.as_ref()))
        };
        let (words, version) = command(&case);
        Ok(Example {
            citation,
            is_executed,
            caption: Prose::plain(&case.description),
            protocol_versions: version.into_iter().cloned().collect(),
            operation: Some(Operation {
                inputs: case.inputs.iter().enumerate().map(input).collect(),
                command: Listing::new("sh", &words),
            }),
            fragment: Listing::new("json", &readable_json(&ending)),
            surroundings: None,
            messages: failure.iter().flat_map(messages).collect(),
            fix: None,
            file: case.source,
        })
    }
}

/// An input, with the lines that a failure blames.
fn marked(source: &Source, index: usize, failure: Option<&Failure>) -> Listing {
    let lines = source.lines();
    let mut whole = Excerpt::new(source, &lines, 0..source.text.len());
    if let Some(failure) = failure {
        let places = failure.places.iter().filter(|place| place.input == index);
        let invalid = failure
            .invalid
            .iter()
            .filter(|(invalid, _)| invalid.text == source.text);
        let errors = source.mark(invalid.flat_map(|(_, report)| report.errors()));
        for span in places
            .map(|place| &place.span)
            .chain(errors.iter().map(|marks| &marks.focus))
        {
            whole.mark(&lines, span, Mark::Error);
        }
    }
    whole.listing
}

/// The failure, then the errors of the inputs that caused it.
fn messages(failure: &Failure) -> impl Iterator<Item = Message> {
    let own = Message {
        severity: Severity::Error,
        text: Prose::plain(&failure.message),
        help: failure.help.as_deref().map(Prose::plain),
        location: String::new(),
        protocol_versions: Vec::new(),
        line: None,
    };
    let errors = failure
        .invalid
        .iter()
        .flat_map(|(_, report)| report.errors());
    std::iter::once(own).chain(errors.map(|finding| Message::new(finding, None)))
}

/// The command line of a case, and the protocol version that it is for.
fn command(case: &Case) -> (String, Option<&String>) {
    let (verb, version) = match &case.operation {
        cases::Operation::Merge => ("merge", None),
        cases::Operation::View { version } => ("view", Some(version)),
        cases::Operation::Project { version, .. } => ("project", Some(version)),
    };
    let quoter = shlex::Quoter::new().allow_nul(true);
    let quoted = |word: &str| quoter.quote(word).unwrap_or_default().into_owned();
    let mut line = format!("mcprules {verb}");
    for input in &case.inputs {
        line += &format!(" {}", quoted(&input.name));
    }
    if let Some(version) = version {
        line += &format!(" \\\n  --protocol-version {}", quoted(version));
    }
    if let cases::Operation::Project {
        kind, identifier, ..
    } = &case.operation
    {
        line += &format!(" --kind {kind}");
        line.extend(identifier.iter().map(|it| format!(" --id {}", quoted(it))));
    }
    (line, version)
}
