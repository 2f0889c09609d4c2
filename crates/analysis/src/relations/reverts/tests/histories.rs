//! Measures pairing on real histories. `docs/messages.md` has the method and the figures.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs::File,
    io::{BufRead, BufReader},
    ops::AddAssign,
};

use flate2::read::GzDecoder;
use regex::Regex;
use serde::Deserialize;
use testing::outside;

use super::{landed, pairs};
use crate::{message::Action, relations::reverts::pair};

#[derive(Deserialize)]
struct Commit {
    id: String,
    date: String,
    message: String,
}

fn load(name: &str) -> Vec<Commit> {
    let file = File::open(outside(&format!("histories/{name}.jsonl.gz"))).unwrap();
    let commits = BufReader::new(GzDecoder::new(file)).lines().map(|line| {
        let commit: Commit = serde_json::from_str(&line.unwrap()).unwrap();
        let lines: Vec<_> = commit.message.trim().lines().map(str::trim_end).collect();
        Commit {
            message: lines.join("\n"),
            ..commit
        }
    });
    commits.collect()
}

#[derive(Clone, Copy, Default)]
struct Score {
    /// The pairs that `This reverts commit …` lines state, which are taken as the truth.
    by_hash: usize,
    right: usize,
    wrong: usize,
    /// Pairs whose revert names no hash in the history, so that they can be neither right nor wrong.
    unjudged: usize,
}

impl Score {
    fn precision(self) -> f64 {
        self.right as f64 / (self.right + self.wrong) as f64
    }

    fn recall(self) -> f64 {
        self.right as f64 / self.by_hash as f64
    }

    fn print(self, name: &str) {
        let Self {
            by_hash,
            right,
            wrong,
            unjudged,
        } = self;
        println!(
            "{name:<13} {by_hash:>3} by hash, {right:>3} right, {wrong} wrong, {unjudged:>2} unjudged: precision {:.3}, recall {:.3}",
            self.precision(),
            self.recall()
        );
    }
}

impl AddAssign for Score {
    fn add_assign(&mut self, other: Self) {
        self.by_hash += other.by_hash;
        self.right += other.right;
        self.wrong += other.wrong;
        self.unjudged += other.unjudged;
    }
}

struct Scores {
    whole: Score,
    newest_fifth: Score,
}

fn score(commits: &[Commit]) -> Scores {
    let statement = Regex::new(r"This\s+reverts\s+commit\s+([0-9a-f]{7,40})").unwrap();
    let hash = Regex::new(r"(?-u)\b[0-9a-f]{7,40}\b").unwrap();
    let ids: BTreeMap<&str, u32> = commits
        .iter()
        .map(|commit| commit.id.as_str())
        .zip(0..)
        .collect();
    let mut by_hash = BTreeSet::new();
    for (later, commit) in (0..).zip(commits) {
        for (_, [named]) in statement
            .captures_iter(&commit.message)
            .map(|found| found.extract())
        {
            let target = ids
                .range(named..)
                .next()
                .filter(|(id, _)| id.starts_with(named));
            by_hash.extend(target.map(|(_, &earlier)| (later, earlier)));
        }
    }

    let without_hashes = |commit: &Commit| {
        let mut lines = commit.message.lines();
        let subject = hash
            .replace_all(lines.next().unwrap_or_default(), "")
            .into_owned();
        lines
            .filter(|line| !hash.is_match(line))
            .fold(subject, |message, line| message + "\n" + line)
    };
    let messages: Vec<_> = commits.iter().map(without_hashes).collect();
    let history: Vec<_> = messages
        .iter()
        .map(|message| landed(None, message, 0))
        .collect();
    let made = pairs(&pair(&history), Action::Revert);

    let score_from = |first: u32| {
        let mut score = Score {
            by_hash: by_hash.range((first, 0)..).count(),
            ..Score::default()
        };
        for &(later, earlier) in made.iter().filter(|(later, _)| *later >= first) {
            if by_hash.contains(&(later, earlier)) {
                score.right += 1;
            } else if by_hash.range((later, 0)..(later + 1, 0)).next().is_some() {
                score.wrong += 1;
            } else {
                score.unjudged += 1;
            }
        }
        score
    };
    Scores {
        whole: score_from(0),
        newest_fifth: score_from(commits.len() as u32 * 4 / 5),
    }
}

#[test]
#[ignore = "needs CHANGELINE_DATA"]
fn pairs_made_without_hashes_agree_with_the_hashes() {
    let (mut together, mut newest) = (Score::default(), Score::default());
    for name in ["circt", "git", "buildbot"] {
        let commits = load(name);
        let Scores {
            whole,
            newest_fifth,
        } = score(&commits);
        whole.print(name);
        together += whole;
        newest += newest_fifth;
    }
    together.print("together");
    newest.print("newest fifths");
    score(&load("vite")).whole.print("vite");
    assert!(together.precision() >= 0.98);
    assert!(together.recall() >= 0.93);
}

/// The list is model-labelled, from reading the messages.
#[test]
#[ignore = "needs CHANGELINE_DATA"]
fn six_circt_commits_of_2023_were_reverted_and_never_relanded() {
    let commits = load("circt");
    let history: Vec<_> = commits
        .iter()
        .map(|commit| landed(Some(&commit.id), &commit.message, 0))
        .collect();
    let reverted = pair(&history)
        .reverted
        .into_iter()
        .map(|at| &commits[at as usize]);
    let ids: Vec<_> = reverted
        .filter(|commit| commit.date.starts_with("2023"))
        .map(|commit| &commit.id[..9])
        .collect();
    assert_eq!(
        ids,
        [
            "3ddf879a1",
            "e96c69ba0",
            "f7e40324a",
            "8cb55c277",
            "9aa2d2b9c",
            "e49b521e5"
        ]
    );
}
