//! One run of a validator command, which may do anything but must not take us down with it.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStderr, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use mcprules_model::{Diagnostic, MAX_BYTES};
use mcprules_validate::Format;

use super::command::External;
use super::group::ProcessGroup;
use crate::document::{Answer, NoReport, Status};
use crate::formats::read_result;
use crate::text::{one_line, shortened};

/// How many characters of a validator's own words a message quotes.
const QUOTED: usize = 300;
/// How long output is awaited after a validator has ended. A process that it started may keep its
/// pipes open for good, so their threads are never joined.
const GRACE: Duration = Duration::from_millis(500);

pub(super) struct Output {
    /// The answer for each path. Only a run that went wrong leaves some out.
    pub answers: Vec<Option<Answer>>,
    /// What went wrong with the run as a whole.
    pub failure: Option<NoReport>,
}

/// Why there is no report. The caller knows for which file.
pub(super) fn failure(status: Status, cause: impl std::fmt::Display) -> NoReport {
    let message = match status {
        Status::Wrong => format!("the validator's output is wrong: {cause}"),
        Status::Silent => format!("the validator was silent: {cause}"),
        _ => format!("the validator {status}: {cause}"),
    };
    status.because(Diagnostic::new("", message))
}

pub(super) fn run(validator: &External, format: &Format, paths: &[PathBuf]) -> io::Result<Output> {
    let mut command = Command::new(&validator.program);
    command
        .args(&validator.arguments)
        .args(paths)
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut group = ProcessGroup::spawn(&mut command)?;
    let child = &mut group.child;
    let lines = lines_of(child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?);
    let complaint = start_of(child.stderr.take().ok_or(io::ErrorKind::BrokenPipe)?);

    let mut collector = Collector::new(format, paths);
    let mut last_answer = Instant::now();
    let time_left = |since: Instant| validator.timeout.checked_sub(since.elapsed());
    while let Some(left) = time_left(last_answer) {
        let line = match lines.recv_timeout(left.min(GRACE)) {
            Ok(line) => line,
            Err(RecvTimeoutError::Disconnected) => break,
            Err(RecvTimeoutError::Timeout) => {
                if collector.is_complete() && child.try_wait()?.is_some() {
                    break;
                }
                continue;
            }
        };
        if collector.read(&line) {
            last_answer = Instant::now();
        }
    }

    let status = wait(child, || time_left(last_answer).is_some())?;
    drop(group);
    let stderr = clause(&complaint);
    let is_normal = |code| match code {
        0 => true,
        // Node.js and Python also end with 1 on an uncaught exception.
        1 => collector.is_complete() || stderr.is_empty(),
        2 => collector.is_complete() && collector.lacks_a_verdict(),
        _ => false,
    };
    let failure = match status {
        None => {
            let seconds = validator.timeout.as_secs_f64();
            let cause = format!("stopped after {seconds} s without a result");
            Some(failure(Status::TimedOut, cause))
        }
        Some(status) if status.code().is_some_and(is_normal) => collector.stray,
        Some(status) => Some(failure(Status::Crashed, format!("{status}{stderr}"))),
    };
    let mut answers = collector.answers;
    if failure.is_none() {
        let silent = self::failure(Status::Silent, format!("it printed no result{stderr}"));
        for answer in &mut answers {
            answer.get_or_insert_with(|| Err(silent.clone()));
        }
    }
    Ok(Output { answers, failure })
}

/// Matches the lines of a validator's output to the documents.
struct Collector<'a> {
    format: &'a Format,
    /// The indexes of the documents without an answer, by their real path.
    waiting: HashMap<PathBuf, Vec<usize>>,
    answers: Vec<Option<Answer>>,
    /// What is wrong with the first line that answers for no document.
    stray: Option<NoReport>,
}

impl<'a> Collector<'a> {
    fn new(format: &'a Format, paths: &[PathBuf]) -> Self {
        let mut waiting: HashMap<_, Vec<_>> = HashMap::new();
        for (index, path) in paths.iter().enumerate().rev() {
            waiting.entry(real(path)).or_default().push(index);
        }
        Self {
            format,
            waiting,
            answers: vec![None; paths.len()],
            stray: None,
        }
    }

    /// Takes a line, and tells whether it was an answer.
    fn read(&mut self, line: &str) -> bool {
        if line.trim().is_empty() {
            return false;
        }
        let Err(cause) = self.answer(line) else {
            return true;
        };
        let stray = || failure(Status::Wrong, format!("{cause}: {}", quote(line)));
        self.stray.get_or_insert_with(stray);
        false
    }

    fn answer(&mut self, line: &str) -> Result<(), String> {
        let result: serde_json::Value =
            serde_json::from_str(line).map_err(|_| "a line is not one JSON value")?;
        let file = result["file"].as_str().ok_or("a line has no `file`")?;
        let waiting = self.waiting.get_mut(&real(file.as_ref()));
        let unasked = || format!("a result for `{file}`, which is a repeat or wasn't asked for");
        let index = waiting.and_then(Vec::pop).ok_or_else(unasked)?;
        let report = read_result(self.format, &result);
        self.answers[index] = Some(report.map_err(|cause| failure(Status::Wrong, cause)));
        Ok(())
    }

    fn is_complete(&self) -> bool {
        self.answers.iter().all(Option::is_some)
    }

    fn lacks_a_verdict(&self) -> bool {
        let mut reports = self.answers.iter().flatten().flatten();
        reports.any(|report| report.no_verdict().is_some())
    }
}

/// A validator may print a path in another form than it was given.
fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

fn lines_of(stdout: ChildStdout) -> Receiver<String> {
    let (sender, receiver) = sync_channel(16);
    thread::spawn(move || {
        let lines = BufReader::new(stdout.take(MAX_BYTES)).split(b'\n');
        (lines.map_while(Result::ok))
            .try_for_each(|line| sender.send(String::from_utf8_lossy(&line).into_owned()))
    });
    receiver
}

/// The first bytes of standard error. The rest is dropped as it comes, however much there is.
fn start_of(stderr: ChildStderr) -> Receiver<u8> {
    let (sender, receiver) = channel();
    thread::spawn(move || {
        let mut stderr = BufReader::new(stderr);
        let start = stderr.by_ref().take(16 * QUOTED as u64).bytes();
        let _ = (start.map_while(Result::ok)).try_for_each(|byte| sender.send(byte));
        drop(sender);
        io::copy(&mut stderr, &mut io::sink())
    });
    receiver
}

/// The child's status, or `None` if its time is up.
fn wait(child: &mut Child, has_time: impl Fn() -> bool) -> io::Result<Option<ExitStatus>> {
    loop {
        if let Some(status) = child.try_wait()? {
            return Ok(Some(status));
        }
        if !has_time() {
            return Ok(None);
        }
        thread::sleep(Duration::from_millis(1));
    }
}

/// A clause that quotes standard error; empty if nothing was written there.
fn clause(stderr: &Receiver<u8>) -> String {
    let deadline = Instant::now() + GRACE;
    let next = || stderr.recv_timeout(deadline.saturating_duration_since(Instant::now()));
    let bytes: Vec<u8> = std::iter::from_fn(|| next().ok()).collect();
    match quote(&String::from_utf8_lossy(&bytes)) {
        text if text.is_empty() => text,
        text => format!("; its standard error says: {text}"),
    }
}

fn quote(text: &str) -> String {
    shortened(&one_line(&shortened(text, 16 * QUOTED)), QUOTED)
}
