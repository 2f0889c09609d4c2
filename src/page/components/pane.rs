//! The side pane: the current commit, whole, with its diff.

use yew::prelude::*;

use super::{
    badges::badges,
    body::{OpenBody, Props},
    row::{chip, facts, note},
    suspect,
    text::spans,
};
use crate::state::{Action, LayoutAction};

#[function_component]
pub fn Pane(Props { row, act }: &Props) -> Html {
    // The pane has its own open files, apart from those of the same commit in the list.
    let act = use_memo(act.clone(), |act| {
        act.reform(|action| match action {
            Action::Diff(action) => LayoutAction::PaneDiff(action).into(),
            other => other,
        })
    });
    html! {
        <section class="pane" aria-label="Current commit" tabindex="0">
            <h2><bdi>{ spans(&row.subject, &act) }</bdi></h2>
            <div>{ for row.tags.iter().map(|one| chip(one, None, &act)) }{ badges(row, None, &act) }</div>
            { facts(row) }
            { suspect::reasons(row, None, &act) }
            { note("Note", &row.mark) }
            { note("Sender's note", &row.sent_mark) }
            <OpenBody row={row.clone()} act={(*act).clone()} />
        </section>
    }
}
