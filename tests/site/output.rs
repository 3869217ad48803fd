//! Reads a built site.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use mcprules_model::Files;

/// The text of each file, by its path from the site's root.
pub type Site = BTreeMap<String, String>;

pub fn read(folder: &Path) -> Site {
    let paths = Files::folder(folder).unwrap().walk(".").unwrap();
    let file = |path: &String| {
        (
            path[2..].into(),
            std::fs::read_to_string(folder.join(path)).unwrap(),
        )
    };
    paths.iter().map(file).collect()
}

pub fn with_extension<'a>(
    site: &'a Site,
    end: &'a str,
) -> impl Iterator<Item = (&'a String, &'a String)> {
    site.iter().filter(move |(path, _)| path.ends_with(end))
}

/// The inside of each tag. Text has its `<` escaped, or the tests that use this will tell.
pub fn tags(html: &str) -> impl Iterator<Item = &str> {
    html.split('<')
        .skip(1)
        .map(|rest| rest.split('>').next().unwrap())
}

/// The names and values of all attributes.
pub fn attributes(html: &str) -> Vec<(&str, &str)> {
    let mut found = Vec::new();
    for tag in tags(html) {
        let parts: Vec<&str> = tag.split('"').collect();
        for pair in parts.chunks_exact(2) {
            found.push((
                pair[0].rsplit(' ').next().unwrap().trim_end_matches('='),
                pair[1],
            ));
        }
    }
    found
}

pub fn links(html: &str) -> impl Iterator<Item = &str> {
    let attributes = attributes(html).into_iter();
    attributes
        .filter(|(name, _)| matches!(*name, "href" | "src"))
        .map(|(_, url)| url)
}

/// Each relative link must lead to a file of the site, and to an anchor that it has just once.
pub fn assert_no_broken_link(site: &Site) {
    let mut anchors = HashSet::new();
    for (path, html) in with_extension(site, ".html") {
        for (_, id) in attributes(html)
            .into_iter()
            .filter(|(name, _)| *name == "id")
        {
            assert!(
                anchors.insert(format!("{path}#{id}")),
                "{path} repeats #{id}"
            );
        }
    }
    let mut followed = 0;
    for (path, html) in with_extension(site, ".html") {
        for link in links(html).filter(|link| !link.contains("://")) {
            let target =
                resolve(path, link).unwrap_or_else(|| panic!("{path}: {link} leaves the site"));
            assert!(
                site.contains_key(&target) || anchors.contains(&target),
                "{path}: {link} is broken"
            );
            followed += 1;
        }
    }
    assert!(followed > site.len());
}

fn resolve(page: &str, link: &str) -> Option<String> {
    if link.starts_with('#') {
        return Some(format!("{page}{link}"));
    }
    let mut parts: Vec<&str> = page.split('/').collect();
    parts.pop();
    for part in link.split('/') {
        match part {
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}
