//! The overview, and the page of requirements that no rule checks.

use mcprules_model::{Unchecked, UncheckedReason};

use super::edition::Edition;
use super::frame::{Files, Frame, render};
use crate::names::{file_name, title_case, unchecked_anchors};
use crate::prose::Prose;

/// The unchecked requirements that share a reason.
struct Group<'a> {
    anchor: String,
    heading: String,
    meaning: &'static str,
    /// Each with its anchor.
    entries: &'a [(&'a Unchecked, String)],
}

pub fn overview(edition: &Edition) -> askama::Result<Files> {
    let prose = &edition.version().overview;
    if prose.is_empty() {
        return Ok(Files::new());
    }
    let frame = &Frame {
        contents: prose.contents(),
        ..Frame::new(edition, "overview.html", "Overview", &prose.opening())
    };
    render!(frame, prose, Prose, "overview.html", "overview.md")
}

pub fn unchecked(edition: &Edition) -> askama::Result<Files> {
    let all = &edition.spec.unchecked;
    let mut entries: Vec<_> = all.iter().zip(unchecked_anchors(all)).collect();
    entries.sort_by_key(|(entry, _)| entry.reason);
    let page = &Vec::from_iter(entries.chunk_by(|a, b| a.0.reason == b.0.reason).map(group));
    if page.is_empty() {
        return Ok(Files::new());
    }
    let title = "Unchecked requirements";
    let description = "The specification requires these too, but no rule checks them. \
                       A valid document tells nothing about them.";
    let contents = (page.iter()).map(|it| (it.anchor.clone(), it.heading.clone()));
    let frame = &Frame {
        contents: contents.collect(),
        ..Frame::new(edition, "unchecked.html", title, description)
    };
    render!(frame, page, [Group<'a>], "unchecked.html", "unchecked.md")
}

fn group<'a>(entries: &'a [(&'a Unchecked, String)]) -> Group<'a> {
    use UncheckedReason::{Guidance, Other, Processing, Runtime};
    let reason = entries[0].0.reason;
    Group {
        anchor: file_name(&reason.to_string()),
        heading: title_case(&reason.to_string()),
        meaning: match reason {
            Runtime => "These bind a running client or server, which a document can't show.",
            Processing => "These bind the programs that read or write descriptions.",
            Guidance => "These are left to the author's judgment.",
            Other(_) => "The notes say why no rule checks these.",
        },
        entries,
    }
}
