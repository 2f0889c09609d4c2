//! Random histories with merges, as real git repositories, so that git can give the right answers.

use std::{
    fmt::Write as _,
    io::Write as _,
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
        let mut repository = Self {
            folder: tempfile::tempdir().unwrap(),
            hashes: Vec::new(),
        };
        repository.git("init -q -b main");
        let hashes = repository.git_with_input("fast-import --quiet", &script);
        repository.hashes = hashes.lines().map(Into::into).collect();
        repository
    }

    /// What git prints for these arguments, which are split at spaces.
    pub fn git(&self, arguments: &str) -> String {
        self.git_with_input(arguments, "")
    }

    fn git_with_input(&self, arguments: &str, input: &str) -> String {
        let mut git = Command::new("git")
            .args(arguments.split_whitespace())
            .current_dir(&self.folder)
            .env("GIT_CONFIG_GLOBAL", "/dev/null")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let stdin = git.stdin.as_mut().unwrap();
        stdin.write_all(input.as_bytes()).unwrap();
        let output = git.wait_with_output().unwrap();
        assert!(output.status.success(), "git {arguments}");
        String::from_utf8(output.stdout).unwrap()
    }
}
