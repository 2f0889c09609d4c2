//! Finds the commits that a claim means, among those that came before it.

use foldhash::HashMap;

use super::{
    Landed,
    claim::Claim,
    index::{Index, Key},
    ledger::{ChangeId, Ledger},
    names::Name,
    quotation::Quotation,
    title::Title,
};
use crate::message::{Action, after_tags};

/// A subject that isn't distinctive means the same change only within this many commits, unless it is quoted.
pub const NEAR: u32 = 1000;

/// What is known of the history so far.
pub struct Past<'a> {
    pub history: &'a [Landed<'a>],
    pub index: Index,
    pub ledger: Ledger,
    /// Each change that has been reverted, under its title and the names that its revert used.
    pub taken_out: HashMap<Key, ChangeId>,
}

pub struct Targets<'a> {
    pub commits: Vec<u32>,
    pub absent: Vec<Absent<'a>>,
}

/// What a target that isn't in the list was called.
pub struct Absent<'a> {
    pub names: Vec<Name<'a>>,
    pub title: Option<Title<'a>>,
}

impl<'a> Past<'a> {
    pub fn commit(&self, at: u32) -> &'a Landed<'a> {
        &self.history[at as usize]
    }

    pub fn title(&self, at: u32) -> Title<'a> {
        Title::of(self.commit(at).message)
    }

    /// Whether two files list one commit, and no ids have shown that.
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
                .or_else(|| self.reverted_as(Key::name(name), claim))
            {
                Some(commit) => commits.push(commit),
                None => unknown.push(name),
            }
        }
        // One target often has a name of each kind, so the commonest kind tells how many there are.
        let named = Name::by_kind(&claim.names)
            .map(|names| names.len())
            .max()
            .unwrap_or(0);
        let quoted = claim
            .quotations
            .iter()
            .filter(|quotation| !quotation.bare)
            .count();
        let meant = (named + usize::from(claim.names_add)).max(quoted).max(1);
        let contradicted = claim.verb == Action::Revert
            && !claim.names_add
            && unknown.iter().any(|name| matches!(name, Name::Hash(_)));

        let mut titles = Vec::new();
        let settled = !commits.is_empty() && !claim.names_add && quoted <= commits.len();
        for quotation in claim.quotations.iter().filter(|_| !settled) {
            if commits.len() >= meant
                || commits
                    .iter()
                    .any(|&commit| self.title(commit).text == quotation.title.text)
            {
                continue;
            }
            let commit = self
                .reverted_as(Key::title(quotation.title.text), claim)
                .or_else(|| self.by_quotation(at, quotation, claim.verb));
            match commit.filter(|&commit| !contradicted || self.may_be_rehashed(commit, quotation))
            {
                Some(commit) => commits.push(commit),
                None => titles.push(quotation.title),
            }
        }
        commits.sort_unstable();
        commits.dedup();
        let unknown: Vec<_> = Name::by_kind(&unknown).collect();
        let absent = (0..meant.saturating_sub(commits.len())).map(|nth| Absent {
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

    fn by_name(&self, name: Name) -> Option<u32> {
        self.index.nearest(Some(Key::name(name))).find(|&commit| {
            match (name, self.commit(commit).id) {
                (Name::Hash(_), Some(id)) => name.is_same(Name::Hash(id)),
                _ => true,
            }
        })
    }

    /// For a reland, a commit of the reverted change that it names: the revert, if the rest is absent.
    fn reverted_as(&self, key: Key, claim: &Claim) -> Option<u32> {
        let change = self.ledger.change(*self.taken_out.get(&key)?);
        let commit = change.landings.last().copied().or(change.last_revert);
        commit.filter(|_| change.out && claim.verb == Action::Reland)
    }

    fn by_quotation(&mut self, at: u32, quotation: &Quotation, verb: Action) -> Option<u32> {
        let Title { text, pull } = quotation.title;
        let key = Key::title(text);
        if verb == Action::Revert {
            self.index
                .drop_spent(key, |commit| self.ledger.is_undone(commit));
        }
        let fits = |commit: &u32| {
            let is_another_pull = pull
                .zip(self.title(*commit).pull)
                .is_some_and(|(quoted, own)| quoted != own);
            let is_a_long_shot =
                quotation.bare && at - commit > NEAR && !quotation.title.is_distinctive();
            !(is_another_pull
                || is_a_long_shot
                || verb == Action::Revert && self.ledger.is_undone(*commit))
        };
        let starts_so = |commit: &u32| {
            // git joins the lines of a first paragraph into the subject that it quotes.
            let mut message = self
                .commit(*commit)
                .message
                .bytes()
                .map(|byte| if byte == b'\n' { b' ' } else { byte });
            (quotation.cut || text.len() > self.title(*commit).text.len())
                && text.bytes().all(|byte| message.next() == Some(byte))
        };
        let quoted = after_tags(text);
        let ends_so = |commit: &u32| {
            let title = self.title(*commit).text;
            let own = after_tags(title);
            // One side may drop the tags, but other tags make it another commit.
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
                    .nearest(Key::head(text))
                    .filter(fits)
                    .find(starts_so)
            })
            .or_else(|| {
                self.index
                    .nearest(Key::tail(text))
                    .filter(fits)
                    .find(ends_so)
            })
    }

    /// Whether a commit can be the target although the revert names a hash that is not its own. Rebases,
    /// cherry-picks and mirrors change hashes, but a subject that is short or used again proves nothing.
    fn may_be_rehashed(&self, commit: u32, quotation: &Quotation) -> bool {
        let title = self.title(commit);
        let namesakes = self
            .index
            .nearest(Some(Key::title(title.text)))
            .filter(|&other| !self.ledger.is_undone(other));
        let has_hash = self
            .commit(commit)
            .id
            .is_some_and(|id| matches!(Name::read(id), Some(Name::Hash(_))));
        !has_hash
            || (title.pull.is_some() && title.pull == quotation.title.pull)
            || (title.is_distinctive() && namesakes.count() <= 1)
    }
}
