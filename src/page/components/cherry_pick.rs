//! The Export dialog's cherry-pick command, with the fixes that its commits need.

use model::{counted, thousands};
use protocol::CherryPick;
use yew::prelude::*;

use super::{Act, checkbox, on};
use crate::state::ExportAction;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub pick: CherryPick,
    pub act: Act,
}

#[function_component]
pub fn CherryPickRow(Props { pick, act }: &Props) -> Html {
    const MOST_LISTED: usize = 5;
    let with_fixes = use_state(|| false);
    let (command, commits) = match *with_fixes {
        true => (&pick.command_with_fixes, pick.commits + pick.fixes.len()),
        false => (&pick.command, pick.commits),
    };
    let copy = ExportAction::Copy("Cherry-pick command", command.clone());
    let left_out = match pick.left_out {
        0 => String::new(),
        count => format!(
            ". Leaves out {}: merges, and commits with no hash",
            thousands(count)
        ),
    };
    let offer: String = match pick.fixes.len() {
        1 => "Add the later fix that they need".into(),
        count => format!("Add the {} later fixes that they need", thousands(count)),
    };
    let flip = with_fixes.clone();
    html! {
        <li class="cherry-pick">
            <div><b>{ "Cherry-pick command" }</b><span class="aside">{ format!("{}, oldest first{left_out}", counted(commits, "commit")) }</span></div>
            <button type="button" class="button" aria-label="Copy cherry-pick command" onclick={on(act, copy)}>{ "Copy" }</button>
            if !pick.fixes.is_empty() {
                <div class="needed-fixes">
                    { checkbox(offer, *with_fixes, (move |_| flip.set(!*flip)).into()) }
                    { for pick.fixes.iter().take(MOST_LISTED).map(|subject| html! { <bdi class="aside noted">{ subject.clone() }</bdi> }) }
                    if pick.fixes.len() > MOST_LISTED {
                        <span class="aside noted">{ format!("and {} more", thousands(pick.fixes.len() - MOST_LISTED)) }</span>
                    }
                </div>
            }
        </li>
    }
}
