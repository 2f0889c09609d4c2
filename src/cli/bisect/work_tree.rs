//! Checks commits out in the user's work tree, loses none of their files, and puts it back.

use std::{
    collections::BTreeSet,
    ffi::{OsStr, OsString},
    path::{Path, PathBuf},
    process::Command,
};

use super::{Error, Repository, repository::short};

/// What git keeps in its own folder while each of these is unfinished.
const OPERATIONS: [(&str, &str); 7] = [
    ("BISECT_START", "git bisect"),
    ("rebase-merge", "rebase"),
    ("rebase-apply", "rebase or git am"),
    ("MERGE_HEAD", "merge"),
    ("CHERRY_PICK_HEAD", "cherry-pick"),
    ("REVERT_HEAD", "revert"),
    ("sequencer", "cherry-pick or revert"),
];

/// Programs whose first argument is the script to run.
const INTERPRETERS: [&str; 9] = [
    "sh", "bash", "dash", "zsh", "python", "python3", "node", "perl", "ruby",
];

pub struct WorkTree<'a> {
    repository: &'a Repository,
    /// The commit that was checked out at the start.
    start: String,
    /// The branch that was, unless HEAD was detached.
    branch: Option<String>,
    /// The files that git didn't track at the start, ignored ones too, from the top of the tree.
    untracked: BTreeSet<PathBuf>,
    /// The command's script, if it is tracked and newer than the good commit. Commits that lack it
    /// are given the copy from `start`, or they would all seem to fail.
    new_script: Option<&'a str>,
}

impl<'a> WorkTree<'a> {
    /// It is refused if a checkout could lose any work.
    pub fn borrow(
        repository: &'a Repository,
        command: &'a [OsString],
        good: &str,
    ) -> Result<Self, Error> {
        for (file, operation) in OPERATIONS {
            let path = repository.git(&["rev-parse", "--git-path", file])?;
            if repository.folder().join(path).exists() {
                return Err(Error::InProgress(operation));
            }
        }
        let status = repository.git(&["status", "--porcelain", "--untracked-files=no"])?;
        if let Some(path) = status.lines().find_map(|line| line.get("XY ".len()..)) {
            return Err(Error::Dirty(path.into()));
        }
        let files = |option| repository.git(&["ls-files", option, "-z", "--full-name", ":/"]);
        let tagged = files("-v")?;
        if let Some(path) = tagged.split('\0').find_map(|it| it.strip_prefix("h ")) {
            return Err(Error::AssumedUnchanged(path.into()));
        }

        let start = repository.resolve("HEAD")?;
        let head = repository.git(&["symbolic-ref", "HEAD"]).ok();
        let has = |commit: &str, path| {
            let listed = repository.git(&["ls-tree", commit, "--", path]);
            listed.is_ok_and(|entry| !entry.is_empty())
        };
        Ok(Self {
            repository,
            branch: head.and_then(|head| Some(head.strip_prefix("refs/heads/")?.into())),
            untracked: files("--others")?
                .split_terminator('\0')
                .map(PathBuf::from)
                .collect(),
            new_script: script_of(command).filter(|path| has(&start, path) && !has(good, path)),
            start,
        })
    }

    /// This also discards whatever the command has changed in tracked files.
    pub fn check_out(&self, id: &str) -> Result<(), Error> {
        let git = |arguments: &[&str]| self.repository.git(arguments);
        let paths = git(&["ls-tree", "-r", "-z", "--name-only", "--full-tree", id])?;
        let mut paths = paths.split_terminator('\0').map(Path::new);
        if let Some(path) = paths.find_map(|path| self.untracked_in_the_way(path)) {
            let (commit, path) = (short(id).into(), path.display().to_string());
            return Err(Error::InTheWay { commit, path });
        }
        git(&["checkout", "--quiet", "--force", "--detach", id, "--"])?;
        let is_absent = |script: &&str| !self.repository.folder().join(script).exists();
        if let Some(script) = self.new_script.filter(is_absent) {
            // This stages the script, so the next checkout removes it again.
            git(&["checkout", "--quiet", &self.start, "--", script])?;
        }
        Ok(())
    }

    /// A file of the user's that is at this path, or inside it, or where one of its folders must go.
    fn untracked_in_the_way(&self, path: &Path) -> Option<&PathBuf> {
        let next = self.untracked.range(path.to_owned()..).next();
        let inside = next.filter(|file| file.starts_with(path));
        inside.or_else(|| path.ancestors().find_map(|it| self.untracked.get(it)))
    }

    /// The user's command, ready to start in the folder where they gave it.
    pub fn command(&self, words: &[OsString]) -> Command {
        // Systems differ on which folder a program's relative path starts from.
        let mut command = match is_path(&words[0]) {
            true => self
                .repository
                .command(self.repository.folder().join(&words[0])),
            false => self.repository.command(&words[0]),
        };
        command.args(&words[1..]);
        command
    }

    pub fn give_back(&self) -> Result<(), Error> {
        let start = self.branch.as_ref().unwrap_or(&self.start);
        let checkout = self
            .repository
            .git(&["checkout", "--quiet", "--force", start, "--"]);
        checkout.map(drop).map_err(|cause| Error::NotPutBack {
            start: model::command::quoted(start),
            cause: cause.into(),
        })
    }
}

fn is_path(program: &OsStr) -> bool {
    Path::new(program).components().count() > 1
}

fn script_of(command: &[OsString]) -> Option<&str> {
    let name = Path::new(&command[0]).file_name()?.to_str()?;
    match INTERPRETERS.contains(&name) {
        true => command.get(1)?.to_str(),
        false => command[0].to_str().filter(|_| is_path(&command[0])),
    }
}
