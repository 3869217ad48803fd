//! Brings a folder up to date with a site, touching only what a build wrote.

mod disk;
mod record;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use mcprules_model::Diagnostic;
use rayon::prelude::*;

use crate::site::Site;
use disk::{STAGED, error, put, read, stage, with_lf};
use record::{Digests, RECORD, digest};

/// An existing Starlight site may have its own, which then stands in for ours.
const LANDING_PAGE: &str = "index.md";
/// Holds all that a build has under way. Only a build that was killed leaves it behind.
const STAGING: &str = ".mcprules-build";
/// A record of the files that builds have set out to change since the last one that finished.
const JOURNAL: &str = ".mcprules-build/journal";

/// How one file of a folder differs from the site.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// Its path from the folder.
    pub path: String,
    /// What it holds; `None` if it is missing.
    pub found: Option<Vec<u8>>,
    /// What it should hold; `None` if it is left over.
    pub wanted: Option<Vec<u8>>,
}

impl Difference {
    fn new(path: String, found: Option<Vec<u8>>, wanted: Option<Vec<u8>>) -> Self {
        Self {
            path,
            found,
            wanted,
        }
    }
}

/// What a folder needs in order to hold a site. Making it reads, but doesn't write.
#[derive(Debug)]
pub struct Update {
    folder: PathBuf,
    /// The files that are stale, missing or left over. The folder's record comes last.
    pub differences: Vec<Difference>,
    /// Files of an earlier build that the site no longer has, and that stay because they were
    /// edited since.
    pub kept: Vec<String>,
    /// Files in the site's way that no build wrote.
    foreign: Vec<String>,
    /// The folder that a killed build left behind.
    pub unfinished: Option<&'static str>,
    /// Files that a killed build didn't get to write, or removed. Their folders may be empty.
    vacant: Vec<String>,
}

impl Update {
    /// Compares a folder, which needn't exist, with a site.
    pub fn new(site: Site, folder: &Path) -> Result<Self, Diagnostic> {
        let (recorded, journal) = (read(folder, RECORD)?, read(folder, JOURNAL)?);
        let unfinished = journal.is_some().then_some(STAGING);
        // The files that earlier builds wrote. The journal tells what one meant to write, so a file
        // in it counts only if it holds just that.
        let mut earlier = Digests::from_iter(recorded.iter().flat_map(|it| record::entries(it)));
        let mut vacant = Vec::new();
        for (path, written) in record::entries(&journal.unwrap_or_default()) {
            match read(folder, &path) {
                Ok(Some(found)) if digest(&found) == written => drop(earlier.insert(path, written)),
                Ok(None) => vacant.push(path),
                _ => {}
            }
        }
        let compare = |(path, wanted): (String, Vec<u8>)| {
            // A record's text can bring a CR into a page, which would then never match its file.
            let wanted = with_lf(wanted);
            let (digest, found) = (digest(&wanted), read(folder, &path)?);
            Ok((digest, Difference::new(path, found, Some(wanted))))
        };
        let texts = (site.files.into_par_iter()).map(|(path, text)| (path, text.into_bytes()));
        let compared: Vec<Result<_, Diagnostic>> = texts.chain(site.copied).map(compare).collect();

        let mut digests = Digests::new();
        let (mut differences, mut kept, mut foreign) = (Vec::new(), Vec::new(), Vec::new());
        for file in compared {
            let (digest, file) = file?;
            let is_recorded = earlier.remove(&file.path).is_some();
            let is_foreign = file.found.is_some() && !is_recorded && file.found != file.wanted;
            if is_foreign && file.path == LANDING_PAGE {
                continue;
            }
            digests.insert(file.path.clone(), digest);
            if file.found != file.wanted {
                foreign.extend(is_foreign.then(|| file.path.clone()));
                differences.push(file);
            }
        }
        // What is left of `earlier` is no longer part of the site.
        for (path, written) in earlier {
            if site.only.is_some_and(|format| !format.has(&path)) {
                digests.insert(path, written);
            } else if let Ok(Some(found)) = read(folder, &path) {
                if digest(&found) == written {
                    differences.push(Difference::new(path, Some(found), None));
                } else {
                    kept.push(path);
                }
            }
        }
        let own = Difference::new(RECORD.into(), recorded, Some(record::text(&digests).into()));
        differences.extend((own.found != own.wanted).then_some(own));
        Ok(Self {
            unfinished,
            vacant,
            folder: folder.into(),
            differences,
            kept,
            foreign,
        })
    }

    /// Whether the folder holds the site already. The record only serves later builds, so a copy
    /// of the site that lacks it is up to date too.
    pub fn is_empty(&self) -> bool {
        self.kept.is_empty() && self.unfinished.is_none() && self.pages().next().is_none()
    }

    /// The differences, but for the folder's record.
    pub fn pages(&self) -> impl Iterator<Item = &Difference> {
        self.differences.iter().filter(|file| file.path != RECORD)
    }

    /// Makes the changes. All new content is written aside before anything is replaced, and a
    /// replacement that fails undoes the earlier ones, so that the old site stays whole. If the
    /// process is killed, the next update knows which files this one wrote.
    pub fn apply(&self) -> Result<(), Diagnostic> {
        if let Some(first) = self.foreign.first() {
            let others = match self.foreign.len() - 1 {
                0 => String::new(),
                count => format!(" (and {count} more)"),
            };
            let cause = format!(
                "this file{others} is in the site's way, and mcprules didn't write it; \
                 move it, or build into another folder"
            );
            return Err(error(&self.folder.join(first), cause));
        }
        if self.differences.is_empty() && self.unfinished.is_none() {
            return Ok(());
        }
        let staging = self.folder.join(STAGING);
        let result = (self.write_journal().map_err(|cause| error(&staging, cause)))
            .and_then(|()| self.replace_files(&staging));
        let is_vacant = |file: &&Difference| result.is_err() || file.wanted.is_none();
        let vacant = self.differences.iter().filter(is_vacant).map(|it| &it.path);
        for path in vacant.chain(&self.vacant) {
            self.remove_empty_folders_of(path);
        }
        // Until a build finishes, only the journal knows the files of one that was killed.
        if result.is_err() && self.unfinished.is_some() {
            return result;
        }
        result.and(
            self.remove_staging()
                .map_err(|cause| error(&staging, cause)),
        )
    }

    /// Removes what builds have put in the staging folder, and then that, if it is empty.
    fn remove_staging(&self) -> io::Result<()> {
        for entry in self.folder.join(STAGING).read_dir()? {
            let entry = entry?;
            if entry.file_name().to_string_lossy().starts_with(STAGED) {
                fs::remove_file(entry.path())?;
            }
        }
        fs::remove_file(self.folder.join(JOURNAL))?;
        self.remove_empty_folders_of(JOURNAL);
        Ok(())
    }

    fn write_journal(&self) -> io::Result<()> {
        let entry = |file: &Difference| {
            let text = file.wanted.as_ref().or(file.found.as_ref())?;
            Some((file.path.clone(), digest(text)))
        };
        let changes = record::text(&self.pages().filter_map(entry).collect());
        fs::create_dir_all(self.folder.join(STAGING))?;
        let path = self.folder.join(JOURNAL);
        let mut journal = File::options().create(true).append(true).open(path)?;
        // The line break ends a line that a kill has cut short.
        journal.write_all(format!("\n{changes}").as_bytes())
    }

    fn replace_files(&self, staging: &Path) -> Result<(), Diagnostic> {
        let path_of = |file: &Difference| self.folder.join(&file.path);
        let write =
            |it: &Difference| stage(staging, &it.wanted).map_err(|e| error(&path_of(it), e));
        let staged: Vec<_> = (self.differences.par_iter().map(write)).collect::<Result<_, _>>()?;
        for (done, (file, staged)) in self.differences.iter().zip(staged).enumerate() {
            if let Err(cause) = put(&path_of(file), staged) {
                for file in &self.differences[..done] {
                    let old = stage(staging, &file.found);
                    old.and_then(|old| put(&path_of(file), old)).ok();
                }
                return Err(error(&path_of(file), cause));
            }
        }
        Ok(())
    }

    fn remove_empty_folders_of(&self, mut path: &str) {
        while let Some((parent, _)) = path.rsplit_once('/') {
            // This fails, as it should, on a folder that holds anything.
            fs::remove_dir(self.folder.join(parent)).ok();
            path = parent;
        }
    }
}
