//! Runs programs so that a signal stops them in good order, and leaves time to put the checkout back.

use std::{
    io,
    process::{Child, Command, ExitStatus},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use signal_hook::consts::TERM_SIGNALS;

use super::Error;

const POLL: Duration = Duration::from_millis(5);
/// How long a command has to tidy up before it is killed.
const GRACE: Duration = Duration::from_secs(3);

/// The number of the signal that has asked this program to stop, or 0.
pub struct Signals(Arc<AtomicUsize>);

impl Signals {
    /// From now on, a signal that would end this program is only noted.
    pub fn catch() -> io::Result<Self> {
        let caught = Arc::new(AtomicUsize::new(0));
        for signal in TERM_SIGNALS.iter().copied().chain(group::hangup()) {
            signal_hook::flag::register_usize(signal, caught.clone(), signal as usize)?;
        }
        Ok(Self(caught))
    }

    pub fn check(&self) -> Result<(), Error> {
        match self.0.load(Ordering::SeqCst) {
            0 => Ok(()),
            signal => Err(Error::Interrupted(signal as u8)),
        }
    }

    /// Waits for a child from `set_apart`. On a signal, it is stopped with all that it has started.
    pub fn wait_for(&self, mut child: Child) -> Result<ExitStatus, Error> {
        loop {
            if let Err(interrupted) = self.check() {
                stop(child);
                return Err(interrupted);
            }
            match child.try_wait().map_err(Error::Command)? {
                Some(status) => return Ok(status),
                None => thread::sleep(POLL),
            }
        }
    }
}

fn stop(mut child: Child) {
    group::ask_to_end(&mut child);
    let deadline = Instant::now() + GRACE;
    while matches!(child.try_wait(), Ok(None)) && Instant::now() < deadline {
        thread::sleep(POLL);
    }
    // Whatever is still running could write to the work tree after that has been put back.
    group::kill(&mut child);
    _ = child.wait();
}

/// A command for a process group of its own. Ctrl+C then can't cut a checkout short, and a test can
/// be stopped as a whole.
pub fn set_apart(program: impl AsRef<std::ffi::OsStr>) -> Command {
    let mut command = Command::new(program);
    group::start_own(&mut command);
    command
}

#[cfg(unix)]
mod group {
    use std::{
        io::{self, IsTerminal},
        os::unix::process::CommandExt,
        process::{Child, Command},
    };

    use rustix::process::{Pid, Signal, kill_process_group};

    /// `nohup` has the signal ignored, and catching it would undo that. It also takes standard error
    /// off the terminal, which is how it is told here.
    pub fn hangup() -> Option<i32> {
        io::stderr()
            .is_terminal()
            .then_some(signal_hook::consts::SIGHUP)
    }

    pub fn start_own(command: &mut Command) {
        command.process_group(0);
    }

    pub fn ask_to_end(child: &mut Child) {
        _ = kill_process_group(Pid::from_child(child), Signal::TERM);
    }

    pub fn kill(child: &mut Child) {
        _ = kill_process_group(Pid::from_child(child), Signal::KILL);
    }
}

/// On Windows, Ctrl+C reaches every program of the console without any help.
#[cfg(not(unix))]
mod group {
    use std::process::{Child, Command};

    pub fn hangup() -> Option<i32> {
        None
    }

    pub fn start_own(_: &mut Command) {}

    pub fn ask_to_end(_: &mut Child) {}

    pub fn kill(child: &mut Child) {
        _ = child.kill();
    }
}
