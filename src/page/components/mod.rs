//! What is drawn. Each component renders its props and emits actions; each has a file in `styles/`.

mod badges;
mod before;
mod bisect;
mod body;
mod card;
mod changes;
mod chart;
mod cherry_pick;
mod controls;
mod dialog;
mod diff_view;
mod display;
mod empty;
mod export;
mod facets;
mod failure;
mod failure_form;
mod files;
mod filter;
mod gist;
mod header;
mod help;
mod link_patterns;
mod list;
mod log_viewer;
mod menu;
mod more;
mod next_frame;
mod note;
mod notices;
mod overview;
mod pane;
mod recent;
mod release_notes;
mod repository;
mod row;
mod run;
mod scroller;
mod share;
mod signs;
mod slots;
mod sought;
mod suspect;
mod text;
mod urls;
mod viewport;
mod views;
mod welcome;

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::browser::input::{add_chosen_folder, named_files};
use crate::state::{Dialog, FileAction, State};
use controls::*;

pub const FILE_INPUT: &str = "file-input";
pub const FOLDER_INPUT: &str = "folder-input";

/// A link that names no files leads to the empty page, and Back returns from there.
const HOME: &str = "#";

pub fn page(state: &State, act: &Act) -> Html {
    let on_files = on_some(act, |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let files = named_files(input.files());
        // Without this, choosing the same file again would fire no event.
        input.set_value("");
        (!files.is_empty()).then(|| FileAction::add(files))
    });
    let folder_act = act.clone();
    let on_folder = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        add_chosen_folder(input.files(), &folder_act);
        input.set_value("");
    };
    html! {
        <>
            { header::header(state, act) }
            <div class={classes!("workspace", state.overlays.shows_facets().then_some("shows-facets"))}>
                if !state.is_empty() {
                    { facets::sidebar(state, act) }
                }
                <main>
                    { repository::bar(state, act) }
                    { notices::notices(state, act) }
                    { card::card(state, act) }
                    { content(state, act) }
                </main>
            </div>
            <input id={FILE_INPUT} type="file" multiple=true hidden=true onchange={on_files} />
            <input id={FOLDER_INPUT} type="file" webkitdirectory=true hidden=true onchange={on_folder} />
            { dialog(state, act) }
            { notices::range_prompt(state, act) }
            { notices::toast(state.notices.toast().filter(|_| state.overlays.dialog().is_none()), act) }
            if state.overlays.is_dragging() {
                <div class="drop-veil"><p>{ "Drop to add" }</p></div>
            }
        </>
    }
}

fn content(state: &State, act: &Act) -> Html {
    if state.is_empty() {
        let is_waiting = state.is_loading()
            || state.work.is_scanning()
            || !state.urls.unapproved().is_empty()
            || state.opening.is_loading()
            || state.opening.missing().is_some();
        return if is_waiting {
            Html::default()
        } else {
            welcome::welcome(state, act)
        };
    }
    let (summary, list) = (&state.summary, &state.list);
    html! {
        <>
            { gist::line(state, act) }
            if crate::overview::is_worth_showing(summary, state.view.order) {
                <overview::Strip overview={summary.overview.clone()} in_view={list.bars_in_view()} act={act} />
            }
            if list.window().length == 0 {
                { empty::no_matches(state, act) }
            } else {
                <div class="reading">
                    <list::List
                        window={list.window().clone()} revision={list.revision()} cursor={list.cursor().cloned()}
                        range_end={state.range_end().map(str::to_owned)} act={act}
                    />
                    if let Some(row) = &list.window().pane {
                        <pane::Pane key={row.address.to_string()} row={row.clone()} act={act} />
                    }
                </div>
            }
        </>
    }
}

fn dialog(state: &State, act: &Act) -> Html {
    let Some(dialog) = state.overlays.dialog() else {
        return Html::default();
    };
    let (title, content) = match dialog {
        Dialog::Share(dialog) => match dialog.commit {
            Some(_) => ("Share this commit", share::share(state, dialog, act)),
            None => ("Share this view", share::share(state, dialog, act)),
        },
        Dialog::Failure(role) => (
            failure::dialog_title(*role),
            failure::dialog(state, *role, act),
        ),
        Dialog::Log { job, line } => ("Whole log", failure::whole_log(state, *job, *line, act)),
        Dialog::Export(preview) => ("Export", export::export(state, preview.as_ref(), act)),
        Dialog::ReleaseNotes(preview) => (
            "Release notes",
            release_notes::release_notes(state, preview.as_deref(), act),
        ),
        Dialog::SaveView => (
            "Save this view",
            html! { <views::ViewForm query={state.query_in_force().to_owned()} act={closing(act)} /> },
        ),
        Dialog::Help => ("Help", help::help(state, act)),
        Dialog::LinkPatterns => (
            "Links to your tracker",
            html! { <link_patterns::LinkPatterns patterns={state.view.link_patterns.clone()} act={act} /> },
        ),
        Dialog::Repository => (
            "Link to the repository",
            html! { <dialog::RepositoryForm repository={state.view.repository.clone()} act={closing(act)} /> },
        ),
        Dialog::Note(draft) => {
            let row = state.list.row(&draft.address);
            let spans = row.iter().flat_map(|row| &row.subject);
            let subject: String = spans.map(|span| &span.text[..]).collect();
            let form = html! { <note::NoteForm draft={draft.clone()} {subject} act={act} /> };
            ("Note", form)
        }
        Dialog::ForgetEverything => ("Forget everything?", recent::forget_everything(state, act)),
    };
    let toast = notices::toast(state.notices.toast(), act);
    let holds_typing = matches!(dialog, Dialog::Note(_) | Dialog::Failure(_));
    html! { <dialog::Modal key={title} {title} {holds_typing} act={act}>{ content }{ toast }</dialog::Modal> }
}
