//! The bar across the top: the filter, the count, Share, Export and Help.

use model::{thousands, visible};
use protocol::Extent;
use yew::prelude::*;

use super::{Act, HOME, button, failure, filter::Filter, icon_button, on};
use crate::state::{Dialog, NoticeAction, OverlayAction, State};

pub fn header(state: &State, act: &Act) -> Html {
    let summary = &state.summary;
    let (matches, total) = (thousands(summary.matches), thousands(summary.total));
    let is_loading =
        state.is_loading() || state.is_reading_for_results() || state.work.is_scanning();
    let status = match (is_loading, state.is_empty()) {
        (true, _) if summary.total == 0 => "Loading…".into(),
        (true, _) => format!("Loading… {matches} so far").into(),
        (false, true) => Html::default(),
        (false, false) => {
            html! { <>{ format!("{matches} of {total}") }<span>{ " commits" }</span></> }
        }
    };
    html! {
        <header class={classes!("header", state.is_empty().then_some("is-bare"))}>
            <h1 class="brand">
                if state.is_empty() {
                    { "changeline" }
                } else {
                    <a href={HOME} title="Back to the start and your recent files">{ "changeline" }</a>
                }
            </h1>
            if !state.is_empty() {
                <Filter
                    query={state.view.query.clone()}
                    error={summary.error.clone().filter(|_| state.is_answered())}
                    suggestions={state.filter.suggestions()}
                    act={act}
                />
            }
            <div class="count">
                // The query that the count is for lets a script tell when a search is over.
                <p role="status" data-query={summary.query.clone()}>{ status }</p>
                if !state.is_loading() {
                    { extent(state, act) }
                }
            </div>
            if !state.is_empty() {
                { icon_button("icon i-sliders facets-toggle", "Files and tags", Some(state.overlays.shows_facets()), act, OverlayAction::ToggleFacets) }
            }
            <div class="header-actions">
                if !state.is_empty() {
                    { failure::header_button(state, act) }
                    { button("button primary", "Share", act, Dialog::share(None)) }
                    { button("button", "Export", act, Dialog::Export(None)) }
                }
                { icon_button("icon i-help", "Help", None, act, Dialog::Help) }
            </div>
        </header>
    }
}

/// Says beside the count that commits are missing. A click shows the notice again.
fn extent(state: &State, act: &Act) -> Html {
    let files = &state.summary.files;
    let gap = files
        .iter()
        .find_map(|file| Some(file.gap.clone()?.about(&file.file.name)));
    match (gap, files.iter().find_map(|file| file.extent().word())) {
        (Some(gap), _) => html! {
            <button type="button" class="badge incomplete" title={visible(&gap.to_string()).into_owned()} onclick={on(act, NoticeAction::Add(gap))}>{ Extent::Incomplete.word() }</button>
        },
        (None, Some(word)) => html! { <span class="badge">{ word }</span> },
        (None, None) => Html::default(),
    }
}
