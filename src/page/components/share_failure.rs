//! The Share dialog's choices about a failing build.

use std::rc::Rc;

use protocol::ShareData;
use yew::prelude::*;

use super::{Act, failure::Lines, on};
use crate::state::{Action, FailureAction, ShareDialog, State};

pub fn choices(state: &State, dialog: &ShareDialog, data: &ShareData, act: &Act) -> Html {
    let check = |label: &'static str, checked: bool, action| {
        html! { <label class="check"><input type="checkbox" {checked} onchange={on(act, Action::Failure(action))} />{ label }</label> }
    };
    let lines = state.failure.lines_to_share();
    html! {
        <>
            if data.ranking.is_some() {
                { check("Include the ranking and its reasons", !dialog.without_ranking, FailureAction::ToggleSharingRanking) }
            }
            if !lines.is_empty() {
                { check("Include the failure's lines", dialog.with_failure_lines, FailureAction::ToggleSharingLines) }
                if dialog.with_failure_lines {
                    <Lines lines={Rc::new(lines.to_vec())} />
                }
            }
        </>
    }
}
