//! What is drawn. Each component renders its props and emits actions; each has a file in `styles/`.

mod badges;
mod before;
mod bisect;
mod body;
mod changes;
mod chart;
mod cherry_pick;
mod dialog;
mod diff_view;
mod empty;
mod export;
mod facets;
mod failure;
mod failure_form;
mod files;
mod filter;
mod header;
mod help;
mod link_patterns;
mod list;
mod log_viewer;
mod next_frame;
mod note;
mod notices;
mod overview;
mod pane;
mod release_notes;
mod row;
mod scroller;
mod share;
mod share_failure;
mod signs;
mod suspect;
mod text;
mod toolbar;
mod urls;
mod viewport;
mod views;

use protocol::Colour;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{
    browser::input::named_files,
    state::{Action, Dialog, Opening, State, Width},
};

pub const FILE_INPUT: &str = "file-input";

/// A shorter list with no dates shows all that an overview of it could.
const FEWEST_TO_CHART: usize = 10;

/// A link that names no files leads to the empty page, and Back returns from there.
const HOME: &str = "#";

type Act = Callback<Action>;

pub fn page(state: &State, act: &Act) -> Html {
    let on_files = act.filter_reform(|event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let files = named_files(input.files());
        // Without this, choosing the same file again would fire no event.
        input.set_value("");
        (!files.is_empty()).then_some(Action::AddFiles(files))
    });
    let on_files = Callback::from(move |event| _ = on_files.emit(event));
    html! {
            <>
                { header::header(state, act) }
                <div class={classes!("workspace", state.overlays.shows_facets.then_some("shows-facets"))}>
                    if !state.is_empty() {
                        { facets::sidebar(state, act) }
                    }
                    <main>
                        { notices::notices(state, act) }
                        { failure::panel(state, act) }
                        { content(state, act) }
                    </main>
                </div>
                <input id={FILE_INPUT} type="file" multiple=true hidden=true onchange={on_files} />
                { dialog(state, act) }
    { notices::range_prompt(state, act) }
                { notices::toast(state.overlays.toast.as_ref().filter(|_| state.overlays.dialog.is_none()), act) }
                if state.overlays.is_dragging {
                    <div class="drop-veil"><p>{ "Drop to add" }</p></div>
                }
            </>
        }
}

fn content(state: &State, act: &Act) -> Html {
    if state.is_empty() {
        let is_waiting = state.is_loading()
            || !state.urls.unapproved.is_empty()
            || matches!(state.opening, Opening::Loading(_) | Opening::Missing(_));
        return if is_waiting {
            Html::default()
        } else {
            empty::welcome(state, act)
        };
    }
    let (summary, list) = (&state.summary, &state.list);
    html! {
        <>
            // A phone has the toolbar among the facets.
            if state.width != Width::Phone {
                { toolbar::toolbar(state, act) }
            }
            if summary.overview.axis.by_time || summary.overview.bars.len() >= FEWEST_TO_CHART {
                <overview::Strip overview={summary.overview.clone()} in_view={list.bars_in_view.filter(|_| list.window.length > 0)} act={act} />
            }
            if list.window.length == 0 {
                { empty::no_matches(state, act) }
            } else {
                <div class="reading">
                    <list::List
                        window={list.window.clone()} revision={list.revision} cursor={list.cursor.clone()}
                        range_end={state.filter.range_end.clone()} act={act}
                    />
                    if let Some(row) = &list.window.pane {
                        <pane::Pane key={row.address.to_string()} row={row.clone()} act={act} />
                    }
                </div>
            }
        </>
    }
}

fn dialog(state: &State, act: &Act) -> Html {
    let (title, content) = match &state.overlays.dialog {
        None => return Html::default(),
        Some(Dialog::Share(dialog)) => {
            let title = if dialog.commit.is_some() {
                "Share this commit"
            } else {
                "Share this view"
            };
            (title, share::share(state, dialog, act))
        }
        Some(Dialog::Failure) => ("Failure", html! { <failure_form::FailureForm act={act} /> }),
        Some(Dialog::Log(line)) => ("Whole log", failure::whole_log(state, *line, act)),
        Some(Dialog::Export) => ("Export", export::export(state, act)),
        Some(Dialog::SaveView) => (
            "Save this view",
            html! { <views::ViewForm query={state.query_in_force().to_owned()} act={act} /> },
        ),
        Some(Dialog::Help) => ("Help", html! { <help::Help act={act} /> }),
        Some(Dialog::LinkPatterns) => (
            "Links to your tracker",
            html! { <link_patterns::LinkPatterns patterns={state.view.link_patterns.clone()} act={act} /> },
        ),
        Some(Dialog::Repository) => (
            "Repository",
            html! { <dialog::RepositoryForm repository={state.view.repository.clone()} act={act} /> },
        ),
        Some(Dialog::Note(draft)) => {
            let spans = state
                .list
                .row(&draft.address)
                .into_iter()
                .flat_map(|row| &row.subject);
            let subject: String = spans.map(|span| &span.text[..]).collect();
            (
                "Note",
                html! { <note::NoteForm draft={draft.clone()} {subject} act={act} /> },
            )
        }
        Some(Dialog::ForgetEverything) => {
            ("Forget everything?", empty::forget_everything(state, act))
        }
    };
    let toast = notices::toast(state.overlays.toast.as_ref(), act);
    let holds_typing = matches!(
        state.overlays.dialog,
        Some(Dialog::Note(_) | Dialog::Failure)
    );
    html! { <dialog::Modal {title} {holds_typing} act={act}>{ content }{ toast }</dialog::Modal> }
}

/// A listener that emits one action.
fn on<E: 'static>(act: &Act, action: Action) -> Callback<E> {
    act.reform(move |_| action.clone())
}

/// For a control that may vanish when it is clicked. The second click of a double click would then
/// land on whatever has moved into its place.
fn on_single_click(act: &Act, action: Action) -> Callback<MouseEvent> {
    let act = act.clone();
    Callback::from(move |event: MouseEvent| {
        if event.detail() <= 1 {
            act.emit(action.clone());
        }
    })
}

fn button(class: &'static str, label: impl Into<AttrValue>, act: &Act, action: Action) -> Html {
    html! { <button type="button" {class} onclick={on(act, action)}>{ label.into() }</button> }
}

/// For a button whose meaning changes with a press, such as "Good" for the next commit to build. Neither
/// a double click nor a key that is held down presses it again.
fn one_press_button(class: &'static str, label: &'static str, act: &Act, action: Action) -> Html {
    let onkeydown = |event: KeyboardEvent| {
        if event.repeat() && event.key() == "Enter" {
            event.prevent_default();
        }
    };
    html! { <button type="button" {class} {onkeydown} onclick={on_single_click(act, action)}>{ label }</button> }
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
        <button type="button" {class} aria-label={label.clone()} title={label} aria-pressed={pressed.map(truth)} onclick={on_single_click(act, action)} />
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
