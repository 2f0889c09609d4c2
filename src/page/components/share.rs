//! The Share dialog: each kind of link, its length, and what it gives away.

use std::rc::Rc;

use model::counted;
use protocol::link::COMFORTABLE_LENGTH;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{Act, button, checkbox, failure::Lines, on, use_focused};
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
        html! {
            <label class="check">
                <input type="checkbox" checked={dialog.has(extra) && count > 0} disabled={count == 0} onchange={toggle(extra)} />
                { format!("{label} ({})", counted(count, "commit")) }
            </label>
        }
    };
    let lines = state.failure.lines_to_share();
    html! {
        <Links candidates={Rc::new(candidates(state, dialog, data))} act={act}>
            { check_marks("Include my marks and notes", marked(false), Extra::OwnMarks) }
            if marked(true) > 0 {
                { check_marks("Pass on the sender's marks", marked(true), Extra::SentMarks) }
            }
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
        html! {
            <label class="link-kind">
                <input type="radio" name="link-kind" checked={index == chosen} disabled={length.is_none()} onchange={move |_| picked.set(Some(index))} />
                <b>{ candidate.title }</b>
                <span class={classes!("number", (length > Some(COMFORTABLE_LENGTH)).then_some("is-long"))}>
                    { length.map_or("too long".into(), |length| counted(length, "character")) }
                </span>
                <span class="aside">{ candidate.explanation.clone() }</span>
            </label>
        }
    };
    html! {
        <>
            <div class="field">
                <input ref={field} type="text" aria-label="Link" readonly=true value={url.clone()} onfocus={|event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select()} />
                { button("button primary", "Copy", act, ExportAction::Copy("Link", url.clone())) }
            </div>
            <div role="radiogroup" aria-label="What it holds" class="link-kinds">{ for candidates.iter().enumerate().map(option) }</div>
            { props.children.clone() }
            if let Some(difference) = &candidates[chosen].difference {
                <p class="complaint">{ difference.clone() }</p>
            }
            if url.len() > COMFORTABLE_LENGTH {
                <p class="complaint">{ "Chat tools and trackers may cut a link this long. A saved file, from Export, has no limit." }</p>
            }
            <p class="aside">{ "No link holds diffs or authors' e-mail addresses. Secrets are masked." }</p>
        </>
    }
}
