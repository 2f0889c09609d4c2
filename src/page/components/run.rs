//! What the page says of a run as a whole: its files, the list of its failures, and questions about new logs.

use model::{Standing, counted, percent, visible};
use protocol::{LogSummary, RunRole, ShownFailure};
use yew::prelude::*;

use super::{Act, button, icon_button, menu::item, on_single_click, truth};
use crate::state::{Asked, Dialog, FailureAction, Listed, State, Width};

/// Where the failure's lines are from.
pub fn origin(state: &State) -> Html {
    let Some(log) = state.failure.log() else {
        return "From a link or a saved file, without the log".into();
    };
    html! {
        <>
            <bdi>{ visible(&log.source.file.name).into_owned() }</bdi>
            if log.jobs.len() > 1 {
                { format!(" · {}", counted(log.jobs.len(), "job")) }
            }
            if let Some(baseline) = state.failure.baseline() {
                { " · compared with " }<bdi>{ visible(&baseline.file.name).into_owned() }</bdi>
            }
        </>
    }
}

pub fn menu_items(state: &State, act: &Act) -> Html {
    let Some(log) = state.failure.log() else {
        return item("Add a log", act, Dialog::Failure(RunRole::Unsaid));
    };
    html! {
        <>
            { item("Whole log", act, at_key_line(state, log)) }
            { item("Add logs", act, Dialog::Failure(RunRole::Part)) }
            if state.failure.baseline().is_some() {
                { item("Remove the good run", act, FailureAction::RemoveBaseline) }
            } else {
                { item("Compare with a good run", act, Dialog::Failure(RunRole::Baseline)) }
            }
        </>
    }
}

/// As in "2 new, 1 flaky".
fn tally(listed: &[Listed]) -> String {
    let mut counts: Vec<(&str, usize)> = Vec::new();
    for word in listed.iter().map(|it| standing(it.failure)) {
        match counts.iter_mut().find(|count| count.0 == word) {
            Some((_, count)) => *count += 1,
            None => counts.push((word, 1)),
        }
    }
    let phrases = counts
        .iter()
        .map(|(word, count)| match word.starts_with("the ") {
            true => format!("{count} of {word}"),
            false => format!("{count} {word}"),
        });
    Vec::from_iter(phrases).join(", ")
}

fn standing(failure: &ShownFailure) -> &'static str {
    match failure.standing.label() {
        "" => "failing",
        label => label,
    }
}

fn at_key_line(state: &State, log: &LogSummary) -> Dialog {
    let job = state.failure.key_failure(state).map_or(0, |it| it.job);
    let start = log.jobs.get(job as usize).map_or(1, |job| job.start);
    let line = state.failure.key_line(state).map_or(start, |it| it.number);
    Dialog::Log { job, line }
}

/// The list, if there are several. It starts open if they point to different commits, since the
/// verdict then tells only a part of the story.
pub fn failures(state: &State, act: &Act) -> Option<Html> {
    let (log, listed) = (state.failure.log()?, state.failure.listed(state));
    let back = match listed.iter().any(|it| it.failure.standing == Standing::New) {
        true => "Back to the new failures",
        false => "Back to the other failures",
    };
    let suspects = Vec::from_iter(listed.iter().filter_map(|it| Some(&it.suspect?.address)));
    let are_apart = suspects.iter().any(|suspect| *suspect != suspects[0]);
    let has_standings = (listed.iter()).any(|it| !it.failure.standing.label().is_empty());
    let is_one_chosen = state.failure.chosen(state).is_some();
    let mut summary = counted(listed.len(), "failure");
    if are_apart {
        summary += " with different suspects";
    }
    if has_standings {
        summary += &format!(": {}", tally(&listed));
    }
    if is_one_chosen {
        summary += " · looking at one";
    }
    let entry = |listed: &Listed| entry(listed, has_standings, act);
    (listed.len() > 1).then(|| html! {
        <details class="fold failure-list" open={are_apart && state.layout.width() != Width::Phone}>
            <summary>{ summary }</summary>
            <ul aria-label="Failures">{ for listed.iter().map(entry) }</ul>
            if log.left_out > 0 {
                <p class="aside">{ format!("{} left out", counted(log.left_out, "more failure")) }</p>
            }
            if is_one_chosen {
                { button("link", back, act, FailureAction::Choose(None)) }
            }
        </details>
    })
}

fn entry(listed: &Listed, has_standings: bool, act: &Act) -> Html {
    let failure = listed.failure;
    let class = classes!((!failure.standing.may_be_new()).then_some("is-quiet"));
    let title = classes!("failure-title", failure.is_test.then_some("is-test"));
    html! {
        <li key={listed.index} {class}>
            <button type="button" aria-pressed={truth(listed.is_shown)} onclick={on_single_click(act, FailureAction::Choose(listed.choice))}>
                if has_standings {
                    <span class={classes!("standing", (failure.standing == Standing::New).then_some("is-new"))}>{ standing(failure) }</span>{ " " }
                }
                <span class={title} title={failure.title.clone()}><bdi>{ failure.title.clone() }</bdi></span>
                if let Some(whereabouts) = &failure.whereabouts {
                    { " " }<span class="whereabouts">{ whereabouts.clone() }</span>
                }
                if let Some(suspect) = listed.suspect {
                    { " " }<span class="own-suspect">{ "Suspect: " }<b>{ percent(suspect.chance) }</b>{ " " }<bdi>{ suspect.subject.clone() }</bdi></span>
                }
            </button>
        </li>
    }
}

/// Nothing has gone wrong, so they don't look like errors.
pub fn questions(state: &State, act: &Act) -> Html {
    let answer = |(label, action): (String, FailureAction)| {
        html! { <button type="button" class="button" onclick={on_single_click(act, action)}>{ label }</button> }
    };
    let question = |asked: Asked| {
        html! {
            <div class="notice" role="group" aria-label="New logs">
                <p><b><bdi>{ asked.about }</bdi>{ ": " }</b>{ asked.text }</p>
                <div class="answers">
                    { for asked.answers.into_iter().map(answer) }
                    { icon_button("icon i-close", "Dismiss", None, act, asked.dismissal) }
                </div>
            </div>
        }
    };
    state.failure.questions().map(question).collect()
}
