//! The pinned copies of MCP's schemas: their digests, and the lines that records cite in them.

use std::collections::{BTreeSet, HashMap};

use mcprules_model::text::counted;
use mcprules_model::{Category, Diagnostic, Path, Spec};

use super::fault::FaultKind;
use super::verdict::Verdict;
use crate::Result;
use crate::pins::{FOLDER, MANIFEST, Manifest, sha256};
use crate::records::Record;

/// How many lines each pinned file has, if it is there.
type Lengths = HashMap<String, Option<usize>>;

pub(super) fn check(spec: &Spec, records: &[Record], verdict: &mut Verdict) -> Result<()> {
    let mut lengths = None;
    match Manifest::of(spec) {
        Ok(Some(manifest)) => lengths = Some(check_digests(spec, manifest, &mut verdict.faults)?),
        Ok(None) => {}
        Err(error) if error.category == Category::Unreadable => return Err(error),
        Err(error) => verdict.faults.push(FaultKind::Digest.of(error)),
    }
    let (manifest, mut unchecked_ranges) = (spec.files.display(MANIFEST), 0);
    for &record in records.iter().filter(|record| record.rule.is_active()) {
        for (field, location) in record.sources() {
            let Some((path, from, to)) = line_range(location) else {
                continue;
            };
            let file = path.strip_prefix(FOLDER);
            let pin = lengths.as_ref().and_then(|all| all.get(file?));
            let cause = match pin.copied().flatten() {
                _ if from == 0 || from > to => "that line range is empty".into(),
                _ if file.is_none() => continue,
                Some(lines) if to <= lines => continue,
                Some(lines) => {
                    let length = counted(lines, "line");
                    format!("the line range is past the end of the file, which has {length}")
                }
                None if lengths.is_some() && pin.is_none() => {
                    format!("{manifest} doesn't list that file")
                }
                None if !spec.files.exists(MANIFEST) && spec.files.is_file(path) => {
                    format!("there is no {manifest} to pin that file")
                }
                None => {
                    unchecked_ranges += 1;
                    continue;
                }
            };
            let message = format!("`{location}` is cited, but {cause}");
            (verdict.faults).push(FaultKind::Location.at_field(record, &field, message));
        }
    }
    let ranges = counted(unchecked_ranges, "cited line range");
    let absent = lengths.iter().flatten().filter(|(_, it)| it.is_none());
    let absent: BTreeSet<&str> = absent.map(|(file, _)| &**file).collect();
    if !absent.is_empty() {
        let files = Vec::from_iter(absent).join(", ");
        (verdict.not_checked).push(format!(
            "the digests and {ranges} of MCP schemas that aren't there: {files}"
        ));
    } else if unchecked_ranges > 0 {
        (verdict.not_checked).push(format!(
            "digests and {ranges}: the spec has no manifest of MCP schemas"
        ));
    }
    Ok(())
}

fn check_digests(spec: &Spec, manifest: Manifest, faults: &mut Vec<Diagnostic>) -> Result<Lengths> {
    let mut lengths = Lengths::new();
    for (index, pin) in manifest.files.into_iter().enumerate() {
        let path = format!("{FOLDER}{}", pin.path);
        if !spec.files.is_file(&path) {
            lengths.insert(pin.path, None);
            continue;
        }
        let bytes = spec.files.bytes(&path)?;
        let text = String::from_utf8_lossy(&bytes);
        // Git on Windows checks text out with CRLF.
        let as_committed = || sha256(text.replace("\r\n", "\n").as_bytes());
        if sha256(&bytes) != pin.sha256 && as_committed() != pin.sha256 {
            let (file, actual) = (spec.files.display(&path), as_committed());
            let message = format!("{file} doesn't match its digest: its SHA-256 is {actual}");
            let field = Path::from_iter(["files"]).join(index).join("sha256");
            let fault = FaultKind::Digest.in_file(MANIFEST, message).at(field);
            faults.push(fault.help("restore the file, or pin the new one"));
        }
        lengths.insert(pin.path, Some(text.lines().count()));
    }
    Ok(lengths)
}

/// The file, first line and last line that a location names.
fn line_range(location: &str) -> Option<(&str, usize, usize)> {
    let (file, lines) = location.split_once("#L")?;
    let (from, to) = lines.split_once("-L").unwrap_or((lines, lines));
    // Other fragments, such as `#Limits`, start with an L too.
    let number = |digits: &str| {
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| digits.parse().unwrap_or(usize::MAX))
    };
    Some((file, number(from)?, number(to)?))
}
