//! The records against the specification's text: every requirement is accounted for, and every
//! cited place exists.

use std::collections::{BTreeSet, HashMap, HashSet};

use mcprules_model::text::{listed, nearest};
use mcprules_model::{Diagnostic, Path, Position, Spec};

use super::fault::{FaultKind, caused_by};
use super::verdict::Verdict;
use crate::Result;
use crate::records::{Record, active};
use crate::sections::{Heading, Page, Sections, Sentence};

/// For each cited location, a record that cites it: an active one, if there is any.
type Citers<'a> = HashMap<&'a str, Record<'a>>;

pub(super) fn check(spec: &Spec, sections: &Sections, records: &[Record], verdict: &mut Verdict) {
    let mut citers = Citers::new();
    for &record in records {
        for (_, location) in record.requirements() {
            if record.rule.is_active() || !citers.contains_key(location) {
                citers.insert(location, record);
            }
        }
    }
    let unchecked = unchecked_list(spec, sections, &citers, verdict);
    if sections.pages.is_empty() {
        let note = "requirement anchors and cited files: the spec has no sections";
        verdict.not_checked.push(note.into());
        return;
    }
    verdict.faults.extend(cited_places(spec, sections, records));
    anchors(spec, sections, &citers, &unchecked, verdict);
    for page in &sections.pages {
        for Sentence { line, text } in &page.uncovered {
            let message = format!("no requirement anchor covers this obligation: {text}");
            let help = "put `<a id=\"req-TOPIC\"></a>` before the sentence, \
                        then cite it or list it as unchecked";
            (verdict.faults).push(on_line(spec, page, *line, message).help(help));
        }
    }
}

/// Checks the list of unchecked requirements, and gives their locations.
fn unchecked_list<'a>(
    spec: &'a Spec,
    sections: &Sections,
    citers: &Citers,
    verdict: &mut Verdict,
) -> HashSet<&'a str> {
    let mut unchecked = HashSet::new();
    for (index, entry) in spec.unchecked.iter().enumerate() {
        let location = &*entry.location;
        let citer = citers.get(location).filter(|it| it.rule.is_active());
        let mut fault = if !unchecked.insert(location) {
            FaultKind::Requirement.fault(format!("`{location}` is listed as unchecked twice"))
        } else if let Some(id) = citer.map(|record| &record.rule.id) {
            let message = format!("`{location}` is both listed as unchecked and cited by `{id}`");
            FaultKind::Requirement.fault(message).of_rule(id)
        } else if !sections.pages.is_empty() && sections.find(location).is_none() {
            no_anchor(sections, location, |it| FaultKind::Location.fault(it))
        } else {
            continue;
        };
        fault.file.clone_from(&spec.layout.unchecked);
        let entry = Path::from_iter(["uncheckedRequirements"]).join(index);
        verdict.faults.push(fault.at(entry.join("location")));
    }
    unchecked
}

/// Each anchor must be there once, and be cited or listed as unchecked.
fn anchors(
    spec: &Spec,
    sections: &Sections,
    citers: &Citers,
    unchecked: &HashSet<&str>,
    verdict: &mut Verdict,
) {
    // An anchor that was renamed or moved is uncited because its old place is still cited, so the
    // two faults have one cause.
    let mut causes = HashMap::new();
    for location in BTreeSet::from_iter(citers.keys().chain(unchecked)) {
        if location.starts_with("sections/")
            && sections.find(location).is_none()
            && let Some(meant) = meant_by(sections, location)
        {
            causes.insert(meant, lacking(sections, location).1);
        }
    }
    let mut retired = Vec::new();
    let mut firsts: HashMap<&str, (&Page, usize)> = HashMap::new();
    for (page, requirement) in sections.requirements() {
        let (id, line) = (&*requirement.id, requirement.line);
        let location = page.location(requirement);
        if let Some((first, first_line)) = firsts.get(id) {
            let file = spec.files.display(&first.path);
            let message = format!("duplicate anchor `{id}`; it is also at {file}:{first_line}");
            verdict.faults.push(on_line(spec, page, line, message));
            continue;
        }
        firsts.insert(id, (page, line));
        match citers.get(&*location) {
            _ if unchecked.contains(&*location) => {}
            Some(citer) if citer.rule.is_active() => {}
            Some(_) => retired.push(format!("`{id}`")),
            None => {
                let message =
                    format!("the anchor `{id}` is neither cited by a rule nor listed as unchecked");
                let list = spec.files.display(&spec.layout.unchecked);
                let help =
                    format!("cite `{location}` in a rule's `specification`, or list it in {list}");
                let fault = on_line(spec, page, line, message).help(help);
                let cause = causes.get(&location).or(causes.get(id));
                let cause = cause.map_or("anchors that nothing accounts for", |it| it);
                verdict.faults.push(caused_by(fault, cause));
            }
        }
    }
    if !retired.is_empty() {
        let note = format!("{}: cited by retired rules only", listed(retired, "and"));
        verdict.not_checked.push(note);
    }
}

fn on_line(spec: &Spec, page: &Page, line: usize, message: String) -> Diagnostic {
    Diagnostic {
        position: Some(Position { line, column: 1 }),
        ..FaultKind::Requirement.in_file(&spec.files.display(&page.path), message)
    }
}

/// Checks the `specification` locations. Those of a retired rule may be gone.
fn cited_places(spec: &Spec, sections: &Sections, records: &[Record]) -> Vec<Diagnostic> {
    let mut faults = Vec::new();
    let mut pages: HashMap<&str, Result<Page>> = HashMap::new();
    for record in active(records) {
        for (field, location) in record.requirements() {
            let (file, heading) = location.split_once('#').unwrap_or((location, ""));
            let fault = |message| FaultKind::Location.at_field(record, &field, message);
            if file.starts_with("sections/") {
                let is_missing = sections.find(location).is_none();
                faults.extend(is_missing.then(|| no_anchor(sections, location, fault)));
                continue;
            }
            let is_cited = |it: &Heading| it.slug == heading;
            let cause = match pages.entry(file).or_insert_with(|| Page::load(spec, file)) {
                Ok(page) if heading.is_empty() || page.headings.iter().any(is_cited) => continue,
                Ok(_) => "the file has no such heading".into(),
                Err(_) if !spec.files.is_file(file) => "there is no such file".into(),
                Err(error) => format!("the file can't be read: {}", error.message),
            };
            faults.push(fault(format!("`{location}` is cited, but {cause}")));
        }
    }
    faults
}

/// Says what a location lacks, and which location or anchor may be meant.
fn no_anchor(
    sections: &Sections,
    location: &str,
    fault: impl Fn(String) -> Diagnostic,
) -> Diagnostic {
    let (what, cause) = lacking(sections, location);
    let message = format!("`{location}` doesn't exist: there is no such {what}");
    caused_by(fault(message), cause).suggest(meant_by(sections, location))
}

/// What a location lacks, its `anchor` or its whole `section`, and the part of it that names that.
fn lacking<'a>(sections: &Sections, location: &'a str) -> (&'static str, &'a str) {
    let (file, _) = location.split_once('#').unwrap_or((location, ""));
    match sections.pages.iter().any(|page| page.cited() == file) {
        true => ("anchor", location),
        false => ("section", file),
    }
}

/// Where a location's anchor has moved to, or else a like anchor in its section.
fn meant_by(sections: &Sections, location: &str) -> Option<String> {
    let (file, id) = location.split_once('#').unwrap_or((location, ""));
    let page = sections.pages.iter().find(|page| page.cited() == file);
    let moved = sections.requirements().find(|(_, found)| found.id == id);
    let siblings = page.into_iter().flat_map(|page| &page.requirements);
    (moved.map(|(page, found)| page.location(found)))
        .or_else(|| nearest(id, siblings.map(|found| &*found.id)).map(str::to_owned))
}
