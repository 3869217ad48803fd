//! Holds the records and the unchecked requirements to the schema of the rule format.

use std::collections::BTreeSet;

use mcprules_model::text::listed;
use mcprules_model::{Diagnostic, Path, Spec, Step, Value};
use mcprules_validate::Format;
use rayon::prelude::*;

use super::fault::FaultKind;
use super::verdict::Verdict;
use crate::Result;
use crate::formats::RULE;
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
    // Ours has words where a spec's own schema has only a pattern.
    let ours = std::cell::LazyCell::new(|| RULE.ours.check(&content));
    let word = |mut fault: Diagnostic| {
        if fault.message.starts_with("must match")
            && let Some(it) = ours.iter().find(|it| it.path == fault.path)
        {
            fault.help = Some(format!("in rule format 1.3.0, it {}", it.message));
        }
        let path = fault.path.clone().unwrap_or_default();
        let (id, field) = match (&path[..], spec.rule_files.get(file)) {
            ([Step::Name(list), Step::Index(at), field @ ..], Some(ids)) if list == "rules" => {
                (ids.get(*at), Path(field.into()))
            }
            _ => (None, path),
        };
        let subject = match (field.to_string().strip_prefix('/'), id) {
            (Some(field), Some(id)) => format!("`{id}`: `{field}`"),
            (None, Some(id)) => format!("`{id}`: the record"),
            (Some(field), None) => format!("`{field}`"),
            (None, None) => "the file".into(),
        };
        (fault.file, fault.rule) = (file.into(), id.cloned());
        fault.message = format!("{subject} {}", fault.message);
        FaultKind::Record.of(fault)
    };
    Ok(format.check(&content).into_iter().map(word).collect())
}
