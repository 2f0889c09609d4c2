//! Ranks the loaded commits against a failure, in steps, and keeps their chances up to date.

use std::{cmp::Reverse, mem, rc::Rc};

use analysis::suspects::{self, Change, Inquiry, Ranking};
use foldhash::HashSet;
use import::{failure::Failure, run::Diagnosis};
use model::{
    Cleared, FailureView, Kind, Reason, SentRanking, SentSuspect, Suspect, Verdict, View,
    diff::{ChangeKind, Diff},
};

use super::bisection::Bisected;
use crate::{
    library::Library,
    memo::{Memo, Revision, Tracked},
    store::{CommitIndex, Entry, Source, Store},
    timeline::Timeline,
};

/// At most this much of a commit's diff is read, since the work can pause only between commits.
const DIFF_BYTES: usize = 4 << 20;
/// The list waits for this many steps of ranking, so that it doesn't appear and then jump. After
/// that it is shown unranked until the ranking is done.
const STEPS_TO_WAIT: u32 = 25;
/// How many suspects a link carries.
const SENT_SUSPECTS: usize = 10;

/// With no log, nothing speaks for "none of these". Odds this high leave it no chance to speak of.
const EVEN_ODDS: f64 = 1e6;

const NOT_WHOLE: &str = "The culprit may be a commit that the list lacks.";
const WHOLE_TREE: &str = "One commit seems to add every file, as the oldest one of a shallow clone does, so its \
    changes aren't counted. In such a clone, run `git fetch --unshallow` first.";

#[derive(Default)]
pub struct Suspects {
    started: Memo<Basis>,
    /// What the chances were worked out from: the ranking and, once that is done, the user's decisions.
    weighed: Memo<(Revision, Option<FailureView>)>,
    state: State,
    /// The rows, newest first. The vectors below are in this order.
    rows: Vec<CommitIndex>,
    odds: Vec<f64>,
    chances: Vec<f32>,
    cleared: Vec<Option<Cleared>>,
    /// By commit: where it is in `rows`.
    positions: Vec<u32>,
    verdict: Verdict,
    bisected: Option<Bisected>,
    /// Some commit seems to add every file, and is ranked by its message alone.
    has_whole_tree: bool,
}

/// What a ranking is started from.
#[derive(PartialEq)]
enum Basis {
    Run(Revision, Option<u32>),
    /// There is no log, so the view decides.
    View {
        ranking: Option<SentRanking>,
        is_bisecting: bool,
    },
}

#[derive(Default)]
enum State {
    #[default]
    Unranked,
    Working {
        inquiry: Box<Inquiry>,
        steps: u32,
        /// Some row has paths. A merge without any is then known to change nothing by itself.
        knows_paths: bool,
    },
    Ranked(Box<Ranking>),
    /// The ranking came in a link. This has the reasons for each suspect that it names, by position
    /// in `rows`.
    Sent(Vec<(usize, Vec<Reason>)>),
    /// A bisection is under way with nothing to rank by, so all commits have the same odds.
    Even,
}

impl Suspects {
    pub fn is_ranked(&self) -> bool {
        matches!(self.state, State::Ranked(_) | State::Sent(_) | State::Even)
    }

    /// Whether the list should wait for the ranking.
    pub fn is_awaited(&self) -> bool {
        matches!(self.state, State::Working { steps, .. } if steps < STEPS_TO_WAIT)
    }

    pub fn is_working(&self) -> bool {
        matches!(self.state, State::Working { .. })
    }

    /// Advances when a ranking starts or ends, and when its chances change.
    pub fn revision(&self) -> Revision {
        self.weighed.revision()
    }

    fn position(&self, row: CommitIndex) -> Option<usize> {
        let position = self.positions.get(row.index()).filter(|_| self.is_ranked());
        position.map(|&position| position as usize)
    }

    /// `rows` has the history's rows in reverse.
    fn in_history(&self, position: usize) -> usize {
        self.rows.len() - 1 - position
    }

    pub fn chance(&self, row: CommitIndex) -> f32 {
        self.position(row)
            .map_or(0.0, |position| self.chances[position])
    }

    pub fn cleared(&self, row: CommitIndex) -> Option<Cleared> {
        self.cleared[self.position(row)?]
    }

    /// Puts the likeliest first. The cleared rows come last, also by their odds.
    pub fn sort(&self, rows: &mut [CommitIndex]) {
        // Positive floats sort in the same order as their bits.
        let odds = |row| {
            self.position(row)
                .map(|position| self.odds[position].to_bits())
        };
        rows.sort_by_cached_key(|&row| (self.cleared(row).is_some(), Reverse(odds(row))));
    }

    pub fn suspect(&self, row: CommitIndex) -> Option<Suspect> {
        let position = self.position(row)?;
        let reasons = match &self.state {
            State::Ranked(ranking) => ranking.reasons(position),
            State::Sent(all) => {
                let own = all.iter().find(|(at, _)| *at == position);
                own.map(|(_, reasons)| reasons.clone()).unwrap_or_default()
            }
            _ => Vec::new(),
        };
        Some(Suspect {
            chance: self.chances[position],
            reasons,
            cleared: self.cleared[position],
            bisect: (self.bisected.as_ref()).map(|it| it.role(self.in_history(position))),
        })
    }

    pub fn verdict(&self) -> Option<Verdict> {
        match self.state {
            State::Unranked => None,
            State::Working { .. } => Some(Verdict {
                headline: "Ranking the commits…".into(),
                is_pending: true,
                ..Verdict::default()
            }),
            _ => Some(self.verdict.clone()),
        }
    }

    /// The ranking for a link or a saved file. It has odds and not chances, so that whoever opens
    /// it can go on ruling commits out, or take back what the sender ruled out.
    pub fn to_send(&self, store: &Store) -> Option<SentRanking> {
        if !matches!(self.state, State::Ranked(_) | State::Sent(_)) {
            return None;
        }
        let mut ranked = self.rows.clone();
        self.sort(&mut ranked);
        let (left, cleared) =
            ranked.split_at(ranked.partition_point(|&row| self.cleared(row).is_none()));
        let odds = |row: CommitIndex| self.odds[self.positions[row.index()] as usize];
        let send = |&row: &CommitIndex| SentSuspect {
            address: store.entry(row).address(),
            odds: odds(row) as f32,
            reasons: self.suspect(row).unwrap_or_default().reasons,
        };
        let others = &left[left.len().min(SENT_SUSPECTS)..];
        let sent = left
            .iter()
            .take(SENT_SUSPECTS)
            .chain(cleared.iter().take(SENT_SUSPECTS));
        let add_share = |mean, &row: &CommitIndex| mean + odds(row) / others.len() as f64;
        Some(SentRanking {
            suspects: sent.map(send).collect(),
            odds_of_others: others.iter().fold(0.0, add_share) as f32,
        })
    }

    /// Ranks for as long as `has_time` allows, and then brings the chances up to date.
    pub(super) fn refresh_ranking(
        &mut self,
        library: &Library,
        diagnosis: &Tracked<Option<Rc<Diagnosis>>>,
        view: &View,
        has_time: impl FnMut() -> bool,
    ) {
        let (store, timeline) = (&library.store, &library.timeline);
        let basis = match diagnosis.is_some() {
            true => Basis::Run(diagnosis.revision(), view.failure.chosen),
            false => Basis::View {
                ranking: view.ranking.clone(),
                is_bisecting: view.failure.trials.is_some(),
            },
        };
        if self.started.update(basis) {
            *self = Self {
                started: mem::take(&mut self.started),
                ..Self::default()
            };
            let failures = diagnosis.as_deref().map(|it| {
                let ranked = it.ranked(view.failure.chosen).into_iter();
                Vec::from_iter(ranked.map(|at| it.failures[at].failure.clone()))
            });
            self.start(failures.as_deref(), view, library);
        }
        self.work(store, timeline, has_time);
        let decisions = self.is_ranked().then(|| view.failure.clone());
        if self.weighed.update((self.started.revision(), decisions)) && self.is_ranked() {
            self.apply_decisions(&view.failure, store, timeline);
        }
    }

    fn start(&mut self, failures: Option<&[Failure]>, view: &View, library: &Library) {
        let (store, timeline) = (&library.store, &library.timeline);
        let (sent, is_bisecting) = (view.ranking.as_ref(), view.failure.trials.is_some());
        // During a load the commits aren't all there, and their reverts aren't paired yet.
        let has_rows = timeline.is_settled() && !timeline.rows.is_empty();
        if !has_rows || failures.is_none() && sent.is_none() && !is_bisecting {
            return;
        }
        self.rows = timeline.history.rows.iter().rev().copied().collect();
        self.positions = vec![0; timeline.kinds.len()];
        for (position, row) in self.rows.iter().enumerate() {
            self.positions[row.index()] = position as u32;
        }
        if let Some(failures) = failures {
            let has_paths = |&row: &CommitIndex| store.entry(row).paths().next().is_some();
            self.state = State::Working {
                inquiry: Box::new(Inquiry::new(failures)),
                steps: 0,
                knows_paths: self.rows.iter().any(has_paths),
            };
        } else if let Some(sent) = sent {
            self.take_sent(sent, &view.failure, library);
        }
        if is_bisecting && matches!(self.state, State::Unranked) {
            (self.odds, self.state) = (vec![EVEN_ODDS; self.rows.len()], State::Even);
        }
    }

    fn take_sent(&mut self, sent: &SentRanking, failure: &FailureView, library: &Library) {
        self.odds = vec![f64::from(sent.odds_of_others); self.rows.len()];
        let (mut reasons, mut absent) = (Vec::new(), 0.0);
        for suspect in &sent.suspects {
            let row = (library.timeline).find_or_scan(&library.store, &suspect.address);
            if let Some(row) = row {
                let position = self.positions[row.index()] as usize;
                self.odds[position] = suspect.odds.into();
                reasons.push((position, suspect.reasons.clone()));
            } else if !failure.ruled_out.contains(&suspect.address) {
                absent += f64::from(suspect.odds);
            }
        }
        // The odds of a suspect that isn't loaded count towards "none of these".
        self.odds.iter_mut().for_each(|odds| *odds /= 1.0 + absent);
        // If none of its suspects is loaded, the ranking is of some other list.
        if !reasons.is_empty() {
            self.state = State::Sent(reasons);
        }
    }

    fn work(&mut self, store: &Store, timeline: &Timeline, mut has_time: impl FnMut() -> bool) {
        let State::Working {
            inquiry,
            steps,
            knows_paths,
        } = &mut self.state
        else {
            return;
        };
        *steps = steps.saturating_add(1);
        while let Some(&row) = self.rows.get(inquiry.count()) {
            let is_candidate = !timeline.kinds[row.index()].contains(Kind::Reverted);
            let (entry, is_oldest) = (store.entry(row), inquiry.count() + 1 == self.rows.len());
            let mut change = change(entry, *knows_paths);
            if adds_whole_tree(entry, &change, is_oldest) {
                (change.paths, change.diff, self.has_whole_tree) = (None, None, true);
            }
            inquiry.add(&change, is_candidate);
            if !has_time() {
                return;
            }
        }
        if let State::Working { inquiry, .. } = mem::take(&mut self.state) {
            let ranking = inquiry.finish();
            self.odds = ranking.odds().to_vec();
            self.state = State::Ranked(Box::new(ranking));
        }
    }

    /// Works out the chances, given what has been ruled out, reverted or cleared by a bisection.
    fn apply_decisions(&mut self, failure: &FailureView, store: &Store, timeline: &Timeline) {
        let found = |address| timeline.find(store, address);
        let ruled_out: HashSet<_> = failure.ruled_out.iter().filter_map(found).collect();
        let why_cleared = |row: &CommitIndex| {
            let is_reverted = timeline.kinds[row.index()].contains(Kind::Reverted);
            (ruled_out.contains(row).then_some(Cleared::RuledOut))
                .or(is_reverted.then_some(Cleared::Reverted))
        };
        self.cleared = self.rows.iter().map(why_cleared).collect();
        self.share_out_chances();
        let suspicion = |row| (self.chance(row), ruled_out.contains(&row));
        let bisect = |trials: &Vec<_>| Bisected::new(store, timeline, trials, suspicion);
        let bisected = failure.trials.as_ref().map(bisect);
        if let Some(bisected) = &bisected {
            for position in 0..self.rows.len() {
                if bisected.has_cleared(self.in_history(position)) {
                    self.cleared[position].get_or_insert(Cleared::Bisected);
                }
            }
            self.share_out_chances();
        }
        self.reach_verdict(store);
        if bisected.is_none() {
            let advice = [
                self.verdict.advice.as_deref(),
                suspects::advice_to_bisect(&self.chances),
            ];
            let advice: Vec<_> = advice.into_iter().flatten().collect();
            self.verdict.advice = (!advice.is_empty()).then(|| advice.join(" "));
        }
        self.take_bisected(bisected, store);
    }

    fn share_out_chances(&mut self) {
        self.chances = suspects::chances(&self.odds, |position| self.cleared[position].is_some());
    }

    /// A commit that builds have proved guilty is the one suspect, whatever the ranking made of it.
    fn take_bisected(&mut self, bisected: Option<Bisected>, store: &Store) {
        let first_bad = bisected.as_ref().and_then(|it| it.first_bad);
        if let Some(position) = first_bad.and_then(|row| self.position(row)) {
            (self.chances[position], self.cleared[position]) = (1.0, None);
            self.verdict = Verdict {
                stands_out: true,
                headline: "Bisecting has found the first bad commit.".into(),
                ruled_out: self.verdict.ruled_out,
                is_even: self.verdict.is_even,
                ..Verdict::default()
            };
        } else if !store.sources.iter().all(Source::is_whole) {
            self.verdict.caveat = Some(NOT_WHOLE.into());
        } else if self.has_whole_tree {
            self.verdict.caveat = Some(WHOLE_TREE.into());
        }
        self.verdict.bisection = bisected.as_ref().map(|it| it.summary.clone());
        self.bisected = bisected;
    }

    fn reach_verdict(&mut self, store: &Store) {
        self.verdict = match &self.state {
            State::Ranked(ranking) => ranking.verdict(&self.chances),
            State::Even => Verdict {
                headline: "With no log, each commit is as likely as any other.".into(),
                is_even: true,
                ..Verdict::default()
            },
            _ => suspects::verdict_on(&self.chances),
        };
        let likeliest =
            (self.rows.iter().zip(&self.chances)).max_by(|one, other| one.1.total_cmp(other.1));
        // The advice is to load diffs. If the likeliest commit's file has them already, that would
        // not help.
        if likeliest.is_some_and(|(&row, _)| store.entry(row).source().fullness.diffs > 0) {
            self.verdict.advice = None;
        }
        let ruled_out = self
            .cleared
            .iter()
            .filter(|why| **why == Some(Cleared::RuledOut));
        self.verdict.ruled_out = ruled_out.count();
    }
}

fn change(entry: Entry<'_>, knows_paths: bool) -> Change<'_> {
    let paths: Vec<_> = entry.paths().collect();
    let are_known = !paths.is_empty() || knows_paths && entry.shows(Kind::Merge);
    Change {
        message: entry.message(),
        paths: are_known.then_some(paths),
        diff: entry.diff().map(|diff| diff.text_up_to(DIFF_BYTES).into()),
    }
}

fn adds_whole_tree(entry: Entry, change: &Change, is_oldest: bool) -> bool {
    let only_adds = |diff: &Diff| {
        diff.sections()
            .iter()
            .all(|file| file.change.kind == ChangeKind::Added)
    };
    let paths = change.paths.as_deref().unwrap_or_default();
    !entry.source().is_from_git
        && suspects::seems_whole_tree(paths, entry.diff().map(only_adds), is_oldest)
}
