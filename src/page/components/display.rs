//! The menu of how the list is shown.

use model::{Choice, Grouping, Kind, Order};
use protocol::query::{Inclusion, Term};
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use super::{
    Act,
    menu::{Menu, item},
    on, on_some, switch,
};
use crate::state::{FilterAction, PreferenceAction, RowAction, State, Switch, Width};

pub fn menu(state: &State, act: &Act) -> Html {
    let (view, summary) = (&state.view, &state.summary);
    let cancelled = Term::Is(Kind::Cancelled);
    let is_net = state.filter.selected().on(&cancelled) == Some(Inclusion::Excluded);
    let is_ranked = view.order == Order::Suspects && summary.verdict.is_some();
    let order = |order: Order, label| match order {
        Order::Suspects => summary.verdict.as_ref().map(|_| label),
        _ => (summary.has_dates || !order.is_by_date()).then_some(label),
    };
    let grouping = |grouping, label| match grouping {
        // A ranking has its own headings in place of the files'.
        Grouping::File if is_ranked => Some("Chance"),
        Grouping::Day => summary.has_dates.then_some(label),
        Grouping::Author => summary.has_authors.then_some(label),
        _ => Some(label),
    };
    let is_on = |switch| state.preferences.is_on(switch);
    html! {
        <Menu label="Display" class="quiet opens">
            { select("Order", view.order, &order, act, RowAction::SetOrder) }
            { select("Group by", view.grouping, &grouping, act, RowAction::SetGrouping) }
            <hr />
            if is_net || summary.gist.has_cancelled {
                { switch("Net changes", "Hide the commits that cancel each other out", is_net, on(act, FilterAction::Toggle(cancelled, Inclusion::Excluded))) }
            }
            if summary.has_local_times {
                { switch("Times in UTC", "Show times in UTC, and not in your own zone", !is_on(Switch::LocalTime), on(act, PreferenceAction::Flip(Switch::LocalTime))) }
            }
            if state.layout.width() == Width::Wide {
                { switch("Side pane", "Show the current commit beside the list", is_on(Switch::Pane), on(act, PreferenceAction::Flip(Switch::Pane))) }
            }
            <hr />
            { item(if view.all_open { "Collapse all" } else { "Expand all" }, act, RowAction::ToggleAll) }
        </Menu>
    }
}

/// `offer` gives a choice's label, or `None` if the choice could do nothing.
fn select<C: Choice>(
    label: &'static str,
    chosen: C,
    offer: &dyn Fn(C, &'static str) -> Option<&'static str>,
    act: &Act,
    action: fn(C) -> RowAction,
) -> Html {
    let option = |&(choice, value, label): &(C, &'static str, &'static str)| {
        let selected = choice == chosen;
        let label = offer(choice, label).or(selected.then_some(label))?;
        // A browser obeys `selected` only on a new option, so the key changes with it.
        Some(
            html! { <option key={format!("{value}{selected}")} {value} {selected}>{ label }</option> },
        )
    };
    let onchange = on_some(act, move |event: Event| {
        C::from_word(&event.target_unchecked_into::<HtmlSelectElement>().value()).map(action)
    });
    html! {
        <label class="select">
            <span>{ label }</span>
            <select {onchange}>{ for C::ALL.iter().filter_map(option) }</select>
        </label>
    }
}
