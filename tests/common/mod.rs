//! Runs the real binary in a scratch folder.

// Each test binary uses its own part of this module.
#![allow(dead_code)]

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The repository's root, which is also our own spec.
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// What a run of `mcprules` did.
#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// Fails the test, with all output, unless the run ended with `status`.
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}\n{}", self.stdout, self.stderr);
        self
    }

    /// Fails the test unless the job couldn't be done, for a reason with these words.
    #[track_caller]
    pub fn refuses(self, words: &str) -> Self {
        assert!(self.stderr.contains(words), "no `{words}` in {self:?}");
        self.exits(2)
    }

    /// Standard output as one JSON value.
    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|e| panic!("{e}: {self:?}"))
    }
}

/// A temporary folder to run commands in.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A folder with a copy of our own spec at its root.
    pub fn with_our_spec() -> Self {
        let scratch = Self::new();
        let files = mcprules::builtin().files;
        let paths = ["rules", "fixtures"].map(|folder| files.walk(folder).unwrap());
        for path in paths
            .concat()
            .iter()
            .map(String::as_str)
            .chain(["mcprules.yaml"])
        {
            scratch.write(path, files.bytes(path).unwrap());
        }
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Replaces the first `old` in a file, which must have one.
    #[track_caller]
    pub fn edit(&self, name: &str, old: &str, new: &str) -> &Self {
        let text = self.read(name).replace("\r\n", "\n");
        assert!(text.contains(old), "{name} has no `{old}`");
        self.write(name, text.replacen(old, new, 1))
    }

    /// Moves a file or folder.
    pub fn rename(&self, old: &str, new: &str) -> &Self {
        fs::create_dir_all(self.path(new).parent().unwrap()).unwrap();
        fs::rename(self.path(old), self.path(new)).unwrap();
        self
    }

    /// Makes a symbolic link.
    #[cfg(unix)]
    pub fn link(&self, name: &str, target: impl AsRef<Path>) -> &Self {
        std::os::unix::fs::symlink(target, self.path(name)).unwrap();
        self
    }

    /// Puts a named pipe, which nothing writes to, in the place of any file.
    #[cfg(unix)]
    pub fn fifo(&self, name: &str) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::remove_file(self.path(name)).ok();
        assert!(
            Command::new("mkfifo")
                .arg(self.path(name))
                .status()
                .unwrap()
                .success()
        );
        self
    }

    /// Runs git here, with none of the user's settings.
    #[track_caller]
    pub fn git(&self, arguments: &[&str]) -> &Self {
        let output = Command::new("git")
            .current_dir(self.0.path())
            .env("GIT_CONFIG_GLOBAL", self.path("no-such-settings"))
            .env("GIT_CONFIG_NOSYSTEM", "1")
            .args(["-c", "user.name=test", "-c", "user.email=test@example.com"])
            .args(arguments)
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
        self
    }

    /// Commits everything here, in a new repository if need be, and tags the commit.
    pub fn tag(&self, tag: &str) -> &Self {
        self.git(&["init", "-q"]).git(&["add", "-A"]);
        self.git(&["commit", "-q", "--allow-empty", "-m", tag])
            .git(&["tag", tag])
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        self.pipe(arguments, "")
    }

    /// Runs `mcprules` here with some standard input.
    pub fn pipe(&self, arguments: &[&str], input: &str) -> Run {
        run_in(self.0.path(), arguments, input)
    }
}

/// The command, with none of the environment's color settings.
pub fn command(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mcprules"));
    command
        .current_dir(folder)
        .env_remove("CLICOLOR_FORCE")
        .env_remove("NO_COLOR");
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

pub fn run_in(folder: &Path, arguments: &[&str], input: &str) -> Run {
    let mut child = command(folder).args(arguments).spawn().unwrap();
    // The command may end without reading it.
    child.stdin.take().unwrap().write_all(input.as_bytes()).ok();
    let output = child.wait_with_output().unwrap();
    Run {
        status: output.status.code().expect("killed by a signal"),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}
