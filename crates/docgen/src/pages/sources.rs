//! The rule files and cited fixtures of a spec that has no address on the web, a page per folder.

use std::collections::{BTreeMap, BTreeSet};

use askama::Template;
use askama::filters::Safe;
use mcprules_model::Path;
use rayon::prelude::*;

use super::edition::Edition;
use super::frame::{Files, Frame};
use crate::listing::Listing;
use crate::names::{RULES, file_name, folder_and_name, source_page};
use crate::site::BuildError;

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

pub fn files(edition: &Edition) -> Result<Files, BuildError> {
    if edition.links.source("").is_some() {
        return Ok(Files::new());
    }
    let examples = edition.examples.iter().flatten();
    let mut fixtures = BTreeSet::from_iter(examples.map(|it| &it.citation.path));
    fixtures.extend(edition.proofs.values().map(|it| &it.fixture));

    let (spec, mut folders) = (edition.spec, BTreeMap::<&str, Vec<File>>::new());
    for cited in fixtures {
        let source = spec.files.source(&spec.fixture_path(cited))?;
        let (folder, name) = folder_and_name(cited);
        let (anchor, html) = (file_name(name), Listing::of(&source).numbered_html(&[]));
        let files = folders.entry(folder).or_default();
        files.push(File { name, anchor, html });
    }
    let rule_files = edition.spec.rule_files.par_iter();
    let rule_files = rule_files.map(|(path, ids)| rule_file(edition, path, ids));
    folders.insert(RULES, rule_files.collect::<Result<_, _>>()?);

    let page = |(folder, files): (&str, _)| {
        let (title, description) = match folder {
            RULES => ("Rule files", "The records that this site was built from."),
            _ => (
                folder,
                "The files of this folder that the rules' pages link to.",
            ),
        };
        let frame = Frame::new(edition, &source_page(folder), title, description);
        Ok((frame.path.clone(), Html { frame, files }.render()? + "\n"))
    };
    folders.into_iter().map(page).collect()
}

/// A rule file in which each record's first line has the rule's ID as its anchor.
fn rule_file<'a>(edition: &Edition, path: &'a str, ids: &[String]) -> Result<File<'a>, BuildError> {
    let source = edition.spec.files.source(path)?;
    let records = Vec::from_iter((0..ids.len()).map(|at| Path::from_iter(["rules"]).join(at)));
    let labels = source.labels(&records);
    let starts = labels.iter().map(|label| label.position.line);
    let anchors: Vec<(usize, &str)> = starts.zip(ids.iter().map(String::as_str)).collect();
    let (_, name) = folder_and_name(path);
    Ok(File {
        name,
        anchor: format!("file-{}", file_name(name)),
        html: Listing::of(&source).numbered_html(&anchors),
    })
}
