//! The introduction to a spec's catalog.

use mcprules_conformance::sections;
use mcprules_model::{Diagnostic, Spec};

use crate::links::Links;
use crate::prose::{Origin, Prose};

const START: &str = "<!-- mcpdesc:validation-overview:start -->";
const END: &str = "<!-- mcpdesc:validation-overview:end -->";

/// The marked part of the spec's overview file or, without marks, all that follows its title.
pub fn read(spec: &Spec) -> Result<Prose, Diagnostic> {
    let path = &spec.layout.overview;
    if !spec.files.is_file(path) {
        return Ok(Prose::default());
    }
    let file = spec.files.source(path)?.text;
    let text = match file.split_once(START) {
        Some((_, rest)) => rest.split(END).next().unwrap_or_default(),
        None if file.starts_with("# ") => file.split_once('\n').unwrap_or_default().1,
        None => &file,
    };
    let links = Links::new(spec)?;
    let headings = sections::Page::parse(path, text).headings;
    let target = |target: &str| match target.strip_prefix('#') {
        Some(anchor) if headings.iter().any(|it| it.slug == anchor) => Some(target.into()),
        _ => links.written_in(path, target),
    };
    let anchors = headings.iter().map(|it| it.slug.clone());
    Ok(Prose::parse(text, Origin::Overview, target).with_anchors(anchors))
}
