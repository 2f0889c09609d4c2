//! Finds the commits that are one change under two hashes, in different files.
//!
//! Each sign of sameness is a key. Cheap keys come first, and a costly one is worked out only for
//! the commits whose cheap key another file has too.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;
use model::{
    AuthorId, CommitId, Date, SourceId,
    diff::{self, Diff, LineKind, Size},
    text::is_among,
};
use xxhash_rust::xxh3::Xxh3Default;

use super::{
    origins::{change_id, origins},
    title::Title,
};
use crate::message::{is_routine, ticket};

/// A key that more commits than this share identifies no change.
const MOST_COPIES: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pick {
    pub original: u32,
    pub copy: u32,
    /// The copy names the original. Otherwise it is just the one that landed later.
    pub is_stated: bool,
}

/// A commit that may be a pick. It is asked for each field only if that is needed.
pub trait Candidate<'a>: Copy {
    fn source(self) -> SourceId;
    fn id(self) -> Option<CommitId<'a>>;
    fn message(self) -> &'a str;
    /// The message, case-folded.
    fn folded(self) -> &'a str;
    fn author_id(self) -> Option<AuthorId>;
    fn date(self) -> Option<Date>;
    fn diff(self) -> Option<&'a Diff>;
    fn size(self) -> Option<Size>;
    fn paths(self) -> impl Iterator<Item = &'a str>;

    fn subject(self) -> &'a str {
        self.message().split('\n').next().unwrap_or_default()
    }
}

struct Finder<'h, C, F> {
    history: &'h [C],
    are_apart: F,
    picks: Vec<Pick>,
}

/// `history` is oldest first. `are_apart` says whether no file lists both commits.
pub fn find<'a>(history: &[impl Candidate<'a>], are_apart: impl Fn(u32, u32) -> bool) -> Vec<Pick> {
    let mut finder = Finder {
        history,
        are_apart,
        picks: Vec::new(),
    };
    // Without ids, a commit that two files list can't be told from a pick.
    let all: Vec<u32> = (0..)
        .zip(history)
        .filter(|(_, entry)| entry.id().is_some())
        .map(|(at, _)| at)
        .collect();
    finder.add_stated(&all);
    finder.add_alike(&all, |entry| change_id(entry.folded()), |_| Some(()));
    finder.add_alike(
        &all,
        |entry| {
            let size = entry.diff().and(entry.size())?;
            Some((size.added, size.removed, entry.paths().min()))
        },
        |entry| patch_id(entry.diff()?),
    );
    finder.add_alike(
        &all,
        |entry| Some((entry.author_id()?, entry.date()?.seconds)),
        |entry| Some(plain_title(entry)),
    );
    // A backport's own pull request gives it a new date, but it keeps the first number, or
    // else the ticket.
    finder.add_alike(
        &all,
        |entry| first_pull(entry.subject()),
        |entry| Some(plain_title(entry)),
    );
    finder.add_alike(
        &all,
        |entry| Some((entry.author_id()?, ticket(entry.subject())?)),
        |entry| Some(plain_title(entry)),
    );
    finder.add_undated(&all);
    let mut picks = finder.picks;
    let ends = |pick: &Pick| (pick.original.min(pick.copy), pick.original.max(pick.copy));
    picks.sort_by_key(|pick| (ends(pick), !pick.is_stated));
    picks.dedup_by_key(|pick| ends(pick));
    picks
}

impl<'a, C: Candidate<'a>, F: Fn(u32, u32) -> bool> Finder<'_, C, F> {
    fn add_stated(&mut self, all: &[u32]) {
        const SHARED_DIGITS: usize = 7;
        let start = |id: CommitId<'a>| id.as_str().get(..SHARED_DIGITS);
        let history = self.history;
        let mut stated: Vec<_> = (all.iter())
            .flat_map(|&at| origins(history[at as usize].folded()).map(move |origin| (origin, at)))
            .collect();
        if stated.is_empty() {
            return;
        }
        stated.sort_unstable();
        let naming = |id: CommitId<'a>| {
            let from = stated.partition_point(|&(origin, _)| start(origin) < start(id));
            let near = stated[from..]
                .iter()
                .take(MOST_COPIES)
                .take_while(move |&&(origin, _)| start(origin) == start(id));
            near.filter(move |(origin, _)| origin.is_same(id))
                .map(|&(_, copy)| copy)
        };
        for &original in all {
            for copy in history[original as usize].id().into_iter().flat_map(naming) {
                if (self.are_apart)(original, copy) {
                    self.picks.push(Pick {
                        original,
                        copy,
                        is_stated: true,
                    });
                }
            }
        }
        // Two branches may have picked one commit, which needn't be loaded.
        for same in stated.chunk_by(|left, right| left.0.is_same(right.0)) {
            self.add_group(&same.iter().map(|&(_, copy)| copy).collect::<Vec<_>>());
        }
    }

    fn add_alike<A: Hash, B: Hash>(
        &mut self,
        all: &[u32],
        cheap: impl Fn(C) -> Option<A>,
        costly: impl Fn(C) -> Option<B>,
    ) {
        for near in self.groups(all, cheap) {
            for same in self.groups(&near, &costly) {
                self.add_group(&same);
            }
        }
    }

    /// In a log with no dates, only the subject can show that two commits are one change. So the
    /// subject must be long, and no third commit may have it.
    fn add_undated(&mut self, all: &[u32]) {
        if all
            .iter()
            .all(|&at| self.history[at as usize].date().is_some())
        {
            return;
        }
        for same in self.groups(all, |entry| Some(plain_title(entry))) {
            let [one, other] = same[..] else { continue };
            let [one, other] = [one, other].map(|at| self.history[at as usize]);
            let title = Title::new(plain_title(one));
            let has_two_authors = one
                .author_id()
                .zip(other.author_id())
                .is_some_and(|(one, other)| one != other);
            if one.date().and(other.date()).is_none()
                && !has_two_authors
                && title.is_distinctive()
                && !is_routine(title.text)
            {
                self.add_group(&same);
            }
        }
    }

    /// The sets of commits that share a key, and are not all from one file.
    fn groups<K: Hash>(&self, commits: &[u32], key: impl Fn(C) -> Option<K>) -> Vec<Vec<u32>> {
        let digest = |&at: &u32| {
            Some((
                FixedState::default().hash_one(key(self.history[at as usize])?),
                at,
            ))
        };
        let mut keyed: Vec<_> = commits.iter().filter_map(digest).collect();
        keyed.sort_unstable();
        let source = |&(_, at): &(u64, u32)| self.history[at as usize].source();
        (keyed.chunk_by(|left, right| left.0 == right.0))
            .filter(|group| {
                group[1..]
                    .iter()
                    .any(|other| source(other) != source(&group[0]))
            })
            .map(|group| group.iter().map(|&(_, at)| at).collect())
            .collect()
    }

    fn add_group(&mut self, group: &[u32]) {
        if group.len() > MOST_COPIES {
            return;
        }
        for (nth, &original) in group.iter().enumerate() {
            let copies = group[nth + 1..]
                .iter()
                .filter(|&&copy| (self.are_apart)(original, copy));
            self.picks.extend(copies.map(|&copy| Pick {
                original,
                copy,
                is_stated: false,
            }));
        }
    }
}

/// The subject without what a backport adds: `[3.12]`, `release/18.x:`, `UPSTREAM:`, `(#123)`.
fn plain_title<'a>(entry: impl Candidate<'a>) -> &'a str {
    let mut title = Title::of(entry.message()).text;
    while let Some((label, rest)) = match title.strip_prefix('[') {
        Some(inside) => inside.split_once(']'),
        None => title.split_once(": "),
    } && names_a_branch(label)
    {
        title = rest.trim_start_matches([' ', ':']);
    }
    title
}

fn names_a_branch(label: &str) -> bool {
    const BRANCHES: &str = "backport upstream fromgit cherry stable release lts";
    let has_version = label
        .as_bytes()
        .windows(3)
        .any(|three| matches!(three, [b'0'..=b'9', b'.', b'0'..=b'9' | b'x']));
    let label = label.to_ascii_lowercase();
    let mut words = label.split(|letter: char| !letter.is_alphanumeric());
    label.len() <= 40 && (has_version || words.any(|word| is_among(BRANCHES, word)))
}

/// The number in the subject's first `(#123)`.
fn first_pull(subject: &str) -> Option<u32> {
    subject.ends_with(')').then(|| {
        subject
            .split_inclusive(')')
            .find_map(|part| Title::new(part).pull)
    })?
}

/// Like git's patch id, it ignores line numbers and white space. It also ignores the lines around a
/// large change, which differ between branches. For a small one they tell where it was made.
fn patch_id(diff: &Diff) -> Option<u64> {
    const LARGEST_PACKED: usize = 4 << 20;
    const FEWEST_ALONE: u32 = 6;
    let text = (diff.bytes() <= LARGEST_PACKED).then(|| diff.text())?;
    let (mut with_context, mut alone, mut changed) = (Xxh3Default::new(), Xxh3Default::new(), 0);
    let mut bytes = Vec::new();
    for file in diff::files(&text) {
        // Nothing shows what became of a binary file.
        if file.change.binary || file.change.combined {
            return None;
        }
        with_context.update(file.change.path.as_bytes());
        alone.update(file.change.path.as_bytes());
        for line in file.hunks().flat_map(|hunk| hunk.lines()) {
            bytes.clear();
            bytes.push(line.kind as u8);
            bytes.extend(line.text.bytes().filter(|byte| !byte.is_ascii_whitespace()));
            with_context.update(&bytes);
            if line.kind != LineKind::Context {
                alone.update(&bytes);
                changed += 1;
            }
        }
    }
    (changed > 0).then(|| {
        if changed >= FEWEST_ALONE {
            alone
        } else {
            with_context
        }
        .digest()
    })
}
