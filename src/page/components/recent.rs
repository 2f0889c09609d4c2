//! The files that this browser has kept, and the question before all are forgotten.

use model::{counted, given_name, visible};
use protocol::KeptFile;
use yew::prelude::*;

use super::{Act, button, closing, icon_button};
use crate::state::{Dialog, FileAction, OverlayAction, State};

const MOST_RECENT: usize = 100;

pub fn recent(state: &State, act: &Act) -> Html {
    let has_namesake = |kept: &KeptFile| {
        let name = given_name(&kept.file.name);
        let names = state.kept.iter().map(|other| given_name(&other.file.name));
        names.filter(|other| *other == name).count() > 1
    };
    let other_work = [
        (state.summary.own_marks, "marked commit"),
        (state.preferences.views().len(), "named view"),
    ];
    let other_work = other_work.into_iter().filter(|&(count, _)| count > 0);
    let other_work: Vec<_> = other_work
        .map(|(count, noun)| counted(count, noun))
        .collect();
    html! {
        if !state.kept.is_empty() || !other_work.is_empty() {
            <section>
                <h3>{ "Recent, kept in this browser" }</h3>
                { button("quiet section-action", "Forget everything", act, Dialog::ForgetEverything) }
                <ul class="recent">{ for state.kept.iter().take(MOST_RECENT).map(|file| kept(file, has_namesake(file), act)) }</ul>
                if state.kept.is_empty() {
                    <p class="aside">{ format!("No files, but {}.", other_work.join(" and ")) }</p>
                }
            </section>
        }
    }
}

fn kept(kept: &KeptFile, has_namesake: bool, act: &Act) -> Html {
    let name = visible(&kept.file.name).into_owned();
    let contents = if kept.ranking.is_some() {
        "a ranking".into()
    } else if kept.is_log && kept.description.is_empty() {
        "a log".into()
    } else if kept.is_log {
        kept.description.clone()
    } else {
        kept.extent.count(kept.commits)
    };
    html! {
        <li>
            { button("link", name.clone(), act, FileAction::OpenKept(kept.file.clone())) }
            if has_namesake && !kept.is_log {
                <bdi class="aside">{ visible(&kept.description).into_owned() }</bdi>
            }
            <span>{ contents }<time>{ format!(" · {}", kept.day) }</time></span>
            { icon_button("icon i-close", format!("Forget {name}"), None, act, FileAction::Forget(kept.file.fingerprint)) }
        </li>
    }
}

pub fn forget_everything(state: &State, act: &Act) -> Html {
    html! {
        <>
            <p>{ format!("This removes {} from this browser, with all your stars, ticks, notes, rule-outs, corrections and named views. It can't be undone.", counted(state.kept.len(), "file")) }</p>
            <div class="field form-end">
                { button("button", "Cancel", act, OverlayAction::Close) }
                { button("button danger", "Forget everything", &closing(act), FileAction::ForgetEverything) }
            </div>
        </>
    }
}
