//! Turns the paths on a command line into documents.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use ignore::WalkBuilder;
use mcprules_model::{Diagnostic, Source, Syntax};
use rayon::prelude::*;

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

/// A file to read.
pub(crate) struct Found {
    pub path: PathBuf,
    /// Its size; zero if that isn't known.
    pub bytes: u64,
}

/// Each path once, in order, with a folder replaced by its `wanted` files that git doesn't ignore.
/// A folder that has none is an error.
pub(crate) fn expand(paths: &[PathBuf], wanted: fn(&str) -> bool) -> Vec<Result<Found>> {
    let expand_one = |path: &PathBuf| match path.metadata() {
        Ok(folder) if folder.is_dir() && path != Path::new("-") => in_folder(path, wanted),
        // Reading it will tell what is wrong.
        metadata => vec![Ok(Found {
            path: path.clone(),
            bytes: metadata.map_or(0, |file| file.len()),
        })],
    };
    let paths = paths.par_iter().with_min_len(64);
    let mut found: Vec<_> = paths.flat_map_iter(expand_one).collect();
    let mut seen = HashSet::with_capacity(found.len());
    found.retain(|found| found.iter().all(|it| seen.insert(it.path.clone())));
    found
}

fn in_folder(folder: &Path, wanted: fn(&str) -> bool) -> Vec<Result<Found>> {
    let walk = WalkBuilder::new(folder)
        .hidden(false)
        .require_git(false)
        .filter_entry(|entry| entry.file_name() != ".git")
        .sort_by_file_name(Ord::cmp)
        .build();
    let found = walk.filter_map(|entry| match entry {
        Ok(entry) if wanted(&entry.file_name().to_string_lossy()) => {
            regular_file(entry.path().strip_prefix(".").unwrap_or(entry.path()))
        }
        Ok(_) => None,
        Err(error) => Some(Err(anyhow!("{error}"))),
    });
    let mut found: Vec<_> = found.collect();
    if found.is_empty() {
        found.push(Err(anyhow!(
            "{}: nothing to check: no file there is named *.mcpdesc.json, .yaml or .yml, \
             or just mcpdesc.json, .yaml or .yml",
            folder.display()
        )));
    }
    found
}

/// `None` for a folder.
fn regular_file(path: &Path) -> Option<Result<Found>> {
    let bytes = match path.metadata() {
        Ok(found) if found.is_dir() => return None,
        // Reading a pipe or a device may never end.
        Ok(found) if !found.is_file() => {
            return Some(Err(anyhow!("{}: not a regular file", path.display())));
        }
        found => found.map_or(0, |file| file.len()),
    };
    let path = path.into();
    Some(Ok(Found { path, bytes }))
}
