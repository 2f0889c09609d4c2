//! Whether the hashes that a log prints beside each commit's own are its parents or its children.
//! `--parents` and `--children` print them in just the same way.

use model::{CommitId, text::AnyOf};

/// One of a log's first commits.
#[derive(Default)]
pub struct Listed<'a> {
    pub id: &'a str,
    pub relatives: Vec<&'a str>,
    /// `None` if the log doesn't show it.
    pub is_merge: Option<bool>,
    pub seconds: Option<i64>,
    pub is_head: bool,
}

/// They are taken for parents, which are asked for far more often, unless something shows otherwise.
pub fn are_children(commits: &[Listed]) -> bool {
    // How many commits are a merge, or aren't, or don't show it, and have several relatives or don't.
    let count = |is_merge: Option<bool>, has_several: bool| {
        let is_such =
            |it: &&Listed| it.is_merge == is_merge && (it.relatives.len() > 1) == has_several;
        commits.iter().filter(is_such).count()
    };
    // A commit's place and its first relative's, where both are listed.
    let links: Vec<(usize, usize)> = (commits.iter().enumerate())
        .filter_map(|(from, commit)| Some((from, place_of(commit.relatives.first()?, commits)?)))
        .collect();
    let point_up = links.iter().filter(|(from, to)| to < from).count() * 2 > links.len();
    // The newest commit has no children, while in a range even the oldest has a parent.
    let starts_at_tip = point_up && commits[0].relatives.is_empty();
    let has_tip = commits.iter().any(|commit| commit.relatives.is_empty());
    // A rebased merge keeps its subject, so a few that have one parent prove nothing.
    let merges_lack_relatives = count(Some(true), false) * 5 > count(Some(true), true);
    let ages = || {
        let age =
            |&(from, to): &(usize, usize)| Some(commits[to].seconds? - commits[from].seconds?);
        links.iter().filter_map(age)
    };
    let are_newer = ages().any(|age| age > 0) && ages().all(|age| age >= 0);
    // Another tool may print a merge with no `Merge:` line, so that alone doesn't show children.
    let lean_newer = starts_at_tip || ages().map(i64::signum).sum::<i64>() > 0;
    (count(Some(false), true) > 0 && lean_newer)
        || (merges_lack_relatives && (starts_at_tip || count(None, true) > 0))
        || (starts_at_tip && commits[0].is_head)
        || (has_tip && are_newer)
}

pub fn place_of(id: &str, commits: &[Listed]) -> Option<usize> {
    let id = CommitId::new(id);
    (commits.iter()).position(|commit| CommitId::new(commit.id).is_same(id))
}

/// Whether a subject is one that git or a forge writes for a merge.
pub fn is_merges_subject(subject: &str) -> bool {
    subject.starts_with_any(&[
        "Merge branch '",
        "Merge branches '",
        "Merge commit '",
        "Merge pull request ",
        "Merge remote-tracking branch",
        "Merge tag '",
        "Merge tags '",
    ])
}
