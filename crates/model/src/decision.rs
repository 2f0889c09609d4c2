//! What the user decides about the suspects of one failure: rule-outs, and a bisection's answers.
//! The view holds the outcome, so links carry it. The user's own decisions are also stored, and are
//! applied to any view of the same failure, so that Back loses none. Those that came in a link are
//! stored only once the user adds to them.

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

/// The decisions about one log, or about a list that is bisected without one, oldest first. A later one
/// about the same thing replaces an earlier one.
///
/// Each comes with the failure that was chosen when it was made, as in `FailureView::chosen`.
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

    /// The decisions that apply to the `wanted` failure. A rule-out that was made for the whole log
    /// applies to each of its failures. A bisection's answer applies only where it was given, since
    /// a bad build may have had any of them.
    pub fn holding_for(&self, wanted: Option<u32>) -> impl Iterator<Item = &Decision> {
        let holds = move |(chosen, decision): &&(Option<u32>, Decision)| {
            *chosen == wanted || chosen.is_none() && decision.ruling_on().is_some()
        };
        self.0.iter().filter(holds).map(|(_, decision)| decision)
    }

    /// Which of the log's failures the user last made a decision about.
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

    /// The decisions that would lead from an empty view to this one.
    pub fn decisions(&self) -> Vec<Decision> {
        let rulings = self.ruled_out.iter().cloned().map(Decision::RuleOut);
        rulings.chain(self.bisection()).collect()
    }

    /// The decisions that belong to the bisection.
    pub fn bisection(&self) -> impl Iterator<Item = Decision> {
        let record = |trial: &Trial| Decision::Record(trial.commit.clone(), trial.outcome);
        let start = self.trials.iter().map(|_| Decision::StartBisecting);
        start.chain(self.trials.iter().flatten().map(record))
    }

    pub fn clear_decisions(&mut self) {
        (self.ruled_out, self.trials) = Default::default();
    }

    /// Chooses one of the log's failures, or all of them. It keeps the decisions that
    /// `Decisions::holding_for` gives.
    pub fn choose(&mut self, chosen: Option<u32>) {
        match std::mem::replace(&mut self.chosen, chosen) {
            before if before == chosen => {}
            None => self.trials = None,
            Some(_) => self.clear_decisions(),
        }
    }
}
