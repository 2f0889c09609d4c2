//! The controls above the list.

use web_sys::HtmlSelectElement;
use yew::prelude::*;

use super::{Act, button, on, switch};
use crate::{
    model::{Choice, Grouping, Kind, Order, thousands},
    page::state::{Action, Dialog, State, Switch, Width},
    protocol::Reviewed,
    query::{Inclusion, Term},
};

pub fn toolbar(state: &State, act: &Act) -> Html {
    let (view, summary) = (&state.view, &state.summary);
    let cancelled = Term::Is(Kind::Cancelled);
    let is_net = state.filter.selected.on(&cancelled) == Some(Inclusion::Excluded);
    let has_grouping = |grouping| match grouping {
        Grouping::Day => summary.has_dates,
        Grouping::Author => summary.has_authors,
        _ => true,
    };
    let Reviewed {
        ticked: reviewed,
        of,
    } = summary.reviewed;
    let is_all_ticked = reviewed == of
        || state.filter.selected.on(&Term::Is(Kind::Reviewed)) == Some(Inclusion::Included);
    let is_on = |switch| state.preferences.is_on(switch);
    html! {
        <div class="toolbar">

            { switch("Net changes", "Hide the commits that cancel each other out", is_net, on(act, Action::Toggle(cancelled, Inclusion::Excluded))) }
            { select("Order", view.order, &|order| if order == Order::Suspects { summary.verdict.is_some() } else { summary.has_dates || !order.is_by_date() }, act, Action::SetOrder) }
            { select("Group by", view.grouping, &has_grouping, act, Action::SetGrouping) }
            { button("quiet", if view.all_open { "Collapse all" } else { "Expand all" }, act, Action::ToggleAll) }
            if summary.has_local_times {
                { switch("UTC", "Show times in UTC, and not in your own zone", !is_on(Switch::LocalTime), on(act, Action::Flip(Switch::LocalTime))) }
            }
            if state.width == Width::Wide {
                { switch("Side pane", "Show the current commit beside the list", is_on(Switch::Pane), on(act, Action::Flip(Switch::Pane))) }
            }
            if !state.query_in_force().trim().is_empty() {
                { button("quiet", "Save view", act, Action::Open(Dialog::SaveView)) }
                if summary.matches > 0 {
                    { button("quiet", if is_all_ticked { "Untick all matches" } else { "Tick all matches" }, act, Action::ReviewMatches(!is_all_ticked)) }
                }
            }
            <p class="reviewed">
                if reviewed > 0 {
                    <progress aria-hidden="true" value={reviewed.to_string()} max={of.to_string()} />
                    { format!("{} of {} reviewed", thousands(reviewed), thousands(of)) }
                }
            </p>
        </div>
    }
}

fn select<C: Choice>(
    label: &'static str,
    chosen: C,
    is_offered: &dyn Fn(C) -> bool,
    act: &Act,
    action: fn(C) -> Action,
) -> Html {
    let offered = C::ALL
        .iter()
        .filter(|row| row.0 == chosen || is_offered(row.0));
    let options = offered
        .map(|&(choice, word, label)| (choice == chosen, word, label))
        .collect();
    let onchange = act.reform(move |event: Event| {
        action(
            C::from_word(&event.target_unchecked_into::<HtmlSelectElement>().value())
                .unwrap_or(chosen),
        )
    });
    menu(label, options, onchange)
}

fn menu(
    label: &'static str,
    options: Vec<(bool, &'static str, &'static str)>,
    onchange: Callback<Event>,
) -> Html {
    // `selected` only sets a new option's state, so an option is made anew when that changes.
    let option = |(selected, value, label)| html! { <option key={format!("{value}{selected}")} {value} {selected}>{ label }</option> };
    html! {
        <label class="select">
            <span>{ label }</span>
            <select {onchange}>{ for options.into_iter().map(option) }</select>
        </label>
    }
}
