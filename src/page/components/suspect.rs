//! What a ranking adds to a row: the chance, the reasons, and the ways to act on a suspect.

use model::{
    Address, Cleared, Kind, LIKELY, MarkEdit, Reason, WORTH_LISTING, command, runs, visible,
};
use protocol::{FileOf, Row};
use yew::prelude::*;

use super::{Act, bisect, button, on, on_single_click, truth};
use crate::state::{Action, Dialog, DiffAction, ExportAction, FailureAction, MarkAction};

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
        None => suspect.chance_in_words(),
    };
    let class = classes!(
        "chance",
        (suspect.chance >= WORTH_LISTING).then_some("is-possible"),
        (suspect.chance >= LIKELY).then_some("is-likely"),
    );
    html! { <span {class} title="The chance that this commit caused the failure">{ text }</span> }
}

/// A commit that is reverted, or that builds have decided about, can't be ruled out.
pub fn rule_out(row: &Row, tab: Option<&'static str>, act: &Act) -> Html {
    let (label, name) = match &row.suspect {
        _ if row.is_ruled_out() => ("Undo", Some("Undo ruling out")),
        Some(it) if it.cleared.is_none() && !it.is_proved() => ("Rule out", None),
        _ => return html! { <span class="rule-out" /> },
    };
    let onclick = on_single_click(act, FailureAction::flip_ruling(row));
    html! { <button type="button" class="button rule-out" aria-label={name} tabindex={tab} {onclick}>{ label }</button> }
}

/// Beside a chance, a tick would read as "confirmed", so a ranked row says it in a word.
pub fn reviewed_badge(row: &Row) -> Option<Html> {
    (row.suspect.is_some() && row.mark.reviewed)
        .then(|| html! { <span class="badge">{ "reviewed" }</span> })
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

/// The buttons that an open row has for its hash, a ranking and a bisection.
pub fn actions(row: &Row, act: &Act) -> Html {
    let copy = |label, name, text| button("quiet", label, act, ExportAction::Copy(name, text));
    let revert = match &row.address {
        Address::Hash(hash) => {
            command::revert(hash, row.kinds.contains(Kind::Merge)).map(|it| (hash, it))
        }
        _ => None,
    };
    let review = MarkAction::Edit(row.address.clone(), MarkEdit::Review(!row.mark.reviewed));
    html! {
        <>
            if row.suspect.is_some() {
                <button type="button" class="quiet" aria-pressed={truth(row.mark.reviewed)} onclick={on_single_click(act, review)}>{ "Reviewed" }</button>
            }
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
