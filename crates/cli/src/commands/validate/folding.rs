//! Gathers the findings that have one cause, so that text shows it once.

use std::collections::HashMap;

use mcprules_model::Finding;
use mcprules_model::text::{counted, listed};

/// Fewer findings are each shown with their text.
const FEWEST: usize = 3;
const MOST_LINES: usize = 40;

/// A finding to show, and the others that it stands for, by their indexes.
pub(super) struct Group {
    pub shown: usize,
    pub others: Vec<usize>,
}

/// The groups of some findings, in their order.
pub(super) fn fold(findings: &[Finding]) -> Vec<Group> {
    let mut causes: HashMap<_, Vec<usize>> = HashMap::new();
    for (index, it) in findings.iter().enumerate() {
        let message = match it.inner_place() {
            Some(place) => it.message.replacen(&place, "", 1),
            None => it.message.clone(),
        };
        let is_safe = it.fix.as_ref().map(|fix| fix.is_safe);
        let wording = (message, &it.help, &it.protocol_versions);
        let cause = (&it.rule, it.severity, wording, is_safe);
        causes.entry(cause).or_default().push(index);
    }
    let mut groups = Vec::new();
    for mut others in causes.into_values() {
        if others.len() >= FEWEST {
            let shown = others.remove(0);
            groups.push(Group { shown, others });
        } else {
            let alone = |shown| Group {
                shown,
                others: Vec::new(),
            };
            groups.extend(others.into_iter().map(alone));
        }
    }
    groups.sort_unstable_by_key(|it| it.shown);
    groups
}

/// Says where the others are, given the line of each.
pub(super) fn elsewhere(mut lines: Vec<usize>) -> String {
    let places = counted(lines.len(), "more place");
    lines.sort_unstable();
    lines.dedup();
    let noun = if lines.len() == 1 { "line" } else { "lines" };
    let mut listing = Vec::from_iter(lines.iter().take(MOST_LINES).map(usize::to_string));
    if lines.len() > MOST_LINES {
        listing.push("others, which `--format short` lists".into());
    }
    format!("the same in {places}, on {noun} {}", listed(listing, "and"))
}
