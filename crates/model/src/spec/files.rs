//! A spec's files, wherever they are kept.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::Path;
#[cfg(feature = "disk")]
use std::sync::Arc;

use super::entry::Entry;
#[cfg(feature = "git")]
use super::git::Revision;
#[cfg(feature = "disk")]
use super::store::with_slashes;
use super::store::{Store, join, outside};
use crate::{Category, Diagnostic, Source};

/// Links can lead to one folder by more ways than could ever be walked.
const MAX_FOLDERS: usize = 10_000;
/// What marks the root of the published repository, even in a copy without git.
#[cfg(feature = "disk")]
const SCHEMAS: &str = "schemas/mcp-description";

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
    /// The folder that nothing can lead out of, where that is below the store's root.
    fence: String,
}

impl Default for Files {
    fn default() -> Self {
        Self::embedded(&[])
    }
}

impl Files {
    /// A folder on disk. Its repository is the nearest folder at or above it that has `.git` or
    /// the published `schemas/mcp-description`, or else the folder itself.
    #[cfg(feature = "disk")]
    pub fn folder(path: &Path) -> Result<Self, Diagnostic> {
        let full = path.canonicalize();
        let full = full.map_err(|error| Diagnostic::new(path.display().to_string(), error))?;
        let is_root = |dir: &&Path| dir.join(".git").exists() || dir.join(SCHEMAS).is_dir();
        let root = full.ancestors().find(is_root).unwrap_or(&full);
        let (root, shown) = (root.to_owned(), path.to_owned());
        Ok(Self {
            folder: with_slashes(full.strip_prefix(&root).unwrap_or(&full)),
            store: Store::Disk {
                root,
                shown,
                folders: Arc::default(),
            },
            fence: String::new(),
        })
    }

    /// A folder at a revision of the repository around `repository`. As in git, `folder` starts at
    /// the repository's root unless it opens with `./` or `../`.
    #[cfg(feature = "git")]
    pub fn revision(repository: &Path, name: &str, folder: &str) -> Result<Self, Diagnostic> {
        let fail = |cause: String| Diagnostic::new(name, cause);
        let revision = Revision::open(repository, name).map_err(fail)?;
        let start = match folder.split('/').next() {
            Some("." | "..") => revision.prefix().map_err(fail)?,
            _ => String::new(),
        };
        let root = Self::of(Store::Git(Arc::new(revision)));
        let folder = join(&start, folder).map_err(|error| fail(error.to_string()))?;
        let files = root.enter(&folder)?;
        let mut above = Path::new(&files.folder).ancestors().map(with_slashes);
        let fence = above.find(|at| root.is_folder(&format!("./{at}/{SCHEMAS}")));
        Ok(Self {
            fence: fence.unwrap_or_default(),
            ..files
        })
    }

    /// Files compiled into the program.
    pub fn embedded(files: Embedded) -> Self {
        let files = (files.iter()).map(|&(path, bytes)| (path.into(), bytes.into()));
        Self::of(Store::Memory(files.collect()))
    }

    /// Files in memory: each path from the spec folder, with its text or bytes.
    pub fn memory(
        files: impl IntoIterator<Item = (impl AsRef<str>, impl Into<Vec<u8>>)>,
    ) -> Result<Self, Diagnostic> {
        let mut by_path = BTreeMap::new();
        for (name, bytes) in files {
            let name = name.as_ref();
            let path = join("", name).map_err(|error| Diagnostic::new(name, error))?;
            if by_path.insert(path.into(), bytes.into().into()).is_some() {
                return Err(Diagnostic::new(name, "two files have this path"));
            }
        }
        Ok(Self::of(Store::Memory(by_path.into_iter().collect())))
    }

    fn of(store: Store) -> Self {
        Self {
            store,
            folder: String::new(),
            fence: String::new(),
        }
    }

    /// The same repository, seen from another folder.
    pub(super) fn enter(&self, path: &str) -> Result<Self, Diagnostic> {
        let mut files = self.clone();
        files.folder = match self.resolve(path) {
            Ok((folder, Entry::Folder)) => folder,
            Err(error) if error.kind() != ErrorKind::NotFound => {
                return Err(self.unreadable(path, error));
            }
            _ => return Err(self.error(path, "no such folder")),
        };
        #[cfg(feature = "disk")]
        if let Store::Disk { shown, .. } = &mut files.store {
            shown.push(path);
        }
        Ok(files)
    }

    /// The spec folder, from the repository's root; empty when they are the same.
    pub fn spec_folder(&self) -> &str {
        &self.folder
    }

    /// The commit that the files are read from, if they come from git.
    pub fn commit(&self) -> Option<&str> {
        match &self.store {
            #[cfg(feature = "git")]
            Store::Git(revision) => Some(&revision.commit),
            _ => None,
        }
    }

    /// The revision as the user wrote it, if the files come from git.
    pub fn revision_name(&self) -> Option<&str> {
        match &self.store {
            #[cfg(feature = "git")]
            Store::Git(revision) => Some(&revision.name),
            _ => None,
        }
    }

    /// Whether the files are read from the commit that a tag names.
    #[cfg_attr(not(feature = "git"), expect(unused_variables))]
    pub fn is_at_tag(&self, tag: &str) -> bool {
        match &self.store {
            #[cfg(feature = "git")]
            Store::Git(revision) => revision.is_tagged(tag),
            _ => false,
        }
    }

    /// Where a path is on disk, if the spec is a folder. Nothing is checked: read with
    /// [`Files::bytes`].
    #[cfg(feature = "disk")]
    pub fn on_disk(&self, path: &str) -> Option<std::path::PathBuf> {
        match &self.store {
            Store::Disk { shown, .. } => Some(shown.join(path)),
            _ => None,
        }
    }

    /// A path as reports show it: from the current folder, or as `REV:PATH`.
    pub fn display(&self, path: &str) -> String {
        match &self.store {
            #[cfg(feature = "disk")]
            Store::Disk { shown, .. } => {
                let mut full = shown.join(path);
                if join(&self.folder, path).is_ok() {
                    full = without_detours(&full);
                }
                with_slashes(full.strip_prefix(".").unwrap_or(&full))
            }
            #[cfg(feature = "git")]
            Store::Git(revision) => {
                let full = join(&self.folder, path).unwrap_or_else(|_| path.into());
                format!("{}:{full}", revision.name)
            }
            Store::Memory(_) => path.into(),
        }
    }

    /// An error about one of these files.
    pub fn error(&self, path: &str, cause: impl ToString) -> Diagnostic {
        Diagnostic::new(self.display(path), cause)
    }

    fn unreadable(&self, path: &str, error: io::Error) -> Diagnostic {
        match error.kind() {
            ErrorKind::NotFound => self.error(path, "no such file"),
            _ => self.error(path, error).in_category(Category::Unreadable),
        }
    }

    fn resolve(&self, path: &str) -> io::Result<(String, Entry)> {
        let (real, entry) = self.store.resolve("", &join(&self.folder, path)?)?;
        match Path::new(&real).starts_with(&self.fence) {
            true => Ok((real, entry)),
            false => Err(outside()),
        }
    }

    /// Whether a path, as it is written, is at or below another.
    pub(super) fn is_within(&self, path: &str, other: &str) -> bool {
        match (join(&self.folder, path), join(&self.folder, other)) {
            (Ok(path), Ok(other)) => Path::new(&path).starts_with(other),
            _ => false,
        }
    }

    /// Whether anything is at a path. A broken link counts, as does a special file, so that reading
    /// it fails where skipping it would go unnoticed.
    pub fn exists(&self, path: &str) -> bool {
        !matches!(self.resolve(path), Err(error) if error.kind() == ErrorKind::NotFound)
    }

    /// Whether a path in the repository [exists](Files::exists), and is no folder.
    pub fn is_file(&self, path: &str) -> bool {
        join(&self.folder, path).is_ok() && self.exists(path) && !self.is_folder(path)
    }

    fn is_folder(&self, path: &str) -> bool {
        matches!(self.resolve(path), Ok((_, Entry::Folder)))
    }

    /// A file's bytes, exactly as stored.
    pub fn bytes(&self, path: &str) -> Result<Vec<u8>, Diagnostic> {
        let bytes = self.resolve(path).and_then(|(real, entry)| match entry {
            Entry::File => self.store.read(&real),
            Entry::Folder => Err(io::Error::other("a folder, where a file is needed")),
            _ => Err(io::Error::other("not a regular file")),
        });
        bytes.map_err(|error| self.unreadable(path, error))
    }

    /// A file's text, named by [`Files::display`]. Lines end in LF, so that a Windows checkout
    /// reads the same.
    pub fn source(&self, path: &str) -> Result<Source, Diagnostic> {
        Ok(self.source_of(path, &self.bytes(path)?))
    }

    /// What [`Files::source`] gives, for a caller that has the bytes.
    #[doc(hidden)]
    pub fn source_of(&self, path: &str, bytes: &[u8]) -> Source {
        let mut source = Source::new(self.display(path), bytes);
        if source.text.contains('\r') {
            source.text = source.text.replace("\r\n", "\n");
        }
        source
    }

    /// Sorts diagnostics by file and position. Each that has a [path](Diagnostic::at) must name
    /// its file from the spec folder, and first gets its position there.
    pub fn place(&self, diagnostics: Vec<Diagnostic>) -> Result<Vec<Diagnostic>, Diagnostic> {
        let mut placed = Vec::new();
        let mut by_file: BTreeMap<String, Vec<Diagnostic>> = BTreeMap::new();
        for diagnostic in diagnostics {
            match diagnostic.path {
                Some(_) => (by_file.entry(diagnostic.file.clone()).or_default()).push(diagnostic),
                None => placed.push(diagnostic),
            }
        }
        for (file, diagnostics) in by_file {
            placed.extend(self.source(&file)?.place(diagnostics));
        }
        placed.sort_by(|a, b| (&a.file, a.position).cmp(&(&b.file, b.position)));
        Ok(placed)
    }

    /// The sorted names in a folder, those of folders and of links to them ending in `/`. A missing
    /// folder has none.
    pub fn list(&self, path: &str) -> Result<Vec<String>, Diagnostic> {
        let fail = |error| self.unreadable(path, error);
        let folder = match self.resolve(path) {
            Ok((folder, Entry::Folder)) => folder,
            Ok(_) => return Err(self.error(path, "a file, where a folder is needed")),
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            Err(error) => return Err(fail(error)),
        };
        let mut names = self.store.names(&folder).map_err(fail)?;
        names.sort();
        names.dedup();
        names.retain(|name| name != ".git");
        for name in &mut names {
            if let Ok((_, Entry::Folder)) = self.store.resolve(&folder, name) {
                name.push('/');
            }
        }
        // The slashes can change the order.
        names.sort();
        Ok(names)
    }

    /// The paths of all files at or below a folder, sorted. A broken link is an error unless it is
    /// hidden, since it may stand for a folder.
    pub fn walk(&self, path: &str) -> Result<Vec<String>, Diagnostic> {
        let mut found = Vec::new();
        self.descend(path, &mut Vec::new(), &mut 0, &mut found)?;
        Ok(found)
    }

    /// `above` are the real paths of the folders on the way here, and `folders` counts all so far.
    fn descend(
        &self,
        folder: &str,
        above: &mut Vec<String>,
        folders: &mut usize,
        found: &mut Vec<String>,
    ) -> Result<(), Diagnostic> {
        for name in self.list(folder)? {
            let path = format!("{folder}/{}", name.trim_end_matches('/'));
            match self.resolve(&path) {
                Ok((real, Entry::Folder)) if above.contains(&real) => {
                    return Err(self.error(&path, "the links form a cycle of folders"));
                }
                Ok((_, Entry::Folder)) if *folders == MAX_FOLDERS => {
                    let cause = format!("more than the limit of {MAX_FOLDERS} folders");
                    return Err(self.error(&path, cause));
                }
                Ok((real, Entry::Folder)) => {
                    *folders += 1;
                    above.push(real);
                    self.descend(&path, above, folders, found)?;
                    above.pop();
                }
                Err(error) if !name.starts_with('.') => return Err(self.unreadable(&path, error)),
                _ => found.push(path),
            }
        }
        Ok(())
    }
}

/// A path without the folders that it enters only to leave them again. A link stays, since `..`
/// after it may lead elsewhere.
#[cfg(feature = "disk")]
fn without_detours(path: &Path) -> std::path::PathBuf {
    let mut short = std::path::PathBuf::new();
    for part in path {
        if part == ".." && short.file_name().is_some() && !short.is_symlink() {
            short.pop();
        } else {
            short.push(part);
        }
    }
    short
}
