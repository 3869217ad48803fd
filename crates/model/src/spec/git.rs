//! Reads a git revision through the `git` command. The work tree and the index are never touched.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::entry::{Entry, absent_submodule, name_in};
use crate::source::check_size;

const PARTIAL: &str = "this partial clone lacks some of the revision's content; \
                       fetch it with `git fetch --refetch --no-filter --tags`";

/// The files of one commit.
#[derive(Debug)]
pub(super) struct Revision {
    repository: PathBuf,
    /// The revision as the user wrote it.
    pub name: String,
    pub commit: String,
    /// The files and the links, by path.
    blobs: BTreeMap<String, Blob>,
    submodules: BTreeMap<String, Submodule>,
    reader: Mutex<BlobReader>,
}

#[derive(Debug)]
struct Blob {
    id: String,
    is_link: bool,
}

#[derive(Debug)]
struct Submodule {
    commit: String,
    /// It is opened when a path first leads there. `None` if the clone lacks it.
    opened: OnceLock<Option<Revision>>,
}

/// The modes of a submodule and of a link in git's trees.
const SUBMODULE_MODE: &str = "160000";
const LINK_MODE: &str = "120000";

fn git(repository: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new("git");
    // A partial clone would otherwise fetch what it lacks. Older versions of git know only the second.
    command.env("GIT_NO_LAZY_FETCH", "1");
    command.env("GIT_ALLOW_PROTOCOL", "");
    command.current_dir(repository).args(arguments);
    command
}

fn run(repository: &Path, arguments: &[&str]) -> Result<String, String> {
    let output = git(repository, arguments).output();
    let output = output.map_err(|error| format!("git could not be run: {error}"))?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).trim().into());
    }
    Ok(String::from_utf8_lossy(&output.stdout).trim_end().into())
}

pub(super) fn commit_of(repository: &Path, name: &str) -> Result<String, String> {
    let wanted = format!("{name}^{{commit}}");
    let arguments = ["rev-parse", "-q", "--verify", "--end-of-options", &wanted];
    run(repository, &arguments)
}

fn explain_missing(repository: &Path, name: &str) -> String {
    match run(repository, &["rev-parse", "--is-shallow-repository"]).as_deref() {
        Ok("true") => format!(
            "this shallow clone has no revision `{name}`; fetch it with \
             `git fetch --unshallow --tags`, or set `fetch-depth: 0` for actions/checkout"
        ),
        Ok(_) => format!(
            "no such folder, and the repository has no revision `{name}`; \
             if it is a new tag, run `git fetch --tags`"
        ),
        Err(cause) => format!("no such folder, and no revision can be read here ({cause})"),
    }
}

fn is_partial_clone(repository: &Path) -> bool {
    let arguments = ["config", "--get-regexp", r"^remote\..*\.promisor$"];
    run(repository, &arguments).is_ok()
}

impl Revision {
    pub fn open(repository: &Path, name: &str) -> Result<Self, String> {
        let commit = commit_of(repository, name).map_err(|_| explain_missing(repository, name))?;
        let listing = match run(repository, &["ls-tree", "-r", "-z", "--full-tree", &commit]) {
            Err(_) if is_partial_clone(repository) => return Err(PARTIAL.into()),
            listing => listing?,
        };
        let (mut blobs, mut submodules) = (BTreeMap::new(), BTreeMap::new());
        // Each entry is a mode, a type and an object ID, then a tab and the path.
        for (header, path) in listing.split('\0').filter_map(|it| it.split_once('\t')) {
            let id = header.rsplit(' ').next().unwrap_or_default().to_owned();
            if header.starts_with(SUBMODULE_MODE) {
                let opened = OnceLock::new();
                submodules.insert(path.to_owned(), Submodule { commit: id, opened });
            } else {
                let is_link = header.starts_with(LINK_MODE);
                blobs.insert(path.to_owned(), Blob { id, is_link });
            }
        }
        Ok(Self {
            repository: repository.into(),
            name: name.into(),
            commit,
            blobs,
            submodules,
            reader: Mutex::new(BlobReader::start(repository)?),
        })
    }

    /// The path from the repository's root to the folder that the revision was opened in.
    pub fn prefix(&self) -> Result<String, String> {
        run(&self.repository, &["rev-parse", "--show-prefix"])
    }

    pub fn is_tagged(&self, tag: &str) -> bool {
        commit_of(&self.repository, &format!("refs/tags/{tag}")).is_ok_and(|at| at == self.commit)
    }

    /// The canonical path of the work tree.
    pub fn root(&self) -> io::Result<PathBuf> {
        let root = run(&self.repository, &["rev-parse", "--show-toplevel"]);
        Path::new(&root.map_err(io::Error::other)?).canonicalize()
    }

    /// The revision that holds a path, which may be that of a submodule, and the path within it.
    fn holder<'a>(&self, path: &'a str) -> io::Result<(&Self, &'a str)> {
        let mut submodules = self.submodules.iter();
        let Some((folder, Submodule { commit, opened })) =
            submodules.find(|(at, _)| Path::new(path).starts_with(at))
        else {
            return Ok((self, path));
        };
        let opened =
            opened.get_or_init(|| Self::open(&self.root().ok()?.join(folder), commit).ok());
        let submodule = opened.as_ref().ok_or_else(|| absent_submodule(folder))?;
        submodule.holder(path[folder.len()..].trim_start_matches('/'))
    }

    /// The name in a folder of each file and submodule below it.
    fn below<'a>(&'a self, folder: &'a str) -> impl Iterator<Item = String> + 'a {
        let start = match folder {
            "" => String::new(),
            _ => format!("{folder}/"),
        };
        let files = (self.blobs.range(start..)).map_while(|(file, _)| name_in(folder, file));
        files.chain(self.submodules.keys().filter_map(|at| name_in(folder, at)))
    }

    pub fn entry(&self, path: &str) -> io::Result<Entry> {
        let (holder, path) = self.holder(path)?;
        match holder.blobs.get(path) {
            Some(blob) if blob.is_link => {
                let target = String::from_utf8_lossy(&holder.read(path)?).into_owned();
                Ok(Entry::Link(target.into()))
            }
            Some(_) => Ok(Entry::File),
            None if holder.below(path).next().is_some() => Ok(Entry::Folder),
            None => Err(io::ErrorKind::NotFound.into()),
        }
    }

    pub fn names(&self, folder: &str) -> io::Result<Vec<String>> {
        let (holder, folder) = self.holder(folder)?;
        Ok(holder.below(folder).collect())
    }

    pub fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let (holder, path) = self.holder(path)?;
        let blob = holder.blobs.get(path).ok_or(io::ErrorKind::NotFound)?;
        let mut reader = holder.reader.lock().unwrap_or_else(PoisonError::into_inner);
        reader.read(&blob.id)
    }
}

/// One `git cat-file --batch`, which gives the content of each object whose ID it is sent.
#[derive(Debug)]
struct BlobReader {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl BlobReader {
    fn start(repository: &Path) -> Result<Self, String> {
        let mut child = git(repository, &["cat-file", "--batch"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map_err(|error| error.to_string())?;
        let output = BufReader::new(child.stdout.take().ok_or("git has no output")?);
        Ok(Self { child, output })
    }

    fn read(&mut self, id: &str) -> io::Result<Vec<u8>> {
        let Self { child, output } = self;
        let input = child.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        // An older git ends at the first object that it lacks.
        (input.write_all(format!("{id}\n").as_bytes())).map_err(|_| io::Error::other(PARTIAL))?;
        let mut header = String::new();
        output.read_line(&mut header)?;
        // It is the ID, the type and the size, or else the ID and `missing`.
        let size = (header.split_whitespace().nth(2)).and_then(|it| it.parse().ok());
        let size: u64 = size.ok_or_else(|| io::Error::other(PARTIAL))?;
        // A line feed follows the content.
        let mut content = output.take(size + 1);
        if let Err(error) = check_size(size) {
            // The next answer comes after it.
            io::copy(&mut content, &mut io::sink())?;
            return Err(error);
        }
        let mut bytes = vec![0; size as usize + 1];
        content.read_exact(&mut bytes)?;
        bytes.pop();
        Ok(bytes)
    }
}

impl Drop for BlobReader {
    fn drop(&mut self) {
        // Waiting closes git's input, which ends it.
        self.child.wait().ok();
    }
}
