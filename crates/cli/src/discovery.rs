//! Turns the paths on a command line into documents.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use ignore::WalkBuilder;
use mcprules_model::{Diagnostic, Source, Syntax};

/// Reads a file, or standard input for `-`.
pub(crate) fn read(path: &Path) -> Result<Source, Diagnostic> {
    let source = match path.to_str() {
        Some("-") => Source::read("-", std::io::stdin().lock()),
        _ => Source::open(path),
    };
    source.map_err(|error| Diagnostic::new(path.display().to_string(), error))
}

/// Whether a file in a folder is taken for a description.
pub(crate) fn is_description(name: &str) -> bool {
    let stem = Path::new(name).file_stem().unwrap_or_default();
    let stem = stem.to_string_lossy();
    let last_word = stem.rsplit('.').next().unwrap_or_default();
    Syntax::of(name).is_some() && last_word.eq_ignore_ascii_case("mcpdesc")
}

/// Each path once, in order, with a folder replaced by its `wanted` files that git doesn't ignore.
/// A folder that has none is an error.
pub(crate) fn expand(paths: &[PathBuf], wanted: fn(&str) -> bool) -> Vec<Result<PathBuf>> {
    let mut found = Vec::new();
    for path in paths {
        if path != Path::new("-") && path.is_dir() {
            let before = found.len();
            found.extend(search(path, wanted));
            if found.len() == before {
                found.push(Err(anyhow!(
                    "{}: nothing to check: no file there is named *.mcpdesc.json, .yaml or .yml, \
                     or just mcpdesc.json, .yaml or .yml",
                    path.display()
                )));
            }
        } else {
            found.push(Ok(path.clone()));
        }
    }
    let mut seen = HashSet::new();
    found.retain(|path| path.iter().all(|path| seen.insert(path.clone())));
    found
}

fn search(folder: &Path, wanted: fn(&str) -> bool) -> impl Iterator<Item = Result<PathBuf>> {
    let walk = WalkBuilder::new(folder)
        .hidden(false)
        .require_git(false)
        .filter_entry(|entry| entry.file_name() != ".git")
        .sort_by_file_name(Ord::cmp)
        .build();
    walk.filter_map(move |entry| match entry {
        Ok(entry) if wanted(&entry.file_name().to_string_lossy()) && !entry.path().is_dir() => {
            let path = entry.path().strip_prefix(".").unwrap_or(entry.path());
            // Reading a pipe or a device may never end.
            Some(match path.metadata().is_ok_and(|found| !found.is_file()) {
                true => Err(anyhow!("{}: not a regular file", path.display())),
                false => Ok(path.into()),
            })
        }
        Ok(_) => None,
        Err(error) => Some(Err(anyhow!("{error}"))),
    })
}
