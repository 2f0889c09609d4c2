//! Named views: their list in the sidebar, and the form that names one.

use model::visible;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{Act, icon_button, on, truth};
use crate::state::{Action, NamedView, State};

pub fn views(state: &State, act: &Act) -> Html {
    let view = |view: &NamedView| {
        let (name, query) = (visible(&view.name).into_owned(), view.query());
        let is_in_use = query == state.view.query.trim();
        let action = if is_in_use {
            Action::SetQuery(String::new())
        } else {
            Action::ApplyView(view.clone())
        };
        html! {
            <li class="facet">
                <button type="button" class="facet-name" title={visible(&query).into_owned()} aria-pressed={truth(is_in_use)} onclick={on(act, action)}><bdi>{ name.clone() }</bdi></button>
                { icon_button("icon i-close", format!("Delete the view {name}"), None, act, Action::DeleteView(view.clone())) }
            </li>
        }
    };
    html! {
        if !state.preferences.views.is_empty() {
            <section><h2>{ "Views" }</h2><ul>{ for state.preferences.views.iter().map(view) }</ul></section>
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
    let field = use_node_ref();
    let input = field.clone();
    let onsubmit = act.reform(move |event: SubmitEvent| {
        event.prevent_default();
        Action::SaveView(
            input
                .cast()
                .as_ref()
                .map(HtmlInputElement::value)
                .unwrap_or_default(),
        )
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
