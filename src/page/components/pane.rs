//! The side pane: the current commit, whole, with its diff.

use model::Address;
use web_sys::Element;
use yew::prelude::*;

use super::{
    badges::badges,
    body::{OpenBody, Props},
    button,
    row::{chip, facts, note},
    sought::Sought,
    suspect,
    text::spans,
};
use crate::state::{Action, LayoutAction, RowAction};

#[function_component]
pub fn Pane(Props { row, act }: &Props) -> Html {
    // The pane has its own open files, apart from those of the same commit in the list.
    let act = use_memo(act.clone(), |act| {
        act.reform(|action| match action {
            Action::Diff(action) => LayoutAction::PaneDiff(action).into(),
            other => other,
        })
    });
    let node = use_node_ref();
    use_effect_with((row.clone(), node.clone()), |(_, node)| {
        if let Some(pane) = node.cast::<Element>()
            && let Some(sought) = Sought::take_from(&pane)
        {
            pane.set_scroll_top(pane.scroll_top() + sought.distance(&pane, 0.0) as i32);
            sought.focus();
        }
    });
    let merged = row.body.as_ref().map_or(&[][..], |body| &body.merged);
    let commit = |(address, subject): &(Address, String)| {
        html! { <li>{ button("link", subject.clone(), &act, RowAction::JumpTo(address.clone())) }</li> }
    };
    html! {
        <section class="pane" ref={node} aria-label="Current commit" tabindex="0">
            <h2><bdi>{ spans(&row.subject, &act) }</bdi></h2>
            <div>{ for row.tags.iter().map(|one| chip(one, None, &act)) }{ badges(row, None, &act) }</div>
            { facts(row) }
            { suspect::reasons(row, None, &act) }
            { note("Note", &row.mark) }
            { note("Sender's note", &row.sent_mark) }
            // The list shows a merge's commits only once its row is opened.
            if !merged.is_empty() {
                <ul class="merged" aria-label="Its commits">{ for merged.iter().map(commit) }</ul>
            }
            <OpenBody row={row.clone()} act={(*act).clone()} />
        </section>
    }
}
