//! Finds the passing twin of each failing example.

use mcprules_conformance::citations::{findings_in, fragment};
use mcprules_conformance::run::Run;
use mcprules_model::{Outcome, Rule, Value};

use super::document::shown;
use super::example::{Example, Fix};
use crate::listing::{Excerpt, Listing, twin_diff};

/// Each failing example is compared with at most so many passing ones, to keep the time linear.
const MOST_CANDIDATES: usize = 16;

/// An executed example of a document.
struct Candidate<'a> {
    index: usize,
    example: &'a Example<'a>,
    document: &'a Value,
    /// The document, which may not decode, without the comment that it may open with.
    body: Listing,
}

/// Gives the failing examples of one rule their fixes.
pub(super) fn add(run: &Run, rule: &Rule, examples: &mut [Example]) {
    let candidates = examples.iter().enumerate().filter_map(|(index, example)| {
        let fixture = run.fixture(&example.citation.path);
        let document = &fixture.filter(|_| example.is_executed)?.document;
        let shown = shown(document);
        let text = &shown.text;
        let comment = (text.split_inclusive('\n')).take_while(|line| line.starts_with('#'));
        let span = comment.map(str::len).sum()..text.len();
        let body = Excerpt::new(&shown, &shown.lines(), span).listing;
        Some(Candidate {
            index,
            example,
            document: document.value(),
            body,
        })
    });
    let (failing, passing): (Vec<_>, Vec<_>) = candidates.partition(|it| it.example.fails());
    let fix = |failing: &Candidate| {
        let twins = passing.iter().take(MOST_CANDIDATES).filter_map(|passing| {
            let twin = documents_twin(failing, passing).or_else(|| {
                let twin = twin_diff(&failing.example.fragment, &passing.example.fragment)?;
                mends(run, rule, failing, passing)?.then_some(twin)
            })?;
            Some((passing, twin))
        });
        // Meeting a rule is a better fix than getting out of its reach.
        let evades = |it: &Candidate| it.example.citation.outcome == Outcome::NotApplicable;
        let (passing, (_, diff)) = twins.min_by_key(|(it, (changed, _))| (evades(it), *changed))?;
        Some((failing.index, passing.index, diff))
    };
    for (failing, passing, diff) in failing.iter().filter_map(fix).collect::<Vec<_>>() {
        let twin = examples[passing].citation;
        examples[failing].fix = Some(Fix { twin, diff });
    }
}

/// Two documents about the same server. Their fix may lie outside the fragment, as in a scope.
fn documents_twin(failing: &Candidate, passing: &Candidate) -> Option<(usize, Listing)> {
    let [name, other] = [failing, passing].map(|it| it.document.pointer("/info/name"));
    (name.is_none() || name == other).then(|| twin_diff(&failing.body, &passing.body))?
}

/// Whether the passing fragment, put in the place of the failing one, silences the rule there and
/// breaks nothing else. Two fragments may look alike and yet differ in a way that doesn't matter.
fn mends(run: &Run, rule: &Rule, failing: &Candidate, passing: &Candidate) -> Option<bool> {
    let mut document = failing.document.clone();
    let path = fragment(failing.example.citation, &document).ok()?;
    let before = run.validator().validate_value(&document).ok()?;
    let pointer = &passing.example.citation.pointer;
    *document.at_mut(&path)? = passing.document.pointer(pointer)?.clone();
    let after = run.validator().validate_value(&document).ok()?;

    let [was, is] = [&before, &after].map(|report| findings_in(report, &rule.id, &path).count());
    let stops_sooner = after.stopped_at.is_some() && after.stopped_at != before.stopped_at;
    Some(was > 0 && is == 0 && !stops_sooner && after.findings.len() + was <= before.findings.len())
}
