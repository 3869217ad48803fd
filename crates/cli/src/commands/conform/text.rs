//! The gate's faults, for a terminal.

use std::collections::BTreeMap;

use mcprules_conformance::gate::{FaultKind, Verdict};
use mcprules_model::Severity;
use mcprules_model::text::counted;

use crate::output::{self, BOLD};
use crate::render;

pub(super) const IF_MEANT: &str = "If that is meant, the fixture's expectation is:";
/// How many files are named for a fault that many have.
const NAMED: usize = 3;

pub(super) fn faults(verdict: &Verdict) -> String {
    let mut text = String::new();
    // A broken validator gives every document the same fault, which is worth reading once.
    let mut repeats: BTreeMap<&str, usize> = BTreeMap::new();
    for case in &verdict.cases {
        for fault in &case.faults {
            let count = repeats.entry(gist(&fault.message)).or_default();
            *count += usize::from(FaultKind::Result.has(fault) || FaultKind::NoResult.has(fault));
            if *count <= NAMED {
                text += &render::diagnostic(fault);
            }
        }
        if let Some(entry) = &case.entry {
            text += &format!("{BOLD}{IF_MEANT}{BOLD:#}\n\n{entry}\n");
        }
    }
    for (message, count) in repeats.into_iter().filter(|(_, count)| *count > NAMED) {
        let more = counted(count - NAMED, "more document");
        text += &(output::remark(Severity::Error, format!("in {more}: {message}")) + "\n");
    }
    text.extend(verdict.faults.iter().map(render::diagnostic));
    text
}

/// A message without what it quotes from the validator, which differs from document to document.
fn gist(message: &str) -> &str {
    let end = message.match_indices(": ").nth(1);
    &message[..end.map_or(message.len(), |(at, _)| at)]
}
