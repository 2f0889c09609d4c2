//! The Share dialog: a link, what it gives away and, folded, the other kinds of link.

use std::rc::Rc;

use model::counted;
use protocol::link::COMFORTABLE_LENGTH;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{Act, button, checkbox, failure::Lines, on, radio, use_focused};
use crate::{
    share::{Candidate, best, candidates},
    state::{ExportAction, Extra, OverlayAction, PreferenceAction, ShareDialog, State, Switch},
};

pub fn share(state: &State, dialog: &ShareDialog, act: &Act) -> Html {
    let Some(data) = &dialog.data else {
        let text = if state.is_loading() {
            "The links will be made when the files have loaded…"
        } else {
            "Making the links…"
        };
        return html! { <p class="aside share-waiting">{ text }</p> };
    };
    let marked = |is_sent: bool| {
        let marks = data.marks.iter().filter(|mark| mark.is_sent == is_sent);
        let mut rows: Vec<_> = marks.map(|mark| &mark.row).collect();
        rows.dedup();
        rows.len()
    };
    let toggle = |extra| on(act, OverlayAction::ToggleExtra(extra));
    let check = |label: &'static str, extra| checkbox(label, dialog.has(extra), toggle(extra));
    let check_marks = |label: &str, count: usize, extra| {
        let label = format!("{label} ({})", counted(count, "commit"));
        (count > 0).then(|| checkbox(label, dialog.has(extra), toggle(extra)))
    };
    let lines = state.failure.lines_to_share();
    html! {
        <Links candidates={Rc::new(candidates(state, dialog, data))} act={act}>
            { check_marks("Include my marks and notes", marked(false), Extra::OwnMarks) }
            { check_marks("Pass on the sender's marks", marked(true), Extra::SentMarks) }
            if data.ranking.is_some() {
                { check("Include the ranking and its reasons", Extra::Ranking) }
            } else if state.view.failure.trials.is_some() {
                { check("Include the bisection", Extra::Ranking) }
            }
            if !lines.is_empty() {
                { check("Include the failure's lines", Extra::FailureLines) }
                if dialog.has(Extra::FailureLines) {
                    <Lines lines={Rc::new(lines.to_vec())} />
                }
            }
            if state.link_by_url().is_none() && data.all.as_ref().is_some_and(|all| all.data.len() < COMFORTABLE_LENGTH) {
                { checkbox("Keep the commits in the address bar and its history", state.preferences.is_on(Switch::TextInUrl), on(act, PreferenceAction::Flip(Switch::TextInUrl))) }
            }
        </Links>
    }
}

#[derive(PartialEq, Properties)]
struct Props {
    candidates: Rc<Vec<Candidate>>,
    /// The checkboxes for what else the link holds.
    children: Html,
    act: Act,
}

#[function_component]
fn Links(props: &Props) -> Html {
    let (candidates, act) = (&props.candidates, &props.act);
    let field = use_focused();
    let picked = use_state(|| None);
    let chosen = picked
        .filter(|&index| index < candidates.len())
        .unwrap_or_else(|| best(candidates));
    let url = candidates[chosen].url.clone().unwrap_or_default();
    let option = |(index, candidate): (usize, &Candidate)| {
        let length = candidate.url.as_ref().map(String::len);
        let picked = picked.clone();
        let label = html! {
            <>
                <b>{ candidate.title }</b>{ " " }
                <span class={classes!("aside", (length > Some(COMFORTABLE_LENGTH)).then_some("is-long"))}>
                    { length.map_or("too long".into(), |length| counted(length, "character")) }
                </span>
            </>
        };
        let choose = length.map(|_| (move |_| picked.set(Some(index))).into());
        radio("link-kind", label, index == chosen, choose)
    };
    html! {
        <>
            <div class="field">
                <input ref={field} type="text" aria-label="Link" readonly=true value={url.clone()} onfocus={select_from_start} />
                { button("button primary", "Copy", act, ExportAction::Copy("Link", url.clone())) }
            </div>
            <p class="aside explanation">{ candidates[chosen].explanation.clone() }</p>
            if let Some(difference) = &candidates[chosen].difference {
                <p class="complaint">{ difference.clone() }</p>
            }
            if url.len() > COMFORTABLE_LENGTH {
                <p class="complaint">{ "Chat tools and trackers may cut a link this long. A saved file, from Export, has no limit." }</p>
            }
            <details class="fold">
                <summary>{ "Change what the link holds" }</summary>
                <div role="radiogroup" aria-label="What it holds" class="choices">{ for candidates.iter().enumerate().map(option) }</div>
                { props.children.clone() }
                <p class="aside">{ "No link holds diffs or authors' e-mail addresses. Secrets are masked." }</p>
            </details>
        </>
    }
}

/// Selecting backwards leaves the start of a long link in view, and not its packed commits.
fn select_from_start(event: FocusEvent) {
    let field: HtmlInputElement = event.target_unchecked_into();
    _ = field.set_selection_range_with_direction(0, u32::MAX, "backward");
    field.set_scroll_left(0);
}
