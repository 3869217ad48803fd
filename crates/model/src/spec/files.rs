//! A spec's files, wherever they are kept.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::git::Revision;
use crate::source::read_file;
use crate::{FileError, Source};

/// Files compiled into a program: each path from the spec folder, with its bytes.
pub type Embedded = &'static [(&'static str, &'static [u8])];

/// Read access to a spec folder and the repository around it.
///
/// Paths use `/` and start at the spec folder. They may climb with `..`, but neither they nor a
/// link can lead out of the repository.
#[derive(Clone, Debug)]
pub struct Files {
    store: Store,
    /// The spec folder, from the repository's root.
    folder: String,
}

#[derive(Clone, Debug)]
enum Store {
    /// `root` is canonical; `shown` is the spec folder as the user would write it.
    Disk {
        root: PathBuf,
        shown: PathBuf,
    },
    Git(Arc<Revision>),
    Embedded(Embedded),
}

impl Default for Files {
    fn default() -> Self {
        Self::embedded(&[])
    }
}

/// Joins two paths and resolves their dots. `None` if the result is outside the root.
fn join(folder: &str, path: &str) -> Option<String> {
    if path.starts_with('/') {
        return None;
    }
    let mut parts = Vec::new();
    for part in folder.split('/').chain(path.split('/')) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

fn outside() -> io::Error {
    io::Error::other("the path leads outside the spec's repository")
}

fn with_slashes(path: &Path) -> String {
    let path = path.to_string_lossy();
    path.replace(std::path::MAIN_SEPARATOR, "/")
}

impl Files {
    /// A folder on disk. Its repository is the nearest folder at or above it that has `.git` or
    /// the published `schemas/mcp-description`, or else the folder itself.
    pub fn folder(path: &Path) -> Result<Self, FileError> {
        let full = path.canonicalize();
        let full = full.map_err(|error| FileError::new(path.display().to_string(), error))?;
        let is_root =
            |dir: &&Path| dir.join(".git").exists() || dir.join("schemas/mcp-description").is_dir();
        let root = full.ancestors().find(is_root).unwrap_or(&full);
        let (root, shown) = (root.to_owned(), path.to_owned());
        Ok(Self {
            folder: with_slashes(full.strip_prefix(&root).unwrap_or(&full)),
            store: Store::Disk { root, shown },
        })
    }

    /// A folder at a revision of the repository around `repository`. As in git, `folder` starts at
    /// the repository's root unless it opens with `./` or `../`.
    pub fn revision(repository: &Path, name: &str, folder: &str) -> Result<Self, FileError> {
        let fail = |cause: String| FileError::new(name, cause);
        let revision = Revision::open(repository, name).map_err(fail)?;
        let start = match folder.split('/').next() {
            Some("." | "..") => revision.prefix().map_err(fail)?,
            _ => String::new(),
        };
        Ok(Self {
            folder: join(&start, folder).ok_or_else(|| fail(outside().to_string()))?,
            store: Store::Git(Arc::new(revision)),
        })
    }

    /// Files compiled into the program.
    pub fn embedded(files: Embedded) -> Self {
        Self {
            store: Store::Embedded(files),
            folder: String::new(),
        }
    }

    /// The same repository, seen from a folder inside this one.
    pub(super) fn enter(&self, path: &str) -> Result<Self, FileError> {
        let folder = join(&self.folder, path).ok_or_else(|| self.error(path, outside()))?;
        let mut store = self.store.clone();
        if let Store::Disk { shown, .. } = &mut store {
            shown.push(path);
        }
        Ok(Self { store, folder })
    }

    /// The spec folder, from the repository's root; empty when they are the same.
    pub fn spec_folder(&self) -> &str {
        &self.folder
    }

    /// The commit that the files are read from, if they come from git.
    pub fn commit(&self) -> Option<&str> {
        match &self.store {
            Store::Git(revision) => Some(&revision.commit),
            _ => None,
        }
    }

    /// Whether the files are read from the commit that a tag names.
    pub fn is_at_tag(&self, tag: &str) -> bool {
        matches!(&self.store, Store::Git(revision) if revision.is_tagged(tag))
    }

    /// Where a path is on disk, if the spec is a folder. Nothing is checked: read with
    /// [`Files::bytes`].
    pub fn on_disk(&self, path: &str) -> Option<PathBuf> {
        match &self.store {
            Store::Disk { shown, .. } => Some(shown.join(path)),
            _ => None,
        }
    }

    /// A path as reports show it: from the current folder, or as `REV:PATH`.
    pub fn display(&self, path: &str) -> String {
        match &self.store {
            Store::Disk { shown, .. } => {
                let full = shown.join(path);
                with_slashes(full.strip_prefix(".").unwrap_or(&full))
            }
            Store::Git(revision) => {
                let full = join(&self.folder, path).unwrap_or_else(|| path.into());
                format!("{}:{full}", revision.name)
            }
            Store::Embedded(_) => path.into(),
        }
    }

    /// An error about one of these files.
    pub fn error(&self, path: &str, cause: impl ToString) -> FileError {
        FileError::new(self.display(path), cause)
    }

    fn real_path(&self, root: &Path, path: &str) -> io::Result<PathBuf> {
        let full = root.join(join(&self.folder, path).ok_or_else(outside)?);
        let real = full.canonicalize()?;
        // git's own folder can hold credentials, and what is read may end up on a page.
        let is_content = |inside: &Path| inside.iter().all(|part| part != ".git");
        let is_inside = real.strip_prefix(root).is_ok_and(is_content);
        is_inside.then_some(real).ok_or_else(outside)
    }

    /// Whether a file can be read at a path.
    pub fn is_file(&self, path: &str) -> bool {
        let full = join(&self.folder, path).unwrap_or_default();
        match &self.store {
            Store::Disk { root, .. } => self.real_path(root, path).is_ok_and(|at| at.is_file()),
            Store::Git(revision) => revision.blobs.contains_key(&full),
            Store::Embedded(files) => files.iter().any(|(name, _)| *name == full),
        }
    }

    /// A file's bytes, exactly as stored.
    pub fn bytes(&self, path: &str) -> Result<Vec<u8>, FileError> {
        let full = join(&self.folder, path).ok_or_else(outside);
        let bytes = full.and_then(|full| match &self.store {
            Store::Disk { root, .. } => read_file(&self.real_path(root, path)?),
            Store::Git(revision) => revision.read(&full),
            Store::Embedded(files) => (files.iter().find(|(name, _)| *name == full))
                .map(|(_, bytes)| bytes.to_vec())
                .ok_or_else(|| io::ErrorKind::NotFound.into()),
        });
        bytes.map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => self.error(path, "no such file"),
            _ => self.error(path, error),
        })
    }

    /// A file's text, named by [`Files::display`]. Lines end in LF, so that a Windows checkout
    /// reads the same.
    pub fn source(&self, path: &str) -> Result<Source, FileError> {
        let mut source = Source::new(self.display(path), self.bytes(path)?);
        if source.text.contains('\r') {
            source.text = source.text.replace("\r\n", "\n");
        }
        Ok(source)
    }

    /// The sorted names in a folder, those of folders ending in `/`. A missing folder has none.
    pub fn list(&self, path: &str) -> Result<Vec<String>, FileError> {
        let full = join(&self.folder, path).ok_or_else(|| self.error(path, outside()))?;
        let prefix = if full.is_empty() { full } else { full + "/" };
        let entry = |file: &str| {
            let below = file.strip_prefix(&prefix)?;
            below.split_inclusive('/').next().map(str::to_owned)
        };
        let mut names: Vec<String> = match &self.store {
            Store::Disk { root, .. } => match self.real_path(root, path).and_then(list_folder) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
                listed => listed.map_err(|error| self.error(path, error))?,
            },
            Store::Git(revision) => (revision.blobs.range(prefix.clone()..))
                .map_while(|(file, _)| entry(file))
                .collect(),
            Store::Embedded(files) => files.iter().filter_map(|(file, _)| entry(file)).collect(),
        };
        names.sort();
        names.dedup();
        Ok(names)
    }

    /// The paths of all files at or below a folder, sorted.
    pub fn walk(&self, path: &str) -> Result<Vec<String>, FileError> {
        let mut found = Vec::new();
        for name in self.list(path)? {
            match name.strip_suffix('/') {
                Some(folder) => found.extend(self.walk(&format!("{path}/{folder}"))?),
                None => found.push(format!("{path}/{name}")),
            }
        }
        Ok(found)
    }
}

fn list_folder(path: PathBuf) -> io::Result<Vec<String>> {
    let name = |entry: io::Result<std::fs::DirEntry>| {
        let entry = entry?;
        let slash = if entry.file_type()?.is_dir() { "/" } else { "" };
        Ok(format!("{}{slash}", entry.file_name().to_string_lossy()))
    };
    path.read_dir()?.map(name).collect()
}
