//! Ranks the loaded commits against a failure, in steps, and keeps their chances up to date.

use std::{cmp::Reverse, mem, ops::Range};

use analysis::suspects::{self, Change, Inquiry, Ranking};
use foldhash::HashSet;
use import::failure::Failure;
use model::{
    Cleared, Direction, FailureView, Kind, Order, Reason, SentRanking, SentSuspect, Suspect,
    Verdict, View,
    diff::{ChangeKind, Diff},
};

use super::{
    Engine, Stage,
    bisection::{Bisected, History},
};
use crate::{
    store::{CommitIndex, Entry, Source, Store},
    timeline::Timeline,
};

/// Only so much of one commit's diff is read, since the work can pause only between commits.
const DIFF_BYTES: usize = 4 << 20;
/// The list waits for so many steps of ranking, so that it doesn't appear and then jump. After
/// that it is served unranked until the ranking is done.
const STEPS_TO_WAIT: u32 = 25;
/// How many suspects a link carries.
const SENT_SUSPECTS: usize = 10;

const NOT_WHOLE: &str = "The culprit may be a commit that the list lacks.";
const WHOLE_TREE: &str = "One commit seems to add every file, as the oldest one of a shallow clone does, so its \
    changes aren't counted. In such a clone, run `git fetch --unshallow` first.";

#[derive(Default)]
pub struct Suspects {
    failures: Option<Vec<Failure>>,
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

#[derive(Default)]
enum State {
    #[default]
    Unranked,
    Working {
        inquiry: Box<Inquiry>,
        steps: u32,
        /// Some row has paths, so a merge without any changes nothing of its own.
        knows_paths: bool,
    },
    Ranked(Box<Ranking>),
    /// The ranking came in a link. These are the reasons for the positions that it names.
    Sent(Vec<(usize, Vec<Reason>)>),
}

impl Suspects {
    pub fn is_ranked(&self) -> bool {
        matches!(self.state, State::Ranked(_) | State::Sent(_))
    }

    /// Whether the list should wait for the ranking.
    pub fn is_awaited(&self) -> bool {
        matches!(self.state, State::Working { steps, .. } if steps < STEPS_TO_WAIT)
    }

    pub fn failures(&self) -> &[Failure] {
        self.failures.as_deref().unwrap_or_default()
    }

    /// For when the commits have changed.
    pub fn forget_ranking(&mut self) {
        *self = Self {
            failures: self.failures.take(),
            ..Self::default()
        };
    }

    fn position(&self, row: CommitIndex) -> Option<usize> {
        let position = self.positions.get(row.index()).filter(|_| self.is_ranked());
        position.map(|&position| position as usize)
    }

    pub fn chance(&self, row: CommitIndex) -> f32 {
        self.position(row)
            .map_or(0.0, |position| self.chances[position])
    }

    pub fn cleared(&self, row: CommitIndex) -> Option<Cleared> {
        self.cleared[self.position(row)?]
    }

    /// Likeliest first, and then those that are cleared in the order that they would have had.
    pub fn sort(&self, rows: &mut [CommitIndex]) {
        // The bits of a positive number rise with it.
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
            bisect: self.bisected.as_ref().and_then(|it| it.role(row)),
        })
    }

    /// The same, with reasons that lead only to a diff or a log that is here to be shown.
    pub fn suspect_to_show(&self, entry: Entry) -> Option<Suspect> {
        let mut suspect = self.suspect(entry.index())?;
        for reason in &mut suspect.reasons {
            reason.hunk.take_if(|_| entry.diff().is_none());
            reason.log_line.take_if(|_| self.failures.is_none());
        }
        Some(suspect)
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

    fn start(&mut self, view: &View, store: &Store, timeline: &Timeline) {
        let sent = view.ranking.as_ref();
        self.forget_ranking();
        if timeline.rows.is_empty() || self.failures.is_none() && sent.is_none() {
            return;
        }
        self.rows = newest_first(store, timeline);
        self.positions = vec![0; timeline.kinds.len()];
        for (position, row) in self.rows.iter().enumerate() {
            self.positions[row.index()] = position as u32;
        }
        if let Some(failures) = &self.failures {
            self.state = State::Working {
                inquiry: Box::new(Inquiry::new(failures)),
                steps: 0,
                knows_paths: self
                    .rows
                    .iter()
                    .any(|&row| store.entry(row).paths().next().is_some()),
            };
        } else if let Some(sent) = sent {
            self.take_sent(sent, &view.failure, store, timeline);
        }
    }

    fn take_sent(
        &mut self,
        sent: &SentRanking,
        failure: &FailureView,
        store: &Store,
        timeline: &Timeline,
    ) {
        self.odds = vec![f64::from(sent.odds_of_others); self.rows.len()];
        let (mut reasons, mut absent) = (Vec::new(), 0.0);
        for suspect in &sent.suspects {
            if let Some(row) = timeline.find_or_scan(store, &suspect.address) {
                let position = self.positions[row.index()] as usize;
                self.odds[position] = suspect.odds.into();
                reasons.push((position, suspect.reasons.clone()));
            } else if !failure.ruled_out.contains(&suspect.address) {
                absent += f64::from(suspect.odds);
            }
        }
        // A suspect that an excerpt leaves out is one more way for it to be none of these.
        self.odds.iter_mut().for_each(|odds| *odds /= 1.0 + absent);
        // A ranking of other commits says nothing about these.
        if !reasons.is_empty() {
            self.state = State::Sent(reasons);
        }
    }

    /// Returns whether this finished the ranking.
    fn work(
        &mut self,
        store: &Store,
        timeline: &Timeline,
        mut has_time: impl FnMut() -> bool,
    ) -> bool {
        let State::Working {
            inquiry,
            steps,
            knows_paths,
        } = &mut self.state
        else {
            return false;
        };
        *steps = steps.saturating_add(1);
        while let Some(&row) = self.rows.get(inquiry.count()) {
            let is_candidate = !timeline.kinds[row.index()].has(Kind::Reverted);
            let (entry, is_oldest) = (store.entry(row), inquiry.count() + 1 == self.rows.len());
            let mut change = change(entry, *knows_paths);
            if adds_whole_tree(entry, &change, is_oldest) {
                (change.paths, change.diff, self.has_whole_tree) = (None, None, true);
            }
            inquiry.add(&change, is_candidate);
            if !has_time() {
                return false;
            }
        }
        if let State::Working { inquiry, .. } = mem::take(&mut self.state) {
            let ranking = inquiry.finish();
            self.odds = ranking.odds().to_vec();
            self.state = State::Ranked(Box::new(ranking));
        }
        true
    }

    /// A commit that builds have proved guilty is the one suspect, whatever the ranking made of it.
    fn take_bisected(&mut self, bisected: Option<Bisected>, is_whole: bool) {
        let first_bad = bisected.as_ref().and_then(|it| it.first_bad);
        if let Some(position) = first_bad.and_then(|row| self.position(row)) {
            (self.chances[position], self.cleared[position]) = (1.0, None);
            self.verdict = Verdict {
                stands_out: true,
                headline: match is_whole {
                    true => "Bisecting has found the first bad commit.".into(),
                    false => "Bisecting has found the first bad commit of those listed.".into(),
                },
                ruled_out: self.verdict.ruled_out,
                from_link: self.verdict.from_link,
                ..Verdict::default()
            };
        }
        self.verdict.caveat = match is_whole {
            false => Some(NOT_WHOLE.into()),
            true => (self.has_whole_tree && first_bad.is_none()).then(|| WHOLE_TREE.into()),
        };
        self.verdict.bisection = bisected.as_ref().map(|it| it.summary.clone());
        self.bisected = bisected;
    }

    /// Shares out the chances among the commits that are left.
    fn weigh(&mut self, store: &Store, why_cleared: impl Fn(CommitIndex) -> Option<Cleared>) {
        self.cleared = self.rows.iter().map(|&row| why_cleared(row)).collect();
        self.chances = suspects::chances(&self.odds, |position| self.cleared[position].is_some());
        self.verdict = match &self.state {
            State::Ranked(ranking) => ranking.verdict(&self.chances),
            _ => Verdict {
                from_link: true,
                ..suspects::verdict_on(&self.chances)
            },
        };
        let likeliest =
            (self.rows.iter().zip(&self.chances)).max_by(|one, other| one.1.total_cmp(other.1));
        // Where its file has diffs and the commit has none, asking git for them again would not help.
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

impl Engine {
    /// Ranks the commits against these failures together. An empty list stands for a log in which
    /// nothing failed, and `None` for no log. A log's ranking takes the place of one in the view.
    pub fn set_failures(&mut self, failures: Option<Vec<Failure>>) {
        if self.suspects.failures != failures {
            self.suspects.failures = failures;
            self.stale.add(&[Stage::Ranking]);
        }
    }

    /// Whether `step` has more to show, even after it has given rows.
    pub fn is_ranking(&self) -> bool {
        matches!(self.suspects.state, State::Working { .. })
    }

    /// Works on the ranking for as long as `has_time` allows. The rows must be up to date.
    pub(super) fn refresh_ranking(&mut self, has_time: impl FnMut() -> bool) {
        let (store, timeline, suspects) = (&self.store, &self.timeline, &mut self.suspects);
        // During a load the commits aren't all there, and their reverts aren't paired yet.
        if timeline.is_settled() && self.stale.take(Stage::Ranking) {
            suspects.start(&self.showing.view, store, timeline);
            self.stale
                .add(&[Stage::Chances, Stage::Layout, Stage::Summary]);
        }
        if suspects.work(store, timeline, has_time) {
            self.stale.add(&[Stage::Chances]);
        }
        if self.stale.take(Stage::Chances) && suspects.is_ranked() {
            let failure = &self.showing.view.failure;
            let found = |address| timeline.find(store, address);
            let ruled_out: HashSet<_> = failure.ruled_out.iter().filter_map(found).collect();
            let trials = failure.trials.as_ref();
            let history = trials.map(|trials| History::new(store, timeline, trials));
            let bisected = history.as_ref().map(History::cleared).unwrap_or_default();
            suspects.weigh(store, |row| {
                let kinds = timeline.kinds[row.index()];
                let reverted = kinds.has(Kind::Reverted).then_some(Cleared::Reverted);
                ruled_out
                    .contains(&row)
                    .then_some(Cleared::RuledOut)
                    .or(reverted)
                    .or(bisected.contains(&row).then_some(Cleared::Bisected))
            });
            let is_whole = store.sources.iter().all(Source::is_whole);
            let bisected = history.map(|it| it.bisect(store, timeline, suspects, is_whole));
            suspects.take_bisected(bisected, is_whole);
            self.stale.add(&[Stage::Layout, Stage::Summary]);
            if self.showing.view.order == Order::Suspects {
                self.anchor.stay_at_item();
            }
        }
    }

    pub(super) fn finish_ranking(&mut self) {
        self.finish_search();
        self.refresh_ranking(|| true);
    }

    /// The ranking for a link or a saved file. It has odds and not chances, so that whoever opens
    /// it can go on ruling commits out, or take back what the sender ruled out.
    pub fn ranking_to_send(&mut self) -> Option<SentRanking> {
        self.finish_ranking();
        let suspects = Some(&self.suspects).filter(|suspects| suspects.is_ranked())?;
        let mut ranked = suspects.rows.clone();
        suspects.sort(&mut ranked);
        let (left, cleared) =
            ranked.split_at(ranked.partition_point(|&row| suspects.cleared(row).is_none()));
        let odds = |row: CommitIndex| suspects.odds[suspects.positions[row.index()] as usize];
        let send = |&row: &CommitIndex| SentSuspect {
            address: self.store.entry(row).address(),
            odds: odds(row) as f32,
            reasons: suspects.suspect(row).unwrap_or_default().reasons,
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

/// The rows in the reverse of the order in which they landed, as far as the files tell.
///
/// Within a file its own order decides, since a commit's date is often the day that it was written.
pub fn newest_first(store: &Store, timeline: &Timeline) -> Vec<CommitIndex> {
    let time = |&row: &CommitIndex| Reverse(store.entry(row).date().map(|date| date.seconds));
    let of_file = |(source, range): (_, &Range<usize>)| {
        let mut rows = timeline.rows[range.clone()].to_vec();
        let source: &Source = &store.sources[source];
        match source.direction {
            Direction::NewestFirst => {}
            Direction::OldestFirst => rows.reverse(),
            Direction::Mixed => rows.sort_by_cached_key(time),
        }
        rows
    };
    let mut files: Vec<_> = timeline.ranges.iter_enumerated().map(of_file).collect();
    // Without dates, a file that was added later is taken to be of a later build.
    files.reverse();
    files.sort_by_key(|rows| rows.get(rows.len() / 2).map(time));
    files.concat()
}
