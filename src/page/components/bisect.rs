//! A bisection: the buttons that start it, where it stands, and the buttons that say how a build went.

use model::{Address, BisectRole, Choice, Decision, Outcome};
use yew::prelude::*;

use super::{Act, button, copy_command, one_press_button, suspect::with_names};
use crate::state::{FailureAction, RowAction, State};

/// Nothing if one is under way, or if there are too few commits.
pub fn start_button(class: &'static str, label: &'static str, state: &State, act: &Act) -> Html {
    if state.view.failure.trials.is_some() || state.summary.total < 2 {
        return Html::default();
    }
    one_press_button(
        class,
        label,
        act,
        FailureAction::decide(Decision::StartBisecting),
    )
}

pub fn bar(state: &State, act: &Act) -> Html {
    let verdict = state.summary.verdict.as_ref();
    let bisection = verdict.and_then(|verdict| verdict.bisection.as_ref());
    let (Some(bisection), Some(trials)) = (bisection, &state.view.failure.trials) else {
        return Html::default();
    };
    let commit = bisection.commit.as_ref();
    html! {
        <div class="bisection" role="group" aria-label="Bisection">
            <p aria-live="polite">
                { bisection.standing.clone() }
                if let Some((address, name)) = commit {
                    { " " }
                    if bisection.is_listed {
                        { button("link", name.clone(), act, RowAction::JumpTo(address.clone())) }
                    } else {
                        <bdi>{ name.clone() }</bdi>
                    }
                }
                if let Some(detail) = &bisection.detail {
                    <span class="detail">{ with_names(detail) }</span>
                }
            </p>
            if let Some(command) = &bisection.command {
                <div class="command">
                    <code>{ command.clone() }</code>
                    { copy_command("Copy the command", command, act) }
                </div>
            }
            <div class="failure-actions">
                if let Some((address, _)) = commit.filter(|_| bisection.awaits_outcome) {
                    { outcome_buttons("button", act, |outcome| FailureAction::Answer(address.clone(), outcome)) }
                }
                if !trials.is_empty() {
                    { one_press_button("quiet", "Undo", act, FailureAction::UndoTrial) }
                }
                { one_press_button("quiet", "Stop bisecting", act, FailureAction::StopBisecting) }
            </div>
        </div>
    }
}

/// For an open row. These can also change an answer that was given earlier.
pub fn row_buttons(commit: &Address, act: &Act) -> Html {
    let record = |outcome| FailureAction::decide(Decision::Record(commit.clone(), outcome));
    outcome_buttons("quiet", act, record)
}

fn outcome_buttons(
    class: &'static str,
    act: &Act,
    action: impl Fn(Outcome) -> FailureAction,
) -> Html {
    let one = |&(outcome, _, label): &(Outcome, &str, &'static str)| {
        one_press_button(class, label, act, action(outcome))
    };
    Outcome::ALL.iter().map(one).collect()
}

pub fn badge(role: Option<BisectRole>) -> Html {
    let (class, label) = match role {
        Some(BisectRole::Next) => ("badge sent", "try next"),
        Some(BisectRole::FirstBad) => ("badge bad", "first bad commit"),
        Some(BisectRole::Built(Outcome::Bad)) => ("badge bad", "bad"),
        Some(BisectRole::Built(Outcome::Good)) => ("badge good", "good"),
        Some(BisectRole::Built(Outcome::Skipped)) => ("badge", "skipped"),
        Some(BisectRole::OutOfRange) => ("badge doubt", "out of range"),
        Some(BisectRole::InRange) | None => return Html::default(),
    };
    html! { <span {class}>{ label }</span> }
}
