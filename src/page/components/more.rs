//! The header's menu, which holds the set-up and the rare actions.

use model::{Kind, counted, visible};
use protocol::{
    Reviewed,
    query::{Inclusion, Term},
};
use yew::prelude::*;

use super::{
    Act, HOME,
    menu::{Menu, item},
};
use crate::state::{Dialog, FileAction, MarkAction, SettingAction, State};

/// `moved` holds the header's actions that have no button of their own at present.
pub fn menu(state: &State, moved: Html, act: &Act) -> Html {
    let (summary, corrections) = (&state.summary, state.view.corrections.len());
    let is_filtered = !state.query_in_force().trim().is_empty();
    let Reviewed { ticked, of } = summary.reviewed;
    let is_all_ticked = ticked == of
        || state.filter.selected().on(&Term::Is(Kind::Reviewed)) == Some(Inclusion::Included);
    html! {
        <Menu label="More" class="icon i-dots">
            { item("Add files…", act, FileAction::Choose) }
            { item("Add a repository…", act, FileAction::ChooseFolder) }
            <a class="menu-item" href={HOME}>{ "Start over" }</a>
            <hr />
            { moved }
            <hr />
            if is_filtered {
                { item("Save this view…", act, Dialog::SaveView) }
            }
            if is_filtered && summary.matches > 0 {
                { item(if is_all_ticked { "Untick all matches" } else { "Tick all matches as reviewed" }, act, MarkAction::ReviewMatches(!is_all_ticked)) }
            }
            if corrections > 0 {
                { item(format!("Undo a split or join ({})", counted(corrections, "correction")), act, SettingAction::UndoCorrection) }
            }
            <hr />
            if summary.wants_repository {
                { item(repository_label(&state.view.repository), act, Dialog::Repository) }
            }
            { item("Link to your tracker…", act, Dialog::LinkPatterns) }
            <hr />
            { item("Help", act, Dialog::Help) }
        </Menu>
    }
}

fn repository_label(repository: &str) -> String {
    match repository.split_once("://") {
        Some((_, place)) => format!("Linked to {}…", visible(place)),
        None => "Link to the repository…".into(),
    }
}
