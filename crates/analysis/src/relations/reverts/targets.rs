//! Finds the commits that a claim refers to, among those that came before it.

use foldhash::HashMap;

use super::{
    HistoryCommit,
    chains::{ChainBuilder, ChangeId},
    claim::Claim,
    index::{ChangesByName, Index},
    keys::Key,
    names::Name,
    quotation::Quotation,
    title::Title,
};
use crate::message::{Action, after_tags};

/// Two commits with the same short title count as one change only if they are at most this far
/// apart. A title in quotation marks has no such limit.
pub const NEAR: u32 = 1000;

/// What is known about the commits before the one that is being paired.
pub struct Past<'a> {
    pub history: &'a [HistoryCommit<'a>],
    pub index: Index,
    pub chains: ChainBuilder,
    /// Every change that was ever reverted, keyed by its title.
    pub reverted: HashMap<Key, ChangeId>,
    pub absent: ChangesByName<'a>,
}

pub struct Targets<'a> {
    pub commits: Vec<u32>,
    pub absent: Vec<Absent<'a>>,
}

/// A target that isn't loaded, as the claim describes it.
pub struct Absent<'a> {
    pub names: Vec<Name<'a>>,
    pub title: Option<Title<'a>>,
}

impl<'a> Past<'a> {
    pub fn commit(&self, at: u32) -> &'a HistoryCommit<'a> {
        &self.history[at as usize]
    }

    pub fn title(&self, at: u32) -> Title<'a> {
        self.commit(at).title
    }

    /// Whether these are one commit listed by two files. Copies that both have ids were merged before
    /// pairing, so only those without are left.
    pub fn are_copies(&self, one: u32, other: u32) -> bool {
        let (one, other) = (self.commit(one), self.commit(other));
        (one.id.is_none() || other.id.is_none())
            && one.source != other.source
            && one.message == other.message
    }

    pub fn targets(&mut self, at: u32, claim: &Claim<'a>) -> Targets<'a> {
        let mut commits = Vec::new();
        let mut unknown = Vec::new();
        for &name in &claim.names {
            match self
                .by_name(name)
                .or_else(|| self.reland_target(self.absent.get(name)?, claim))
            {
                Some(commit) => commits.push(commit),
                None => unknown.push(name),
            }
        }
        // A message often names one target twice, for example by hash and by pull request. The
        // number of targets is therefore the largest number of names of one kind.
        let named = Name::by_kind(&claim.names)
            .map(|names| names.len())
            .max()
            .unwrap_or(0);
        let quoted = claim
            .quotations
            .iter()
            .filter(|quotation| !quotation.bare)
            .count();
        let target_count = (named + usize::from(claim.names_are_extra))
            .max(quoted)
            .max(1);
        let names_unknown_hash = claim.verb == Action::Revert
            && !claim.names_are_extra
            && unknown.iter().any(|name| matches!(name, Name::Hash(_)));

        let mut titles = Vec::new();
        let found_all_by_name =
            !commits.is_empty() && !claim.names_are_extra && quoted <= commits.len();
        for quotation in claim.quotations.iter().filter(|_| !found_all_by_name) {
            if commits.len() >= target_count
                || commits
                    .iter()
                    .any(|&commit| self.title(commit).text == quotation.title.text)
            {
                continue;
            }
            let commit = self
                .reverted
                .get(&Key::title(quotation.title.text))
                .and_then(|&change| self.reland_target(change, claim))
                .or_else(|| self.by_quotation(at, quotation, claim.verb));
            match commit
                .filter(|&commit| !names_unknown_hash || self.may_be_rehashed(commit, quotation))
            {
                Some(commit) => commits.push(commit),
                None => titles.push(quotation.title),
            }
        }
        if commits.is_empty() {
            commits.extend(
                claim
                    .hints
                    .iter()
                    .find_map(|&name| self.still_reverted(name, claim)),
            );
        }
        commits.sort_unstable();
        commits.dedup();
        let unknown: Vec<_> = Name::by_kind(&unknown).collect();
        let absent = (0..target_count.saturating_sub(commits.len())).map(|nth| Absent {
            names: unknown
                .iter()
                .filter_map(|names| names.iter().nth_back(nth))
                .copied()
                .collect(),
            title: titles.iter().nth_back(nth).copied(),
        });
        Targets {
            absent: absent.collect(),
            commits,
        }
    }

    /// The commit of this name, if it is a revert or was reverted, and the change hasn't come back.
    fn still_reverted(&self, name: Name, claim: &Claim) -> Option<u32> {
        let loaded = self
            .by_name(name)
            .filter(|&commit| self.chains.is_left_reverted(commit));
        loaded.or_else(|| self.reland_target(self.absent.get(name)?, claim))
    }

    fn by_name(&self, name: Name) -> Option<u32> {
        self.index.nearest(Some(Key::name(name))).find(|&commit| {
            let commit = self.commit(commit);
            let mut ids = [Some(commit), commit.twin].into_iter().flatten();
            !matches!(name, Name::Hash(_))
                || ids.any(|it| it.id.is_some_and(|id| name.is_same(Name::Hash(id))))
        })
    }

    /// If the claim relands this reverted change, its target is the change's last landing, or the
    /// revert if no landing is loaded.
    fn reland_target(&self, change: ChangeId, claim: &Claim) -> Option<u32> {
        let change = self.chains.change(change);
        let commit = change.landings.last().copied().or(change.last_revert);
        commit.filter(|_| change.is_reverted() && claim.verb == Action::Reland)
    }

    fn by_quotation(&mut self, at: u32, quotation: &Quotation, verb: Action) -> Option<u32> {
        let Title { text, pull } = quotation.title;
        let key = Key::title(text);
        if verb == Action::Revert {
            self.index
                .drop_undone(key, |commit| self.chains.is_undone(commit));
        }
        let fits = |commit: &u32| {
            let is_another_pull = pull
                .zip(self.title(*commit).pull)
                .is_some_and(|(quoted, own)| quoted != own);
            let is_too_far =
                quotation.bare && at - commit > NEAR && !quotation.title.is_distinctive();
            !(is_another_pull
                || is_too_far
                || verb == Action::Revert && self.chains.is_undone(*commit))
        };
        let has_same_start = |commit: &u32| {
            // `git revert` quotes the whole first paragraph, with its lines joined.
            let mut message = self
                .commit(*commit)
                .message
                .bytes()
                .map(|byte| if byte == b'\n' { b' ' } else { byte });
            (quotation.cut || text.len() > self.title(*commit).text.len())
                && text.bytes().all(|byte| message.next() == Some(byte))
        };
        let quoted = after_tags(text);
        let has_same_end = |commit: &u32| {
            let title = self.title(*commit).text;
            let own = after_tags(title);
            // Either side may leave out the tags. If both have tags and they differ, this is another
            // commit.
            let tags_agree = own.len() == title.len()
                || quoted.len() == text.len()
                || title.eq_ignore_ascii_case(text);
            tags_agree && own.eq_ignore_ascii_case(quoted)
        };
        let numbered = || self.index.nearest(Key::pull(quotation.title));
        (numbered().find(|&commit| self.title(commit).text == text))
            .or_else(|| self.index.nearest(Some(key)).find(fits))
            .or_else(|| {
                numbered().find(|&commit| self.commit(commit).source == self.commit(at).source)
            })
            .or_else(|| {
                self.index
                    .nearest(Key::prefix(text))
                    .filter(fits)
                    .find(has_same_start)
            })
            .or_else(|| {
                self.index
                    .nearest(Key::suffix(text))
                    .filter(fits)
                    .find(has_same_end)
            })
    }

    /// Whether a commit with the quoted title can be the target although the revert names another
    /// hash. Rebases, cherry-picks and mirrors do change hashes, but the title is enough evidence
    /// only if it is long and unique.
    fn may_be_rehashed(&self, commit: u32, quotation: &Quotation) -> bool {
        let title = self.title(commit);
        let same_title = self
            .index
            .nearest(Some(Key::title(title.text)))
            .filter(|&other| !self.chains.is_undone(other));
        let has_hash = self.commit(commit).id.is_some_and(|id| !id.is_number());
        !has_hash
            || (title.pull.is_some() && title.pull == quotation.title.pull)
            || (title.is_distinctive() && same_title.count() <= 1)
    }
}
