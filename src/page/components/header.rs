//! The bar across the top: the filter, the count, and what can be made of the list.

use model::{thousands, visible};
use protocol::{Extent, RunRole};
use yew::prelude::*;

use super::{Act, HOME, button, export, filter::Filter, icon_button, menu, more, on};
use crate::state::{Dialog, NoticeAction, OverlayAction, State, Width};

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
                if state.is_empty() {
                    { button("quiet", "Help", act, Dialog::Help) }
                } else {
                    { actions(state, act) }
                }
            </div>
        </header>
    }
}

/// An action has a button if it suits what is loaded and there is room. Otherwise it is in the menu.
fn actions(state: &State, act: &Act) -> Html {
    let has_failure = state.failure.is_present(state);
    let has_room = state.layout.width() != Width::Phone;
    let is_picking = export::is_picking(state);
    let suits_notes = state.summary.has_authors && !has_failure && !is_picking;
    let (mut buttons, mut moved) = (Vec::new(), Vec::new());
    let mut offer = |label: &'static str, dialog: Dialog, has_button: bool| match has_button {
        true => buttons.push(html! { <key={label}>{ button("quiet", label, act, dialog) }</> }),
        false => moved.push(menu::item(format!("{label}…"), act, dialog)),
    };
    if !has_failure {
        offer("Find the culprit", Dialog::Failure(RunRole::Unsaid), true);
    }
    offer(
        "Release notes",
        Dialog::ReleaseNotes(None),
        has_room && suits_notes,
    );
    if is_picking {
        offer("Cherry-pick", Dialog::Export(None), has_room);
    }
    offer("Export", Dialog::Export(None), has_room && !is_picking);
    html! {
        <>
            <>{ for buttons }</>
            { button("button primary", "Share", act, Dialog::share(None)) }
            { more::menu(state, moved.into_iter().collect(), act) }
        </>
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
