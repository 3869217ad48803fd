//! Files as CI services name them: from the root of their repository.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

/// A file's path with forward slashes, from the root of the repository that we run in, or else of
/// its own. Outside any, it starts at the current folder, and failing that it is a full path.
pub(crate) fn path(file: &str) -> String {
    let (full, here) = (resolved(Path::new(file)), resolved(Path::new(".")));
    let starts = [root(&here), root(&full), Some(&here)];
    let path = (starts.into_iter().flatten()).find_map(|start| full.strip_prefix(start).ok());
    let path = path.unwrap_or(&full).to_string_lossy();
    // Windows puts this before a resolved path.
    let path = path.trim_start_matches(r"\\?\");
    path.replace(MAIN_SEPARATOR, "/")
}

fn root(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.join(".git").exists())
}

/// A full path without links and dots, as far as it exists.
fn resolved(path: &Path) -> PathBuf {
    let full = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let resolve = |part: &Path| {
        let mut real = part.canonicalize().ok()?;
        real.extend(full.strip_prefix(part).ok()?);
        Some(real)
    };
    full.ancestors().find_map(resolve).unwrap_or(full.clone())
}
