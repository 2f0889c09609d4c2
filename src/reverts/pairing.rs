//! The pass over the history, which finds each claim's targets and enters them in the ledger.

use foldhash::HashMap;

use super::{
    Chains, Landed,
    claim::{Claim, Quotation},
    index::{Index, Key, names_of},
    ledger::{ChangeId, Ledger},
    names::{MOST_TARGETS, Name},
    title::Title,
};
use crate::message::{Action, after_tags};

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
        history,
        index: Index::wanting(claims.iter().map(|(_, claim)| claim)),
        ledger: Ledger::default(),
        taken_out: HashMap::default(),
    };
    let mut claims = claims.iter().peekable();
    for (at, commit) in (0..).zip(history) {
        let title = Title::of(commit.message);
        let title_key = Key::title(title.text);
        let entered = claims
            .next_if(|(claimant, _)| *claimant == at)
            .is_some_and(|(_, claim)| pass.enter(at, claim));
        let mut awaited = None;
        for name in names_of(commit, title) {
            let key = Key::name(name);
            // Any commit with a name that is wanted again was awaited, unless it is a pull request's number.
            if pass.index.add(key, at) && !matches!(name, Name::Pull(_)) {
                awaited = awaited.or(pass.taken_out.get(&key).copied());
            }
        }
        if !entered {
            pass.arrive(at, title, title_key, awaited);
        }
        for key in [
            Some(title_key),
            Key::head(title.text),
            Key::tail(title.text),
        ]
        .into_iter()
        .flatten()
        {
            pass.index.add(key, at);
        }
    }
    pass.ledger.close()
}

struct Pass<'a> {
    history: &'a [Landed<'a>],
    index: Index,
    ledger: Ledger,
    /// Each change that has been reverted, under its title and the names that its revert used.
    taken_out: HashMap<Key, ChangeId>,
}

/// What a claim was found to mean.
#[derive(Default)]
struct Found {
    commits: Vec<u32>,
    /// For each target that is absent, the keys that it was called by.
    absent: Vec<Vec<Key>>,
}

impl Pass<'_> {
    fn commit(&self, at: u32) -> &Landed<'_> {
        &self.history[at as usize]
    }

    fn title(&self, at: u32) -> Title<'_> {
        Title::of(self.commit(at).message)
    }

    /// A commit that claims nothing may be a reverted change coming back, or one listed after its revert.
    fn arrive(&mut self, at: u32, title: Title, title_key: Key, awaited: Option<ChangeId>) {
        let retried = || {
            Some(title.first_attempt())
                .filter(|text| text.len() < title.text.len())
                .and_then(|text| self.taken_out.get(&Key::title(text)))
        };
        let Some(id) = awaited.or_else(|| self.taken_out.get(&title_key).or_else(retried).copied())
        else {
            return;
        };
        let change = self.ledger.change(id);
        let Some(revert) = change.last_revert else {
            return;
        };
        // Text with no ids has no dates either, so its files may have been loaded in any order.
        let may_be_older = self.commit(at).id.is_none()
            && self.commit(at).source != self.commit(revert).source
            && self.taken_out.contains_key(&title_key);
        if awaited.is_some() || (change.out && change.landings.is_empty() && may_be_older) {
            self.ledger.link(revert, at, Action::Revert);
            self.ledger.land_late(id, at);
            self.taken_out.insert(title_key, id);
        } else if change.out {
            match change.landings.last() {
                Some(&landing) => self.ledger.link(at, landing, Action::Reland),
                None => self.ledger.link(at, revert, Action::Revert),
            }
            self.ledger.turn(id, at, false);
        }
    }

    /// Says whether the claim came to anything.
    fn enter(&mut self, at: u32, claim: &Claim) -> bool {
        if let Some(original) = self.repeated(at, claim) {
            self.ledger.discount(at);
            if let Some(&landing) = self.ledger.change(original).landings.last() {
                self.ledger.link(at, landing, Action::Revert);
            }
            return true;
        }
        let found = self.find(at, claim);
        if claim.partial {
            for &target in &found.commits {
                self.ledger.link(at, target, claim.verb);
            }
            return !found.commits.is_empty();
        }
        let says_revert = self.commit(at).action == Some(Action::Revert);
        let mut turns = Vec::new();
        for &target in &found.commits {
            let out = match claim.verb {
                Action::Revert => !self.ledger.takes_out(target),
                Action::Reland => says_revert,
            };
            if claim.verb == Action::Revert {
                self.ledger.link(at, target, Action::Revert);
            }
            turns.extend(
                self.ledger
                    .changes_of(target)
                    .into_iter()
                    .map(|id| (id, out)),
            );
        }
        turns.sort_unstable();
        turns.dedup_by_key(|(id, _)| *id);
        let comes_back = turns.iter().all(|&(_, out)| !out);
        // What a reland does besides is a part of the change, but a revert's other work is not.
        if turns.len() > MOST_TARGETS || (claim.aside && !comes_back) {
            self.ledger.keep(at);
        }
        for &(id, out) in turns.iter().take(MOST_TARGETS) {
            self.turn(at, id, out);
        }
        if says_revert && (turns.is_empty() || !comes_back) {
            for keys in found.absent {
                let id = self.ledger.open(false);
                self.ledger.turn(id, at, true);
                self.taken_out.extend(keys.into_iter().map(|key| (key, id)));
            }
            return true;
        }
        !turns.is_empty()
    }

    fn turn(&mut self, at: u32, id: ChangeId, out: bool) {
        let change = self.ledger.change(id);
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
            self.ledger.link(at, undone, Action::Revert);
        }
        if let Some(last) = last.filter(|_| !out) {
            self.ledger.link(at, last, Action::Reland);
        }
        self.ledger.turn(id, at, out);
        for landing in [first, last].into_iter().flatten() {
            let key = Key::title(self.title(landing).text);
            if out {
                self.taken_out.insert(key, id);
            } else {
                // The next revert may quote the change under its old title.
                self.index.add(key, at);
            }
        }
    }

    /// The change that this very revert took out in another file, where no ids show that the two are one.
    fn repeated(&self, at: u32, claim: &Claim) -> Option<ChangeId> {
        let id = *self
            .taken_out
            .get(&Key::title(claim.quotations.first()?.title.text))?;
        let change = self.ledger.change(id);
        let (copy, original) = (self.commit(at), self.commit(change.last_revert?));
        let lacks_an_id = copy.id.is_none() || original.id.is_none();
        (change.out
            && lacks_an_id
            && copy.source != original.source
            && copy.message == original.message)
            .then_some(id)
    }

    fn find(&mut self, at: u32, claim: &Claim) -> Found {
        let mut found = Found::default();
        // One target often has a name of each kind, so the kind with the most names gives their number.
        let mut unknown: [Vec<Key>; 4] = Default::default();
        let mut counts = [0; 4];
        for &name in &claim.names {
            let kind = match name {
                Name::Hash(_) => 0,
                Name::Revision(_) => 1,
                Name::Pull(_) => 2,
            };
            counts[kind] += 1;
            match self
                .by_name(name)
                .or_else(|| self.revert_of(Key::name(name), claim))
            {
                Some(commit) => found.commits.push(commit),
                None => unknown[kind].push(Key::name(name)),
            }
        }
        let named = counts.into_iter().max().unwrap_or(0);
        let all_named = !found.commits.is_empty()
            && !claim.names_add
            && claim.quotations.len() <= found.commits.len();
        for quotation in claim.quotations.iter().filter(|_| !all_named) {
            let key = Key::title(quotation.title.text);
            if found
                .commits
                .iter()
                .any(|&commit| self.title(commit).text == quotation.title.text)
            {
                continue;
            }
            let contradicted =
                !claim.names_add && claim.verb == Action::Revert && !unknown[0].is_empty();
            let commit = self
                .revert_of(key, claim)
                .or_else(|| self.by_quotation(at, quotation, claim.verb));
            match commit.filter(|&commit| !contradicted || self.may_be_rehashed(commit, quotation))
            {
                Some(commit) => found.commits.push(commit),
                None => unknown[3].push(key),
            }
        }
        found.commits.sort_unstable();
        found.commits.dedup();
        let meant = (named + usize::from(claim.names_add))
            .max(claim.quotations.len())
            .max(1);
        found.absent = (0..meant.saturating_sub(found.commits.len()))
            .map(|nth| {
                unknown
                    .iter()
                    .filter_map(|keys| keys.iter().nth_back(nth))
                    .copied()
                    .collect()
            })
            .collect();
        found
    }

    fn by_name(&self, name: Name) -> Option<u32> {
        self.index.nearest(Some(Key::name(name))).find(|&commit| {
            match (name, self.commit(commit).id) {
                (Name::Hash(hash), Some(id)) => id.starts_with(hash) || hash.starts_with(id),
                _ => true,
            }
        })
    }

    /// For a reland, the revert of the change that it names, which leads to the change even if that is absent.
    fn revert_of(&self, key: Key, claim: &Claim) -> Option<u32> {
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
            let is_another_pull = || {
                pull.zip(self.title(*commit).pull)
                    .is_some_and(|(quoted, own)| quoted != own)
            };
            !(is_another_pull() || verb == Action::Revert && self.ledger.is_undone(*commit))
        };
        let numbered = || self.index.nearest(pull.map(Key::Pull));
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
        let ends_so = |commit: &u32| {
            let title = self.title(*commit).text;
            let (own, quoted) = (after_tags(title), after_tags(text));
            // One side may drop the tags, but other tags make it another commit.
            let tags_agree = own.len() == title.len()
                || quoted.len() == text.len()
                || title.eq_ignore_ascii_case(text);
            tags_agree && own.eq_ignore_ascii_case(quoted)
        };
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
        const FEWEST_WORDS: usize = 4;
        let title = self.title(commit);
        let is_distinctive = || {
            title.text.split(' ').count() >= FEWEST_WORDS
                && self
                    .index
                    .nearest(Some(Key::title(title.text)))
                    .filter(|&other| !self.ledger.is_undone(other))
                    .count()
                    <= 1
        };
        let has_hash = self.commit(commit).id.is_some_and(|id| id.len() >= 7);
        !has_hash
            || (title.pull.is_some() && title.pull == quotation.title.pull)
            || is_distinctive()
    }
}
