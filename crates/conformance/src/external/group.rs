//! A validator together with the processes that it starts, none of which may outlive its run.

use std::io;
use std::process::{Child, Command, Stdio};

/// A running validator. Dropping it ends all of its processes.
pub(super) struct ProcessGroup {
    pub child: Child,
    #[cfg(unix)]
    guard: Option<Child>,
}

#[cfg(unix)]
impl ProcessGroup {
    /// Starts a command in a process group of its own, and a shell that kills that group when its
    /// input closes. Unlike a signal handler, this works however mcprules itself ends.
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        use std::io::Write;
        use std::os::unix::process::CommandExt;

        let script = r#"read group || exit; read _; kill -s KILL -- "-$group""#;
        let mut guard = quiet("/bin/sh");
        guard.args(["-c", script]).stdin(Stdio::piped());
        // A container may have no shell.
        let Ok(mut guard) = guard.process_group(0).spawn() else {
            return command.spawn().map(|child| Self { child, guard: None });
        };
        let child = command.process_group(0).spawn();
        match (&child, &mut guard.stdin) {
            (Ok(child), Some(input)) => input.write_all(format!("{}\n", child.id()).as_bytes())?,
            _ => drop(guard.wait()),
        }
        Ok(Self {
            child: child?,
            guard: Some(guard),
        })
    }

    fn end_descendants(&mut self) {
        // Waiting closes its input.
        self.guard.as_mut().map(Child::wait);
    }
}

#[cfg(not(unix))]
impl ProcessGroup {
    /// Ctrl-C reaches every process of a Windows console, so only a time-out needs our help.
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        command.spawn().map(|child| Self { child })
    }

    fn end_descendants(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let id = self.child.id().to_string();
            quiet("taskkill")
                .args(["/F", "/T", "/PID", &id])
                .status()
                .ok();
        }
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.end_descendants();
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

fn quiet(program: &str) -> Command {
    let mut command = Command::new(program);
    command.stdout(Stdio::null()).stderr(Stdio::null());
    command
}
