//! The records against the specification's text: every requirement is accounted for, and every
//! cited place exists.

use std::collections::HashMap;

use mcprules_model::text::{listed, nearest};
use mcprules_model::{FileError, Spec};

use super::Findings;
use super::fault::{Fault, Kind};
use crate::records::Record;
use crate::sections::{Page, Sections};

pub(super) fn check(spec: &Spec, records: &[Record]) -> Result<Findings, FileError> {
    let sections = Sections::load(spec)?;
    let mut found = Findings::default();
    // Active rules come last, so that they replace retired ones.
    let mut citers: HashMap<&str, Record> = HashMap::new();
    for is_active in [false, true] {
        for &record in records.iter().filter(|r| r.rule.is_active() == is_active) {
            citers.extend(
                record
                    .requirements()
                    .map(|(_, location)| (location, record)),
            );
        }
    }
    let mut unchecked: HashMap<&str, usize> = HashMap::new();
    for (index, entry) in spec.unchecked.iter().enumerate() {
        let location = &*entry.location;
        let citer = citers
            .get(location)
            .filter(|record| record.rule.is_active());
        let fault = if unchecked.insert(location, index).is_some() {
            Fault::new(
                Kind::Requirement,
                format!("`{location}` is listed as unchecked twice"),
            )
        } else if let Some(Record { rule, .. }) = citer {
            let message = format!(
                "`{location}` is both listed as unchecked and cited by `{}`",
                rule.id
            );
            Fault::new(Kind::Requirement, message).of_rule(&rule.id)
        } else if !sections.pages.is_empty() && sections.find(location).is_none() {
            no_anchor(&sections, location)
        } else {
            continue;
        };
        (found.faults).push(fault.at_unchecked(spec, index, "location"));
    }
    if sections.pages.is_empty() {
        let note = "requirement anchors and cited files: the spec has no sections";
        found.not_checked.push(note.into());
        return Ok(found);
    }

    found.faults.extend(cited_places(spec, &sections, records));
    let mut retired = Vec::new();
    let mut firsts: HashMap<&str, (&Page, usize)> = HashMap::new();
    for (page, requirement) in sections.requirements() {
        let (id, location) = (&*requirement.id, page.location(requirement));
        let fault = if let Some((first, line)) = firsts.get(id) {
            let file = spec.files.display(&first.path);
            let message = format!("duplicate anchor `{id}`; it is also at {file}:{line}");
            Fault::new(Kind::Requirement, message)
        } else {
            firsts.insert(id, (page, requirement.line));
            match (unchecked.contains_key(&*location), citers.get(&*location)) {
                (false, None) => {
                    let message = format!(
                        "the anchor `{id}` is neither cited by a rule nor listed as unchecked"
                    );
                    let list = spec.files.display(&spec.layout.unchecked);
                    let help = format!(
                        "cite `{location}` in a rule's `specification`, or list it in {list}"
                    );
                    Fault::new(Kind::Requirement, message).help(help)
                }
                (false, Some(citer)) if !citer.rule.is_active() => {
                    retired.push(format!("`{id}`"));
                    continue;
                }
                _ => continue,
            }
        };
        found.faults.push(
            fault
                .in_file(spec.files.display(&page.path))
                .on_line(requirement.line),
        );
    }
    if !retired.is_empty() {
        let note = format!("{}: cited by retired rules only", listed(retired, "and"));
        found.not_checked.push(note);
    }
    for page in &sections.pages {
        found.faults.extend(page.uncovered.iter().map(|sentence| {
            let message = format!("no requirement anchor covers this obligation: {}", sentence.text);
            let help = "put `<a id=\"req-TOPIC\"></a>` before the sentence, then cite it or list it as unchecked";
            let fault = Fault::new(Kind::Requirement, message).help(help);
            fault.in_file(spec.files.display(&page.path)).on_line(sentence.line)
        }));
    }
    Ok(found)
}

/// Checks the `specification` locations. Those of a retired rule may be gone.
fn cited_places(spec: &Spec, sections: &Sections, records: &[Record]) -> Vec<Fault> {
    let mut faults = Vec::new();
    let mut pages: HashMap<&str, Result<Page, FileError>> = HashMap::new();
    for &record in records.iter().filter(|record| record.rule.is_active()) {
        for (field, location) in record.requirements() {
            let (file, heading) = location.split_once('#').unwrap_or((location, ""));
            let wrong = |cause: &str| {
                Fault::new(
                    Kind::Location,
                    format!("`{location}` is cited, but {cause}"),
                )
            };
            let fault = if file.starts_with("sections/") {
                (sections.find(location).is_none()).then(|| no_anchor(sections, location))
            } else if !spec.files.is_file(file) {
                Some(wrong("there is no such file"))
            } else if heading.is_empty() {
                let error = spec.files.bytes(file).err();
                error.map(|error| wrong(&format!("the file can't be read: {}", error.message)))
            } else {
                match pages.entry(file).or_insert_with(|| Page::load(spec, file)) {
                    Ok(page) if page.headings.iter().any(|found| found.slug == heading) => None,
                    Ok(_) => Some(wrong("the file has no such heading")),
                    Err(error) => {
                        Some(wrong(&format!("the file can't be read: {}", error.message)))
                    }
                }
            };
            faults.extend(fault.map(|fault| fault.at_field(record, &field)));
        }
    }
    faults
}

fn no_anchor(sections: &Sections, location: &str) -> Fault {
    let (file, id) = location.split_once('#').unwrap_or((location, ""));
    let is_cited = |page: &&Page| page.path.rsplit('/').next() == file.strip_prefix("sections/");
    let page = sections.pages.iter().find(is_cited);
    let lacking = if page.is_some() { "anchor" } else { "section" };
    let fault = Fault::new(
        Kind::Location,
        format!("`{location}` doesn't exist: there is no such {lacking}"),
    );
    let moved = sections.requirements().find(|(_, found)| found.id == id);
    let siblings = page.into_iter().flat_map(|page| &page.requirements);
    let meant = (moved.map(|(page, found)| page.location(found)))
        .or_else(|| nearest(id, siblings.map(|found| &*found.id)).map(str::to_owned));
    match meant {
        Some(meant) => fault.help(format!("did you mean `{meant}`?")),
        None => fault,
    }
}
