//! The Export dialog's cherry-pick command, with the fixes that its commits need.

use model::{command::PICK_LIST, counted, thousands};
use protocol::{Blob, CherryPick, NoCherryPick};
use yew::prelude::*;

use super::{Act, checkbox, on};
use crate::{browser::output::as_blob, state::ExportAction};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub pick: Result<CherryPick, NoCherryPick>,
    pub act: Act,
}

#[function_component]
pub fn CherryPickForm(Props { pick, act }: &Props) -> Html {
    const MOST_LISTED: usize = 5;
    let with_fixes = use_state(|| false);
    let pick = match pick {
        Ok(pick) => pick,
        Err(reason) => return html! { <p class="complaint">{ why_not(*reason) }{ "." }</p> },
    };
    let command = match *with_fixes {
        true => &pick.command_with_fixes,
        false => &pick.command,
    };
    let copy = ExportAction::Copy("Cherry-pick command", command.line.clone());
    let mut aside = format!("{}, oldest first", counted(command.commits, "commit"));
    if pick.left_out > 0 {
        let count = thousands(pick.left_out);
        aside += &format!(". Leaves out {count}: merges, and commits with no hash");
    }
    let download = command.list.clone().map(|list| {
        aside += &format!(
            ". They don't fit on one line, so download {PICK_LIST} and run the command beside it"
        );
        let act = act.clone();
        move |_| {
            if let Ok(blob) = as_blob(&list) {
                act.emit(ExportAction::Download(PICK_LIST, Blob::new(blob)).into());
            }
        }
    });
    let offer: String = match pick.fixes.len() {
        1 => "Add the later fix that they need".into(),
        count => format!("Add the {} later fixes that they need", thousands(count)),
    };
    let flip = with_fixes.clone();
    html! {
        <div class="cherry-pick">
            <code tabindex="0">{ command.line.clone() }</code>
            <p class="aside">{ aside }{ "." }</p>
            <p class="aside">
                { pick.fixes.is_empty().then_some("Among the loaded commits, no later fix for them is missing. ") }
                { "Whether they apply without other commits isn't checked." }
            </p>
            if !pick.fixes.is_empty() {
                <div class="needed-fixes">
                    { checkbox(offer, *with_fixes, (move |_| flip.set(!*flip)).into()) }
                    { for pick.fixes.iter().take(MOST_LISTED).map(|subject| html! { <bdi class="aside noted">{ subject.clone() }</bdi> }) }
                    if pick.fixes.len() > MOST_LISTED {
                        <span class="aside noted">{ format!("and {} more", thousands(pick.fixes.len() - MOST_LISTED)) }</span>
                    }
                </div>
            }
            <div class="field form-end">
                if let Some(onclick) = download {
                    <button type="button" class="button" {onclick}>{ format!("Download {PICK_LIST}") }</button>
                }
                <button type="button" class="button primary" aria-label="Copy Cherry-pick command" onclick={on(act, copy)}>{ "Copy" }</button>
            </div>
        </div>
    }
}

fn why_not(reason: NoCherryPick) -> String {
    match reason {
        NoCherryPick::TooMany { most } => format!(
            "It takes at most {} commits. Narrow the filter, for example with range:, and pick them in parts",
            thousands(most)
        ),
        NoCherryPick::NothingToPick => {
            "Nothing here can be picked. It needs commits with hashes, and leaves out most merges"
                .into()
        }
    }
}
