//! A view, merge or projection case, as its input, its operation, and its output or failure.

use mcprules_conformance::cases::{Case, Expected, Operation};
use mcprules_conformance::citations::{self, Objection};
use mcprules_model::{Citation, Finding, Path, Severity, Source, Value};
use mcprules_views::Failure;

use super::document::indented;
use super::example::{Example, Remark, Steps};
use crate::listing::{Excerpt, Listing, Mark};
use crate::prose::Prose;

pub(super) fn show<'a>(
    citation: &'a Citation,
    case: &Case,
    failure: Option<&Failure>,
    is_executed: bool,
) -> Result<Example<'a>, Objection> {
    let selected = citations::fragment(citation, &case.content)?;
    let (fragment, surroundings) = ending(case, &selected);
    let input = |source| (short_name(source).into(), marked(source, failure));
    Ok(Example {
        is_executed,
        caption: Prose::plain(&case.description),
        protocol_versions: Vec::from_iter(case.operation.version().map(Into::into)),
        operation: Some(Steps {
            inputs: case.inputs.iter().map(input).collect(),
            command: Listing::command(&command(case)),
        }),
        surroundings,
        remarks: failure.map(remarks).unwrap_or_default(),
        ..Example::new(citation, fragment)
    })
}

/// A case's output or failure. Where a part of the output is cited: that, and the whole around it.
fn ending(case: &Case, cited: &Path) -> (Listing, Option<Listing>) {
    let json = |value: &Value| indented("output.json", value);
    let listing = |what, source: &Source| Listing::of(source).copying(what, source);
    let output = match &case.expected {
        Expected::Output(output) => json(output),
        Expected::Failure(id) => return (listing("the ID", &json(&id.as_str().into())), None),
    };
    match (cited.split_first(), case.content.at(cited)) {
        (Some((first, rest @ [_, ..])), Some(part)) if first.name() == Some("expected") => {
            let mut whole = Excerpt::whole(&output);
            whole.select(&[Path(rest.to_vec())]);
            let whole = whole.listing().copying("the output", &output);
            (listing("the fragment", &json(part)), Some(whole))
        }
        _ => (listing("the output", &output), None),
    }
}

/// What a page calls an input, since a page must not depend on where the spec lies.
fn short_name(input: &Source) -> &str {
    match input.name.rsplit(['/', ':']).next() {
        Some(name) if !input.name.ends_with("#/document") => name,
        _ => "document.json",
    }
}

/// An input, with the lines that a failure blames.
fn marked(source: &Source, failure: Option<&Failure>) -> Listing {
    let mut whole = Excerpt::whole(source);
    if let Some(failure) = failure {
        let labels = (failure.diagnostic.labels.iter()).filter(|it| it.file == source.name);
        let invalid = (failure.invalid.iter()).filter(|(it, _)| it.name == source.name);
        labels.for_each(|label| whole.mark(&label.span, Mark::Error));
        whole.blame(&Vec::from_iter(invalid.flat_map(|(_, it)| it.errors())));
    }
    whole.listing()
}

/// The failure, then the errors of the inputs that caused it.
fn remarks(failure: &Failure) -> Vec<Remark> {
    let (diagnostic, invalid) = (&failure.diagnostic, &failure.invalid);
    let mut own = Finding::new("", Severity::Error, Path::default(), &diagnostic.message);
    own.help.clone_from(&diagnostic.help);
    for (input, _) in invalid {
        own.message = own.message.replacen(&input.name, short_name(input), 1);
    }
    let errors = invalid.iter().flat_map(|(_, report)| report.errors());
    let findings = std::iter::once(own).chain(errors.cloned());
    let remark = |finding| Remark {
        finding,
        line: None,
    };
    findings.map(remark).collect()
}

/// The command line of a case.
fn command(case: &Case) -> String {
    let verb = match case.operation {
        Operation::Merge => "merge",
        Operation::View { .. } => "view",
        Operation::Project { .. } => "project",
    };
    let quoter = shlex::Quoter::new().allow_nul(true);
    let quoted = |word: &str| quoter.quote(word).unwrap_or_default().into_owned();
    let mut line = format!("mcprules {verb}");
    for input in &case.inputs {
        line += &format!(" {}", quoted(short_name(input)));
    }
    if let Some(version) = case.operation.version() {
        line += &format!(" \\\n  --protocol-version {}", quoted(version));
    }
    if let Operation::Project { kind, id, .. } = &case.operation {
        line += &format!(" --kind {kind}");
        line.extend(id.iter().map(|it| format!(" --id {}", quoted(it))));
    }
    line
}
