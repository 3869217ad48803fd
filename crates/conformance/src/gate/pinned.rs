//! The pinned copies of MCP's schemas: their manifest, and what records cite in them and at
//! their commit.

use std::collections::{BTreeSet, HashMap};

use mcprules_model::text::counted;
use mcprules_model::{Category, Diagnostic, Path, Spec, is_litter};

use super::fault::{FaultKind, caused_by};
use super::verdict::Verdict;
use crate::Result;
use crate::pins::{FOLDER, MANIFEST, Manifest, digest_as_committed};
use crate::records::{Record, active, line_range};

const MCP: &str = "https://github.com/modelcontextprotocol/modelcontextprotocol";

/// How many lines each pinned file has, if it is there.
type Lengths = HashMap<String, Option<usize>>;

pub(super) fn check(
    spec: &Spec,
    records: &[Record],
    is_published: bool,
    verdict: &mut Verdict,
) -> Result<()> {
    let (mut lengths, faults) = (None, &mut verdict.faults);
    match Manifest::of(spec) {
        Ok(Some(manifest)) => {
            let listed = check_digests(spec, &manifest, faults)?;
            check_unlisted(spec, &listed, faults)?;
            if is_published {
                check_completeness(spec, &manifest, &listed, faults);
            }
            check_permalinks(&manifest, records, faults);
            lengths = Some(listed);
        }
        Ok(None) if is_published => {
            let message = "there is no manifest of MCP's schemas";
            let fault = FaultKind::Pin.in_file(&spec.files.display(MANIFEST), message);
            faults.push(caused_by(fault, MANIFEST));
        }
        Ok(None) => {}
        Err(error) if error.category == Category::Unreadable => return Err(error),
        Err(error) => faults.push(FaultKind::Digest.of(error)),
    }
    let ranges = check_ranges(spec, records, lengths.as_ref(), faults);
    let absent = lengths.iter().flatten().filter(|(_, it)| it.is_none());
    let absent: BTreeSet<&str> = absent.map(|(file, _)| &**file).collect();
    let (has_ranges, ranges) = (ranges > 0, counted(ranges, "cited line range"));
    if !absent.is_empty() {
        let files = Vec::from_iter(absent).join(", ");
        (verdict.not_checked).push(format!(
            "the digests and {ranges} of MCP schemas that aren't there: {files}"
        ));
    } else if has_ranges {
        (verdict.not_checked).push(format!(
            "digests and {ranges}: the spec has no manifest of MCP schemas"
        ));
    }
    Ok(())
}

/// Checks the cited line ranges, and counts those that can't be checked for lack of their file.
fn check_ranges(
    spec: &Spec,
    records: &[Record],
    lengths: Option<&Lengths>,
    faults: &mut Vec<Diagnostic>,
) -> usize {
    let (manifest, mut unchecked) = (spec.files.display(MANIFEST), 0);
    for record in active(records) {
        for (field, location) in record.sources() {
            let Some((path, from, to)) = line_range(location) else {
                continue;
            };
            let file = path.strip_prefix(FOLDER);
            let pin = lengths.and_then(|all| all.get(file?));
            let (cause, problem) = match pin.copied().flatten() {
                _ if from == 0 || from > to => (location, "that line range is empty".into()),
                _ if file.is_none() => continue,
                Some(lines) if to <= lines => continue,
                Some(lines) => {
                    let length = counted(lines, "line");
                    (
                        path,
                        format!("the line range is past the end of the file, which has {length}"),
                    )
                }
                None if lengths.is_some() && pin.is_none() => {
                    (path, format!("{manifest} doesn't list that file"))
                }
                None if !spec.files.exists(MANIFEST) && spec.files.is_file(path) => {
                    (MANIFEST, format!("there is no {manifest} to pin that file"))
                }
                None => {
                    unchecked += 1;
                    continue;
                }
            };
            let message = format!("`{location}` is cited, but {problem}");
            let fault = FaultKind::Location.at_field(record, &field, message);
            faults.push(caused_by(fault, cause));
        }
    }
    unchecked
}

fn check_digests(
    spec: &Spec,
    manifest: &Manifest,
    faults: &mut Vec<Diagnostic>,
) -> Result<Lengths> {
    let mut lengths = Lengths::new();
    for (index, pin) in manifest.files.iter().enumerate() {
        let path = format!("{FOLDER}{}", pin.path);
        let (file, entry) = (
            spec.files.display(&path),
            Path::from_iter(["files"]).join(index),
        );
        if !spec.files.is_file(&path) {
            let fault =
                FaultKind::Absent.in_file(MANIFEST, format!("{file} is pinned, but absent"));
            let help = "restore the file, or go without it by `--allow absent`";
            faults.push(fault.at(entry.join("path")).help(help));
            lengths.insert(pin.path.clone(), None);
            continue;
        }
        let bytes = spec.files.bytes(&path)?;
        if !pin.matches(&bytes) {
            let actual = digest_as_committed(&bytes);
            let message = format!("{file} doesn't match its digest: its SHA-256 is {actual}");
            let fault = FaultKind::Digest
                .in_file(MANIFEST, message)
                .at(entry.join("sha256"));
            faults.push(caused_by(fault, &path).help("restore the file, or pin the new one"));
        }
        let lines = String::from_utf8_lossy(&bytes).lines().count();
        lengths.insert(pin.path.clone(), Some(lines));
    }
    Ok(lengths)
}

fn check_unlisted(spec: &Spec, listed: &Lengths, faults: &mut Vec<Diagnostic>) -> Result<()> {
    for path in spec.files.walk(FOLDER.trim_end_matches('/'))? {
        let name = &path[FOLDER.len()..];
        if path != MANIFEST && !listed.contains_key(name) && !name.split('/').any(is_litter) {
            let file = spec.files.display(&path);
            let message =
                format!("{file} lies among the pinned files, but the manifest doesn't list it");
            let fault = FaultKind::Pin.in_file(&file, message);
            faults.push(caused_by(fault, &path).help("list it with its SHA-256, or remove it"));
        }
    }
    Ok(())
}

/// The published repository pins both of MCP's schemas for each version, at one exact commit.
fn check_completeness(
    spec: &Spec,
    manifest: &Manifest,
    listed: &Lengths,
    faults: &mut Vec<Diagnostic>,
) {
    let commit = manifest.commit.as_deref().unwrap_or_default();
    let is_hex = |digit: u8| matches!(digit, b'0'..=b'9' | b'a'..=b'f');
    if commit.len() != 40 || !commit.bytes().all(is_hex) {
        let fault = FaultKind::Pin.in_file(MANIFEST, "`commit` must be the full ID of a commit");
        faults.push(caused_by(fault.at(Path::from_iter(["commit"])), commit));
    }
    for version in &spec.protocol_versions {
        for name in ["schema.json", "schema.ts"].map(|it| format!("{version}/{it}")) {
            if !listed.contains_key(&name) && !spec.files.exists(&format!("{FOLDER}{name}")) {
                let message = format!("the spec supports MCP {version}, but doesn't pin {name}");
                faults.push(
                    FaultKind::Absent
                        .in_file(MANIFEST, message)
                        .at(Path::from_iter(["files"])),
                );
            }
        }
    }
}

fn check_permalinks(manifest: &Manifest, records: &[Record], faults: &mut Vec<Diagnostic>) {
    let Some(pinned) = &manifest.commit else {
        return;
    };
    let repository = manifest
        .repository
        .as_deref()
        .unwrap_or(MCP)
        .trim_end_matches('/');
    for record in active(records) {
        let cited = (record.sources()).map(|(field, it)| (field, it.to_owned()));
        let linked = record.links().map(|it| ("description".into(), it));
        for (field, url) in cited.chain(linked) {
            if let Some(commit) = commit_in(&url, repository)
                && commit != pinned
            {
                let message =
                    format!("a permalink is at `{commit}`, but MCP is pinned at `{pinned}`");
                let fault = FaultKind::Pin.at_field(record, &field, message);
                faults.push(caused_by(fault, pinned).help("move it there, and check its lines"));
            }
        }
    }
}

/// The commit or branch that a link into a repository names.
fn commit_in<'a>(url: &'a str, repository: &str) -> Option<&'a str> {
    let rest = url.strip_prefix(repository)?;
    let rest = rest
        .strip_prefix("/blob/")
        .or(rest.strip_prefix("/tree/"))?;
    rest.split(['/', '#']).next()
}
