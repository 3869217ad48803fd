//! The record, in the output folder, of the files that a build wrote there.

use std::collections::BTreeMap;

use mcprules_conformance::pins::sha256;

use crate::names::{PACKAGE, file_name};

/// The record's file name.
pub const RECORD: &str = ".mcprules-site";

const HEADER: &str = "# The files that `mcprules site` wrote here. It leaves all others alone.\n";
const EXTENSIONS: [&str; 6] = ["html", "md", "json", "css", "js", "svg"];
/// Only the copy of the playground's package has these.
const IN_PACKAGE: [&str; 2] = ["txt", "wasm"];
/// Enough to tell whether a file was changed since.
const DIGEST_LENGTH: usize = 16;

/// Each file's path, with the digest of what was written.
pub type Digests = BTreeMap<String, String>;

/// The text of a record.
pub fn text(digests: &Digests) -> String {
    let line = |(path, digest)| format!("{digest} {path}\n");
    HEADER.to_owned() + &digests.iter().map(line).collect::<String>()
}

/// The path and the digest on each line of a record. Anyone may have edited it, so a line counts
/// only if a build could have written it.
pub fn entries(record: &[u8]) -> Vec<(String, String)> {
    let text = String::from_utf8_lossy(record);
    let lines = text.lines().filter_map(|line| line.split_once(' '));
    let lines = lines.filter(|(digest, path)| digest.len() == DIGEST_LENGTH && is_ours(path));
    lines
        .map(|(digest, path)| (path.into(), digest.into()))
        .collect()
}

pub fn digest(content: &[u8]) -> String {
    sha256(content)[..DIGEST_LENGTH].into()
}

/// Whether a path stays in the folder, avoids hidden files and names a sort of file that sites have.
fn is_ours(path: &str) -> bool {
    let is_plain = |part: &str| !part.is_empty() && file_name(part) == part;
    let extension = path.rsplit('.').next().unwrap_or_default();
    let is_copied = path.starts_with(&format!("{PACKAGE}/")) && IN_PACKAGE.contains(&extension);
    path.split('/').all(is_plain) && (EXTENSIONS.contains(&extension) || is_copied)
}
