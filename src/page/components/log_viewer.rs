//! The whole log. Only the lines near the view exist, and the worker sends more as it scrolls.

use std::rc::Rc;

use model::{LogLine, thousands};
use web_sys::{HtmlElement, HtmlSelectElement};
use yew::prelude::*;

use super::{Act, failure::log_line, set_length};
use crate::state::FailureAction;

/// This must equal `--log-line` in the styles.
pub const LINE_HEIGHT: u32 = 18;
/// An element can be only some millions of pixels tall, so a longer log is shown a part at a time.
const PART_LINES: u32 = 300_000;
/// The lines are asked for in steps of this many, with a step to spare on each side.
const STEP: u32 = 100;
const LINES_ABOVE_TARGET: u32 = 6;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub job: u32,
    pub line_count: u32,
    /// The line to start at.
    pub target: u32,
    pub lines: Rc<Vec<LogLine>>,
    pub act: Act,
}

#[function_component]
pub fn LogViewer(props: &Props) -> Html {
    let (job, line_count, target, lines) =
        (props.job, props.line_count, props.target, &props.lines);
    let (frame, sheet) = (use_node_ref(), use_node_ref());
    // A part that was chosen in one job's log means nothing in another's.
    let chosen_part = use_state(|| None);
    let part = match *chosen_part {
        Some((of_job, part)) if of_job == job => part,
        _ => target.saturating_sub(1) / PART_LINES,
    };
    let first = part * PART_LINES + 1;
    let has_opened = use_mut_ref(|| false);
    let count = (line_count + 1).saturating_sub(first).min(PART_LINES);
    let is_in_part = |line: &&LogLine| (first..first + count).contains(&line.number);
    let above = lines
        .iter()
        .find(is_in_part)
        .map_or(0, |line| line.number - first);

    let asked = use_mut_ref(|| None);
    let ask = {
        let (frame, act) = (frame.clone(), props.act.clone());
        Callback::from(move |()| {
            let top = frame
                .cast::<HtmlElement>()
                .map_or(0, |frame| frame.scroll_top().max(0));
            let start = first + (top as u32 / LINE_HEIGHT / STEP).saturating_sub(1) * STEP;
            if asked.replace(Some((job, start))) != Some((job, start)) {
                act.emit(FailureAction::ReadLines(job, start..start + 4 * STEP).into());
            }
        })
    };
    use_effect_with((sheet.clone(), count, above), |(sheet, count, above)| {
        if let Some(sheet) = sheet.cast::<HtmlElement>() {
            for (property, lines) in [("height", count), ("padding-top", above)] {
                set_length(&sheet, property, (lines * LINE_HEIGHT).into(), "px");
            }
        }
    });
    let offset = Some(target).filter(|line| (first..first + count).contains(line));
    let offset = offset.map_or(0, |line| (line - first).saturating_sub(LINES_ABOVE_TARGET));
    use_effect_with((job, first), {
        let (frame, ask) = (frame.clone(), ask.clone());
        move |_| {
            // The dialog around it opens after this effect, and until then nothing can scroll.
            let timer = gloo::timers::callback::Timeout::new(0, move || {
                if let Some(frame) = frame.cast::<HtmlElement>() {
                    frame.set_scroll_top((offset * LINE_HEIGHT) as i32);
                    // Later the focus stays in the menu that was used, for its arrow keys.
                    if !has_opened.replace(true) {
                        _ = frame.focus();
                    }
                }
                ask.emit(());
            });
            move || drop(timer)
        }
    });

    let option = |number: u32| {
        let label = format!("{} on", thousands((number * PART_LINES + 1) as usize));
        html! { <option selected={number == part}>{ label }</option> }
    };
    let set_part = chosen_part.setter();
    let on_part = move |event: Event| {
        let menu: HtmlSelectElement = event.target_unchecked_into();
        set_part.set(Some((job, menu.selected_index() as u32)))
    };
    html! {
        <>
            if line_count > PART_LINES {
                <label class="select">
                    <span>{ "Lines" }</span>
                    <select onchange={on_part}>{ for (0..line_count.div_ceil(PART_LINES)).map(option) }</select>
                </label>
            }
            <div ref={frame} class="log whole-log" tabindex="0" role="region" aria-label="Whole log" onscroll={ask.reform(|_| ())}>
                <div ref={sheet}>
                    { for lines.iter().filter(is_in_part).map(|line| log_line(line, line.number == target)) }
                </div>
            </div>
        </>
    }
}
