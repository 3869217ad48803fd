//! Gathers the findings that have one cause, so that text shows it once.

use std::collections::HashMap;

use mcprules_model::Finding;
use mcprules_model::text::{counted, listed};

/// Fewer findings are each shown with their text.
const FEWEST: usize = 3;
const MOST_LINES: usize = 40;

/// The indexes of the findings to show, each with those of the others that it stands for.
pub(super) fn fold(findings: &[Finding]) -> Vec<(usize, Vec<usize>)> {
    let mut causes: HashMap<_, Vec<usize>> = HashMap::new();
    for (index, it) in findings.iter().enumerate() {
        let message = match it.inner_place() {
            Some(place) => it.message.replacen(&place, "", 1),
            None => it.message.clone(),
        };
        let fix = it.fix.as_ref().map(|fix| fix.is_safe);
        let cause = (
            &it.rule,
            it.severity,
            message,
            &it.help,
            &it.protocol_versions,
            fix,
        );
        causes.entry(cause).or_default().push(index);
    }
    let mut shown = Vec::new();
    for mut indexes in causes.into_values() {
        match indexes.len() {
            FEWEST.. => shown.push((indexes.remove(0), indexes)),
            _ => shown.extend(indexes.into_iter().map(|index| (index, Vec::new()))),
        }
    }
    shown.sort_unstable();
    shown
}

/// Says where the others are, given the line of each.
pub(super) fn elsewhere(mut lines: Vec<usize>) -> String {
    let places = counted(lines.len(), "more place");
    lines.sort_unstable();
    lines.dedup();
    let noun = if lines.len() == 1 { "line" } else { "lines" };
    let rest = (lines.len() > MOST_LINES).then(|| "others, which `--format short` lists".into());
    let lines = lines
        .iter()
        .take(MOST_LINES)
        .map(usize::to_string)
        .chain(rest);
    format!("the same in {places}, on {noun} {}", listed(lines, "and"))
}
