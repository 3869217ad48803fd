//! Runs someone else's validator: a command that takes document paths, prints one JSON result a
//! line and exits with 0 or 1, or with 2 if a result says that a rule has no check.

mod command;
mod group;
mod process;

use std::path::{Component, Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, io};

use mcprules_model::Diagnostic;
use mcprules_validate::Format;
use rayon::prelude::*;

pub use command::External;

use crate::document::{Answer, Document, Status};
use process::failure;

/// How many paths go on one command line. Windows allows it 32,767 characters.
const BATCH: usize = 100;
/// After so many time-outs in a row, the remaining documents aren't tried.
const MOST_TIMEOUTS: usize = 3;

impl External {
    /// One answer for each document, in order. The error is for a command that can't be started.
    pub(crate) fn validate(
        &self,
        format: &Format,
        documents: &[&Document],
    ) -> Result<Vec<Answer>, Diagnostic> {
        let run = || {
            let (paths, _folder) = put_on_disk(documents)?;
            let timeouts = AtomicUsize::new(0);
            let batches =
                (paths.par_chunks(BATCH)).map(|batch| self.answer(format, batch, &timeouts));
            batches.collect::<io::Result<Vec<_>>>()
        };
        let batches = run().map_err(|cause| {
            Diagnostic::new(&self.command, format!("can't run the validator: {cause}"))
        })?;
        let mut answers: Vec<Answer> = batches.into_iter().flatten().collect();
        for (answer, document) in answers.iter_mut().zip(documents) {
            if let Err(no_report) = answer {
                no_report.error.file.clone_from(&document.source.name);
            }
        }
        Ok(answers)
    }

    /// Runs a batch. If that goes wrong, the documents left over run alone, to find those to blame.
    fn answer(
        &self,
        format: &Format,
        paths: &[PathBuf],
        timeouts: &AtomicUsize,
    ) -> io::Result<Vec<Answer>> {
        if timeouts.load(Ordering::Relaxed) >= MOST_TIMEOUTS {
            let cause = format!("not tried after {MOST_TIMEOUTS} time-outs in a row");
            return Ok(vec![Err(failure(Status::TimedOut, cause)); paths.len()]);
        }
        let output = process::run(self, format, paths)?;
        if (output.failure.as_ref()).is_some_and(|it| it.status == Status::TimedOut) {
            timeouts.fetch_add(1, Ordering::Relaxed);
        } else {
            timeouts.store(0, Ordering::Relaxed);
        }
        let Some(failure) = output.failure else {
            return Ok(output.answers.into_iter().flatten().collect());
        };
        let first_left = output.answers.iter().position(Option::is_none);
        let Some(first_left) = first_left.filter(|_| paths.len() > 1) else {
            return Ok(vec![Err(failure); paths.len()]);
        };
        let alone = |(answer, path): (Option<Answer>, &[PathBuf])| match answer {
            Some(answer) => Ok(vec![answer]),
            None => self.answer(format, path, timeouts),
        };
        let answers = output.answers.into_par_iter().zip(paths.par_chunks(1));
        let answers: Vec<_> = answers.map(alone).collect::<Result<_, _>>()?;
        let mut answers: Vec<Answer> = answers.into_iter().flatten().collect();
        // A failure that doesn't happen again still happened.
        if answers.iter().all(Result::is_ok) {
            answers[first_left] = Err(failure);
        }
        Ok(answers)
    }
}

/// The path of each document, and the temporary folder of those that had none. Names may repeat.
fn put_on_disk(documents: &[&Document]) -> io::Result<(Vec<PathBuf>, Option<tempfile::TempDir>)> {
    if let Some(paths) = documents.iter().map(|it| it.on_disk.clone()).collect() {
        return Ok((paths, None));
    }
    let (folder, mut paths) = (tempfile::tempdir()?, Vec::new());
    for (number, document) in documents.iter().enumerate() {
        let mut path = folder.path().join(number.to_string());
        let without_revision = document.source.name.rsplit(':').next().unwrap_or_default();
        let parts = Path::new(without_revision).components();
        path.extend(parts.filter(|part| matches!(part, Component::Normal(_))));
        fs::create_dir_all(path.parent().unwrap_or(folder.path()))?;
        fs::write(&path, &document.bytes)?;
        paths.push(path);
    }
    Ok((paths, Some(folder)))
}
