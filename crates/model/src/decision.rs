//! What a reader decides about the suspects of one failure: rule-outs, and a bisection's answers.
//!
//! A view holds where things stand, so links carry that. Storage holds the reader's own decisions, which
//! are laid over any view of the same failure. So Back loses none. A sender's become the reader's own
//! only when the reader builds on them.

use serde::{Deserialize, Serialize};

use super::{Address, FailureView, Outcome, Trial};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Decision {
    RuleOut(Address),
    RuleIn(Address),
    StartBisecting,
    Record(Address, Outcome),
    /// Takes back the answer for this commit.
    Withdraw(Address),
    /// Ends the bisection if it has no answers left. Another tab may have given some.
    StopBisecting,
}

/// Those about one log, oldest first, and only the latest on each question. Each comes with the failure that
/// was chosen when it was made, as in `FailureView::chosen`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Decisions(pub Vec<(Option<u32>, Decision)>);

impl Decision {
    pub fn takes_back(&self) -> bool {
        matches!(
            self,
            Self::RuleIn(_) | Self::Withdraw(_) | Self::StopBisecting
        )
    }

    fn ruling_on(&self) -> Option<&Address> {
        match self {
            Self::RuleOut(commit) | Self::RuleIn(commit) => Some(commit),
            _ => None,
        }
    }

    fn answers_same_question(&self, other: &Self) -> bool {
        use Decision::*;
        match (self, other) {
            (RuleOut(own) | RuleIn(own), RuleOut(other) | RuleIn(other))
            | (Record(own, _) | Withdraw(own), Record(other, _) | Withdraw(other)) => {
                own.is_same(other)
            }
            (StartBisecting | StopBisecting, StartBisecting | StopBisecting) => true,
            _ => false,
        }
    }
}

impl Decisions {
    pub fn add(&mut self, chosen: Option<u32>, made: &[Decision]) {
        for new in made {
            self.0
                .retain(|old| old.0 != chosen || !old.1.answers_same_question(new));
            self.0.push((chosen, new.clone()));
        }
    }

    /// A commit that caused none of a log's failures didn't cause one of them. A bad build, though, may
    /// have had any of them, so its answer holds only where it was given.
    pub fn holding_for(&self, wanted: Option<u32>) -> impl Iterator<Item = &Decision> {
        let holds = move |(chosen, decision): &&(Option<u32>, Decision)| {
            *chosen == wanted || chosen.is_none() && decision.ruling_on().is_some()
        };
        self.0.iter().filter(holds).map(|(_, decision)| decision)
    }

    /// The one of a log's failures that the reader was last working on.
    pub fn last_chosen(&self) -> Option<u32> {
        self.0.last()?.0
    }
}

impl FailureView {
    pub fn apply(&mut self, decision: &Decision) {
        if let Some(commit) = decision.ruling_on() {
            self.ruled_out.retain(|other| !other.is_same(commit));
        }
        if let (Decision::Record(commit, _) | Decision::Withdraw(commit), Some(trials)) =
            (decision, &mut self.trials)
        {
            trials.retain(|trial| !trial.commit.is_same(commit));
        }
        match decision.clone() {
            Decision::RuleOut(commit) => self.ruled_out.push(commit),
            Decision::StartBisecting => _ = self.trials.get_or_insert_default(),
            Decision::Record(commit, outcome) => self
                .trials
                .get_or_insert_default()
                .push(Trial { commit, outcome }),
            Decision::StopBisecting => _ = self.trials.take_if(|trials| trials.is_empty()),
            Decision::RuleIn(_) | Decision::Withdraw(_) => {}
        }
    }

    /// The decisions that lead to where things stand.
    pub fn decisions(&self) -> Vec<Decision> {
        let rulings = self.ruled_out.iter().cloned().map(Decision::RuleOut);
        rulings.chain(self.bisection()).collect()
    }

    /// Those of them that are the bisection's.
    pub fn bisection(&self) -> impl Iterator<Item = Decision> {
        let record = |trial: &Trial| Decision::Record(trial.commit.clone(), trial.outcome);
        let start = self.trials.iter().map(|_| Decision::StartBisecting);
        start.chain(self.trials.iter().flatten().map(record))
    }

    pub fn clear_decisions(&mut self) {
        (self.ruled_out, self.trials) = Default::default();
    }

    /// Turns to one of the log's failures, or to all. What stays is what `Decisions::holding_for` says.
    pub fn choose(&mut self, chosen: Option<u32>) {
        match std::mem::replace(&mut self.chosen, chosen) {
            before if before == chosen => {}
            None => self.trials = None,
            Some(_) => self.clear_decisions(),
        }
    }
}
