//! Links to the published repository and specification, which no test can follow. Each must be
//! built from a file, an anchor or lines that the tag has.

use std::collections::BTreeSet;
use std::path::Path;

use mcprules_conformance::sections::Page;
use mcprules_model::Files;

use crate::common::{Scratch, run_in};
use crate::{output, published};

const REPOSITORY: &str = "https://github.com/mcpdesc/mcpdesc-specification/blob/";
const RENDERED: &str = "https://mcpdesc.org/docs/specification/";
const MCP: &str = "https://github.com/modelcontextprotocol/modelcontextprotocol/blob/";

/// Whether a file has the lines or the anchor that a URL's fragment names.
fn has_place(text: &str, fragment: &str) -> bool {
    let Some(lines) = fragment.strip_prefix('L') else {
        let page = Page::parse("", text);
        return fragment.is_empty()
            || text.contains(&format!("<a id=\"{fragment}\""))
            || page.headings.iter().any(|it| it.slug == fragment);
    };
    let lines = Vec::from_iter(lines.split("-L").map(|it| it.parse::<usize>().unwrap()));
    lines.is_sorted()
        && lines
            .iter()
            .all(|it| (1..=text.lines().count()).contains(it))
}

/// Whether the repository bears a link out; `None` for one to anywhere else.
fn holds(repository: &Path, url: &str) -> Option<bool> {
    let (address, fragment) = url.split_once('#').unwrap_or((url, ""));
    let at = |tag: &str| Files::revision(repository, tag, "").unwrap();
    // Our copy of the tag lacks the guides, and the proposals that no record cites.
    let is_among = |folder| address.contains(&format!("/v0.9.0/spec/0.9.0/{folder}/"));
    let name = address.rsplit('/').next()?;
    let proposal = format!("spec/0.9.0/proposal-snapshots/{name}");
    if is_among("guides") || (is_among("proposal-snapshots") && !at("v0.9.0").exists(&proposal)) {
        return None;
    }
    let has = |files: &Files, path: &str| {
        let is_folder = files.list(path).is_ok_and(|names| !names.is_empty());
        is_folder
            || files
                .source(path)
                .is_ok_and(|it| has_place(&it.text, fragment))
    };
    if let Some((tag, path)) = address
        .strip_prefix(REPOSITORY)
        .and_then(|it| it.split_once('/'))
    {
        return Some(has(&at(tag), path));
    }
    if let Some((version, name)) = address
        .strip_prefix(RENDERED)
        .and_then(|it| it.split_once('/'))
    {
        let files = at(&format!("v{version}"));
        let folder = format!("spec/{version}/sections");
        let mut sections = files.list(&folder).unwrap().into_iter();
        let section = sections.find(|it| it.get(3..) == Some(&format!("{name}.md")));
        return Some(section.is_some_and(|it| has(&files, &format!("{folder}/{it}"))));
    }
    // The tag pins MCP's schemas by commit. It has a copy of those in JSON.
    let (commit, path) = address.strip_prefix(MCP)?.split_once("/schema/")?;
    let (files, folder) = (at("v0.9.0"), "spec/0.9.0/validation/mcp-schemas");
    let manifest = files
        .source(&format!("{folder}/manifest.json"))
        .unwrap()
        .text;
    let copy = format!("{folder}/{path}");
    let is_pinned = manifest.contains(commit) && manifest.contains(&format!("\"{path}\""));
    Some(is_pinned && (!files.is_file(&copy) || has(&files, &copy)))
}

#[test]
#[ignore = "needs ../shared"]
fn links_to_the_published_tags_name_what_they_have() {
    let scratch = Scratch::with_our_spec();
    let repository = published::history(&scratch);
    scratch.run(&["site"]).exits(0);
    run_in(&repository, &["site", "--spec", "v0.9.0"], "").exits(0);

    for folder in [scratch.path("site"), repository.join("site")] {
        let site = output::read(&folder);
        let pages = output::with_extension(&site, ".html");
        let links = BTreeSet::from_iter(pages.flat_map(|(_, html)| output::links(html)));
        let judged = links
            .into_iter()
            .filter_map(|url| Some((url, holds(&repository, url)?)));
        let (sound, broken): (Vec<_>, Vec<_>) = judged.partition(|(_, holds)| *holds);
        assert!(sound.len() > 300 && broken.is_empty(), "{broken:#?}");
    }
}
