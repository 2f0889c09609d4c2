//! The commands that the product offers, run in `sh` with the real programs.

mod api;
mod copied;
mod curl;
mod git;
mod logs;

use std::{fs, path::Path};

use model::remote::{Head, Target};
use remote::{Context, Failure};
use tempfile::TempDir;

use crate::stand_in::StandIn;

fn status(status: u16) -> Failure {
    let headers = Vec::new();
    Failure::Status {
        head: Head { status, headers },
        message: None,
    }
}

/// The commands that the page offers when a URL fails in this way.
fn offered(url: &str, failure: &Failure) -> Vec<String> {
    let context = Context {
        origin: "https://page.example",
        now: 0,
    };
    let refusal = context.refusal(&Target::parse(url).unwrap(), failure);
    refusal.commands.into_iter().map(|it| it.line).collect()
}

/// A user's terminal, in an empty folder.
struct Terminal {
    server: StandIn,
    folder: TempDir,
}

impl Terminal {
    fn new() -> Self {
        Self {
            server: StandIn::start(),
            folder: tempfile::tempdir().unwrap(),
        }
    }

    fn path(&self) -> &Path {
        self.folder.path()
    }

    #[track_caller]
    fn sh(&self, line: &str) -> String {
        self.server.sh(line, self.path())
    }

    fn succeeds(&self, line: &str) -> bool {
        let mut sh = self.server.command("sh");
        let output = sh.args(["-c", line]).current_dir(self.path()).output();
        output.unwrap().status.success()
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path().join(file)).unwrap()
    }

    /// The subjects in the file that a command saves, as `changeline list` gives them. It must have no notice.
    #[track_caller]
    fn subjects(&self, line: &str, file: &str) -> String {
        _ = fs::remove_file(self.path().join(file));
        self.sh(line);
        let listing = crate::list_paths(&[self.path().join(file)]);
        assert_eq!(listing.notices, "", "{line}");
        listing.column("subject").join(" ")
    }
}
