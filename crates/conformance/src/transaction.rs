//! Changes several files of a spec: all of them, or none.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use mcprules_model::{Diagnostic, Source, Spec, write_file};

use crate::Result;

/// The changes that have been made to a spec's folder so far.
pub(crate) struct Transaction<'a> {
    spec: &'a Spec,
    done: Vec<(PathBuf, Undo)>,
}

enum Undo {
    RemoveFolder,
    RemoveFile,
    Restore(Vec<u8>),
}

/// Makes some changes, and takes them back if one fails. The error says whether that worked.
pub(crate) fn all_or_none(
    spec: &Spec,
    change: impl FnOnce(&mut Transaction) -> Result<()>,
) -> Result<()> {
    let done = Vec::new();
    let mut transaction = Transaction { spec, done };
    change(&mut transaction).map_err(|error| Diagnostic {
        message: format!("{}; {}", error.message, transaction.roll_back()),
        ..error
    })
}

/// A file as it is stored, to be edited. [`Files::source`](mcprules_model::Files::source) would
/// change its line ends.
pub(crate) fn stored(spec: &Spec, file: &str) -> Result<Source> {
    let bytes = spec.files.bytes(file)?;
    Ok(Source::new(spec.files.display(file), bytes))
}

impl Transaction<'_> {
    /// Writes a new file. One that is already there is an error.
    pub fn create(&mut self, file: &str, bytes: &[u8]) -> Result<()> {
        let path = self.on_disk(file)?;
        let created = self.create_at(&path, bytes);
        created.map_err(|cause| self.unwritable(file, cause))
    }

    /// Writes a file, be it new or not.
    pub fn write(&mut self, file: &str, source: &Source) -> Result<()> {
        if !self.spec.files.exists(file) {
            return self.create(file, &source.to_bytes());
        }
        let (path, old) = (self.on_disk(file)?, self.spec.files.bytes(file)?);
        let saved = source.save(&path);
        saved.map_err(|cause| self.unwritable(file, cause))?;
        self.done.push((path, Undo::Restore(old)));
        Ok(())
    }

    fn create_at(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
        let missing = Vec::from_iter(path.ancestors().skip(1).take_while(is_missing));
        for folder in missing.into_iter().rev() {
            fs::create_dir(folder)?;
            self.done.push((folder.into(), Undo::RemoveFolder));
        }
        let mut file = fs::File::create_new(path)?;
        self.done.push((path.into(), Undo::RemoveFile));
        file.write_all(bytes)
    }

    fn on_disk(&self, file: &str) -> Result<PathBuf> {
        let files = &self.spec.files;
        let refusal = || files.error(file, "only a folder can be written to");
        files.on_disk(file).ok_or_else(refusal)
    }

    fn unwritable(&self, file: &str, cause: io::Error) -> Diagnostic {
        let message = format!("can't be written: {cause}");
        self.spec.files.error(file, message)
    }

    /// Undoes what it can, and tells the outcome in words.
    fn roll_back(self) -> String {
        let mut failures = Vec::new();
        for (path, undo) in self.done.into_iter().rev() {
            let undone = match undo {
                Undo::RemoveFolder => fs::remove_dir(&path),
                Undo::RemoveFile => fs::remove_file(&path),
                Undo::Restore(bytes) => write_file(&path, &bytes),
            };
            if let Err(cause) = undone {
                failures.push(format!("{} couldn't be put back: {cause}", path.display()));
            }
        }
        match failures.is_empty() {
            true => "no file has changed".into(),
            false => failures.join("; "),
        }
    }
}
