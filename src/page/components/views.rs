//! Named views: their list in the sidebar, and the form that names one.

use model::visible;
use yew::prelude::*;

use super::{Act, icon_button, on, truth, use_form};
use crate::state::{Action, FilterAction, NamedView, PreferenceAction, State};

pub fn views(state: &State, act: &Act) -> Html {
    let in_use = state.preferences.view_in_use(&state.view);
    let view = |view: &NamedView| {
        let (name, query) = (visible(&view.name).into_owned(), view.view().query);
        let is_in_use = in_use == Some(view);
        let action: Action = if is_in_use {
            FilterAction::Set(String::new()).into()
        } else {
            PreferenceAction::ApplyView(view.clone()).into()
        };
        html! {
            <li class="facet">
                <button type="button" class="facet-name" title={visible(&query).into_owned()} aria-pressed={truth(is_in_use)} onclick={on(act, action)}><bdi>{ name.clone() }</bdi></button>
                { icon_button("icon i-close", format!("Delete the view {name}"), None, act, PreferenceAction::DeleteView(view.clone())) }
            </li>
        }
    };
    html! {
        if !state.preferences.views().is_empty() {
            <section><h2>{ "Views" }</h2><ul>{ for state.preferences.views().iter().map(view) }</ul></section>
        }
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub query: String,
    pub act: Act,
}

#[function_component]
pub fn ViewForm(Props { query, act }: &Props) -> Html {
    let (field, onsubmit, _) = use_form(act, |name| {
        Some(PreferenceAction::SaveView(name.into()).into())
    });
    html! {
        <form {onsubmit}>
            <p class="aside noted">{ "Keeps " }<code>{ visible(query).into_owned() }</code></p>
            <p class="aside">{ "It stays in this browser with its order and grouping, and works on any file." }</p>
            <div class="field">
                <input ref={field} type="text" aria-label="Name" placeholder="My components" required=true pattern=r".*\S.*" maxlength="80" />
                <button class="button primary">{ "Save" }</button>
            </div>
        </form>
    }
}
