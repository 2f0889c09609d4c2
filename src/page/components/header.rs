//! The bar across the top: the filter, the count, Share, Export and Help.

use yew::prelude::*;

use super::{Act, button, failure, filter::Filter, icon_button, on, switch};
use crate::{
    model::thousands,
    page::state::{Action, Dialog, State},
};

pub fn header(state: &State, act: &Act) -> Html {
    let summary = &state.summary;
    let (matches, total) = (thousands(summary.matches), thousands(summary.total));
    let status = match (state.is_loading(), state.is_empty()) {
        (true, _) if summary.total == 0 => "Loading…".into(),
        (true, _) => format!("Loading… {matches} so far"),
        (false, true) => String::new(),
        (false, false) => format!("{matches} of {total} commits"),
    };
    let is_current = summary.query == state.view.query;
    html! {
        <header class={classes!("header", state.is_empty().then_some("is-bare"))}>
            <h1 class="brand">{ "changeline" }</h1>
            if !state.is_empty() {
                <Filter
                    query={state.view.query.clone()}
                    error={summary.error.clone().filter(|_| is_current)}
                    suggestions={state.filter.suggestions.clone()}
                    act={act}
                />
            }
            <p class="count" role="status">{ status }</p>
            <div class="header-actions">
                { url_label(state, act) }
                if !state.is_empty() {
                    { failure::header_button(state, act) }
                    { button("button primary", "Share", act, Action::Open(Dialog::share(None))) }
                    { button("button", "Export", act, Action::Open(Dialog::Export)) }
                }
                { icon_button("icon i-help", "Help", None, act, Action::Open(Dialog::Help)) }
            </div>
        </header>
    }
}

fn url_label(state: &State, act: &Act) -> Html {
    if !state.data_fits_url() {
        return Html::default();
    }
    let (label, hint) = match state.history.text_in_url {
        true => (
            "Address holds commit text",
            "Anyone who gets this page's address can read these commits.",
        ),
        false => (
            "Address holds the view only",
            "Turn on to have this page's address carry the commits too.",
        ),
    };
    html! { <div class="address-label">{ switch(label, hint, state.history.text_in_url, on(act, Action::ToggleTextInUrl)) }</div> }
}
