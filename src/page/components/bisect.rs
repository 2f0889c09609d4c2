//! A bisection: the buttons that start it, where it stands, and the buttons that say how a build went.

use model::{Address, BisectRole, Bisection, Choice, Decision, Outcome, Verdict};
use yew::prelude::*;

use super::{Act, button, card, one_press_button, suspect::with_names};
use crate::state::{ExportAction, FailureAction, RowAction, State};

/// `None` if one is under way, or if there are too few commits.
pub fn start(state: &State) -> Option<FailureAction> {
    (state.view.failure.trials.is_none() && state.summary.total >= 2)
        .then(|| FailureAction::decide(Decision::StartBisecting))
}

/// The top of the card: the commit to build next, or how the bisection has ended.
pub fn standing(verdict: &Verdict, bisection: &Bisection, state: &State, act: &Act) -> Html {
    let commit = bisection.commit.as_ref();
    let named = match (
        verdict.lead.as_ref().filter(|_| bisection.is_proved),
        commit,
    ) {
        (Some(lead), _) => card::named(lead, None, act),
        (None, Some((address, name))) if bisection.is_listed => button(
            "link",
            name.clone(),
            act,
            RowAction::JumpTo(address.clone()),
        ),
        (None, Some((_, name))) => html! { <bdi>{ name.clone() }</bdi> },
        (None, None) => Html::default(),
    };
    let details = Vec::from_iter(bisection.detail.iter().chain(&verdict.caveat).cloned());
    let has_answers = state.view.failure.trials.iter().flatten().next().is_some();
    html! {
        <div class="bisection" role="group" aria-label="Bisection">
            <div class="verdict" aria-live="polite">
                <p class="headline">
                    if bisection.is_proved {
                        <b class="is-sure">{ "Proved." }</b>{ " " }
                    }
                    <b>{ bisection.standing.clone() }</b>{ " " }{ named }
                </p>
                if !details.is_empty() {
                    <p>{ with_names(&details.join(" ")) }</p>
                }
            </div>
            <div class="failure-actions">
                { bisection.command.as_deref().map(|command| card::command(command, act)) }
                if let Some((address, _)) = commit.filter(|_| bisection.awaits_outcome) {
                    { outcome_buttons("button", act, |outcome| FailureAction::Answer(address.clone(), outcome)) }
                } else {
                    { one_press_button("button primary", "Copy report", act, ExportAction::CopyReport) }
                }
                if bisection.awaits_outcome && !has_answers {
                    <p>{ "Bad if it fails in this way, and Good if it doesn't." }</p>
                }
                if has_answers {
                    { one_press_button("quiet", "Undo", act, FailureAction::UndoTrial) }
                }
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
