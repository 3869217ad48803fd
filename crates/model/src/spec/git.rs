//! Reads a git revision through the `git` command. The work tree and the index are never touched.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::{Mutex, PoisonError};

use crate::source::check_size;

/// The files of one commit.
#[derive(Debug)]
pub(super) struct Revision {
    repository: PathBuf,
    /// The revision as the user wrote it.
    pub name: String,
    pub commit: String,
    /// The object ID of each regular file. Links and submodules are left out.
    pub blobs: BTreeMap<String, String>,
    reader: Mutex<(Child, BufReader<ChildStdout>)>,
}

fn git(repository: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new("git");
    // A partial clone would otherwise fetch what it lacks.
    command.env("GIT_NO_LAZY_FETCH", "1");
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

fn commit_of(repository: &Path, name: &str) -> Result<String, String> {
    let wanted = format!("{name}^{{commit}}");
    run(
        repository,
        &["rev-parse", "-q", "--verify", "--end-of-options", &wanted],
    )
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

impl Revision {
    pub fn open(repository: &Path, name: &str) -> Result<Self, String> {
        let commit = commit_of(repository, name).map_err(|_| explain_missing(repository, name))?;
        let listing = run(repository, &["ls-tree", "-r", "-z", "--full-tree", &commit])?;
        let blobs = listing.split('\0').filter_map(|entry| {
            let (header, path) = entry.strip_prefix("100")?.split_once('\t')?;
            Some((path.to_owned(), header.rsplit(' ').next()?.to_owned()))
        });
        let mut command = git(repository, &["cat-file", "--batch"]);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut child = command.spawn().map_err(|error| error.to_string())?;
        let output = BufReader::new(child.stdout.take().ok_or("git has no output")?);
        Ok(Self {
            repository: repository.into(),
            name: name.into(),
            commit,
            blobs: blobs.collect(),
            reader: Mutex::new((child, output)),
        })
    }

    /// The path from the repository's root to the folder that the revision was opened in.
    pub fn prefix(&self) -> Result<String, String> {
        run(&self.repository, &["rev-parse", "--show-prefix"])
    }

    pub fn is_tagged(&self, tag: &str) -> bool {
        commit_of(&self.repository, &format!("refs/tags/{tag}")).is_ok_and(|at| at == self.commit)
    }

    pub fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let blob = self.blobs.get(path).ok_or(io::ErrorKind::NotFound)?;
        let mut reader = self.reader.lock().unwrap_or_else(PoisonError::into_inner);
        let (child, output) = &mut *reader;
        let input = child.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        input.write_all(format!("{blob}\n").as_bytes())?;
        let mut header = String::new();
        output.read_line(&mut header)?;
        let size = header
            .split_whitespace()
            .nth(2)
            .and_then(|n| n.parse().ok());
        let missing = "this clone lacks the file's content; fetch it with `git fetch --refetch`";
        let size: u64 = size.ok_or_else(|| io::Error::other(missing))?;
        // A line feed follows the content.
        let mut content = output.take(size + 1);
        if let Err(error) = check_size(size) {
            io::copy(&mut content, &mut io::sink())?;
            return Err(error);
        }
        let mut bytes = vec![0; size as usize + 1];
        content.read_exact(&mut bytes)?;
        bytes.pop();
        Ok(bytes)
    }
}

impl Drop for Revision {
    fn drop(&mut self) {
        let (child, _) = self
            .reader
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner);
        // Waiting closes git's input, which ends it.
        child.wait().ok();
    }
}
