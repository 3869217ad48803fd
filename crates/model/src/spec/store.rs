//! The places where a repository's files are kept. Each tells what is at a path, and one resolver
//! follows the links of all, so that a folder and its commit read the same.

use std::borrow::Cow;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::Arc;
#[cfg(feature = "disk")]
use std::{collections::HashSet, path::PathBuf, sync::Mutex};

use super::entry::{Entry, name_in};
#[cfg(feature = "git")]
use super::git::Revision;
#[cfg(feature = "disk")]
use {super::entry::absent_submodule, crate::source::read_file};

/// How many links one path can pass through, as on Linux.
const MAX_LINKS: usize = 40;

/// Its paths use `/`, and start at the repository's root.
#[derive(Clone, Debug)]
pub(super) enum Store {
    /// `root` is canonical; `shown` is the spec folder as the user would write it.
    #[cfg(feature = "disk")]
    Disk {
        root: PathBuf,
        shown: PathBuf,
        /// The paths that were found to be folders. Every path passes through several.
        folders: Arc<Mutex<HashSet<String>>>,
    },
    #[cfg(feature = "git")]
    Git(Arc<Revision>),
    Memory(Arc<[MemoryFile]>),
}

/// A path with its bytes. Those that are compiled into the program aren't copied.
type MemoryFile = (Cow<'static, str>, Cow<'static, [u8]>);

/// Joins two paths and resolves their dots. Fails if the result is outside the root.
pub(super) fn join(folder: &str, path: &str) -> io::Result<String> {
    if path.starts_with('/') {
        return Err(outside());
    }
    let mut parts = Vec::new();
    for part in folder.split('/').chain(path.split('/')) {
        match part {
            "" | "." => {}
            ".." => {
                parts.pop().ok_or_else(outside)?;
            }
            _ => parts.push(part),
        }
    }
    Ok(parts.join("/"))
}

pub(super) fn outside() -> io::Error {
    io::Error::other("the path leads outside the spec's repository")
}

pub(super) fn with_slashes(path: &Path) -> String {
    let path = path.to_string_lossy();
    path.replace(std::path::MAIN_SEPARATOR, "/")
}

impl Store {
    /// The real path that a path leads to, and what is there. `folder`, where it starts, must be real.
    /// `NotFound` means that nothing has the name: a broken link is another error.
    pub fn resolve(&self, folder: &str, path: &str) -> io::Result<(String, Entry)> {
        self.follow(folder, path, &mut 0)
    }

    fn follow(&self, folder: &str, path: &str, links: &mut usize) -> io::Result<(String, Entry)> {
        let (mut at, mut entry) = (folder.to_owned(), Entry::Folder);
        for part in path.split('/') {
            if entry != Entry::Folder {
                return Err(ErrorKind::NotFound.into());
            }
            // git's own folder can hold credentials, and what is read may end up on a page.
            if part.eq_ignore_ascii_case(".git") {
                return Err(outside());
            }
            let next = join(&at, part)?;
            (at, entry) = match self.entry(&next)? {
                Entry::Link(target) => self.follow_link(&at, &target, links)?,
                entry => (next, entry),
            };
        }
        Ok((at, entry))
    }

    fn follow_link(
        &self,
        folder: &str,
        target: &Path,
        links: &mut usize,
    ) -> io::Result<(String, Entry)> {
        *links += 1;
        if *links > MAX_LINKS {
            let cause = format!("the links form a cycle, or a chain of more than {MAX_LINKS}");
            return Err(io::Error::other(cause));
        }
        let (folder, path) = match target.has_root() {
            true => ("", self.below_root(target).ok_or_else(outside)?),
            false => (folder, target),
        };
        let followed = self.follow(folder, &with_slashes(path), links);
        followed.map_err(|error| match error.kind() {
            ErrorKind::NotFound => io::Error::other(format!(
                "a link leads to `{}`, which doesn't exist",
                target.display()
            )),
            _ => error,
        })
    }

    /// The part of an absolute path below the repository's root, if it passes through that.
    fn below_root<'a>(&self, path: &'a Path) -> Option<&'a Path> {
        let root: std::path::PathBuf = match self {
            #[cfg(feature = "disk")]
            Self::Disk { root, .. } => Some(root.clone()),
            #[cfg(feature = "git")]
            Self::Git(revision) => revision.root().ok(),
            Self::Memory(_) => None,
        }?;
        let is_root = |folder: &&Path| folder.canonicalize().is_ok_and(|it| it == root);
        let spelled_root = path.ancestors().filter(is_root).last()?;
        path.strip_prefix(spelled_root).ok()
    }

    fn entry(&self, path: &str) -> io::Result<Entry> {
        match self {
            _ if path.is_empty() => Ok(Entry::Folder),
            #[cfg(feature = "disk")]
            Self::Disk { root, folders, .. } => {
                if folders.lock().is_ok_and(|known| known.contains(path)) {
                    return Ok(Entry::Folder);
                }
                let entry = entry_on_disk(root, path)?;
                if entry == Entry::Folder
                    && let Ok(mut known) = folders.lock()
                {
                    known.insert(path.into());
                }
                Ok(entry)
            }
            #[cfg(feature = "git")]
            Self::Git(revision) => revision.entry(path),
            Self::Memory(files) => {
                let entry = |(name, _): &MemoryFile| match name.strip_prefix(path)? {
                    "" => Some(Entry::File),
                    rest => rest.starts_with('/').then_some(Entry::Folder),
                };
                Ok(files.iter().find_map(entry).ok_or(ErrorKind::NotFound)?)
            }
        }
    }

    /// The names in a folder that [`Store::resolve`] found, in any order and perhaps repeated.
    pub fn names(&self, folder: &str) -> io::Result<Vec<String>> {
        match self {
            #[cfg(feature = "disk")]
            Self::Disk { root, .. } => (confined(root, folder)?.read_dir()?)
                .map(|entry| Ok(entry?.file_name().to_string_lossy().into()))
                .collect(),
            #[cfg(feature = "git")]
            Self::Git(revision) => revision.names(folder),
            Self::Memory(files) => {
                let names = files.iter().filter_map(|(file, _)| name_in(folder, file));
                Ok(names.collect())
            }
        }
    }

    /// The bytes of a file that [`Store::resolve`] found.
    pub fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        match self {
            #[cfg(feature = "disk")]
            Self::Disk { root, .. } => read_file(&confined(root, path)?),
            #[cfg(feature = "git")]
            Self::Git(revision) => revision.read(path),
            Self::Memory(files) => (files.iter().find(|(name, _)| *name == path))
                .map(|(_, bytes)| bytes.to_vec())
                .ok_or_else(|| ErrorKind::NotFound.into()),
        }
    }
}

#[cfg(feature = "disk")]
fn entry_on_disk(root: &Path, path: &str) -> io::Result<Entry> {
    let full = root.join(path);
    match full.symlink_metadata()?.file_type() {
        sort if sort.is_symlink() => Ok(Entry::Link(full.read_link()?)),
        sort if sort.is_file() => Ok(Entry::File),
        sort if !sort.is_dir() => Ok(Entry::Special),
        _ if is_submodule(root, path) && full.read_dir()?.next().is_none() => {
            Err(absent_submodule(path))
        }
        _ => Ok(Entry::Folder),
    }
}

/// Has the system confirm that a path is inside: Windows and macOS have more ways to spell one
/// than we follow.
#[cfg(feature = "disk")]
fn confined(root: &Path, path: &str) -> io::Result<PathBuf> {
    if cfg!(target_os = "linux") {
        return Ok(root.join(path));
    }
    let real = root.join(path).canonicalize()?;
    let is_content = |inside: &Path| inside.iter().all(|part| part != ".git");
    let is_inside = real.strip_prefix(root).is_ok_and(is_content);
    is_inside.then_some(real).ok_or_else(outside)
}

#[cfg(feature = "disk")]
fn is_submodule(root: &Path, path: &str) -> bool {
    let list = root.join(".gitmodules");
    let names_it = |line: &str| line.trim().strip_prefix("path = ") == Some(path);
    list.is_file() && std::fs::read_to_string(list).is_ok_and(|it| it.lines().any(names_it))
}
