//! Real git repositories, of random histories or made step by step, so that git can give the right answers.

use std::{
    fmt::Write as _,
    fs,
    io::Write as _,
    path::Path,
    process::{Command, Stdio},
};

use proptest::{collection::vec, prelude::*, sample::Index};

/// For each commit, oldest first: its parents, and a date that may be before theirs.
#[derive(Clone, Debug)]
pub struct History(pub Vec<(Vec<usize>, u32)>);

/// Branches fork and merge at random, and the last commit descends from all the others.
pub fn any_history(most_commits: usize) -> impl Strategy<Value = History> {
    let step = (0..10_u8, any::<[Index; 2]>(), 0..40_u32);
    vec(step, 2..most_commits).prop_map(|steps| {
        let (mut commits, mut tips) = (vec![(Vec::new(), 0)], vec![0]);
        for (roll, [one, other], skew) in steps {
            let mut parents = match roll {
                0..3 => vec![one.index(commits.len())],
                _ => vec![*one.get(&tips)],
            };
            let merged = match roll {
                6 => other.index(commits.len()),
                _ => *other.get(&tips),
            };
            parents.extend(Some(merged).filter(|merged| roll >= 6 && *merged != parents[0]));
            tips.retain(|tip| !parents.contains(tip));
            tips.push(commits.len());
            commits.push((parents, commits.len() as u32 * 10 + skew));
        }
        commits.push((tips, commits.len() as u32 * 10 + 40));
        History(commits)
    })
}

/// A repository in a temporary folder. The subject of commit 7 is `c7`, and `main` is at the last.
pub struct Repository {
    pub folder: tempfile::TempDir,
    pub hashes: Vec<String>,
}

impl Repository {
    pub fn of(History(commits): &History) -> Self {
        let mut script = String::new();
        for (at, (parents, seconds)) in commits.iter().enumerate() {
            let (mark, date) = (at + 1, 1_600_000_000 + seconds * 1000);
            _ = writeln!(script, "commit refs/heads/main\nmark :{mark}");
            _ = writeln!(script, "committer A <a@example.org> {date} +0000");
            _ = writeln!(script, "data <<END\nc{at}\nEND");
            for (number, parent) in parents.iter().enumerate() {
                let word = if number == 0 { "from" } else { "merge" };
                _ = writeln!(script, "{word} :{}", parent + 1);
            }
            _ = writeln!(script, "\nget-mark :{mark}");
        }
        let mut repository = Self::empty("");
        let hashes = repository.git_with_input("fast-import --quiet", &script);
        repository.hashes = hashes.lines().map(Into::into).collect();
        repository
    }

    /// `options` are those of `git init`.
    pub fn empty(options: &str) -> Self {
        let repository = Self {
            folder: tempfile::tempdir().unwrap(),
            hashes: Vec::new(),
        };
        repository.git(&format!("init -q -b main {options}"));
        repository
    }

    /// `options` are those of `git clone`.
    pub fn cloned(&self, options: &str) -> Self {
        let clone = Self {
            folder: tempfile::tempdir().unwrap(),
            hashes: self.hashes.clone(),
        };
        self.git("config uploadpack.allowFilter true");
        let scheme = if options.contains("--shared") {
            ""
        } else {
            "file://"
        };
        clone.git(&format!(
            "clone -q {options} {scheme}{} .",
            self.folder.path().display()
        ));
        clone
    }

    /// Writes these files and commits all that has changed, a day after the last commit.
    pub fn commit(&mut self, message: &str, files: &[(&str, &[u8])]) {
        for (path, contents) in files {
            let path = self.folder.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, contents).unwrap();
        }
        self.git("add -A");
        self.commit_index(message);
    }

    pub fn commit_index(&mut self, message: &str) {
        self.git_with_input(
            "commit -q --allow-empty --allow-empty-message --cleanup=verbatim -F -",
            message,
        );
        self.hashes.push(self.git("rev-parse HEAD").trim().into());
    }

    /// Every file in it, `.git` and all, with its path.
    pub fn files(&self) -> Vec<(String, Vec<u8>)> {
        fn under(folder: &Path, above: &str) -> Vec<(String, Vec<u8>)> {
            let mut files = Vec::new();
            for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
                let path = format!("{above}{}", entry.file_name().to_string_lossy());
                match entry.file_type().unwrap().is_dir() {
                    true => files.extend(under(&entry.path(), &format!("{path}/"))),
                    false => files.push((path, fs::read(entry.path()).unwrap_or_default())),
                }
            }
            files.sort();
            files
        }
        under(self.folder.path(), "")
    }

    /// What git prints for these arguments, which are split at spaces.
    pub fn git(&self, arguments: &str) -> String {
        self.git_with_input(arguments, "")
    }

    pub fn git_with_input(&self, arguments: &str, input: impl AsRef<[u8]>) -> String {
        let date = format!("{} +0530", 1_700_000_000 + 86_400 * self.hashes.len());
        let mut git = Command::new("git")
            .args(arguments.split_whitespace())
            .current_dir(&self.folder)
            .env("GIT_CONFIG_GLOBAL", "/dev/null")
            .envs([
                ("GIT_AUTHOR_NAME", "Docs team"),
                ("GIT_AUTHOR_EMAIL", "docs@example.org"),
            ])
            .envs([
                ("GIT_COMMITTER_NAME", "Core team"),
                ("GIT_COMMITTER_EMAIL", "core@example.org"),
            ])
            .envs([
                ("GIT_AUTHOR_DATE", "1500000000 -0800"),
                ("GIT_COMMITTER_DATE", &date),
            ])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let stdin = git.stdin.as_mut().unwrap();
        stdin.write_all(input.as_ref()).unwrap();
        let output = git.wait_with_output().unwrap();
        assert!(output.status.success(), "git {arguments}");
        String::from_utf8_lossy(&output.stdout).into()
    }
}
