//! Holds the records and the unchecked requirements to the schema of the rule format.

use std::collections::BTreeSet;

use mcprules_model::text::listed;
use mcprules_model::{Diagnostic, Path, Spec, Step, Value};
use mcprules_validate::Format;
use rayon::prelude::*;

use super::fault::FaultKind;
use super::verdict::Verdict;
use crate::Result;
use crate::formats::{RULE, with_subject};
use crate::records::Record;

pub(super) fn check(spec: &Spec, records: &[Record], verdict: &mut Verdict) -> Result<()> {
    let format = match RULE.of(spec) {
        Ok(format) => format,
        Err(error) => {
            verdict.faults.push(FaultKind::Record.of(error));
            return Ok(());
        }
    };
    let files = (spec.rule_files.par_iter()).map(|(file, _)| check_file(spec, &format, file));
    (verdict.faults).extend(files.collect::<Result<Vec<_>>>()?.concat());
    if spec.files.exists(&spec.layout.unchecked) {
        let has_list = format.schema.pointer("/properties/uncheckedRequirements");
        let format = has_list.map_or(&*RULE.ours, |_| &format);
        let mut faults = check_file(spec, format, &spec.layout.unchecked)?;
        // The schema is that of a whole catalog, and this file has no `rules`.
        faults.retain(|fault| fault.path != Some(Path::default()));
        verdict.faults.extend(faults);
    }
    let words = BTreeSet::from_iter(records.iter().flat_map(|it| it.rule.unknown_words()));
    if verdict.faults.is_empty() && !words.is_empty() {
        let words = listed(words.iter().map(|word| format!("`{word}`")), "and");
        let gap = format!("the meaning of words that mcprules doesn't know: {words}");
        verdict.not_checked.push(gap);
    }
    Ok(())
}

fn check_file(spec: &Spec, format: &Format, file: &str) -> Result<Vec<Diagnostic>> {
    let content: Value = spec.files.source(file)?.parse_yaml()?;
    // Our schema explains in words what a spec's own may only give a pattern for.
    let ours = std::cell::LazyCell::new(|| RULE.ours.check(&content));
    let worded = |mut fault: Diagnostic| {
        if fault.message.starts_with("must match")
            && let Some(it) = ours.iter().find(|it| it.path == fault.path)
        {
            fault.help = Some(format!("in rule format 1.3.0, it {}", it.message));
        }
        let path = fault.path.take().unwrap_or_default();
        fault.message = match record_at(spec, file, &path) {
            Some((id, field)) => {
                fault.rule = Some(id.into());
                format!(
                    "`{id}`: {}",
                    with_subject(field, "the record", &fault.message)
                )
            }
            None => with_subject(&path, "the file", &fault.message),
        };
        fault.file = file.into();
        FaultKind::Record.of(fault.at(path))
    };
    Ok(format.check(&content).into_iter().map(worded).collect())
}

/// The ID of the record that a path in a file leads into, and the rest of the path.
fn record_at<'a>(spec: &'a Spec, file: &str, path: &'a [Step]) -> Option<(&'a str, &'a [Step])> {
    match path {
        [Step::Name(list), Step::Index(index), field @ ..] if list == "rules" => {
            Some((spec.rule_files.get(file)?.get(*index)?, field))
        }
        _ => None,
    }
}
