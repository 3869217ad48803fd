//! The rule files and cited fixtures of a spec that has no address on the web, a page per folder.

use std::collections::BTreeMap;

use askama::Template;
use askama::filters::Safe;
use mcprules_model::{Path, Rule, Spec};
use rayon::prelude::*;

use super::edition::Edition;
use super::frame::{Files, Frame};
use crate::listing::Listing;
use crate::names::{RULES, file_name, folder_and_name, source_page};
use crate::site::BuildError;

/// The rules that cite a file, each with the anchor of its example.
type CitedBy<'a> = Vec<(&'a Rule, &'a str)>;

struct File<'a> {
    name: &'a str,
    anchor: String,
    html: Safe<String>,
    cited_by: CitedBy<'a>,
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
    // The rules that cite each fixture, by its folder.
    let mut cited = BTreeMap::<&str, BTreeMap<&str, CitedBy>>::new();
    for (rule, examples) in edition.spec.rules.iter().zip(&edition.evidence.examples) {
        for example in examples {
            let path = &example.citation.path;
            let fixtures = cited.entry(folder_and_name(path).0).or_default();
            fixtures
                .entry(path)
                .or_default()
                .push((rule, &example.anchor));
        }
    }

    let mut folders = BTreeMap::<&str, Vec<File>>::new();
    for (folder, fixtures) in cited {
        let files = fixtures.into_par_iter();
        let files = files.map(|(path, cited_by)| fixture(edition.spec, path, cited_by));
        folders.insert(folder, files.collect::<Result<_, _>>()?);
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

fn fixture<'a>(
    spec: &Spec,
    cited: &'a str,
    mut cited_by: CitedBy<'a>,
) -> Result<File<'a>, BuildError> {
    cited_by.dedup_by_key(|(rule, _)| &rule.id);
    let source = spec.files.source(&spec.fixture_path(cited))?;
    let (_, name) = folder_and_name(cited);
    Ok(File {
        name,
        anchor: file_name(name),
        html: Listing::of(&source).file_html(&[]),
        cited_by,
    })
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
        html: Listing::of(&source).file_html(&anchors),
        cited_by: Vec::new(),
    })
}
