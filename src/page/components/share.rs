//! The Share dialog: each kind of link, its length, and what it gives away.

use std::rc::Rc;

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{Act, button, on};
use crate::{
    link::COMFORTABLE_LENGTH,
    model::{Address, counted},
    page::{
        share::{Candidate, best, candidates, filters_by_marks},
        state::{Action, State},
    },
};

pub fn share(state: &State, commit: Option<&Address>, act: &Act) -> Html {
    let Some(offer) = &state.offer else {
        return html! { <p class="aside share-waiting">{ "Making the links…" }</p> };
    };
    let (marks, with_marks) = (
        offer.marks.len(),
        state.shares_marks && !offer.marks.is_empty(),
    );
    let candidates = Rc::new(candidates(state, offer, commit, with_marks));
    let needs_marks = !with_marks && filters_by_marks(&state.view.query);
    html! { <Links {candidates} {marks} {with_marks} {needs_marks} act={act} /> }
}

#[derive(PartialEq, Properties)]
struct Props {
    candidates: Rc<Vec<Candidate>>,
    marks: usize,
    with_marks: bool,
    needs_marks: bool,
    act: Act,
}

#[function_component]
fn Links(props: &Props) -> Html {
    let Props {
        candidates,
        marks,
        with_marks,
        needs_marks,
        act,
    } = props;
    let field = use_node_ref();
    use_effect_with(field.clone(), |field| {
        _ = field.cast::<HtmlInputElement>().map(|field| field.focus())
    });
    let picked = use_state(|| usize::MAX);
    let chosen = if *picked < candidates.len() {
        *picked
    } else {
        best(candidates)
    };
    let url = candidates[chosen].url.clone().unwrap_or_default();
    let option = |(index, candidate): (usize, &Candidate)| {
        let length = candidate.url.as_ref().map(String::len);
        let picked = picked.clone();
        html! {
            <label class="link-kind">
                <input type="radio" name="link-kind" checked={index == chosen} disabled={length.is_none()} onchange={move |_| picked.set(index)} />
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
                { button("button primary", "Copy", act, Action::Copy(url.clone(), "Link".into())) }
            </div>
            <div role="radiogroup" aria-label="What it holds" class="link-kinds">{ for candidates.iter().enumerate().map(option) }</div>
            <label class="check">
                <input type="checkbox" checked={*with_marks} disabled={*marks == 0} onchange={on(act, Action::ToggleSharingMarks)} />
                { format!("Include my marks and notes ({})", counted(*marks, "commit")) }
            </label>
            if *needs_marks {
                <p class="complaint">{ "The filter uses your marks. Without them, the other person will see different commits." }</p>
            }
            if url.len() > COMFORTABLE_LENGTH {
                <p class="complaint">{ "Chat tools and trackers may cut a link this long. A saved file, from Export, has no limit." }</p>
            }
            <p class="aside">{ "No link holds diffs or authors' e-mail addresses." }</p>
        </>
    }
}
