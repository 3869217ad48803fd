//! Runs someone else's validator: a command that takes document paths, prints one JSON result a
//! line and exits with 0 or 1, or with 2 if a result says that a rule has no check.

mod family;
mod format;
mod process;

use std::path::{Component, Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;
use std::{fs, io};

use mcprules_model::{FileError, Files, Report};
use rayon::prelude::*;

/// How long a validator may take to print its next result, unless told otherwise.
pub const TIMEOUT: Duration = Duration::from_secs(10);
/// How many paths go on one command line. Windows allows it 32,767 characters.
const BATCH: usize = 100;
/// After so many time-outs in a row, the remaining documents aren't tried.
const PATIENCE: usize = 3;

/// Why a validator gave no usable result for a document.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// It printed something that isn't in the result format.
    #[error("the validator's output is wrong: {0}")]
    Malformed(String),
    /// It ended by a signal, with a status above 1, or with 1 and a complaint in place of a result.
    #[error("the validator crashed: {0}")]
    Crashed(String),
    /// It was stopped.
    #[error("the validator timed out: {0}")]
    TimedOut(String),
    /// It ended normally without a result for the document.
    #[error("the validator was silent: {0}")]
    Silent(String),
}

/// A validator's report on one document, which has findings and rule results only.
pub type Answer = Result<Report, Failure>;

/// A validator command.
#[derive(Clone, Debug)]
pub struct External {
    /// The command, as the user wrote it.
    pub command: String,
    /// How long it may take to print its next result.
    pub timeout: Duration,
    program: String,
    arguments: Vec<String>,
}

impl External {
    /// Splits a command into words as a POSIX shell does. No shell runs it.
    pub fn new(command: &str) -> Result<Self, FileError> {
        let words = shlex::split(command);
        let mut words = words.into_iter().flatten();
        let cause = "a validator command needs a program, and its quotes must be closed";
        let program =
            (words.next()).ok_or_else(|| FileError::new(format!("`{command}`"), cause))?;
        Ok(Self {
            command: command.into(),
            timeout: TIMEOUT,
            program,
            arguments: words.collect(),
        })
    }

    /// Validates some of a spec's files, given by their paths from the spec folder.
    ///
    /// There is one answer per file, in order. The error is for a file that can't be read or a
    /// command that can't be started.
    pub fn validate_files(
        &self,
        files: &Files,
        paths: &[String],
    ) -> Result<Vec<Answer>, FileError> {
        // The command must not be sent to a special file, or through a link that we wouldn't follow.
        paths
            .iter()
            .try_for_each(|path| files.bytes(path).map(drop))?;
        let on_disk: Option<Vec<PathBuf>> = paths.iter().map(|path| files.on_disk(path)).collect();
        if let Some(on_disk) = on_disk {
            return self
                .validate_paths(&on_disk)
                .map_err(|error| self.error(error));
        }
        let read = |path: &'_ String| Ok((path.clone(), files.bytes(path)?));
        let documents: Result<Vec<_>, FileError> = paths.iter().map(read).collect();
        self.validate(&documents?)
    }

    /// Validates documents held in memory, each a file name with its content, through temporary
    /// files. Names may repeat. There is one answer per document, in order.
    pub fn validate(
        &self,
        documents: &[(impl AsRef<str>, impl AsRef<[u8]>)],
    ) -> Result<Vec<Answer>, FileError> {
        let run = || {
            let folder = tempfile::tempdir()?;
            let mut paths = Vec::new();
            for (number, (name, bytes)) in documents.iter().enumerate() {
                let mut path = folder.path().join(number.to_string());
                let parts = Path::new(name.as_ref()).components();
                path.extend(parts.filter(|part| matches!(part, Component::Normal(_))));
                fs::create_dir_all(path.parent().unwrap_or(folder.path()))?;
                fs::write(&path, bytes)?;
                paths.push(path);
            }
            self.validate_paths(&paths)
        };
        run().map_err(|error| self.error(error))
    }

    fn error(&self, cause: io::Error) -> FileError {
        FileError::new(&self.command, format!("can't run the validator: {cause}"))
    }

    fn validate_paths(&self, paths: &[PathBuf]) -> io::Result<Vec<Answer>> {
        let timeouts = AtomicUsize::new(0);
        let batches = paths
            .par_chunks(BATCH)
            .map(|batch| self.answer(batch, &timeouts));
        let batches: Vec<_> = batches.collect::<Result<_, _>>()?;
        Ok(batches.into_iter().flatten().collect())
    }

    /// Runs a batch. If that goes wrong, the documents left over run alone, to find those to blame.
    fn answer(&self, paths: &[PathBuf], timeouts: &AtomicUsize) -> io::Result<Vec<Answer>> {
        if timeouts.load(Ordering::Relaxed) >= PATIENCE {
            let cause = format!("not tried after {PATIENCE} time-outs in a row");
            return Ok(vec![Err(Failure::TimedOut(cause)); paths.len()]);
        }
        let run = process::run(self, paths)?;
        match run.failure {
            Some(Failure::TimedOut(_)) => drop(timeouts.fetch_add(1, Ordering::Relaxed)),
            _ => timeouts.store(0, Ordering::Relaxed),
        }
        let Some(failure) = run.failure else {
            let silent = || {
                Err(Failure::Silent(format!(
                    "it printed no result{}",
                    run.stderr
                )))
            };
            let answers = run.answers.into_iter();
            return Ok(answers
                .map(|answer| answer.unwrap_or_else(silent))
                .collect());
        };
        let first_left = run.answers.iter().position(Option::is_none);
        let Some(first_left) = first_left.filter(|_| paths.len() > 1) else {
            return Ok(vec![Err(failure); paths.len()]);
        };
        let alone = |(answer, path): (Option<Answer>, &[PathBuf])| match answer {
            Some(answer) => Ok(vec![answer]),
            None => self.answer(path, timeouts),
        };
        let answers = run
            .answers
            .into_par_iter()
            .zip(paths.par_chunks(1))
            .map(alone);
        let answers: Vec<_> = answers.collect::<Result<_, _>>()?;
        let mut answers: Vec<Answer> = answers.into_iter().flatten().collect();
        // A failure that doesn't happen again still happened.
        if answers.iter().all(Result::is_ok) {
            answers[first_left] = Err(failure);
        }
        Ok(answers)
    }
}
