//! Where the paths that a spec cites lead on the web.

use std::collections::HashMap;

use mcprules_conformance::pins::{self, Manifest};
use mcprules_model::{Diagnostic, Spec};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

/// What could end a URL early in HTML or in Markdown.
const UNSAFE_IN_URL: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'(')
    .add(b')')
    .add(b'\\')
    .add(b'`')
    .add(b'|');
const UNSAFE_IN_PATH: &AsciiSet = &UNSAFE_IN_URL.add(b'#').add(b'?').add(b'%').add(b'&');

/// A spec's links. Every URL that it gives is safe to put on a page.
pub struct Links<'a> {
    bases: &'a mcprules_model::Links,
    /// The URL of each file that the manifest of MCP's schemas pins.
    pinned: HashMap<String, String>,
}

impl<'a> Links<'a> {
    pub fn new(spec: &'a Spec) -> Result<Self, Diagnostic> {
        let mut pinned = HashMap::new();
        if let Some(manifest) = Manifest::of(spec)? {
            let pins = manifest.files.iter();
            pinned.extend(pins.filter_map(|pin| Some((pin.path.clone(), manifest.url(pin)?))));
        }
        let bases = &spec.links;
        Ok(Self { bases, pinned })
    }

    /// One of the spec's own files, by its path from the spec folder.
    pub fn source(&self, path: &str) -> Option<String> {
        safe(&join(self.bases.source.as_ref()?, &encoded(path)))
    }

    /// A location as records cite it: a URL, or a path from the specification's folder.
    pub fn cited(&self, location: &str) -> Option<String> {
        self.written_in("", location)
    }

    /// The target of a link in one of the specification's files.
    pub fn written_in(&self, file: &str, target: &str) -> Option<String> {
        let (path, anchor) = target.split_at(target.find('#').unwrap_or(target.len()));
        if path.split('/').next().unwrap_or_default().contains(':') {
            return safe(target);
        }
        let path = match path {
            "" => file.into(),
            _ => join(file.trim_end_matches(|character| character != '/'), path),
        };
        let bases = self.bases;
        let section = || Some(format!("{}{}", bases.sections.as_ref()?, section(&path)?.1));
        let schema = || {
            let name = path.strip_prefix(pins::FOLDER)?;
            let unpinned = || Some(join(bases.mcp_schemas.as_ref()?, name));
            self.pinned.get(name).cloned().or_else(unpinned)
        };
        let base = bases.specification.as_ref().or(bases.source.as_ref());
        let other = || Some(join(base?, &path));
        safe(&(section().or_else(schema).or_else(other)? + anchor))
    }
}

/// A file's path, as a part of a URL.
pub fn encoded(path: &str) -> String {
    utf8_percent_encode(path, UNSAFE_IN_PATH).to_string()
}

/// The number and the name in a path such as `sections/09-tools.md`.
pub fn section(path: &str) -> Option<(u32, &str)> {
    let file = path.strip_prefix("sections/")?.strip_suffix(".md")?;
    let (number, name) = file.split_once('-')?;
    Some((number.parse().ok()?, name))
}

/// A URL that can neither run a script nor end its attribute or its parentheses.
pub fn safe(url: &str) -> Option<String> {
    let opens_with = |start: &str| {
        url.get(..start.len())
            .is_some_and(|it| it.eq_ignore_ascii_case(start))
    };
    let is_allowed = ["https://", "http://", "mailto:", "/"]
        .into_iter()
        .any(opens_with);
    is_allowed.then(|| utf8_percent_encode(url, UNSAFE_IN_URL).to_string())
}

/// Appends a path to a folder that is empty or ends in `/`. It never climbs above a URL's host.
fn join(folder: &str, path: &str) -> String {
    let mut parts: Vec<&str> = folder.split_terminator('/').collect();
    let root = if folder.contains("://") { 3 } else { 0 };
    for part in path.split('/') {
        match part {
            "." => {}
            ".." if parts.len() > root && parts.last() != Some(&"..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
