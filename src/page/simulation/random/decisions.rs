//! The model of rule-outs and bisections. It knows a commit by the start of its hash.

use std::collections::{BTreeMap, BTreeSet};

use model::{Address, BisectRole, Decision, FailureView, Fingerprint, Outcome, Suspect};
use protocol::{LogSummary, Row};

use super::super::Tab;
use crate::state::FailureAction;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Decided {
    ruled_out: BTreeSet<String>,
    answers: BTreeMap<String, Outcome>,
}

impl Decided {
    pub fn keep_rulings_of(&mut self, other: &Self) {
        self.ruled_out.retain(|it| other.ruled_out.contains(it));
    }
}

#[derive(Default)]
pub struct Decisions {
    /// For each browser, what has been decided there about each kept log.
    own: [BTreeMap<String, Decided>; 2],
    /// For each log, every commit that anybody has ever decided on.
    touched: BTreeMap<String, BTreeSet<String>>,
}

fn short(address: &Address) -> String {
    address.to_string()[..7].into()
}

fn log_of(tab: &Tab) -> Option<String> {
    Some(tab.state.failure.log()?.source.fingerprint().to_string())
}

/// The decisions in the tab's view.
pub fn shown(tab: &Tab) -> Decided {
    decided(&tab.state.view.failure)
}

fn decided(failure: &FailureView) -> Decided {
    let trials = failure.trials.iter().flatten();
    Decided {
        ruled_out: failure.ruled_out.iter().map(short).collect(),
        answers: trials
            .map(|trial| (short(&trial.commit), trial.outcome))
            .collect(),
    }
}

impl Decisions {
    /// Rules the row out or in or, with an outcome, gives or withdraws that answer.
    pub fn decide(&mut self, browser: usize, tab: &mut Tab, row: &Row, outcome: Option<Outcome>) {
        let (Some(log), Address::Hash(_)) = (log_of(tab), &row.address) else {
            return;
        };
        let (address, commit) = (row.address.clone(), short(&row.address));
        let mut kept = tab.state.kept.iter();
        let is_kept = kept.any(|kept| kept.file.fingerprint.to_string() == log);
        // Making a decision also adopts all those that are shown, even a sender's.
        let mut own = shown(tab);
        let decision = match outcome {
            None if row.is_ruled_out() => {
                own.ruled_out.remove(&commit);
                Decision::RuleIn(address)
            }
            None => {
                own.ruled_out.insert(commit.clone());
                Decision::RuleOut(address)
            }
            Some(outcome) if shown(tab).answers.get(&commit) == Some(&outcome) => {
                own.answers.remove(&commit);
                Decision::Withdraw(address)
            }
            Some(outcome) => {
                own.answers.insert(commit.clone(), outcome);
                Decision::Record(address, outcome)
            }
        };
        self.touched.entry(log.clone()).or_default().insert(commit);
        self.own[browser].extend(is_kept.then_some((log, own)));
        tab.act(FailureAction::decide(decision));
    }

    /// For when the reader gives a link's log, which may make a sender's decisions their own.
    pub fn may_adopt(&mut self, browser: usize, tab: &Tab) {
        self.check(browser, tab);
        let Some(log) = tab.state.view.failure.of_log else {
            return;
        };
        let stored = tab
            .state
            .kept
            .iter()
            .filter(|it| it.file.fingerprint == log);
        let mut view = FailureView::default();
        for (_, decision) in stored.flat_map(|kept| &kept.decisions.0) {
            view.apply(decision);
        }
        if decided(&view) == shown(tab) {
            self.own[browser].insert(log.to_string(), shown(tab));
        }
    }

    /// For when jobs may have joined or left the `earlier` run, whose decisions then go to the tab's new one.
    pub fn may_carry(&mut self, browser: usize, earlier: Option<LogSummary>, tab: &Tab) {
        let earlier = earlier.map(|log| log.source.fingerprint().to_string());
        if let Some((earlier, log)) = earlier.zip(log_of(tab)).filter(|(one, other)| one != other) {
            let touched = self.touched.get(&earlier).cloned().unwrap_or_default();
            self.touched.entry(log.clone()).or_default().extend(touched);
            self.own[browser].insert(log, shown(tab));
        }
        self.may_adopt(browser, tab);
    }

    pub fn forget(&mut self, browser: usize, file: Fingerprint) {
        self.own[browser].remove(&file.to_string());
    }

    /// A tab shows all that its browser has decided about its log, and nothing decided about another.
    pub fn check(&self, browser: usize, tab: &Tab) {
        let shown = shown(tab);
        // A commit that builds have proved guilty is a suspect again.
        let is_unproved = |it: &Suspect| it.bisect != Some(BisectRole::FirstBad);
        let mut rows = tab.rows();
        rows.retain(|row| row.suspect.as_ref().is_some_and(is_unproved));
        for row in rows {
            let commit = short(&row.address);
            assert_eq!(row.is_ruled_out(), shown.ruled_out.contains(&commit));
        }
        let Some(log) = log_of(tab) else { return };
        let own = self.own[browser].get(&log).cloned().unwrap_or_default();
        assert!(
            shown.ruled_out.is_superset(&own.ruled_out),
            "{shown:?} lacks some of {own:?}"
        );
        for (commit, outcome) in &own.answers {
            assert_eq!(shown.answers.get(commit), Some(outcome));
        }
        for commit in shown.ruled_out.iter().chain(shown.answers.keys()) {
            assert!(self.touched[&log].contains(commit));
        }
    }

    /// For a tab that has been opened afresh, and so holds nothing of a sender's.
    pub fn check_exactly(&self, browser: usize, tab: &Tab) {
        let own = self.own[browser].get(&log_of(tab).unwrap());
        assert_eq!(shown(tab), own.cloned().unwrap_or_default());
    }
}
