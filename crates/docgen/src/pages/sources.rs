//! The rule files and cited fixtures of a spec that has no address on the web, a page per folder.

use std::collections::BTreeMap;

use askama::Template;
use askama::filters::Safe;
use mcprules_model::{Path, Rule, Source, Step};
use rayon::prelude::*;

use super::frame::Frame;
use super::{Edition, Files};
use crate::listing::Listing;
use crate::{BuildError, file_name};

const RULES: &str = "rules";

struct File<'a> {
    name: &'a str,
    anchor: String,
    html: Safe<String>,
}

#[derive(Template)]
#[template(path = "sources.html")]
struct Html<'a> {
    frame: Frame<'a>,
    files: Vec<File<'a>>,
}

/// The place of a fixture, from the version's root.
pub fn fixture_href(cited: &str) -> String {
    let (folder, name) = split(cited);
    format!("{}#{}", page_path(folder), file_name(name))
}

/// The place of a rule's record, from the version's root.
pub fn record_href(rule: &Rule) -> String {
    format!("{}#{}", page_path(RULES), rule.id)
}

fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

fn page_path(folder: &str) -> String {
    format!("source/{}.html", folder.replace('/', "-"))
}

pub fn files(edition: &Edition) -> Result<Files, BuildError> {
    if edition.links.source("").is_some() {
        return Ok(Files::new());
    }
    let examples = edition.evidence.examples.iter().flatten();
    let mut fixtures: BTreeMap<&str, &Source> =
        examples.map(|it| (&*it.citation.path, &it.file)).collect();
    fixtures.extend(
        edition
            .evidence
            .proofs
            .all()
            .map(|it| (&*it.fixture, &it.file)),
    );

    let mut folders: BTreeMap<&str, Vec<File>> = BTreeMap::new();
    for (cited, source) in fixtures {
        let (folder, name) = split(cited);
        let (anchor, html) = (file_name(name), Listing::of(source).numbered_html(&[]));
        folders
            .entry(folder)
            .or_default()
            .push(File { name, anchor, html });
    }
    let rule_files = edition
        .spec
        .rule_files
        .par_iter()
        .map(|(path, ids)| rule_file(edition, path, ids));
    folders.insert(RULES, rule_files.collect::<Result<_, _>>()?);

    let page = |(folder, files): (&str, _)| {
        let (title, description) = match folder {
            RULES => ("Rule files", "The records that this site was built from."),
            _ => (
                folder,
                "The files of this folder that the rules' pages link to.",
            ),
        };
        let frame = Frame::new(edition, &page_path(folder), title, description);
        Ok((frame.path.clone(), Html { frame, files }.render()? + "\n"))
    };
    folders.into_iter().map(page).collect()
}

/// A rule file in which each record's first line has the rule's ID as its anchor.
fn rule_file<'a>(edition: &Edition, path: &'a str, ids: &[String]) -> Result<File<'a>, BuildError> {
    let source = edition.spec.files.source(path)?;
    let records: Vec<Path> = (0..ids.len())
        .map(|at| Path(vec!["rules".into(), Step::Index(at)]))
        .collect();
    let lines = source.lines();
    let starts = source
        .locate(&records)
        .into_iter()
        .map(|place| lines.position(place.value.start).line);
    let anchors: Vec<(usize, &str)> = starts.zip(ids.iter().map(String::as_str)).collect();
    let (_, name) = split(path);
    Ok(File {
        name,
        anchor: format!("file-{}", file_name(name)),
        html: Listing::of(&source).numbered_html(&anchors),
    })
}
