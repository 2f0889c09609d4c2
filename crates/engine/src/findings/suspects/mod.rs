//! Ranks the loaded commits against a failure, in steps, and keeps their chances up to date.

mod blame;
mod examining;
mod unblamed;

use std::{cmp::Reverse, mem, rc::Rc};

use analysis::suspects::{self, Cause};
use foldhash::HashSet;
use import::run::Diagnosis;
use model::{
    Address, BisectRole, Cleared, FailureView, Kind, Reason, SentRanking, SentSuspect, Suspect,
    Verdict, View,
};

use super::bisection::Bisected;
use crate::{
    library::Library,
    memo::{Memo, Revision, Tracked},
    store::{CommitIndex, Source, Store},
    timeline::Timeline,
};
use examining::Examining;

pub use blame::{Blame, key_failure};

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
    /// A warning that holds whatever the user decides.
    caveat: Option<&'static str>,
    /// As in `SentRanking::other_leads`, for a ranking that came in a link.
    sent_leads: Vec<(Address, f32)>,
}

/// What a ranking is started from.
#[derive(PartialEq)]
enum Basis {
    /// With the chosen failure, and whether a bisection is under way with no failure to rank by.
    Run(Revision, Option<u32>, bool),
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
    Working(Box<Examining>),
    /// The list is ranked by the first.
    Ranked(Vec<Cause>),
    /// No failure of the run is a commit's fault, and the verdict says why.
    Unblamed,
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
        matches!(&self.state, State::Working(work) if work.steps < STEPS_TO_WAIT)
    }

    pub fn is_working(&self) -> bool {
        matches!(self.state, State::Working(_))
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

    /// The row's part in a bisection, if one is under way.
    pub fn role(&self, row: CommitIndex) -> Option<BisectRole> {
        let bisected = self.bisected.as_ref()?;
        Some(bisected.role(self.in_history(self.position(row)?)))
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
            State::Ranked(causes) => causes[0].ranking.reasons(position),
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
            bisect: self.role(row),
        })
    }

    pub fn verdict(&self) -> Option<Verdict> {
        match self.state {
            State::Unranked => None,
            State::Working(_) => Some(Verdict {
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
            other_leads: (self.verdict.parts.iter().skip(1))
                .filter_map(|part| part.suspect.as_ref())
                .map(|lead| (lead.address.clone(), lead.chance))
                .chain(self.sent_leads.clone())
                .collect(),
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
        let (chosen, is_bisecting) = (view.failure.chosen, view.failure.trials.is_some());
        let basis = match diagnosis.as_ref() {
            Some(run) => {
                let is_even = is_bisecting && run.ranked(chosen).is_empty();
                Basis::Run(diagnosis.revision(), chosen, is_even)
            }
            None => Basis::View {
                ranking: view.ranking.clone(),
                is_bisecting,
            },
        };
        if self.started.update(basis) {
            *self = Self {
                started: mem::take(&mut self.started),
                ..Self::default()
            };
            self.start(diagnosis.as_ref(), view, library);
        }
        if let State::Working(work) = &mut self.state
            && let Some(causes) = work.work(&self.rows, library, has_time)
        {
            self.caveat = self.caveat.or(work.has_whole_tree.then_some(WHOLE_TREE));
            self.odds = causes[0].ranking.odds().to_vec();
            self.state = State::Ranked(causes);
        }
        let decisions = self.is_ranked().then(|| view.failure.clone());
        if self.weighed.update((self.started.revision(), decisions)) && self.is_ranked() {
            self.apply_decisions(&view.failure, &library.store, &library.timeline);
            self.name_leads(diagnosis.as_deref(), &library.store);
        }
    }

    fn start(&mut self, diagnosis: Option<&Rc<Diagnosis>>, view: &View, library: &Library) {
        let timeline = &library.timeline;
        let (sent, is_bisecting) = (view.ranking.as_ref(), view.failure.trials.is_some());
        // During a load the commits aren't all there, and their reverts aren't paired yet.
        let has_rows = timeline.is_settled() && !timeline.rows.is_empty();
        let ranked = diagnosis.map(|run| (run, run.ranked(view.failure.chosen)));
        if let Some((run, ranked)) = &ranked
            && ranked.is_empty()
            && !(is_bisecting && has_rows)
        {
            self.verdict = unblamed::verdict(run, view.failure.chosen);
            self.state = State::Unblamed;
            return;
        }
        if !has_rows || diagnosis.is_none() && sent.is_none() && !is_bisecting {
            return;
        }
        self.rows = timeline.history.rows.iter().rev().copied().collect();
        self.positions = vec![0; timeline.kinds.len()];
        for (position, row) in self.rows.iter().enumerate() {
            self.positions[row.index()] = position as u32;
        }
        match (ranked, sent) {
            (Some((run, ranked)), _) if !ranked.is_empty() => {
                self.caveat = unblamed::caveat(run.failures[ranked[0]].standing);
                let work = Examining::new(run.clone(), &ranked, &self.rows, library);
                self.state = State::Working(Box::new(work));
            }
            (None, Some(sent)) => self.take_sent(sent, &view.failure, library),
            _ => {}
        }
        if is_bisecting && matches!(self.state, State::Unranked) {
            (self.odds, self.state) = (vec![EVEN_ODDS; self.rows.len()], State::Even);
        }
    }

    fn take_sent(&mut self, sent: &SentRanking, failure: &FailureView, library: &Library) {
        self.odds = vec![f64::from(sent.odds_of_others); self.rows.len()];
        self.sent_leads.clone_from(&sent.other_leads);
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
        self.verdict = match &self.state {
            State::Even => Verdict {
                headline: "With no failure to go by, each commit is as likely as any other.".into(),
                is_even: true,
                ..Verdict::default()
            },
            State::Ranked(causes) => self.verdict_on(Some(&causes[0]), &self.chances, store),
            _ => self.verdict_on(None, &self.chances, store),
        };
        if bisected.is_none() {
            advise_to_bisect(&mut self.verdict, &self.chances);
        }
        let is_ruled_out = |why: &&Option<Cleared>| **why == Some(Cleared::RuledOut);
        self.verdict.ruled_out = self.cleared.iter().filter(is_ruled_out).count();
        self.take_bisected(bisected, store);
        self.name_sent_leads(store, timeline);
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
        } else {
            self.verdict.caveat = self.caveat.map(Into::into);
        }
        self.verdict.bisection = bisected.as_ref().map(|it| it.summary.clone());
        self.bisected = bisected;
    }

    fn verdict_on(&self, cause: Option<&Cause>, chances: &[f32], store: &Store) -> Verdict {
        let mut verdict = match cause {
            Some(cause) => cause.ranking.verdict(chances),
            None => suspects::verdict_on(chances),
        };
        let likeliest =
            (self.rows.iter().zip(chances)).max_by(|one, other| one.1.total_cmp(other.1));
        // The advice is to load diffs. If the likeliest commit's file has them already, that would
        // not help.
        if likeliest.is_some_and(|(&row, _)| store.entry(row).source().fullness.diffs > 0) {
            (verdict.advice, verdict.goes_by) = (None, None);
        }
        verdict
    }
}

fn advise_to_bisect(verdict: &mut Verdict, chances: &[f32]) {
    let advice = [
        verdict.advice.as_deref(),
        suspects::advice_to_bisect(chances),
    ];
    let advice: Vec<_> = advice.into_iter().flatten().collect();
    verdict.advice = (!advice.is_empty()).then(|| advice.join(" "));
}
