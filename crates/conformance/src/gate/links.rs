//! The links in the records' descriptions must lead somewhere.

use std::collections::HashMap;

use mcprules_model::{Diagnostic, Spec};
use percent_encoding::percent_decode_str;

use super::fault::FaultKind;
use crate::pins::{FOLDER, Manifest};
use crate::records::{Record, active, line_range};
use crate::sections::Page;

pub(super) fn check(spec: &Spec, records: &[Record]) -> Vec<Diagnostic> {
    let mut problems = HashMap::new();
    let mut faults = Vec::new();
    for record in active(records) {
        for link in record.links() {
            let known = problems.entry(link.clone());
            if let Some(problem) = known.or_insert_with(|| problem(spec, &link)) {
                let message = format!("the link to `{link}` is dead: {problem}");
                faults.push(FaultKind::Location.at_field(record, "description", message));
            }
        }
    }
    faults
}

fn problem(spec: &Spec, link: &str) -> Option<&'static str> {
    let (target, fragment) = link.split_once('#').unwrap_or((link, ""));
    if link.starts_with("https://") {
        return None;
    }
    if target.is_empty() || target.starts_with('/') || target.split('/').next()?.contains(':') {
        return Some("a link is an `https` URL, or a path from the spec's folder");
    }
    let (files, sections) = (&spec.files, &spec.layout.sections);
    // Such a spec links to a text that is published elsewhere.
    if !spec.published_layout && !files.exists(sections) {
        return None;
    }
    let target = percent_decode_str(target).decode_utf8_lossy();
    let path = match target.strip_prefix("sections/") {
        Some(name) => format!("{sections}/{name}"),
        None => target.into(),
    };
    let Ok(source) = files.source(&path) else {
        let is_folder = files.list(&path).is_ok_and(|names| !names.is_empty());
        // A pinned file that is absent is a fault of its own.
        let pins = Manifest::of(spec).ok().flatten().map(|it| it.files);
        let is_pinned =
            (pins.iter().flatten()).any(|it| path.strip_prefix(FOLDER) == Some(&it.path));
        return (!is_folder && !is_pinned).then_some("there is no such file");
    };
    if let Some((_, from, to)) = line_range(link) {
        let is_inside = 0 < from && from <= to && to <= source.text.lines().count();
        return (!is_inside).then_some("the file has no such lines");
    }
    let fragment = percent_decode_str(fragment).decode_utf8_lossy();
    let page = Page::parse(&path, &source.text);
    let is_there = fragment.is_empty()
        || source.text.contains(&format!("id=\"{fragment}\""))
        || page.headings.iter().any(|it| it.slug == fragment)
        || page.requirements.iter().any(|it| it.id == fragment);
    (!is_there).then_some("the file has no such heading or anchor")
}
