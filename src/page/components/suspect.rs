//! What a ranking adds to a row: the chance, the reasons, and the ways to act on a suspect.

use model::{Address, Cleared, Kind, Reason, WORTH_LISTING, command, percent, runs, visible};
use protocol::{FileOf, Row};
use yew::prelude::*;

use super::{Act, bisect, button, on};
use crate::state::{Action, Dialog, DiffAction, ExportAction};

const LIKELY: f32 = 0.5;
/// A closed row shows this many reasons, and only if it is worth suspecting.
const FIRST_REASONS: usize = 3;

pub fn chance(row: &Row) -> Html {
    let Some(suspect) = &row.suspect else {
        return Html::default();
    };
    let text = match suspect.cleared {
        Some(Cleared::RuledOut) => "ruled out".into(),
        // The row's badge says why.
        Some(Cleared::Reverted | Cleared::Bisected) => "–".into(),
        None => percent(suspect.chance),
    };
    let class = classes!(
        "chance",
        (suspect.chance >= WORTH_LISTING).then_some("is-possible"),
        (suspect.chance >= LIKELY).then_some("is-likely"),
    );
    html! { <span {class} title="The chance that this commit caused the failure">{ text }</span> }
}

pub fn reasons(row: &Row, tab: Option<&'static str>, act: &Act) -> Html {
    let is_open = row.body.is_some();
    let suspect = row.suspect.as_ref().filter(|it| !it.reasons.is_empty());
    let Some(suspect) = suspect.filter(|it| is_open || it.chance >= WORTH_LISTING) else {
        return Html::default();
    };
    let link = |label: &'static str, title: String, action: Action| {
        html! { <button type="button" class="link" {title} tabindex={tab} onclick={on(act, action)}>{ label }</button> }
    };
    let reason = |reason: &Reason| {
        let to_diff = reason.hunk.as_ref().map(|hunk| {
            let (commit, path) = (row.address.clone(), hunk.path.clone());
            let title = format!("Show the change to {}", visible(&path));
            let show = DiffAction::Show(FileOf { commit, path }, hunk.line);
            link("diff", title, show.into())
        });
        let to_log = reason.log_line.map(|line| {
            let title = format!("Show line {line} of the log");
            link(
                "log",
                title,
                Dialog::Log {
                    job: reason.job,
                    line,
                }
                .into(),
            )
        });
        html! { <li>{ with_names(&reason.text) }{ to_diff }{ to_log }</li> }
    };
    let count = if is_open { usize::MAX } else { FIRST_REASONS };
    html! { <ul class="reasons" aria-label="Why it is a suspect">{ for suspect.reasons.iter().take(count).map(reason) }</ul> }
}

/// A sentence of the ranking's, with the names in it set as code.
pub fn with_names(text: &str) -> Html {
    let run = |(run, is_name): (&str, bool)| {
        let run = Html::from(visible(run).into_owned());
        if is_name {
            html! { <code>{ run }</code> }
        } else {
            run
        }
    };
    runs(text).map(run).collect()
}

/// The buttons that an open row has for its hash and for a bisection.
pub fn actions(row: &Row, act: &Act) -> Html {
    let copy = |label, name, text| button("quiet", label, act, ExportAction::Copy(name, text));
    let revert = match &row.address {
        Address::Hash(hash) => {
            command::revert(hash, row.kinds.contains(Kind::Merge)).map(|it| (hash, it))
        }
        _ => None,
    };
    html! {
        <>
            if let Some((hash, revert)) = revert {
                { copy("Copy hash", "Hash", hash.clone()) }
                { copy("Copy git revert", "Command", revert) }
            }
            if row.suspect.as_ref().is_some_and(|suspect| suspect.bisect.is_some()) {
                { bisect::row_buttons(&row.address, act) }
            }
        </>
    }
}
