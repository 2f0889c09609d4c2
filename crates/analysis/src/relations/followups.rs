//! Pairs each commit that fixes or follows up another with that commit.

use foldhash::{HashMap, HashSet};
use model::{CommitId, text::AnyOf};

use super::{
    HistoryCommit,
    keys::{Key, names_of},
    mentions::{Cue, Mention},
    names::Name,
    origins::origins,
    title::{Title, first_line},
};
use crate::message::Action;

/// A look-up examines no more than this many commits under one key.
const MOST_PER_KEY: usize = 64;

pub struct Followup {
    pub commit: u32,
    pub targets: Vec<u32>,
    /// It also, or only, follows up a commit that isn't loaded.
    pub has_absent_target: bool,
}

/// Why a commit is filed under a key.
#[derive(Clone, Copy)]
enum Known<'a> {
    As(Name<'a>),
    /// A trailer such as `Closes #12` gives its pull request.
    ByTrailer,
    ByTitle,
}

struct Index<'a> {
    history: &'a [HistoryCommit<'a>],
    /// It has only the keys that some follow-up looks up.
    commits: HashMap<Key, Vec<(u32, Known<'a>)>>,
}

/// `history` is oldest first. `folded` gives a commit's message with letter case folded, if other
/// files are loaded, so that it may stand for the commit that it was picked from.
pub fn find<'a>(
    history: &'a [HistoryCommit<'a>],
    folded: impl Fn(u32) -> Option<&'a str>,
) -> Vec<Followup> {
    let claimants: Vec<u32> = (0..)
        .zip(history)
        .filter(|(_, commit)| mentions(commit).next().is_some() || commit.is_to_squash)
        .map(|(at, _)| at)
        .collect();
    if claimants.is_empty() {
        return Vec::new();
    }
    let index = Index::new(history, &claimants, folded);
    claimants
        .into_iter()
        .filter_map(|at| index.followup(at))
        .collect()
}

/// The commits that a message names. A revert has none, since it only explains what went wrong and
/// fixes nothing.
fn mentions<'a, 'b>(commit: &'b HistoryCommit<'a>) -> impl Iterator<Item = &'b Mention<'a>> {
    let counts = |mention: &&Mention| {
        matches!(mention.cue, Cue::Followup | Cue::FixesNumber)
            && commit.action != Some(Action::Revert)
    };
    commit.mentions.iter().filter(counts)
}

/// The subject, or the hash, after git's `fixup!`.
pub(super) fn squashed_into<'a>(message: &'a str) -> Option<&'a str> {
    let strip = |text: &'a str| text.strip_any_prefix(&["fixup! ", "squash! ", "amend! "]);
    std::iter::successors(strip(message), |rest| strip(rest))
        .last()
        .map(first_line)
}

fn title_key(subject: &str) -> Key {
    Key::title(Title::new(subject).text)
}

impl<'a> Index<'a> {
    fn new(
        history: &'a [HistoryCommit<'a>],
        claimants: &[u32],
        folded: impl Fn(u32) -> Option<&'a str>,
    ) -> Self {
        let (mut names, mut titles) = (HashSet::default(), HashSet::default());
        for commit in claimants.iter().map(|&at| &history[at as usize]) {
            let squashed = squashed_into(commit.message);
            names.extend(
                mentions(commit)
                    .map(|mention| mention.name)
                    .chain(squashed.and_then(Name::read))
                    .map(Key::name),
            );
            titles.extend(
                mentions(commit)
                    .filter_map(|mention| mention.quoted)
                    .chain(squashed)
                    .map(title_key),
            );
        }
        let mut commits: HashMap<_, Vec<_>> = HashMap::default();
        for (at, commit) in (0..).zip(history) {
            let title = commit.title;
            let picked_from = folded(at).into_iter().flat_map(origins).map(Name::Hash);
            let named = names_of(commit)
                .chain(picked_from)
                .map(|name| (Key::name(name), Known::As(name)));
            let own = commit
                .mentions
                .iter()
                .filter(|mention| mention.cue == Cue::Own);
            let by_trailer = own.map(|mention| (Key::name(mention.name), Known::ByTrailer));
            let by_title = (!titles.is_empty())
                .then(|| Key::title(title.text))
                .filter(|key| titles.contains(key));
            let keys = named
                .chain(by_trailer)
                .filter(|(key, _)| names.contains(key));
            for (key, known) in keys.chain(by_title.map(|key| (key, Known::ByTitle))) {
                commits.entry(key).or_default().push((at, known));
            }
        }
        Self { history, commits }
    }

    fn followup(&self, at: u32) -> Option<Followup> {
        let commit = &self.history[at as usize];
        let mut targets = Vec::new();
        let (mut is_sure, mut lacks_a_commit) = (false, false);
        for mention in mentions(commit) {
            let known = targets.len();
            targets.extend(self.named(at, mention.name, mention.cue));
            if targets.len() == known {
                let quoted = mention
                    .quoted
                    .filter(|quoted| Title::new(quoted).is_distinctive());
                targets.extend(quoted.and_then(|quoted| self.titled(at, quoted)));
            }
            is_sure |= mention.cue == Cue::Followup;
            // A pull request's number is often just a second name for the hash beside it.
            lacks_a_commit |= targets.len() == known
                && mention.cue == Cue::Followup
                && !matches!(mention.name, Name::Pull(_));
        }
        if let Some(subject) = squashed_into(commit.message) {
            is_sure = true;
            targets.extend(self.titled(at, subject));
            targets.extend(
                Name::read(subject)
                    .into_iter()
                    .flat_map(|name| self.named(at, name, Cue::Followup)),
            );
        }
        targets.sort_unstable();
        targets.dedup();
        (is_sure || !targets.is_empty()).then_some(Followup {
            commit: at,
            has_absent_target: lacks_a_commit || targets.is_empty(),
            targets,
        })
    }

    /// A hash names its commit or, if that isn't loaded, the commits picked from it. A number names
    /// the nearest earlier commit that has it.
    fn named(&self, at: u32, name: Name, cue: Cue) -> Vec<u32> {
        let own = &self.history[at as usize];
        let under = self
            .commits
            .get(&Key::name(name))
            .map_or(&[][..], Vec::as_slice);
        if let Name::Hash(hash) = name {
            let is_it = |known: Known| matches!(known, Known::As(Name::Hash(other)) if CommitId::is_same(hash, other));
            let found = under
                .iter()
                .take(MOST_PER_KEY)
                .filter(|&&(other, known)| other != at && is_it(known));
            let mut found: Vec<_> = found.map(|&(other, _)| other).collect();
            let has_hash = |&other: &u32| {
                let id = self.history[other as usize].id;
                id.is_some_and(|id| id.is_same(hash))
            };
            if found.iter().any(has_hash) {
                found.retain(has_hash);
            }
            return found;
        }
        // Two commits that both end in the number of the issue that they fix are not related by it.
        if own.title.pull.map(Name::Pull) == Some(name) {
            return Vec::new();
        }
        let fits =
            |(_, known): &&(u32, Known)| cue == Cue::Followup || !matches!(known, Known::ByTrailer);
        earlier(under, at)
            .find(fits)
            .map(|&(other, _)| other)
            .into_iter()
            .collect()
    }

    fn titled(&self, at: u32, subject: &str) -> Option<u32> {
        Some(
            earlier(self.commits.get(&title_key(subject))?, at)
                .next()?
                .0,
        )
    }
}

/// Nearest first.
fn earlier<T>(commits: &[(u32, T)], at: u32) -> impl Iterator<Item = &(u32, T)> {
    let before = &commits[..commits.partition_point(|(other, _)| *other < at)];
    before.iter().rev().take(MOST_PER_KEY)
}
