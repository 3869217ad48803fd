//! The record, in the output folder, of the files that a build wrote there.

use std::collections::BTreeMap;

use mcprules_conformance::pins::sha256;

use crate::names::file_name;

/// The record's file name.
pub const RECORD: &str = ".mcprules-site";

const HEADER: &str = "# The files that `mcprules site` wrote here. It leaves all others alone.\n";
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
pub fn entries(text: &str) -> impl Iterator<Item = (String, String)> {
    let lines = text.lines().filter_map(|line| line.split_once(' '));
    let lines = lines.filter(|(digest, path)| digest.len() == DIGEST_LENGTH && is_ours(path));
    lines.map(|(digest, path)| (path.into(), digest.into()))
}

pub fn digest(text: &str) -> String {
    sha256(text.as_bytes())[..DIGEST_LENGTH].into()
}

/// Whether a path stays in the folder, avoids hidden files and names a sort of file that sites have.
fn is_ours(path: &str) -> bool {
    let is_plain = |part: &str| !part.is_empty() && file_name(part) == part;
    let extension = path.rsplit('.').next().unwrap_or_default();
    path.split('/').all(is_plain) && ["html", "md", "json", "css", "js", "svg"].contains(&extension)
}
