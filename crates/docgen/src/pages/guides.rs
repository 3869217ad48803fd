//! The overview, and the page of requirements that no rule checks.

use mcprules_model::{Unchecked, UncheckedReason};

use super::edition::{Edition, Place};
use super::frame::{Files, Frame, render};
use crate::names::{file_name, title_case};
use crate::prose::Prose;

/// The unchecked requirements that share a reason, each with its note.
struct Reason<'a> {
    word: String,
    heading: String,
    meaning: &'static str,
    entries: Vec<(Place, &'a str)>,
}

pub fn overview(edition: &Edition) -> askama::Result<Files> {
    let prose = &edition.overview;
    if prose.is_empty() {
        return Ok(Files::new());
    }
    let frame = &Frame {
        contents: prose.contents(),
        ..Frame::new(edition, "overview.html", "Overview", &prose.opening())
    };
    render!(frame, prose, Prose, "overview.html", "overview.md")
}

pub fn unchecked<'a>(edition: &Edition<'a>) -> askama::Result<Files> {
    let mut entries: Vec<_> = edition.spec.unchecked.iter().collect();
    entries.sort_by_key(|entry| entry.reason);
    let reason = |entries: &[&'a Unchecked]| Reason {
        word: file_name(&entries[0].reason.to_string()),
        heading: title_case(&entries[0].reason.to_string()),
        meaning: match entries[0].reason {
            UncheckedReason::Runtime => {
                "These bind a running client or server, which a document can't show."
            }
            UncheckedReason::Processing => {
                "These bind the programs that read or write descriptions."
            }
            UncheckedReason::Guidance => "These are left to the author's judgment.",
            UncheckedReason::Other(_) => "The notes say why no rule checks these.",
        },
        entries: Vec::from_iter(
            entries
                .iter()
                .map(|it| (edition.place(&it.location), &*it.note)),
        ),
    };
    let reasons = &Vec::from_iter(entries.chunk_by(|a, b| a.reason == b.reason).map(reason));
    if reasons.is_empty() {
        return Ok(Files::new());
    }
    let description = "The specification requires these too, but no rule checks them. \
                       A valid document tells nothing about them.";
    let mut frame = Frame::new(
        edition,
        "unchecked.html",
        "Unchecked requirements",
        description,
    );
    frame.contents = Vec::from_iter(
        reasons
            .iter()
            .map(|it| (it.word.clone(), it.heading.clone())),
    );
    render!(
        &frame,
        reasons,
        [Reason<'a>],
        "unchecked.html",
        "unchecked.md"
    )
}
