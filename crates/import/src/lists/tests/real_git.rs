//! Logs and patches that git itself prints, checked against what git says of each commit.

use std::{fs, process::Command};

use model::{
    Landmark,
    diff::{Diff, Size},
};

use super::*;

struct Repository {
    folder: tempfile::TempDir,
    clock: i64,
}

const QUOTING: &str = "[X86][SSE] (foo) Keep a subject that is a good deal longer than seventy-two characters whole\n\n\
    commit 0123456789012345678901234567890123456789\nAuthor: B. Quoted <b@example.org>\n\n\
    * deadbee1 a bullet\n| a table | 2 |\n\n    indented code\n\n---\nFrom here on\n\nNotes:\n a.txt | 2 +-\n\nThe end.";

impl Repository {
    fn new() -> Self {
        let mut repository = Self {
            folder: tempfile::tempdir().unwrap(),
            clock: 1_600_000_000,
        };
        repository.git("init -q -b main");
        repository.commit("Start", &["a.txt", "src/old/lib.rs", "My notes.txt"]);
        repository.commit(QUOTING, &["naïve \"x\".txt", "Makefile", "deadbeef1.c"]);
        repository.git("notes add -m Noted");
        repository.git("tag v1");
        for branch in ["one", "two", "three", "four"] {
            repository.git(&format!("checkout -q -b {branch} v1"));
            repository.commit(
                &format!("{branch}: Größe ändern, 2021\n\n* first\n\n* second"),
                &[branch],
            );
            repository.commit(
                &format!("Revert \"{branch}\""),
                &[branch, &format!("docs/a b/{branch} c.md")],
            );
        }
        repository.git("checkout -q main");
        repository.git("mv src/old src/new");
        repository.commit("(NFC) Move", &[]);
        repository.git("merge -q --no-edit one");
        repository.git("rm -q a.txt");
        fs::write(repository.folder.path().join("logo.bin"), [0, 1, 2]).unwrap();
        repository.commit("Remove a file", &[]);
        repository.commit("Change nothing", &[]);
        repository.git("merge -q --no-edit two three four");
        repository.commit("End", &["Makefile"]);
        repository
    }

    fn commit(&mut self, message: &str, paths: &[&str]) {
        self.clock += 100_000;
        for path in paths {
            let full = self.folder.path().join(path);
            fs::create_dir_all(full.parent().unwrap()).unwrap();
            let text = format!(
                "{path} {}\n* abc1234 code\n abc1234 code\ncommit {HASH_A}\n--\n",
                self.clock
            );
            fs::write(full, text).unwrap();
        }
        self.git("add -A");
        self.run(&["commit", "-q", "--allow-empty", "-m", message]);
    }

    fn git(&self, words: &str) -> String {
        self.run(&words.split_whitespace().collect::<Vec<_>>())
    }

    fn run(&self, arguments: &[&str]) -> String {
        let output = Command::new("git")
            .args(arguments)
            .current_dir(self.folder.path())
            .env_clear()
            .env("PATH", std::env::var_os("PATH").unwrap())
            .envs([("GIT_CONFIG_NOSYSTEM", "1"), ("TZ", "UTC")])
            .envs([
                ("GIT_AUTHOR_NAME", "Å. Authör"),
                ("GIT_AUTHOR_EMAIL", "a@example.org"),
            ])
            .envs([
                ("GIT_COMMITTER_NAME", "C. Committer"),
                ("GIT_COMMITTER_EMAIL", "c@example.org"),
            ])
            .env("GIT_AUTHOR_DATE", format!("{} +0530", self.clock))
            .env("GIT_COMMITTER_DATE", format!("{} -0700", self.clock + 50))
            .output()
            .unwrap();
        assert!(output.status.success(), "{arguments:?}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// All that git knows of each commit, by its hash.
    fn truth(&self) -> Vec<Commit<'static>> {
        let commit = |hash: &str| {
            let field = |format: &str| {
                self.git(&format!("show -s --format=%{format} {hash}"))
                    .trim_end()
                    .to_owned()
            };
            let paths = self.git(&format!("log -1 --format= --name-only -z {hash}"));
            let mut size = None;
            for line in self
                .git(&format!("log -1 --format= --numstat {hash}"))
                .lines()
            {
                let mut counts = line.split('\t').map(|count| count.parse().unwrap_or(0));
                *size.get_or_insert_default() += Size {
                    added: counts.next().unwrap(),
                    removed: counts.next().unwrap(),
                };
            }
            let text = self.git(&format!("log -1 --format= -p {hash}"));
            let diff = Diff::of(&text);
            assert_eq!(
                diff.as_ref().map(Diff::text).unwrap_or_default(),
                text.replace("\t\n", "\n")
            );
            Commit {
                size,
                diff,
                id: Some(hash.to_owned().into()),
                message: field("B").into(),
                author: Some(field("an").into()),
                author_email: Some(field("ae").into()),
                date: dates::from_seconds(field("at").parse().unwrap()),
                landed: dates::from_seconds(field("ct").parse().unwrap()),
                landmarks: field("D")
                    .split_terminator(", ")
                    .map(|name| match name.strip_prefix("tag: ") {
                        Some(tag) => Landmark::tag(tag),
                        None => Landmark::branch(name.trim_start_matches("HEAD -> ")),
                    })
                    .collect(),
                paths: paths
                    .split_terminator('\0')
                    .map(|path| path.to_owned().into())
                    .collect(),
                merge: field("P").contains(' '),
                parents: fields::parents(&field("P")),
                ..Commit::default()
            }
        };
        self.git("rev-list HEAD").lines().map(commit).collect()
    }

    /// The commits in the order of a log with these options.
    fn ordered(&self, truth: &[Commit<'static>], options: &str) -> Vec<Commit<'static>> {
        let hashes = self.git(&format!(
            "rev-list HEAD {}",
            options.replace("--graph", "--topo-order")
        ));
        let commit = |(place, hash)| Commit {
            place: place as u32,
            ..truth
                .iter()
                .find(|commit| commit.id.as_deref() == Some(hash))
                .unwrap()
                .clone()
        };
        hashes.lines().enumerate().map(commit).collect()
    }
}

/// What a format prints of a commit.
fn shown(mut commit: Commit<'static>, format: &str) -> Commit<'static> {
    let on_one_line = format.contains("oneline") || format.contains("reference");
    if on_one_line || format.contains("short") {
        commit.message = commit.subject().to_owned().into();
    }
    if on_one_line {
        (commit.author, commit.author_email) = (None, None);
    }
    if ["--oneline", "--pretty=reference", "--abbrev-commit"].contains(&format) {
        commit.id = commit.id.map(|id| id[..7].to_owned().into());
    }
    if !["--pretty=fuller", "--pretty=raw"].contains(&format) {
        commit.landed = None;
    }
    commit.date = match format {
        "--pretty=reference" => commit
            .date
            .and_then(|date| dates::from_seconds(date.seconds + 19_800))
            .map(|date| date.day()),
        "--oneline" | "--pretty=oneline" | "--pretty=short" | "--pretty=full" => None,
        _ => commit.date,
    };
    commit
}

/// Leaves what a format shows of a commit's parents when it isn't asked for them.
fn show_parents(commit: &mut Commit, format: &str, has_graph: bool) {
    let on_one_line = format.contains("oneline") || format.contains("reference");
    let digits = match (commit.merge && !on_one_line, has_graph) {
        _ if format == "--pretty=raw" => return,
        (true, _) => Some(7),
        (false, true) => commit.id.as_deref().map(str::len),
        (false, false) => None,
    };
    let parents = commit.parents.take().filter(|ids| !ids.is_empty());
    commit.parents = parents.zip(digits).map(|(ids, digits)| {
        let shortened = ids.iter().map(|id| id[..digits].to_owned().into());
        shortened.collect()
    });
    commit.merge &= commit.parents.is_some();
}

#[test]
fn every_mix_of_log_options_gives_what_git_knows() {
    let repository = Repository::new();
    let truth = repository.truth();
    let formats = [
        "--pretty=medium",
        "--abbrev-commit",
        "--oneline",
        "--pretty=oneline",
        "--pretty=short",
        "--pretty=full",
        "--pretty=fuller",
        "--pretty=raw",
        "--pretty=reference",
    ];
    let listings = [
        "",
        "--stat",
        "--numstat",
        "--name-only",
        "--name-status",
        "--raw",
        "-p",
        "--stat --summary -p",
        "--raw --numstat -p",
        "--compact-summary",
    ];
    for order in ["", "--graph", "--reverse"] {
        let ordered = repository.ordered(&truth, order);
        for (format, listing) in formats
            .iter()
            .flat_map(|format| listings.map(|listing| (format, listing)))
        {
            let mut expected: Vec<_> = ordered
                .iter()
                .map(|commit| shown(commit.clone(), format))
                .collect();
            for commit in &mut expected {
                show_parents(commit, format, order == "--graph");
                if listing.is_empty() {
                    commit.paths.clear();
                }
                if ["", "--name-only", "--name-status", "--raw"].contains(&listing) {
                    commit.size = None;
                }
                if !listing.contains("-p") {
                    commit.diff = None;
                }
            }
            for extras in ["", "--decorate --notes", "--decorate=full --color=always"] {
                let options = format!("log {order} {format} {listing} {extras}");
                let file = read(repository.git(&options));
                assert_eq!(file.commits.len(), expected.len(), "{options}");
                for (commit, mut expected) in file.commits.iter().zip(expected.clone()) {
                    if extras.is_empty() || *format == "--pretty=reference" {
                        expected.landmarks.clear();
                    }
                    assert_eq!(*commit, expected, "{options}");
                }
                assert_eq!(file.problems, [], "{options}");
                let shows_reversal = order == "--reverse" && !format.contains("oneline");
                assert_eq!(
                    file.direction == Direction::OldestFirst,
                    shows_reversal,
                    "{options}"
                );
            }
        }
    }
}

#[test]
fn the_suggested_command_gives_all_that_git_knows() {
    let repository = Repository::new();
    let truth = repository.ordered(&repository.truth(), "");
    let command = model::command::LOG.strip_prefix("git ").unwrap();
    for listing in ["", "--name-status", "-p"] {
        let mut expected = truth.clone();
        for commit in &mut expected {
            match listing {
                "" => (commit.paths, commit.size, commit.diff) = Default::default(),
                "--name-status" => (commit.size, commit.diff) = (None, None),
                _ => {}
            }
        }
        let file = read(repository.git(&format!("{command} {listing}")));
        assert_eq!((file.commits, file.problems), (expected, vec![]));
    }
}

#[test]
fn rarer_options_change_no_subject() {
    let repository = Repository::new();
    let truth = repository.truth();
    let rarer = [
        "-m -p",
        "--cc",
        "-p --no-prefix",
        "--graph --boundary v1..",
        "--left-right one...two",
        "--graph --left-right one...two",
        "--cherry-mark one...two",
        "--shortstat",
        "--dirstat",
        "--branches --graph",
        "--first-parent --name-status",
    ];
    for (options, format) in rarer
        .iter()
        .flat_map(|options| [(options, "--oneline"), (options, "--decorate")])
    {
        let file = read(repository.git(&format!("log {format} {options}")));
        let hashes = repository.git(&format!("log --format=@%h {options}"));
        assert_eq!(
            file.commits.len(),
            hashes
                .lines()
                .filter(|line| line.contains('@') && !line.contains("@@"))
                .count(),
            "{format} {options}"
        );
        for commit in &file.commits {
            let id = commit.id.as_deref().unwrap();
            let known = truth
                .iter()
                .find(|known| known.id.as_deref().unwrap().starts_with(id));
            assert_eq!(
                known.map(Commit::subject),
                Some(commit.subject()),
                "{format} {options}"
            );
        }
    }
}

#[test]
fn each_date_style_gives_as_much_as_it_says() {
    let repository = Repository::new();
    let styles = [
        (
            "default iso iso-strict rfc raw unix iso-local iso-strict-local",
            Some("2020-09-14T16:13:20Z"),
        ),
        ("local", Some("2020-09-14T16:13:20")),
        ("short human format:%Y/%m/%d", Some("2020-09-14")),
        ("relative format:%d/%m/%y", None),
    ];
    for (styles, date) in styles {
        for (style, format) in styles
            .split(' ')
            .flat_map(|style| [(style, "medium"), (style, "reference")])
        {
            let file = read(repository.git(&format!("log v1~ --pretty={format} --date={style}")));
            let found = file.commits[0].date.map(|date| date.to_string());
            assert_eq!(
                (file.messages(), found.as_deref()),
                (vec!["Start"], date),
                "{format} {style}"
            );
            assert_eq!(file.says(Severity::Info, "--date=iso"), date.is_none());
        }
    }
}

#[test]
fn a_log_as_people_save_it_gives_the_same_commits() {
    let repository = Repository::new();
    for options in [
        "",
        "-p --stat",
        "--graph --stat",
        "--oneline",
        "--oneline --graph --decorate --name-only",
        "--pretty=raw --raw",
    ] {
        let log = repository.git(&format!("log {options}"));
        let fenced = ("code fence", format!("```\n{log}```\n").into_bytes());
        for (way, bytes) in samples::as_people_save(&log).into_iter().chain([fenced]) {
            assert_eq!(read(bytes).commits, read(&log).commits, "{options}: {way}");
        }
    }
}

#[test]
fn patches_give_what_git_knows() {
    let repository = Repository::new();
    let mut expected = repository.ordered(&repository.truth(), "--reverse --no-merges");
    for options in [
        "",
        "--cover-letter --notes",
        "-k",
        "--no-stat",
        "--no-signature",
        "-v2 --rfc --thread",
        "--attach",
        "--inline",
        "--from=S.<s@example.org>",
        "--pretty=mboxrd",
    ] {
        let file = read(repository.git(&format!("format-patch --stdout --root {options} HEAD")));
        expected.retain(|commit| {
            !commit.paths.is_empty() || file.messages().contains(&&*commit.message)
        });
        assert_eq!(file.commits.len(), expected.len(), "{options}");
        for (commit, expected) in file.commits.iter().zip(&expected) {
            // A patch has a binary file's content, and with it longer hashes.
            let is_binary = commit.paths.contains(&"logo.bin".into());
            assert_eq!(
                *commit,
                Commit {
                    place: commit.place,
                    author_email: None,
                    landed: None,
                    parents: None,
                    landmarks: Vec::new(),
                    diff: if is_binary { commit } else { expected }.diff.clone(),
                    ..expected.clone()
                },
                "{options}"
            );
        }
        assert!(
            !file.says(Severity::Warning, ""),
            "{options}: {:?}",
            file.problems
        );
    }
}
