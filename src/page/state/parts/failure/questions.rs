//! The questions about logs that have just come: how each is put, and what its answers do.

use model::visible;
use protocol::{Arrangement, LogArrival, RunFile, RunQuestion};

use super::{Failure, FailureAction};
use crate::state::Shared;

const BASELINE: &str = "A baseline is a good run to compare with.";

/// A question as the page puts it.
pub struct Asked {
    pub about: String,
    pub text: String,
    /// Each button's label, and what it does.
    pub answers: Vec<(String, FailureAction)>,
    pub dismissal: FailureAction,
}

impl Failure {
    pub fn take_question(&mut self, question: RunQuestion) {
        if !self.questions.contains(&question) {
            self.questions.push(question);
        }
    }

    pub fn questions(&self) -> impl Iterator<Item = Asked> {
        self.questions.iter().map(|question| self.put(question))
    }

    pub(super) fn settle_question(
        &mut self,
        question: &RunQuestion,
        answer: Option<Arrangement>,
        shared: &mut Shared,
    ) {
        self.questions.retain(|other| other != question);
        if let Some(wanted) = answer {
            Self::arrange(wanted, shared);
        }
    }

    pub(super) fn drop_outdated_questions(&mut self) {
        let run = self.log().map(|log| log.source.fingerprint());
        let loaded = [run, self.baseline().map(RunFile::fingerprint)];
        let is_loaded = |file: &RunFile| loaded.contains(&Some(file.fingerprint()));
        self.questions.retain(|question| match question {
            RunQuestion::Joined { together, .. } => run == Some(*together),
            RunQuestion::Another(file) => !is_loaded(file),
            RunQuestion::WhichBaseline { runs, .. } => !runs.iter().all(is_loaded),
        });
    }

    /// The answers are worked out from what is loaded now, and each says what it would replace.
    fn put(&self, question: &RunQuestion) -> Asked {
        let (run, baseline) = (self.log().map(|log| &log.source), self.baseline());
        let answer = |label: &str, run: &[&RunFile], baseline: Option<&RunFile>, arrival| {
            let wanted = Arrangement {
                run: run.iter().copied().cloned().collect(),
                baseline: baseline.cloned(),
                arrival,
            };
            let action = FailureAction::Settle(question.clone().into(), Some(wanted.into()));
            (label.to_owned(), action)
        };
        let (added, regrouped) = (LogArrival::Added, LogArrival::Regrouped);
        let as_baseline = match baseline {
            Some(_) => "Replace the baseline",
            None => "Make it the baseline",
        };
        let replace = |new: &RunFile| {
            let own = new.own_baseline.clone().map(RunFile::kept);
            let label = match (run, own.as_ref().and(baseline)) {
                (None, None) => "Open it",
                (_, None) => "Replace the run",
                (_, Some(_)) => "Replace the run and its baseline",
            };
            answer(label, &[new], own.as_ref().or(baseline), added)
        };
        let (about, text, answers) = match question {
            RunQuestion::Joined { earlier, added, .. } => (
                name(added),
                format!("It was added to the run. {BASELINE}"),
                vec![
                    answer(as_baseline, &[earlier], Some(added), regrouped),
                    replace(added),
                ],
            ),
            RunQuestion::Another(new) => match run {
                Some(run) => (
                    name(new),
                    format!("What is it to {}? {BASELINE}", name(run)),
                    vec![
                        answer(as_baseline, &[run], Some(new), added),
                        answer("Add it to the run", &[run, new], baseline, regrouped),
                        replace(new),
                    ],
                ),
                None => (name(new), "It isn't open yet.".into(), vec![replace(new)]),
            },
            RunQuestion::WhichBaseline { runs, loose } => {
                let all: Vec<_> = runs.iter().chain(loose).collect();
                let choose = |chosen: &RunFile| {
                    let others: Vec<_> = all.iter().copied().filter(|&it| it != chosen).collect();
                    answer(&name(chosen), &others, Some(chosen), added)
                };
                let none = if runs.len() == 2 { "Neither" } else { "None" };
                let one_run = answer(&format!("{none}: they are one run"), &all, baseline, added);
                let mut text = "Which is the good run, to compare the failing one with?".to_owned();
                let replaced: Vec<_> = run.into_iter().chain(baseline).map(name).collect();
                if !replaced.is_empty() {
                    text += &format!(" They will replace {}.", replaced.join(" and "));
                }
                let answers = runs.iter().map(choose).chain([one_run]).collect();
                (format!("{} runs", runs.len()), text, answers)
            }
        };
        Asked {
            about,
            text,
            answers,
            dismissal: FailureAction::Settle(question.clone().into(), None),
        }
    }
}

fn name(run: &RunFile) -> String {
    visible(&run.file.name).into()
}
