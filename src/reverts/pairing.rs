//! The pass over the history, which enters each commit's part in the ledger.

use foldhash::HashMap;

use super::{
    Chains, Landed,
    claim::Claim,
    index::{Index, Key, names_of},
    ledger::{ChangeId, Ledger},
    names::{MOST_TARGETS, Name},
    targets::{Absent, NEAR, Past},
    title::Title,
};
use crate::message::Action;

/// For this many commits after a revert, a subject that is nearly the same relands its change too.
const SOON: u32 = 50;

/// `history` is in landing order, oldest first, with equal ids already merged.
pub fn pair(history: &[Landed]) -> Chains {
    let claims: Vec<_> = (0..)
        .zip(history)
        .filter_map(|(at, commit)| Some((at, Claim::read(commit)?)))
        .collect();
    if claims.is_empty() {
        return Chains::default();
    }
    let mut pass = Pass {
        past: Past {
            history,
            index: Index::wanting(claims.iter().map(|(_, claim)| claim)),
            ledger: Ledger::default(),
            taken_out: HashMap::default(),
        },
        last_claims: (claims.iter())
            .map(|&(at, _)| {
                (
                    (history[at as usize].source, history[at as usize].message),
                    at,
                )
            })
            .collect(),
        awaited: HashMap::default(),
        quoted_as: HashMap::default(),
        soon_ends: 0,
    };
    let mut claims = claims.iter().peekable();
    for at in (0..).take(history.len()) {
        let claim = claims.next_if(|(claimant, _)| *claimant == at);
        pass.take(at, claim.map(|(_, claim)| claim));
    }
    pass.past.ledger.close()
}

struct Pass<'a> {
    past: Past<'a>,
    /// By file and message: the last commit that claims something in those words.
    last_claims: HashMap<(u32, &'a str), u32>,
    /// Targets that were absent when they were reverted, and may yet come if the list is out of order.
    awaited: HashMap<Key, (Name<'a>, ChangeId)>,
    /// The title under which each absent target was reverted.
    quoted_as: HashMap<ChangeId, Key>,
    /// Past this commit no revert is recent, which spares working out gists.
    soon_ends: u32,
}

impl<'a> Pass<'a> {
    fn take(&mut self, at: u32, claim: Option<&Claim<'a>>) {
        let title = self.past.title(at);
        let title_key = Key::title(title.text);
        let mut entered = claim.is_some_and(|claim| self.enter(at, claim));
        for name in names_of(self.past.commit(at), title) {
            let key = Key::name(name);
            if self.past.index.add(key, at)
                && !entered
                && let Some(&(_, id)) = self
                    .awaited
                    .get(&key)
                    .filter(|(awaited, _)| awaited.is_same(name))
            {
                self.awaited.remove(&key);
                self.land_late(at, id);
                entered = true;
            }
        }
        if !entered {
            self.land_again(at, title, title_key);
        }
        for key in [
            Some(title_key),
            Key::head(title.text),
            Key::tail(title.text),
        ]
        .into_iter()
        .flatten()
        {
            self.past.index.add(key, at);
        }
    }

    fn land_late(&mut self, at: u32, id: ChangeId) {
        if let Some(revert) = self.past.ledger.change(id).last_revert {
            self.past.ledger.link(revert, at, Action::Revert);
        }
        self.past.ledger.land_late(id, at);
        self.remember(self.past.title(at), id);
    }

    /// A commit that claims nothing may have the subject of a change that is out.
    fn land_again(&mut self, at: u32, title: Title, title_key: Key) {
        let past = &self.past;
        let same = past.taken_out.get(&title_key);
        let retried = || past.taken_out.get(&Key::title(title.first_attempt()?));
        let is_recent = |id: &&ChangeId| {
            past.ledger
                .change(**id)
                .last_revert
                .is_some_and(|revert| at - revert < SOON)
        };
        let retyped = || {
            (at < self.soon_ends)
                .then(|| past.taken_out.get(&Key::gist(title.text)).filter(is_recent))?
        };
        let Some(&id) = same.or_else(retried).or_else(retyped) else {
            return;
        };
        let change = past.ledger.change(id);
        let Some(revert) = change
            .last_revert
            .filter(|&revert| change.out && (at - revert <= NEAR || title.is_distinctive()))
        else {
            return;
        };
        // Text with no ids has no dates either, so its files may have been loaded in any order.
        let may_be_older =
            past.commit(at).id.is_none() && past.commit(at).source != past.commit(revert).source;
        // A reland may repeat the message to the letter, but then its file doesn't repeat the revert.
        let repeats_revert = (self
            .last_claims
            .get(&(past.commit(at).source, past.commit(revert).message)))
        .is_some_and(|&copy| copy > at && past.are_copies(copy, revert));
        if same.is_some() && change.landings.is_empty() && may_be_older {
            self.land_late(at, id);
        } else if repeats_revert
            && change
                .landings
                .last()
                .is_some_and(|&last| past.are_copies(at, last))
        {
            self.past.ledger.add_copy(id, at);
            self.past.ledger.link(revert, at, Action::Revert);
        } else {
            self.turn(at, id, false);
        }
    }

    /// Says whether the claim came to anything.
    fn enter(&mut self, at: u32, claim: &Claim<'a>) -> bool {
        if self.discount_copy(at, claim) {
            return true;
        }
        let targets = self.past.targets(at, claim);
        let ledger = &mut self.past.ledger;
        if claim.partial {
            targets
                .commits
                .iter()
                .for_each(|&target| ledger.link(at, target, claim.verb));
            return !targets.commits.is_empty();
        }
        let says_revert = self.past.history[at as usize].action == Some(Action::Revert);
        let mut turns = Vec::new();
        for &target in &targets.commits {
            let out = match claim.verb {
                Action::Revert => {
                    ledger.link(at, target, Action::Revert);
                    !ledger.takes_out(target)
                }
                Action::Reland => says_revert,
            };
            turns.extend(ledger.changes_of(target).into_iter().map(|id| (id, out)));
        }
        turns.sort_unstable();
        turns.dedup_by_key(|(id, _)| *id);
        let comes_back = !turns.is_empty() && turns.iter().all(|&(_, out)| !out);
        // What a reland does besides is a part of the change, but a revert's other work is not.
        if turns.len() > MOST_TARGETS || (claim.aside && !turns.is_empty() && !comes_back) {
            ledger.keep(at);
        }
        for &(id, out) in turns.iter().take(MOST_TARGETS) {
            self.turn(at, id, out);
        }
        if says_revert && !comes_back {
            targets
                .absent
                .into_iter()
                .for_each(|absent| self.revert_absent(at, absent));
            return true;
        }
        if claim.verb == Action::Reland && !says_revert {
            // The next revert may quote the change as this commit does.
            for quotation in &claim.quotations {
                self.past.index.add(Key::title(quotation.title.text), at);
            }
        }
        !turns.is_empty()
    }

    fn revert_absent(&mut self, at: u32, absent: Absent<'a>) {
        let id = self.past.ledger.open(false);
        self.past.ledger.turn(id, at, true);
        self.soon_ends = at.saturating_add(SOON);
        if let Some(title) = absent.title {
            self.quoted_as.insert(id, Key::title(title.text));
            self.remember(title, id);
        }
        for name in absent.names {
            self.past.taken_out.insert(Key::name(name), id);
            // A pull request's number comes again in the subjects that speak of it.
            if !matches!(name, Name::Pull(_)) {
                self.awaited.insert(Key::name(name), (name, id));
            }
        }
    }

    fn turn(&mut self, at: u32, id: ChangeId, out: bool) {
        let ledger = &mut self.past.ledger;
        let change = ledger.change(id);
        let (first, last) = (
            change.landings.first().copied(),
            change.landings.last().copied(),
        );
        let undone = match (change.out, out) {
            (true, false) => change.last_revert,
            (false, true) => last,
            _ => None,
        };
        if let Some(undone) = undone {
            ledger.link(at, undone, Action::Revert);
        }
        if let Some(last) = last.filter(|_| !out) {
            ledger.link(at, last, Action::Reland);
        }
        ledger.turn(id, at, out);
        if let Some(&key) = self.quoted_as.get(&id).filter(|_| !out) {
            self.past.index.add(key, at);
        }
        for landing in [first, last.filter(|_| last != first)]
            .into_iter()
            .flatten()
        {
            let title = self.past.title(landing);
            if out {
                self.soon_ends = at.saturating_add(SOON);
                self.remember(title, id);
                self.revert_copies(at, landing, id);
            } else {
                // The next revert may quote the change under its old title.
                self.past.index.add(Key::title(title.text), at);
            }
        }
    }

    fn remember(&mut self, title: Title, id: ChangeId) {
        self.past.taken_out.insert(Key::title(title.text), id);
        if title.is_distinctive() {
            self.past.taken_out.insert(Key::gist(title.text), id);
        }
    }

    /// Files that overlap list a commit twice, and its revert takes out both.
    fn revert_copies(&mut self, at: u32, landing: u32, id: ChangeId) {
        let past = &mut self.past;
        let namesakes = past
            .index
            .nearest(Some(Key::title(past.title(landing).text)));
        let copies: Vec<_> = namesakes
            .filter(|&other| past.are_copies(other, landing) && !past.ledger.knows(other))
            .collect();
        for copy in copies {
            past.ledger.add_copy(id, copy);
            past.ledger.link(at, copy, Action::Revert);
        }
    }

    /// Says whether this very revert has been counted in another file.
    fn discount_copy(&mut self, at: u32, claim: &Claim) -> bool {
        let past = &mut self.past;
        let quoted = claim
            .quotations
            .first()
            .map(|quotation| Key::title(quotation.title.text));
        let Some(&id) = quoted.and_then(|key| past.taken_out.get(&key)) else {
            return false;
        };
        let change = past.ledger.change(id);
        if !(change.out
            && change
                .last_revert
                .is_some_and(|original| past.are_copies(at, original)))
        {
            return false;
        }
        if let Some(&landing) = change.landings.last() {
            past.ledger.link(at, landing, Action::Revert);
            past.ledger.discount(id, at);
        }
        true
    }
}
