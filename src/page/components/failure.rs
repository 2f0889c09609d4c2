//! The Failure panel: the lines that say what failed, and what the ranking makes of them.

use model::{LogLine, command::LOG};
use protocol::{RunRole, ShownJob};
use web_sys::{HtmlElement, HtmlSelectElement};
use yew::prelude::*;

use super::{
    Act, bisect, button, closing,
    failure_form::FailureForm,
    icon_button,
    log_viewer::{LINE_HEIGHT, LogViewer},
    on_some, run,
    suspect::with_names,
};
use crate::state::{Dialog, ExportAction, FailureAction, State};

pub fn panel(state: &State, act: &Act) -> Html {
    let failure = &state.failure;
    if failure.is_panel_open(state) != Some(true) {
        return Html::default();
    }
    let is_even = state.summary.verdict.as_ref().is_some_and(|it| it.is_even);
    let has_only_bisection = is_even && failure.log().is_none();
    html! {
        <section class="failure" aria-label="Failure">
            <div class="failure-head">
                <h2>{ "Failure" }</h2>
                if let Some(log) = failure.log() {
                    { run::controls(state, log, act) }
                } else if has_only_bisection {
                    <p class="aside">{ "Bisecting without a log" }</p>
                    { button("quiet", "Add a log", act, Dialog::Failure(RunRole::Unsaid)) }
                } else {
                    <p class="aside">{ "As it came in a link or a saved file, without the log" }</p>
                }
                if !has_only_bisection {
                    { icon_button("icon i-close", "Remove the failure", None, act, FailureAction::Remove) }
                }
            </div>
            { run::failures(state, act) }
            if !failure.lines().is_empty() {
                <Lines lines={failure.lines().clone()} />
            }
            if !has_only_bisection {
                { verdict(state, act) }
            }
            { bisect::bar(state, act) }
        </section>
    }
}

/// The dialog that asks for logs. Someone who has none can bisect instead.
pub fn dialog(state: &State, role: RunRole, act: &Act) -> Html {
    let has_no_failure = state.failure.is_panel_open(state).is_none();
    html! {
        <FailureForm {role} has_baseline={state.failure.baseline().is_some()} act={act}>
            if has_no_failure {
                { bisect::start_button("quiet", "Bisect without a log", state, &closing(act)) }
            }
        </FailureForm>
    }
}

pub fn whole_log(state: &State, job: u32, target: u32, act: &Act) -> Html {
    let jobs = state.failure.log().map_or(&[][..], |log| &log.jobs);
    let line_count = jobs.get(job as usize).map_or(0, |job| job.line_count);
    let starts: Vec<_> = jobs.iter().map(|job| job.start).collect();
    let onchange = on_some(act, move |event: Event| {
        let menu: HtmlSelectElement = event.target_unchecked_into();
        let job = menu.selected_index() as u32;
        let line = *starts.get(job as usize)?;
        Some(Dialog::Log { job, line })
    });
    let option = |(shown, index): (&ShownJob, u32)| {
        html! { <option selected={index == job}>{ shown.name.clone() }</option> }
    };
    html! {
        <>
            if jobs.len() > 1 {
                <label class="select job-menu">
                    <span>{ "Job" }</span>
                    <select {onchange}>{ for jobs.iter().zip(0..).map(option) }</select>
                </label>
            }
            <LogViewer {job} {line_count} {target} lines={state.failure.viewer_lines(job)} act={act} />
        </>
    }
}

#[derive(PartialEq, Properties)]
pub struct LinesProps {
    pub lines: std::rc::Rc<Vec<LogLine>>,
}

/// A failure's lines, scrolled so that the first error shows however much leads up to it.
#[function_component]
pub fn Lines(LinesProps { lines }: &LinesProps) -> Html {
    let frame = use_node_ref();
    let first_error = lines.iter().position(|line| line.is_error).unwrap_or(0);
    use_effect_with((frame.clone(), lines.clone()), move |(frame, _)| {
        if let Some(frame) = frame.cast::<HtmlElement>() {
            frame.set_scroll_top(first_error.saturating_sub(2) as i32 * LINE_HEIGHT as i32);
        }
    });
    html! {
        <div ref={frame} class="log" tabindex="0" role="region" aria-label="The lines that say what failed">
            <div>{ for lines.iter().map(|line| log_line(line, false)) }</div>
        </div>
    }
}

pub fn log_line(line: &LogLine, is_target: bool) -> Html {
    let class = classes!(
        "log-line",
        line.is_error.then_some("is-error"),
        is_target.then_some("is-target")
    );
    html! { <div {class} data-line={line.number.to_string()}>{ line.text.clone() }</div> }
}

fn verdict(state: &State, act: &Act) -> Html {
    let say = |headline: &str, more: Html, actions: Html| {
        html! { <div class="verdict"><p><b>{ headline.to_owned() }</b>{ more }</p>{ actions }</div> }
    };
    let sentence = |text: &str| html! { <>{ " " }{ with_names(text) }</> };
    if (state.failure.log()).is_some_and(|log| log.failures.is_empty()) {
        return say(
            "Nothing in this log says what failed.",
            sentence(
                "It holds only progress and passing tests. Is it the log of the step that failed?",
            ),
            html! { <div class="failure-actions">{ bisect::start_button("button", "Bisect", state, act) }</div> },
        );
    }
    if state.is_empty() {
        let advice = format!(
            "Drop or paste its Changes page or a `{LOG} -p`, and its commits will be ranked."
        );
        return say(
            "Now add the build's changes.",
            sentence(&advice),
            Html::default(),
        );
    }
    let Some(verdict) = &state.summary.verdict else {
        return Html::default();
    };
    if verdict.is_pending {
        return say(&verdict.headline, Html::default(), Html::default());
    }
    let more = verdict.why.iter().chain(&verdict.caveat);
    let more = more.chain(&verdict.advice).map(|text| sentence(text));
    let actions = html! {
        <div class="failure-actions">
            { super::urls::suspects_diffs_button(state, act) }
            { bisect::start_button("button", "Bisect", state, act) }
            { button("button", "Copy report", act, ExportAction::CopyReport) }
        </div>
    };
    say(&verdict.headline, more.collect(), actions)
}
