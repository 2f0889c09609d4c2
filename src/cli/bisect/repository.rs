//! Runs git, and the user's command, in the folder where the bisection was started.

use std::{
    env,
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use model::{CommitId, gate};

use super::{Error, process};
use crate::in_one_line;

pub struct Repository {
    folder: PathBuf,
}

impl Repository {
    pub fn here() -> Result<Self, Error> {
        let folder = env::current_dir().map_err(Error::NoGit)?;
        let repository = Self { folder };
        // This fails, in git's own words, outside a repository and in a bare one.
        repository.git(&["rev-parse", "--show-toplevel"])?;
        Ok(repository)
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        // A commit that lacks the folder may have removed it. If it can't be made, the command fails to start.
        _ = fs::create_dir_all(&self.folder);
        let mut command = process::set_apart(program);
        command.current_dir(&self.folder).stdin(Stdio::null());
        command
    }

    /// What git prints, without the last line break.
    pub fn git(&self, arguments: &[&str]) -> Result<String, Error> {
        let output = self.command("git").args(arguments).output();
        let output = output.map_err(Error::NoGit)?;
        let text = |bytes| {
            String::from_utf8_lossy(bytes)
                .trim_end_matches('\n')
                .to_owned()
        };
        match output.status.success() {
            true => Ok(text(&output.stdout)),
            false => Err(Error::Git(format!(
                "git {} failed: {}",
                arguments[0],
                text(&output.stderr).replace('\n', " ")
            ))),
        }
    }

    /// The whole hash of the commit that a revision names.
    pub fn resolve(&self, revision: &str) -> Result<String, Error> {
        let verify = |name: &str| self.git(&["rev-parse", "--verify", "--end-of-options", name]);
        // In one step, `^{commit}` would become part of a search such as `:/text`.
        let commit = verify(revision).and_then(|object| verify(&format!("{object}^{{commit}}")));
        commit.map_err(|_| Error::UnknownCommit(revision.into()))
    }

    /// It is safe to print.
    pub fn subject(&self, id: &str) -> Result<String, Error> {
        let format = ["--format=%s", "--encoding=UTF-8", "--no-show-signature"];
        let subject = self.git(&[&["log", "-1"], &format[..], &[id, "--"]].concat())?;
        Ok(in_one_line(&gate::mask(&subject)))
    }

    /// A commit's shortened hash and its subject.
    pub fn name(&self, id: &str) -> Result<String, Error> {
        Ok(format!("{} {}", short(id), self.subject(id)?))
    }
}

pub fn short(id: &str) -> &str {
    CommitId::new(id).short()
}
