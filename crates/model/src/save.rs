//! Writes a file all at once, or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::Source;

impl Source {
    /// Writes the text to a file with [`write_file`], in the encoding that it came in.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        write_file(path.as_ref(), &self.to_bytes())
    }
}

/// Writes through a temporary file, so that a full disk or a crash leaves the old one whole. A link
/// stays a link, the file keeps its permissions, and one that is read-only is refused.
pub fn write_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = link_target(path);
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    // Unlike tempfile's own, this file has the permissions of any new one.
    let mut file = tempfile::Builder::new().make_in(folder, |at| File::create_new(at))?;
    if let Ok(old) = path.metadata() {
        if !old.is_file() {
            return Err(io::Error::other("not a regular file"));
        }
        // Renaming would replace even a file that may not be written.
        File::options().append(true).open(&path)?;
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only some users may give a file away, as root does in a container.
            fchown(file.as_file(), Some(old.uid()), Some(old.gid())).ok();
        }
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

/// The file that a path leads to through any links, even if that doesn't exist yet.
fn link_target(path: &Path) -> PathBuf {
    match (path.canonicalize(), path.read_link()) {
        (Ok(existing), _) => existing,
        (_, Ok(target)) => path.with_file_name("").join(target),
        _ => path.into(),
    }
}
