//! Finds the commits that look like one change, though neither names the other.
//!
//! Each sign of sameness is a key. A costly key is worked out only for the commits whose cheap key
//! another file has too.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;
use model::{Kind, fold, text::start_of};

use super::{
    Candidate, Logs,
    backport::plain_title,
    changes::Groups,
    patch::patch_id,
    pulls::{Pull, pull_in_trailer},
};
use crate::{
    message::{is_bot, is_release, is_routine, ticket},
    relations::{
        origins::change_id,
        title::{Title, first_line},
    },
};

/// One file may have a change several times, as when it was applied to topics that were then merged.
/// A key that a file has more often than this comes from a script, and identifies no change.
const MOST_IN_A_FILE: usize = 32;

struct Finder<'l, L> {
    logs: &'l L,
    groups: &'l mut Groups,
}

pub fn find<'a>(logs: &impl Logs<'a>, all: &[u32], groups: &mut Groups) {
    let mut finder = Finder { logs, groups };
    let commit = |at| logs.commit(at);
    finder.add_sharing(all, MOST_IN_A_FILE, |at| change_id(commit(at).folded()));
    let outline = |at| {
        let size = commit(at).diff().and(commit(at).size())?;
        Some((size.added, size.removed, commit(at).paths().min()))
    };
    for near in finder.sharing(all, outline) {
        finder.add_sharing(&near, MOST_IN_A_FILE, |at| patch_id(commit(at).diff()?));
    }
    // A pull request with several commits gives each the same trailer. Their titles tell them apart.
    let trailer = |at| pull_in_trailer(commit(at).message());
    finder.add_sharing(all, 1, trailer);
    for titled in finder.sharing(all, |at| Some(plain_title(commit(at).message()))) {
        let subject = |at| first_line(commit(at).message());
        let author = |at| commit(at).author().map(person);
        finder.add_sharing(&titled, MOST_IN_A_FILE, |at| {
            Some((author(at)?, commit(at).date()?.seconds))
        });
        finder.add_sharing(&titled, 1, |at| {
            let first = Pull::after_title(subject(at)).first().copied();
            Some(trailer(at).or(first)?.number)
        });
        finder.add_sharing(&titled, 1, |at| Some((author(at)?, ticket(subject(at))?)));
        finder.add_by_title(&titled);
    }
}

impl<'a, L: Logs<'a>> Finder<'_, L> {
    /// The sets of commits that share a key, and are not all from one file. Each is oldest first.
    fn sharing<K: Hash, I: IntoIterator<Item = K>>(
        &self,
        commits: &[u32],
        keys: impl Fn(u32) -> I,
    ) -> Vec<Vec<u32>> {
        let digests = |&at: &u32| {
            let keys = keys(at).into_iter();
            keys.map(move |key| (FixedState::default().hash_one(key), at))
        };
        let mut keyed: Vec<_> = commits.iter().flat_map(digests).collect();
        keyed.sort_unstable();
        keyed.dedup();
        let source = |&(_, at): &(u64, u32)| self.logs.commit(at).source();
        (keyed.chunk_by(|left, right| left.0 == right.0))
            .filter(|set| set[1..].iter().any(|it| source(it) != source(&set[0])))
            .map(|set| set.iter().map(|&(_, at)| at).collect())
            .collect()
    }

    fn add_sharing<K: Hash>(
        &mut self,
        commits: &[u32],
        most_in_a_file: usize,
        key: impl Fn(u32) -> Option<K>,
    ) {
        for same in self.sharing(commits, key) {
            if self.most_in_a_file(&same) <= most_in_a_file {
                self.groups.add(&same, None);
            }
        }
    }

    /// A reland isn't counted, since it is the same change again.
    fn most_in_a_file(&self, commits: &[u32]) -> usize {
        let first_landings = commits.iter().filter(|&&at| !self.logs.is_reland(at));
        let mut sources: Vec<_> = first_landings
            .map(|&at| self.logs.commit(at).source())
            .collect();
        sources.sort_unstable();
        let counts = sources.chunk_by(|one, next| one == next).map(<[_]>::len);
        counts.max().unwrap_or(0)
    }

    /// Groups commits that have one title, and have other dates or none. That is weak evidence, so
    /// the title must not be one that recurs, and nothing else about them may disagree.
    fn add_by_title(&mut self, titled: &[u32]) {
        let logs = self.logs;
        let first = logs.commit(titled[0]);
        let title = Title::new(plain_title(first.message()));
        if self.most_in_a_file(titled) > 1
            || first.shows(Kind::Merge)
            || is_routine(title.text)
            || is_release(title.text)
        {
            return;
        }
        let mut sets = self.sharing(titled, |at| people(logs.commit(at)));
        // A log with no dates often has no authors either.
        let mut undated = titled.iter().map(|&at| logs.commit(at));
        if let Some(undated) = undated.find(|commit| commit.date().is_none()) {
            let may_be_theirs = |&at: &u32| {
                let authors = undated.author().zip(logs.commit(at).author());
                authors.is_none_or(|(one, other)| person(one) == person(other))
            };
            sets.push(titled.iter().copied().filter(may_be_theirs).collect());
        }
        for mut same in sets {
            let (first, model) = (same[0], logs.commit(same[0]));
            same.retain(|&at| {
                let commit = logs.commit(at);
                let reads_alike = || {
                    have_one_body(model.message(), commit.message(), title.text)
                        .unwrap_or(title.is_distinctive())
                };
                at == first || reads_alike() && may_share_a_path(model, commit)
            });
            if same.len() > 1 {
                self.groups.add(&same, None);
            }
        }
    }
}

/// An author's name, folded, and without the "via dev" that a mailing list may add to it.
fn person(name: &str) -> String {
    let name = name.split_once(" via ").map_or(name, |(name, _)| name);
    fold(name.trim_matches(['"', '\'', ' ']))
}

/// The author and the co-authors. A bot that backports a commit credits its author as a co-author.
fn people<'a>(commit: impl Candidate<'a>) -> impl Iterator<Item = String> {
    let helpers = commit.folded().lines().filter_map(|line| {
        let name = line.strip_prefix("co-authored-by: ")?.split('<').next()?;
        (!is_bot(name)).then_some(name)
    });
    commit.author().into_iter().chain(helpers).map(person)
}

/// It is true if either commit's paths are unknown.
fn may_share_a_path<'a>(one: impl Candidate<'a>, other: impl Candidate<'a>) -> bool {
    const MOST_COMPARED: usize = 64;
    one.paths().next().and(other.paths().next()).is_none()
        || (one.paths().take(MOST_COMPARED)).any(|path| other.paths().any(|it| it == path))
}

/// Whether the opening words of either body are in the other. `None` if one of them has no prose.
fn have_one_body(one: &str, other: &str, title: &str) -> Option<bool> {
    const OPENING_WORDS: usize = 6;
    let (one, other) = (prose(one, title), prose(other, title));
    let opens = |part: &[&str], whole: &[&str]| {
        let opening = &part[..part.len().min(OPENING_WORDS)];
        whole.windows(opening.len()).any(|words| words == opening)
    };
    (!one.is_empty() && !other.is_empty()).then(|| opens(&one, &other) || opens(&other, &one))
}

/// The first words of a body, without trailers, notes on backporting, or lines that repeat the title.
fn prose<'a>(message: &'a str, title: &str) -> Vec<&'a str> {
    const LONGEST: usize = 1024;
    let is_prose = |line: &&str| {
        let first_word = line.split(' ').next().unwrap_or_default();
        let is_trailer = first_word.ends_with(':') || line.contains("cherry picked from");
        !is_trailer && !line.contains(title) && !line.contains("ackport")
    };
    let lines = start_of(message, LONGEST).lines().skip(1).filter(is_prose);
    let words = lines.flat_map(str::split_ascii_whitespace);
    words
        .filter(|word| word.contains(char::is_alphanumeric))
        .collect()
}
