//! The stylesheet, scripts and searchable text that all HTML pages share.

use mcprules_conformance::text::one_line;
use mcprules_model::{Rule, Unchecked};
use serde_json::{Value, json};

use super::edition::Edition;
use super::frame::Files;
use crate::names::{rule_path, unchecked_anchors};
use crate::prose::Prose;

const STYLESHEET: &str = concat!(
    include_str!("../../assets/frame.css"),
    include_str!("../../assets/content.css"),
    include_str!("../../assets/code.css"),
    include_str!("../../assets/catalog.css"),
);
const SCRIPT: &str = concat!(
    include_str!("../../assets/shared.js"),
    include_str!("../../assets/navigation.js"),
    include_str!("../../assets/ranking.js"),
    include_str!("../../assets/catalog.js"),
    include_str!("../../assets/search.js"),
    include_str!("../../assets/listings.js"),
);
const MINISEARCH: &str = concat!(
    "/*! MiniSearch, https://github.com/lucaong/minisearch\n\n",
    include_str!("../../assets/vendor/minisearch.LICENSE.txt"),
    "*/\n",
    include_str!("../../assets/vendor/minisearch.js"),
);

pub fn files(edition: &Edition) -> Files {
    let files = [
        ("icon.svg", include_str!("../../assets/icon.svg")),
        ("theme.js", include_str!("../../assets/theme.js")),
        ("site.css", STYLESHEET),
        ("site.js", SCRIPT),
        ("minisearch.js", MINISEARCH),
        ("rules.js", &lists(edition)),
    ];
    Files::from(files.map(|(name, text)| (format!("assets/{name}"), text.into())))
}

/// A script and not JSON, because a page that is opened from a file can't fetch another.
fn lists(edition: &Edition) -> String {
    let spec = edition.spec;
    let rules = spec.rules.iter().map(|it| rule(edition, it));
    let unchecked = spec
        .unchecked
        .iter()
        .zip(unchecked_anchors(&spec.unchecked));
    let unchecked = unchecked.map(|(it, anchor)| requirement(edition, it, &anchor));
    list("RULES", rules) + &list("UNCHECKED", unchecked)
}

fn list(name: &str, entries: impl Iterator<Item = Value>) -> String {
    // Without `<`, the list is harmless even if a bundler puts it inside a page.
    let line = |entry| format!("{entry},\n").replace('<', "\\u003c");
    format!(
        "const {name} = [\n{}];\n",
        String::from_iter(entries.map(line))
    )
}

fn rule(edition: &Edition, rule: &Rule) -> Value {
    let description = Prose::description(rule, &edition.links).text();
    let prose = [&rule.surface, &rule.summary, &description].into_iter();
    let prose = prose.chain(&rule.path).chain(&rule.notes);
    let messages = edition.evidence.messages.get(&rule.id);
    json!({
        "id": rule.id,
        "title": rule.title,
        "page": rule_path(rule) + "/index.html",
        "text": one_line(&Vec::from_iter(prose.map(String::as_str)).join(" ")),
        "messages": Vec::from_iter(messages.into_iter().flatten()),
    })
}

fn requirement(edition: &Edition, entry: &Unchecked, anchor: &str) -> Value {
    let place = edition.place(&entry.location);
    json!({
        "id": place.label,
        "title": Prose::plain(&entry.note).text(),
        "page": format!("unchecked.html#{anchor}"),
        "text": one_line(&place.quote.text()),
        "messages": [],
    })
}
