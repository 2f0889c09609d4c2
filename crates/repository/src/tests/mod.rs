//! git gives the right answers: what is read here and what `git log` prints must be the same commits.

mod changes;
mod history;
mod troubles;

use model::{Commit, Problem};
use protocol::repository::{
    self as wire, Answer, Detail, Folder, POINTER, Question, Range, is_wanted_file,
};
use testing::Repository;

use crate::{File, Reader};

/// The files that the page would send of a checkout or of a bare repository.
fn dropped(repository: &Repository) -> Vec<(String, Vec<u8>)> {
    let files = repository.files().into_iter();
    let within = files.map(|(path, bytes)| {
        (
            path.strip_prefix(".git/").unwrap_or(&path).to_owned(),
            bytes,
        )
    });
    within
        .filter(|(path, _)| path == POINTER || is_wanted_file(path))
        .collect()
}

struct Opened {
    reader: Reader,
    repository: Option<wire::Repository>,
    /// The causes of all the problems so far, the reader's and those that its text has for the importer.
    problems: Vec<String>,
}

impl Opened {
    fn of(repository: &Repository) -> Self {
        Self::from_files(dropped(repository))
    }

    fn from_files(files: Vec<(String, impl File + 'static)>) -> Self {
        let (paths, files) = files
            .into_iter()
            .map(|(path, file)| (path, Box::new(file) as _))
            .unzip();
        let (mut reader, name) = (Reader::default(), "r".into());
        let answer = reader.answer(Question::Open(Folder { name, paths }), files);
        Self {
            reader,
            repository: answer.opened,
            problems: answer.problems.into_iter().map(|it| it.cause).collect(),
        }
    }

    fn note(&mut self, problems: &[Problem]) {
        self.problems
            .extend(problems.iter().map(|it| it.cause.clone()));
    }

    fn ask(&mut self, question: Question) -> Answer {
        let answer = self.reader.answer(question, Vec::new());
        self.note(&answer.problems);
        answer
    }

    /// A range that can't be listed has no commits.
    fn list(&mut self, range: &str) -> Vec<Commit<'static>> {
        let range = Range::of_source(&format!("r {range}"), "r").unwrap();
        let mut answer = self.ask(Question::List(range));
        let mut text = answer.text.clone();
        while !text.is_empty() && !answer.is_last {
            answer = self.ask(Question::More);
            text.push_str(&answer.text);
        }
        let Ok(list) = import::read_list(text.as_bytes()) else {
            return Vec::new();
        };
        self.note(&list.summary.problems);
        list.commits
    }

    fn subjects(&mut self, range: &str) -> Vec<String> {
        self.list(range)
            .iter()
            .map(|it| it.subject().into())
            .collect()
    }

    /// Without the title.
    fn changes(&mut self, id: &str, detail: Detail) -> String {
        let text = self.ask(Question::Changes(vec![id.into()], detail)).text;
        let (warnings, lines): (Vec<_>, _) = text
            .split_inclusive('\n')
            .partition(|it| it.starts_with("warning "));
        self.problems.extend(warnings.into_iter().map(Into::into));
        lines
            .concat()
            .split_once("\n\n")
            .map_or("", |(_, changes)| changes)
            .into()
    }

    #[track_caller]
    fn assert_said(&self, parts: &[&str]) {
        let said = |problem: &String| parts.iter().all(|part| problem.contains(part));
        assert!(
            self.problems.iter().any(said),
            "{parts:?} isn't in {:#?}",
            self.problems
        );
    }
}

fn gits_list(repository: &Repository, range: &str) -> Vec<Commit<'static>> {
    let log = repository.git(&format!(
        "log --parents --format=fuller --date=iso --no-expand-tabs --decorate --decorate-refs=refs/tags/ {range} --"
    ));
    let mut commits = import::read_list(log.as_bytes())
        .map(|list| list.commits)
        .unwrap_or_default();
    // In a log of a root alone, nothing shows that parents were asked for.
    if let [root] = &mut commits[..] {
        root.parents.get_or_insert_default();
    }
    commits
}

fn gits_changes(repository: &Repository, id: &str, detail: Detail) -> String {
    let options = match detail {
        Detail::Paths => "--name-status",
        Detail::Diffs => "--patch --full-index",
    };
    repository.git(&format!("log -1 --format= {options} {id}"))
}

/// The history, and every commit's paths and diff.
#[track_caller]
fn assert_as_git(repository: &Repository) {
    let mut opened = Opened::of(repository);
    let commits = opened.list("HEAD");
    assert_eq!(commits, gits_list(repository, "HEAD"));
    for id in commits.iter().filter_map(|it| it.id.as_deref()) {
        for detail in [Detail::Paths, Detail::Diffs] {
            assert_eq!(
                opened.changes(id, detail),
                gits_changes(repository, id, detail)
            );
        }
    }
    assert_eq!(opened.problems, [""; 0]);
}

/// Lines such as `line 7`, none of them alike.
fn lines(numbers: impl IntoIterator<Item = u32>) -> Vec<u8> {
    numbers
        .into_iter()
        .flat_map(|it| format!("line {it}\n").into_bytes())
        .collect()
}

/// Commits `c0` to `c4`. Each adds to `long.txt`, which a pack stores as deltas, and writes a file of its own.
fn five_commits(options: &str) -> Repository {
    let mut repository = Repository::empty(options);
    for at in 0..5 {
        let (long, own) = (lines(0..300 + at), format!("only in {at}\n"));
        repository.commit(
            &format!("c{at}\n"),
            &[
                ("long.txt", &long),
                (&format!("src/{at}.txt"), own.as_bytes()),
            ],
        );
    }
    repository
}
