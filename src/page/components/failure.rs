//! A failure's lines, and the dialogs that ask for logs and show them whole.

use model::LogLine;
use protocol::{RunRole, ShownJob};
use web_sys::{HtmlElement, HtmlSelectElement};
use yew::prelude::*;

use super::{
    Act, bisect, closing,
    failure_form::FailureForm,
    log_viewer::{LINE_HEIGHT, LogViewer},
    on_some, one_press_button,
};
use crate::state::{Dialog, State};

pub fn dialog_title(role: RunRole) -> &'static str {
    match role {
        RunRole::Unsaid => "Find the culprit",
        _ => "Add logs",
    }
}

/// The dialog that asks for logs. Someone who has none can bisect instead.
pub fn dialog(state: &State, role: RunRole, act: &Act) -> Html {
    let start = bisect::start(state).filter(|_| !state.failure.is_present(state));
    html! {
        <FailureForm {role} has_baseline={state.failure.baseline().is_some()} act={act}>
            { start.map(|start| one_press_button("quiet", "Bisect without a log", &closing(act), start)) }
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
