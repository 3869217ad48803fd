//! The overview, and the page of requirements that no rule checks.

use askama::Template;
use mcprules_conformance::sections;
use mcprules_model::{Diagnostic, Spec, UncheckedReason};

use super::frame::Frame;
use super::{Edition, Files, Place, title_case};
use crate::links::Links;
use crate::prose::{Origin, Prose};

const START: &str = "<!-- mcpdesc:validation-overview:start -->";
const END: &str = "<!-- mcpdesc:validation-overview:end -->";

#[derive(Template)]
#[template(path = "overview.html")]
struct OverviewHtml<'a> {
    frame: &'a Frame<'a>,
}

#[derive(Template)]
#[template(path = "overview.md")]
struct OverviewMarkdown<'a> {
    frame: &'a Frame<'a>,
}

/// The unchecked requirements that share a reason, each with its note.
struct Reason<'a> {
    word: String,
    heading: String,
    meaning: &'static str,
    entries: Vec<(Place, &'a str)>,
}

#[derive(Template)]
#[template(path = "unchecked.html")]
struct UncheckedHtml<'a> {
    frame: &'a Frame<'a>,
    reasons: &'a [Reason<'a>],
}

#[derive(Template)]
#[template(path = "unchecked.md")]
struct UncheckedMarkdown<'a> {
    frame: &'a Frame<'a>,
    reasons: &'a [Reason<'a>],
}

/// The marked part of the spec's overview file or, without marks, all that follows its title.
pub fn read_overview(spec: &Spec, links: &Links) -> Result<Prose, Diagnostic> {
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
    let anchors: Vec<String> = (sections::Page::parse(path, text).headings.into_iter())
        .map(|it| it.slug)
        .collect();
    let target = |target: &str| match target.strip_prefix('#') {
        Some(anchor) if anchors.iter().any(|known| known == anchor) => Some(target.into()),
        _ => links.written_in(path, target),
    };
    Ok(Prose::parse(text, Origin::Overview, target).with_anchors(anchors.into_iter()))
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
    edition.render(
        &frame.path,
        OverviewHtml { frame },
        "overview",
        OverviewMarkdown { frame },
    )
}

pub fn unchecked(edition: &Edition) -> askama::Result<Files> {
    let meanings = [
        (
            UncheckedReason::Runtime,
            "These bind a running client or server, which a document can't show.",
        ),
        (
            UncheckedReason::Processing,
            "These bind the programs that read or write descriptions.",
        ),
        (
            UncheckedReason::Guidance,
            "These are left to the author's judgment.",
        ),
    ];
    let reason = |(reason, meaning): (UncheckedReason, _)| {
        let entries = edition
            .spec
            .unchecked
            .iter()
            .filter(|entry| entry.reason == reason);
        Reason {
            word: reason.to_string(),
            heading: title_case(&reason.to_string()),
            meaning,
            entries: entries
                .map(|it| (edition.place(&it.location), it.note.as_str()))
                .collect(),
        }
    };
    let reasons = meanings
        .into_iter()
        .map(reason)
        .filter(|it| !it.entries.is_empty());
    let reasons: &[Reason] = &reasons.collect::<Vec<_>>();
    if reasons.is_empty() {
        return Ok(Files::new());
    }
    let description = "The specification requires these too, but no rule checks them. \
                       A valid document tells nothing about them.";
    let frame = &Frame {
        contents: reasons
            .iter()
            .map(|it| (it.word.clone(), it.heading.clone()))
            .collect(),
        ..Frame::new(
            edition,
            "unchecked.html",
            "Unchecked requirements",
            description,
        )
    };
    let (html, markdown) = (
        UncheckedHtml { frame, reasons },
        UncheckedMarkdown { frame, reasons },
    );
    edition.render(&frame.path, html, "unchecked", markdown)
}
