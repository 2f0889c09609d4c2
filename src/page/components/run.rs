//! What the page says of a run as a whole: its files, the list of its failures, and questions about new logs.

use model::{Standing, counted, percent, visible};
use protocol::{LogSummary, RunRole, ShownFailure};
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use super::{Act, button, icon_button, on_single_click, truth};
use crate::state::{Asked, Dialog, FailureAction, Listed, State};

/// A list with more rows than this scrolls, so the panel's head counts them.
const ROWS_IN_VIEW: usize = 4;

/// One plain log with no baseline has a menu of its failures, and any other run has a list.
fn is_plain(state: &State, log: &LogSummary) -> bool {
    log.jobs.len() == 1 && state.failure.baseline().is_none()
}

/// The panel's head, between its title and its last button.
pub fn controls(state: &State, log: &LogSummary, act: &Act) -> Html {
    let listed = state.failure.listed(state);
    let is_guess = !listed.is_empty() && listed.iter().all(|it| it.failure.is_guess);
    let mut facts = String::new();
    if log.jobs.len() > 1 {
        facts += &format!(" · {}", counted(log.jobs.len(), "job"));
    }
    if !is_plain(state, log) && listed.len() > ROWS_IN_VIEW {
        facts += &format!(" · {}", tally(&listed));
    }
    if is_guess {
        facts += " · no known error, so these lines are a guess";
    }
    html! {
        <>
            if is_plain(state, log) && listed.len() > 1 {
                { menu(state, log, &listed, act) }
            }
            <p class="aside"><bdi>{ visible(&log.source.file.name).into_owned() }</bdi>{ facts }</p>
            <div class={classes!("run-actions", (!is_plain(state, log)).then_some("has-own-line"))}>
                if let Some(baseline) = state.failure.baseline() {
                    <div class="baseline">
                        <p>{ "Baseline: " }<bdi>{ visible(&baseline.file.name).into_owned() }</bdi></p>
                        { icon_button("icon i-close", "Remove the baseline", None, act, FailureAction::RemoveBaseline) }
                    </div>
                } else if log.jobs.len() > 1 {
                    { button("quiet", "Add a baseline", act, Dialog::Failure(RunRole::Baseline)) }
                }
                { button("quiet", "Whole log", act, first_error(state, log)) }
                { button("quiet", "Add logs", act, Dialog::Failure(RunRole::Part)) }
            </div>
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

/// The log at the first error that the panel shows.
fn first_error(state: &State, log: &LogSummary) -> Dialog {
    let shown = state.failure.shown(state);
    let job = shown.first().map_or(0, |failure| failure.job);
    let lines = shown.first().map_or(&[][..], |failure| &failure.lines);
    let error = lines.iter().find(|line| line.is_error).or(lines.first());
    let start = log.jobs.get(job as usize).map_or(1, |job| job.start);
    let line = error.map_or(start, |line| line.number);
    Dialog::Log { job, line }
}

fn menu(state: &State, log: &LogSummary, listed: &[Listed], act: &Act) -> Html {
    let mut listed: Vec<_> = listed.iter().collect();
    listed.sort_by_key(|it| it.index);
    let (count, chosen) = (listed.len(), state.failure.chosen(state));
    let default = match log.left_out {
        _ if log.in_focus.len() < count => {
            format!("{} of {}", log.in_focus.len(), counted(count, "failure"))
        }
        0 => format!("All {count} failures"),
        more => format!("The first {count} of {}", counted(count + more, "failure")),
    };
    let titled = |it: &&Listed| match it.failure.standing.label() {
        "" => (Some(it.index), it.failure.title.clone()),
        label => (Some(it.index), format!("({label}) {}", it.failure.title)),
    };
    let choices = [(None, default)].into_iter();
    let choices: Vec<_> = choices.chain(listed.iter().map(titled)).collect();
    // A browser obeys `selected` only on a new option, so the key changes with it.
    let option = |(choice, title): &(Option<u32>, String)| {
        let selected = *choice == chosen;
        html! { <option key={format!("{choice:?}{selected}")} {selected}>{ title.clone() }</option> }
    };
    let options: Html = choices.iter().map(option).collect();
    let onchange = act.reform(move |event: Event| {
        let menu: HtmlSelectElement = event.target_unchecked_into();
        let choice = choices.get(menu.selected_index() as usize);
        FailureAction::Choose(choice.and_then(|choice| choice.0)).into()
    });
    html! { <span class="select"><select aria-label="Which failure" {onchange}>{ options }</select></span> }
}

/// Under a menu it lists only the failures that have a suspect of their own.
pub fn failures(state: &State, act: &Act) -> Option<Html> {
    let log = state.failure.log()?;
    let (mut listed, is_plain) = (state.failure.listed(state), is_plain(state, log));
    let default = match listed.iter().any(|it| it.failure.standing == Standing::New) {
        true => "Back to the new failures",
        false => "Back to the other failures",
    };
    listed.retain(|it| !is_plain || it.suspect.is_some());
    let has_standings = (listed.iter()).any(|it| !it.failure.standing.label().is_empty());
    let entry = |listed: &Listed| entry(listed, has_standings, act);
    (!listed.is_empty()).then(|| html! {
        <div class="failure-list">
            <ul aria-label="Failures">{ for listed.iter().map(entry) }</ul>
            if !is_plain && log.left_out > 0 {
                <p class="aside">{ format!("{} left out", counted(log.left_out, "more failure")) }</p>
            }
            if !is_plain && state.failure.chosen(state).is_some() {
                { button("link", default, act, FailureAction::Choose(None)) }
            }
        </div>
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
                    <span class="standing">{ standing(failure) }</span>{ " " }
                }
                <span class={title} title={failure.title.clone()}><bdi>{ failure.title.clone() }</bdi></span>
                if let Some(whereabouts) = &failure.whereabouts {
                    { " " }<span class="whereabouts">{ whereabouts.clone() }</span>
                }
                if let Some(suspect) = listed.suspect {
                    { " " }<span class="own-suspect">{ "Suspect: " }<b>{ percent(suspect.chance) }</b>{ " " }<bdi>{ visible(&suspect.title).into_owned() }</bdi></span>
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
