//! The list with no matches, and what the user may have meant.

use model::visible;
use protocol::{Guess, Reading};
use yew::prelude::*;

use super::{Act, button};
use crate::state::{FilterAction, State};

fn guess(Guess { reading, query }: &Guess, act: &Act) -> Html {
    let label = match reading {
        Reading::InDiffs => "Search the diffs".into(),
        _ => format!("Search for {}", visible(query)),
    };
    html! { <><p>{ reading.explanation() }</p>{ button("button primary", label, act, FilterAction::Set(query.clone())) }</> }
}

pub fn no_matches(state: &State, act: &Act) -> Html {
    html! {
        <div class="no-matches">
            if state.is_reading_for_results() {
                <p>{ "No commit matches so far." }</p>
            } else if state.summary.total > 0 {
                if state.summary.guesses.is_empty() {
                    <p>{ "No commit matches." }</p>
                }
                { for state.summary.guesses.iter().map(|one| guess(one, act)) }
                { button("button", "Show all commits", act, FilterAction::Set(String::new())) }
            } else if !state.is_loading() {
                <p>{ "There are no commits in what is loaded." }</p>
            }
        </div>
    }
}
