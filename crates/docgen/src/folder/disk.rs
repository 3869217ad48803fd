//! Reads and writes single files of the output folder.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use mcprules_model::Diagnostic;
use tempfile::TempPath;

/// What the name of each staged file opens with.
pub const STAGED: &str = ".tmp";

pub fn error(path: &Path, cause: impl ToString) -> Diagnostic {
    Diagnostic::new(path.display().to_string(), cause)
}

/// A file's content, [with LF](with_lf), or `None` if there is no file. No link is followed.
pub fn read(folder: &Path, path: &str) -> Result<Option<Vec<u8>>, Diagnostic> {
    let mut full = folder.to_owned();
    let mut parts = path.split('/').peekable();
    while let Some(part) = parts.next() {
        full.push(part);
        let sort = match full.symlink_metadata() {
            Ok(metadata) => metadata.file_type(),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(None),
            Err(cause) => return Err(error(&full, cause)),
        };
        match parts.peek() {
            _ if sort.is_symlink() => return Err(error(&full, "a link is in the site's way")),
            Some(_) if !sort.is_dir() => return Err(error(&full, "the site needs a folder here")),
            None if !sort.is_file() => return Err(error(&full, "the site needs a file here")),
            _ => {}
        }
    }
    let bytes = fs::read(&full).map_err(|cause| error(&full, cause))?;
    Ok(Some(with_lf(bytes)))
}

/// Text with LF line ends, as git may have changed them. What isn't text stays as it is.
pub fn with_lf(bytes: Vec<u8>) -> Vec<u8> {
    match str::from_utf8(&bytes) {
        Ok(text) if text.contains('\r') && !text.contains('\0') => {
            let lines = text.split('\n').map(|line| line.trim_end_matches('\r'));
            Vec::from_iter(lines).join("\n").into()
        }
        _ => bytes,
    }
}

/// Writes a content, if there is one, to a temporary file in `folder`.
pub fn stage(folder: &Path, text: &Option<Vec<u8>>) -> io::Result<Option<TempPath>> {
    let Some(text) = text else {
        return Ok(None);
    };
    // `File::create_new` gives the usual permissions, which a web server needs.
    let mut file = tempfile::Builder::new()
        .prefix(STAGED)
        .make_in(folder, |path| File::create_new(path))?;
    file.write_all(text)?;
    Ok(Some(file.into_temp_path()))
}

/// Moves a staged file to `path`. Without one, removes the file there.
pub fn put(path: &Path, staged: Option<TempPath>) -> io::Result<()> {
    match staged {
        Some(staged) => {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            Ok(staged.persist(path)?)
        }
        None => fs::remove_file(path),
    }
}
