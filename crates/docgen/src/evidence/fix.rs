//! Finds the passing twin of each failing example.

use super::Bench;
use super::example::{Example, Fix, body};
use crate::listing::{Listing, Twin};

/// Each failing example is compared with at most so many passing ones, to keep the time linear.
const MOST_CANDIDATES: usize = 16;

/// Gives the failing examples of one rule their fixes.
pub(super) fn add(bench: &Bench, examples: &mut [Example]) {
    // The whole document of each example that can take part.
    let document = |example: &Example| {
        let run = bench.run(&example.citation.path).ok();
        run.filter(|_| example.is_executed)
            .map(|run| body(&run.shown))
    };
    let documents: Vec<Option<Listing>> = examples.iter().map(document).collect();
    let sides = || {
        (examples.iter().zip(&documents)).map(|(example, whole)| Some((example, whole.as_ref()?)))
    };
    let passing = sides().flatten().filter(|(example, _)| !example.fails());
    let passing: Vec<_> = passing.take(MOST_CANDIDATES).collect();
    let fix = |side: Option<(&Example, &Listing)>| {
        let (failing, whole) = side.filter(|(example, _)| example.fails())?;
        let twins = passing.iter().filter_map(|(passing, other)| {
            let twin = documents_twin(bench, (failing, whole), (passing, other))
                .or_else(|| fragments_twin(failing, passing))?;
            Some((passing.citation, twin))
        });
        let (citation, twin) = twins.min_by_key(|(_, twin)| twin.changed)?;
        Some((citation, twin.listing()))
    };
    let fixes: Vec<_> = sides().map(fix).collect();
    for (example, fix) in examples.iter_mut().zip(fixes) {
        example.fix = fix.map(|(twin, diff)| Fix { twin, diff });
    }
}

/// Two documents about the same server. Their fix may lie outside the fragment, as in a scope.
fn documents_twin<'a>(
    bench: &Bench,
    (failing, whole): (&Example, &'a Listing),
    (passing, other): (&Example, &'a Listing),
) -> Option<Twin<'a>> {
    let name = |example: &Example| {
        let run = bench.run(&example.citation.path).ok()?;
        run.document.pointer("/info/name")
    };
    let (failing, passing) = (name(failing), name(passing));
    let is_same_server = failing.is_none() || failing == passing;
    is_same_server.then(|| Twin::new(whole, other))?
}

/// Two fragments of different documents, which must differ where the finding is.
fn fragments_twin<'a>(failing: &'a Example, passing: &'a Example) -> Option<Twin<'a>> {
    // Where the rule doesn't apply, the cause lies outside the fragment.
    let is_checked = passing.citation.outcome == mcprules_model::Outcome::Passes;
    Twin::new(&failing.fragment, &passing.fragment).filter(|twin| is_checked && twin.touches_mark())
}
