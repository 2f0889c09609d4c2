//! What is drawn. Each component renders its props and emits actions; each has a file in `styles/`.

mod body;
mod dialog;
mod empty;
mod export;
mod facets;
mod filter;
mod header;
mod help;
mod list;
mod next_frame;
mod notices;
mod overview;
mod row;
mod scroller;
mod share;
mod text;
mod toolbar;

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{
    browser::input::named_files,
    state::{Action, Dialog, State},
};
use crate::protocol::Colour;

pub const FILE_INPUT: &str = "file-input";

type Act = Callback<Action>;

pub fn page(state: &State, act: &Act) -> Html {
    let on_files = act.filter_reform(|event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let files = named_files(input.files());
        // Choosing the same file again is then a change.
        input.set_value("");
        (!files.is_empty()).then_some(Action::AddFiles(files))
    });
    let on_files = Callback::from(move |event| _ = on_files.emit(event));
    html! {
        <>
            { header::header(state, act) }
            <div class={classes!("workspace", state.shows_facets.then_some("shows-facets"))}>
                if !state.is_empty() {
                    { facets::sidebar(state, act) }
                }
                <main>
                    { notices::notices(state, act) }
                    { content(state, act) }
                </main>
            </div>
            <input id={FILE_INPUT} type="file" multiple=true hidden=true onchange={on_files} />
            { dialog(state, act) }
            { notices::toast(state.toast.as_ref().filter(|_| state.dialog.is_none()), act) }
            if state.is_dragging {
                <div class="drop-veil"><p>{ "Drop to add" }</p></div>
            }
        </>
    }
}

fn content(state: &State, act: &Act) -> Html {
    if state.is_empty() {
        let is_waiting =
            state.is_loading() || !state.missing.is_empty() || !state.unapproved.is_empty();
        return if is_waiting {
            Html::default()
        } else {
            empty::welcome(state, act)
        };
    }
    html! {
        <>
            { toolbar::toolbar(state, act) }
            <overview::Strip overview={state.summary.overview.clone()} in_view={state.bars_in_view.filter(|_| state.window.length > 0)} act={act} />
            if state.window.length == 0 {
                { empty::no_matches(state, act) }
            } else {
                <list::List window={state.window.clone()} arrivals={state.arrivals} cursor={state.cursor.clone()} act={act} />
            }
        </>
    }
}

fn dialog(state: &State, act: &Act) -> Html {
    let (title, content) = match &state.dialog {
        None => return Html::default(),
        Some(Dialog::Share(commit)) => {
            let title = if commit.is_some() {
                "Share this commit"
            } else {
                "Share this view"
            };
            (title, share::share(state, commit.as_ref(), act))
        }
        Some(Dialog::Export) => ("Export", export::export(state, act)),
        Some(Dialog::Help) => ("Help", html! { <help::Help act={act} /> }),
        Some(Dialog::Repository) => (
            "Repository",
            dialog::repository_form(&state.view.repository, act),
        ),
        Some(Dialog::Note(address, note)) => (
            "Note",
            dialog::note_form(address, state.row(address).map(|row| &**row), note, act),
        ),
    };
    let toast = notices::toast(state.toast.as_ref(), act);
    html! { <dialog::Modal {title} act={act}>{ content }{ toast }</dialog::Modal> }
}

/// A listener that emits one action.
fn on<E: 'static>(act: &Act, action: Action) -> Callback<E> {
    act.reform(move |_| action.clone())
}

fn button(class: &'static str, label: impl Into<AttrValue>, act: &Act, action: Action) -> Html {
    html! { <button type="button" {class} onclick={on(act, action)}>{ label.into() }</button> }
}

/// `class` names the icon. A toggle has `pressed`.
fn icon_button(
    class: &'static str,
    label: impl Into<AttrValue>,
    pressed: Option<bool>,
    act: &Act,
    action: Action,
) -> Html {
    let label = label.into();
    html! {
        <button type="button" {class} aria-label={label.clone()} title={label} aria-pressed={pressed.map(truth)} onclick={on(act, action)} />
    }
}

fn switch(
    label: &'static str,
    hint: &'static str,
    is_on: bool,
    onclick: Callback<MouseEvent>,
) -> Html {
    html! { <button type="button" class="switch" role="switch" title={hint} aria-checked={truth(is_on)} {onclick}>{ label }</button> }
}

fn truth(value: bool) -> &'static str {
    if value { "true" } else { "false" }
}

/// The value of the field that an event came from.
fn typed(event: &Event) -> String {
    event.target_unchecked_into::<HtmlInputElement>().value()
}

/// A tag outside the commonest twelve shares its colour, and is drawn more faintly.
fn coloured(class: &str, colour: Option<Colour>) -> AttrValue {
    match colour {
        Some(Colour { index, leading }) => {
            format!("{class} hue-{index}{}", if leading { "" } else { " minor" }).into()
        }
        None => class.to_owned().into(),
    }
}
