//! The command of an external validator.

use std::time::Duration;

use mcprules_model::Diagnostic;

/// A validator command.
#[derive(Clone, Debug)]
pub struct External {
    /// The command, as the user wrote it.
    pub command: String,
    /// How long it may take to print its next result. By default, 10 seconds.
    pub timeout: Duration,
    pub(super) program: String,
    pub(super) arguments: Vec<String>,
}

impl External {
    /// Splits a command into words as a POSIX shell does. No shell runs it.
    pub fn new(command: &str) -> Result<Self, Diagnostic> {
        let mut words = shlex::split(command).into_iter().flatten();
        let cause = "a validator command needs a program, and its quotes must be closed";
        let program =
            (words.next()).ok_or_else(|| Diagnostic::new(format!("`{command}`"), cause))?;
        Ok(Self {
            command: command.into(),
            timeout: Duration::from_secs(10),
            program,
            arguments: words.collect(),
        })
    }
}
