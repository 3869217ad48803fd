//! What a site calls its pages, files and headings.

use std::collections::HashSet;

use mcprules_model::text::{capitalized, unique};
use mcprules_model::{Owner, Rule, Unchecked};

/// The name of the page of rule files, among those of the fixture folders.
pub const RULES: &str = "rules";

/// The page of a rule's proofs, beside its own.
pub const PROOFS: &str = "proofs.html";

pub const PLAYGROUND: &str = "playground.html";
/// Where the playground's module lies, from the site's root. All versions share it.
pub const PACKAGE: &str = "assets/mcprules";

/// A rule's page from its version's root, without `.md` or `/index.html`.
pub fn rule_path(rule: &Rule) -> String {
    format!("{}/{}", rule.owner, rule.slug())
}

pub fn owner_name(owner: &Owner) -> &'static str {
    match owner {
        Owner::Mcp => "MCP",
        Owner::Mcpdesc => "MCP Description",
        Owner::JsonSchema => "JSON Schema",
        Owner::Other(word) => word.0,
    }
}

pub fn folder_and_name(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

/// The page that shows the files of a folder.
pub fn source_page(folder: &str) -> String {
    format!("source/{}.html", folder.replace('/', "-"))
}

/// The address of each unchecked requirement on their page.
pub fn unchecked_anchors(entries: &[Unchecked]) -> Vec<String> {
    let mut taken = HashSet::new();
    let anchor = |entry: &Unchecked| {
        let name = file_name(entry.location.rsplit('#').next().unwrap_or_default());
        let name = format!("req-{}", name.trim_start_matches("req-"));
        unique(&name, |it| taken.insert(it.to_owned()))
    };
    entries.iter().map(anchor).collect()
}

pub fn title_case(name: &str) -> String {
    Vec::from_iter(name.split('-').map(capitalized)).join(" ")
}

/// A name that is safe as a file's, and needs no escaping in a URL.
pub fn file_name(name: &str) -> String {
    let safe = |(at, byte): (usize, u8)| match byte {
        b'.' if at > 0 => ".".into(),
        b'-' | b'_' | b'+' | b'~' => char::from(byte).into(),
        _ if byte.is_ascii_alphanumeric() => char::from(byte).into(),
        _ => format!("~{byte:02x}"),
    };
    name.bytes().enumerate().map(safe).collect()
}
