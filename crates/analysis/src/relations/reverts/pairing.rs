//! Goes through the history once, and records what each commit reverts or relands.

use foldhash::HashMap;
use model::SourceId;

use super::{
    Chains, HistoryCommit,
    chains::{ChainBuilder, ChangeId, State},
    claim::Claim,
    index::{ChangesByName, Index},
    keys::{Key, names_of},
    names::{MOST_TARGETS, Name},
    targets::{Absent, NEAR, Past},
    title::Title,
};
use crate::message::{Action, Merged, Subject, is_routine};

/// Within this many commits of a revert, a title counts as a reland even if its letter case,
/// punctuation or plurals differ from the reverted one.
const SOON: u32 = 50;

/// `history` must be in the order of landing, oldest first. Commits with the same id must already be
/// merged.
pub fn pair(history: &[HistoryCommit]) -> Chains {
    let claims: Vec<_> = (0..)
        .zip(history)
        .filter(|(_, commit)| commit.says_revert_or_reland)
        .filter_map(|(at, commit)| Some((at, Claim::read(commit)?)))
        .collect();
    if claims.is_empty() {
        return Chains::default();
    }
    let mut pass = Pass {
        past: Past {
            history,
            index: Index::for_claims(claims.iter().map(|(_, claim)| claim)),
            chains: ChainBuilder::default(),
            reverted: HashMap::default(),
            absent: ChangesByName::default(),
        },
        last_claims: (claims.iter())
            .map(|&(at, _)| {
                let HistoryCommit {
                    source, message, ..
                } = history[at as usize];
                (MessageInSource { source, message }, at)
            })
            .collect(),
        awaited: ChangesByName::default(),
        quoted_as: HashMap::default(),
        fuzzy_until: 0,
    };
    let mut claims = claims.iter().peekable();
    for at in (0..).take(history.len()) {
        let claim = claims.next_if(|(claimant, _)| *claimant == at);
        pass.visit(at, claim.map(|(_, claim)| claim));
    }
    pass.past.chains.finish()
}

/// GitHub's Revert button names no commit, and only quotes the title of the pull request. A pull
/// request that itself reverts has its commit in a chain already, so that commit is found instead.
fn topic_title<'a>(commit: &HistoryCommit<'a>) -> Option<Title<'a>> {
    let merged = commit.merges_topic.then(|| Merged::read(commit.message))?;
    let (title, mut subject) = (Title::of(merged.title?), Subject::default());
    subject.read(title.text);
    subject.action.is_none().then_some(title)
}

#[derive(PartialEq, Eq, Hash)]
struct MessageInSource<'a> {
    source: SourceId,
    message: &'a str,
}

/// The state in which a commit leaves a change.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Effect {
    change: ChangeId,
    state: State,
}

struct Pass<'a> {
    past: Past<'a>,
    /// The last revert or reland with each message in each file. It shows where files overlap.
    last_claims: HashMap<MessageInSource<'a>, u32>,
    /// These targets may still turn up, if the files were loaded out of order.
    awaited: ChangesByName<'a>,
    /// For each target that isn't loaded, the title that its revert quoted.
    quoted_as: HashMap<ChangeId, Key>,
    /// From this commit on, no revert is within `SOON` commits, so the slower fuzzy key is not needed.
    fuzzy_until: u32,
}

impl<'a> Pass<'a> {
    fn visit(&mut self, at: u32, claim: Option<&Claim<'a>>) {
        let title = self.past.title(at);
        let title_key = Key::title(title.text);
        let mut is_in_chain = claim.is_some_and(|claim| self.apply_claim(at, claim));
        for name in names_of(self.past.commit(at)) {
            if self.past.index.add(Key::name(name), at)
                && !is_in_chain
                && let Some(change) = self.awaited.take(name)
            {
                self.add_late_target(at, change);
                is_in_chain = true;
            }
        }
        if let Some(twin) = self.past.commit(at).twin {
            for name in names_of(twin) {
                self.past.index.add(Key::name(name), at);
            }
        }
        if !is_in_chain {
            self.detect_reland(at, title, title_key);
        }
        for key in [
            Some(title_key),
            Key::prefix(title.text),
            Key::suffix(title.text),
            topic_title(self.past.commit(at)).map(|title| Key::title(title.text)),
        ]
        .into_iter()
        .flatten()
        {
            self.past.index.add(key, at);
        }
    }

    fn add_late_target(&mut self, at: u32, id: ChangeId) {
        if let Some(revert) = self.past.chains.change(id).last_revert {
            self.past.chains.link(revert, at, Action::Revert);
        }
        self.past.chains.add_late_target(id, at);
        self.index_reverted(self.past.title(at), id);
    }

    /// A commit that doesn't call itself a reland is still one if it has a reverted change's title.
    /// A routine title is the exception, because it comes round again with other contents.
    fn detect_reland(&mut self, at: u32, title: Title, title_key: Key) {
        let past = &self.past;
        let same = past.reverted.get(&title_key);
        let retried = || past.reverted.get(&Key::title(title.first_attempt()?));
        let is_recent = |id: &&ChangeId| {
            past.chains
                .change(**id)
                .last_revert
                .is_some_and(|revert| at - revert < SOON)
        };
        let retyped = || {
            (at < self.fuzzy_until)
                .then(|| past.reverted.get(&Key::fuzzy(title.text)).filter(is_recent))?
        };
        let Some(&id) = same.or_else(retried).or_else(retyped) else {
            return;
        };
        let change = past.chains.change(id);
        let Some(revert) = change.last_revert.filter(|&revert| {
            change.is_reverted() && (at - revert <= NEAR || title.is_distinctive())
        }) else {
            return;
        };
        // Files without ids have no dates either, so they may have been loaded in any order. This
        // commit could then be the original and not a reland.
        let may_be_older =
            past.commit(at).id.is_none() && past.commit(at).source != past.commit(revert).source;
        // An identical message may be a reland, or a copy in an overlapping file. It is a copy if
        // its file goes on to repeat the revert too.
        let repeats_revert = (self.last_claims.get(&MessageInSource {
            source: past.commit(at).source,
            message: past.commit(revert).message,
        }))
        .is_some_and(|&copy| copy > at && past.are_copies(copy, revert));
        if same.is_some() && change.landings.is_empty() && may_be_older {
            self.add_late_target(at, id);
        } else if repeats_revert
            && change
                .landings
                .last()
                .is_some_and(|&last| past.are_copies(at, last))
        {
            self.past.chains.add_landing_copy(id, at);
            self.past.chains.link(revert, at, Action::Revert);
        } else if !is_routine(title.text) {
            self.set_state(at, id, State::Applied);
        }
    }

    /// Returns whether the claim changed or linked anything.
    fn apply_claim(&mut self, at: u32, claim: &Claim<'a>) -> bool {
        if self.skip_copied_revert(at, claim) {
            return true;
        }
        let targets = self.past.targets(at, claim);
        let chains = &mut self.past.chains;
        if claim.partial {
            targets
                .commits
                .iter()
                .for_each(|&target| chains.link(at, target, claim.verb));
            return !targets.commits.is_empty();
        }
        let says_revert = self.past.history[at as usize].action == Some(Action::Revert);
        let mut effects = Vec::new();
        for &target in &targets.commits {
            let state = match claim.verb {
                Action::Revert => {
                    chains.link(at, target, Action::Revert);
                    chains.state_after_reverting(target)
                }
                Action::Reland if says_revert => State::Reverted,
                Action::Reland => State::Applied,
            };
            effects.extend(
                chains
                    .changes_of(target)
                    .into_iter()
                    .map(|change| Effect { change, state }),
            );
        }
        effects.sort_unstable();
        effects.dedup_by_key(|effect| effect.change);
        let relands =
            !effects.is_empty() && effects.iter().all(|effect| effect.state == State::Applied);
        // A reland's extra work, such as a fix, belongs to the change and is reverted with it. A
        // revert's extra work doesn't, so that commit must stay in the net result.
        if effects.len() > MOST_TARGETS
            || (claim.does_other_work && !effects.is_empty() && !relands)
        {
            chains.never_cancel(at);
        }
        for &Effect { change, state } in effects.iter().take(MOST_TARGETS) {
            self.set_state(at, change, state);
        }
        if says_revert && !relands {
            targets
                .absent
                .into_iter()
                .for_each(|absent| self.revert_absent(at, absent));
            return true;
        }
        if claim.verb == Action::Reland && !says_revert {
            // A later revert may quote the original title and mean this reland.
            for quotation in &claim.quotations {
                self.past.index.add(Key::title(quotation.title.text), at);
            }
        }
        !effects.is_empty()
    }

    fn revert_absent(&mut self, at: u32, absent: Absent<'a>) {
        let id = self.past.chains.add_change(State::Applied);
        self.past.chains.set_state(id, at, State::Reverted);
        self.fuzzy_until = at.saturating_add(SOON);
        if let Some(title) = absent.title {
            self.quoted_as.insert(id, Key::title(title.text));
            self.index_reverted(title, id);
        }
        for name in absent.names {
            self.past.absent.insert(name, id);
            // A pull request isn't awaited, because later subjects that only mention it also end in
            // its number.
            if !matches!(name, Name::Pull(_)) {
                self.awaited.insert(name, id);
            }
        }
    }

    /// Records that the commit applies or reverts the change, and links it to the chain's earlier commits.
    fn set_state(&mut self, at: u32, id: ChangeId, state: State) {
        let applies = state == State::Applied;
        let chains = &mut self.past.chains;
        let change = chains.change(id);
        let (first, last) = (
            change.landings.first().copied(),
            change.landings.last().copied(),
        );
        let undone = match (change.state, state) {
            (State::Reverted, State::Applied) => change.last_revert,
            (State::Applied, State::Reverted) => last,
            _ => None,
        };
        if let Some(undone) = undone {
            chains.link(at, undone, Action::Revert);
        }
        if let Some(last) = last.filter(|_| applies) {
            chains.link(at, last, Action::Reland);
        }
        chains.set_state(id, at, state);
        if let Some(&key) = self.quoted_as.get(&id).filter(|_| applies) {
            self.past.index.add(key, at);
        }
        for landing in [first, last.filter(|_| last != first)]
            .into_iter()
            .flatten()
        {
            let title = self.past.title(landing);
            if state == State::Reverted {
                self.fuzzy_until = at.saturating_add(SOON);
                self.index_reverted(title, id);
                self.revert_copies(at, landing, id);
            } else {
                // A later revert may quote an earlier landing's title and mean this reland.
                self.past.index.add(Key::title(title.text), at);
            }
        }
    }

    fn index_reverted(&mut self, title: Title, id: ChangeId) {
        self.past.reverted.insert(Key::title(title.text), id);
        if title.is_distinctive() {
            self.past.reverted.insert(Key::fuzzy(title.text), id);
        }
    }

    /// Overlapping files can list a commit twice. Its revert then applies to both copies.
    fn revert_copies(&mut self, at: u32, landing: u32, id: ChangeId) {
        let past = &mut self.past;
        let same_title = past
            .index
            .nearest(Some(Key::title(past.title(landing).text)));
        let copies: Vec<_> = same_title
            .filter(|&other| past.are_copies(other, landing) && !past.chains.contains(other))
            .collect();
        for copy in copies {
            past.chains.add_landing_copy(id, copy);
            past.chains.link(at, copy, Action::Revert);
        }
    }

    /// If another file already listed this same revert, records it as a copy and returns true.
    fn skip_copied_revert(&mut self, at: u32, claim: &Claim) -> bool {
        let past = &mut self.past;
        let quoted = claim
            .quotations
            .first()
            .map(|quotation| Key::title(quotation.title.text));
        let Some(&id) = quoted.and_then(|key| past.reverted.get(&key)) else {
            return false;
        };
        let change = past.chains.change(id);
        if !(change.is_reverted()
            && change
                .last_revert
                .is_some_and(|original| past.are_copies(at, original)))
        {
            return false;
        }
        if let Some(&landing) = change.landings.last() {
            past.chains.link(at, landing, Action::Revert);
            past.chains.add_revert_copy(id, at);
        }
        true
    }
}
