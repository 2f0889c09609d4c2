//! The failure's card: the verdict, the line that says what failed, and the next step.

use model::{Lead, Verdict, command::LOG, percent, visible};
use protocol::RunRole;
use yew::prelude::*;

use super::{
    Act, bisect, button, copy_command,
    failure::Lines,
    menu::{Menu, item},
    on, one_press_button, run,
    suspect::with_names,
    urls::suspects_diffs_button,
};
use crate::state::{Dialog, ExportAction, FailureAction, FileAction, RowAction, State};

const PRIMARY: &str = "button primary";

pub fn card(state: &State, act: &Act) -> Html {
    if !state.failure.is_present(state) {
        return Html::default();
    }
    let verdict = state.summary.verdict.as_ref();
    let bisecting = verdict.and_then(|verdict| Some((verdict, verdict.bisection.as_ref()?)));
    let has_only_bisection = state.failure.log().is_none() && verdict.is_some_and(|it| it.is_even);
    let is_folded = state.failure.is_folded() && !has_only_bisection;
    let (answer, next_step) = match bisecting {
        Some((verdict, bisection)) => (bisect::standing(verdict, bisection, state, act), None),
        None => answer(state, act),
    };
    html! {
        <section class="failure" aria-label="Failure">
            { answer }
            if !is_folded {
                { key_line(state) }
                if let Some(next_step) = next_step {
                    <div class="failure-actions">{ next_step }</div>
                }
                { run::failures(state, act) }
            }
            <Menu label="More about the failure" class="icon i-dots">
                if !has_only_bisection {
                    <p class="aside origin">{ run::origin(state) }</p>
                }
                { run::menu_items(state, act) }
                <hr />
                if !has_only_bisection {
                    { item(if is_folded { "Show the whole card" } else { "Show the verdict alone" }, act, FailureAction::ToggleCard) }
                }
                if let Some((_, bisection)) = bisecting {
                    if bisection.awaits_outcome {
                        { item("Copy report", act, ExportAction::CopyReport) }
                    }
                    { item("Stop bisecting", act, FailureAction::StopBisecting) }
                }
                if !has_only_bisection {
                    { item("Remove the failure", act, FailureAction::Remove) }
                }
            </Menu>
        </section>
    }
}

/// The verdict or what is missing for one, and the next step if there is one.
fn answer(state: &State, act: &Act) -> (Html, Option<Html>) {
    let say = |headline: Html, sentences: &[&str]| {
        html! {
            <div class="verdict">
                <p class="headline">{ headline }</p>
                if !sentences.is_empty() {
                    <p>{ with_names(&sentences.join(" ")) }</p>
                }
            </div>
        }
    };
    let bold = |text: &str| html! { <b>{ text.to_owned() }</b> };
    if (state.failure.log()).is_some_and(|log| log.failures.is_empty()) {
        let why =
            "It holds only progress and passing tests. Is it the log of the step that failed?";
        let other_log = Dialog::Failure(RunRole::Replacement);
        let step = html! { <>{ button(PRIMARY, "Give another log", act, other_log) }{ bisect_button("quiet", state, act) }</> };
        let headline = bold("Nothing in this log says what failed.");
        return (say(headline, &[why]), Some(step));
    }
    if state.is_empty() {
        let how = format!(
            "Drop or paste its Changes page, its repository or a `{LOG} -p`, and its commits will be ranked."
        );
        let step = button(PRIMARY, "Choose the changes", act, FileAction::Choose);
        let headline = bold("Now add the build's changes.");
        return (say(headline, &[&how]), Some(step));
    }
    let Some(verdict) = (state.summary.verdict.as_ref()).filter(|it| !it.is_pending) else {
        let headline = match state.summary.verdict.is_some() || state.is_loading() {
            true => "Ranking the commits…",
            false => "These commits aren't ranked against this failure.",
        };
        return (say(bold(headline), &[]), None);
    };
    let headline = match &verdict.lead {
        Some(lead) => html! {
            <>
                <b class={classes!(lead.is_likely.then_some("is-sure"))}>
                    { if lead.is_likely { "Likely cause:" } else { "A lead, but no clear culprit:" } }
                </b>
                { " " }{ named(lead, Some(lead.chance), act) }
            </>
        },
        None => bold(&verdict.headline),
    };
    // Any other advice is for the terminal, and the next step stands in for it.
    let advice = verdict.advice.as_ref().filter(|_| verdict.blames_nobody);
    let sentences = verdict.why.iter().chain(&verdict.caveat);
    let sentences = Vec::from_iter(sentences.chain(advice).map(String::as_str));
    let step = next_step(verdict, state, act);
    (say(headline, &sentences), Some(step))
}

/// Diffs cost less than builds, so they come before bisecting. A likely cause is ready to be reported.
fn next_step(verdict: &Verdict, state: &State, act: &Act) -> Html {
    let report = |class| button(class, "Copy report", act, ExportAction::CopyReport);
    let bisect = |class| bisect_button(class, state, act);
    let diffs = |class| suspects_diffs_button(class, state, act);
    let is_likely = verdict.lead.as_ref().is_some_and(|lead| lead.is_likely);
    let steps = if let Some(known) = &verdict.goes_by {
        let diffs = match diffs(PRIMARY) {
            Some(load) => html! { <><p>{ format!("This goes by {known}.") }</p>{ load }</> },
            None => html! {
                <>
                    <p>{ format!("This goes by {known}. For diffs, drop the output of") }</p>
                    { command(&format!("{LOG} -p GOOD..BAD"), act) }
                </>
            },
        };
        [Some(diffs), bisect("quiet"), Some(report("quiet"))]
    } else if is_likely || verdict.blames_nobody || bisect::start(state).is_none() {
        [Some(report(PRIMARY)), bisect("quiet"), diffs("quiet")]
    } else {
        [bisect(PRIMARY), Some(report("quiet")), diffs("quiet")]
    };
    steps.into_iter().flatten().collect()
}

fn bisect_button(class: &'static str, state: &State, act: &Act) -> Option<Html> {
    bisect::start(state).map(|start| one_press_button(class, "Bisect", act, start))
}

/// The commit's subject, which leads to its row, and then what else is known of it.
pub fn named(lead: &Lead, chance: Option<f32>, act: &Act) -> Html {
    html! {
        <>
            <button type="button" class="link" onclick={on(act, RowAction::JumpTo(lead.address.clone()))}>
                <bdi>{ lead.subject.clone() }</bdi>
            </button>
            { " " }
            <span class="lead-facts">
                { lead.short_id.clone().map(|id| html! { <><span class="id">{ id }</span>{ " " }</> }) }
                { lead.author.clone().map(|author| html! { <><bdi>{ author }</bdi>{ " " }</> }) }
                { chance.map(|chance| html! { <b>{ percent(chance) }{ " chance" }</b> }) }
            </span>
        </>
    }
}

pub fn command(command: &str, act: &Act) -> Html {
    html! {
        <div class="command">
            <code title={command.to_owned()}>{ command.to_owned() }</code>
            { copy_command("Copy the command", command, act) }
        </div>
    }
}

/// The key line, which opens to the rest of the failure's lines.
fn key_line(state: &State) -> Option<Html> {
    let (line, failure) = (
        state.failure.key_line(state)?,
        state.failure.key_failure(state),
    );
    let test = failure.filter(|it| it.is_test).map(|it| it.title.clone());
    let notes = failure.into_iter().flat_map(|it| {
        let guess = it
            .is_guess
            .then_some("a guess, since no known error was found");
        [Some(it.standing.label()), it.whereabouts.as_deref(), guess]
    });
    let file = (state.failure.log()).map(|log| visible(&log.source.file.name));
    let notes = notes.chain([file.as_deref()]).flatten();
    let notes = Vec::from_iter(notes.filter(|note| !note.is_empty())).join(" · ");
    Some(html! {
        <details class="fold failure-lines">
            <summary title="Show or hide more of the log">
                <span class="key">
                    <code class="key-line">{ line.text.trim().to_owned() }</code>{ " " }
                    if test.is_some() || !notes.is_empty() {
                        <span class="key-place">
                            { test.map(|test| html! { <span class="failure-title is-test"><bdi>{ test }</bdi></span> }) }
                            { " " }<bdi class="whereabouts">{ notes }</bdi>
                        </span>
                    }
                </span>
            </summary>
            <Lines lines={state.failure.lines().clone()} />
        </details>
    })
}
