//! Adds entries to a file of expectations without touching what is there.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use mcprules_model::{FileError, Source};

use crate::expectations::{Expectation, Expectations};

const HEADER: &str =
    "# The findings that each fixture must yield: these rules, at these locations.\n";

/// Appends entries to a file of expectations, which is created if need be. On an error the file
/// is as it was.
pub fn append(path: &Path, entries: &[(&str, &Expectation)]) -> Result<(), FileError> {
    let name = path.display().to_string();
    let fail = |cause: io::Error| FileError::new(&name, cause);
    let mut text = match fs::read_to_string(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => HEADER.into(),
        read => read.map_err(fail)?,
    };
    let parse = |text: &str| Expectations::parse(Source::new(&name, text)).map(|file| file.entries);
    let mut wanted = parse(&text)?;
    if wanted.is_empty() {
        text = (text
            .split_inclusive('\n')
            .filter(|line| line.trim() != "{}"))
        .collect();
    }
    let line_break = if text.contains("\r\n") { "\r\n" } else { "\n" };
    if !text.is_empty() && !text.ends_with('\n') {
        text.push_str(line_break);
    }
    for &(fixture, expectation) in entries {
        text.push_str(&expectation.entry(fixture).replace('\n', line_break));
        wanted.insert(fixture.into(), expectation.clone());
    }
    if parse(&text) != Ok(wanted) {
        let cause = "can't add entries: the file must be one YAML map with a fixture at the start of a line";
        return Err(FileError::new(&name, cause));
    }
    replace(path, &text).map_err(fail)
}

/// Writes through a temporary file, so that a full disk can't cut the old entries short.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let old = fs::OpenOptions::new()
        .create(true)
        .append(true)
        .open(path)?;
    let permissions = old.metadata()?.permissions();
    drop(old);
    let path = path.canonicalize()?;
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    file.write_all(text.as_bytes())?;
    file.as_file().set_permissions(permissions)?;
    file.persist(path)?;
    Ok(())
}
