//! What stands between the rows: headings, the quiet gaps between days, and landmarks' markers.

use model::{Landmark, counted, visible};
use protocol::{Arc, Heading, Marker};
use yew::prelude::*;

use super::{Act, coloured, on, row::arcs, truth};
use crate::state::{FilterAction, RowAction};

pub fn heading(slot: u32, heading: &Heading, lanes: &[Option<Arc>; 3], act: &Act) -> Html {
    html! {
        <div key={slot} class="heading" role="listitem">
            { arcs(lanes) }
            { heading.gap.map(gap) }
            <h2>
                <button type="button" class="heading-line i-chevron" aria-pressed={truth(heading.folded)} title="Fold or unfold" onclick={on(act, RowAction::Fold(heading.clone()))}>
                    { title(heading) }
                </button>
            </h2>
        </div>
    }
}

/// A copy of the heading that the top row is under, which stays at the list's top edge.
pub fn pinned(heading: Option<&Heading>) -> Html {
    let line = |heading| html! { <div class="heading-line">{ title(heading) }</div> };
    html! { <div class="pinned" aria-hidden="true">{ heading.map(line) }</div> }
}

fn title(heading: &Heading) -> Html {
    html! {
        <>
            if heading.colour.is_some() {
                <span class={coloured("dot", heading.colour)} />
            }
            <bdi>{ heading.label.clone() }</bdi>
            <span class="number">{ heading.count.map(|count| counted(count, "commit")) }</span>
        </>
    }
}

fn gap(days: i64) -> Html {
    let length = match days.unsigned_abs() as usize {
        days @ ..60 => counted(days, "day"),
        days @ ..730 => counted(days / 30, "month"),
        days => counted(days / 365, "year"),
    };
    html! { <p class="gap">{ format!("{length} {}", if days < 0 { "earlier" } else { "later" }) }</p> }
}

/// `picked` is the landmark that has been chosen as one end of a range.
pub fn marker(
    slot: u32,
    marker: &Marker,
    lanes: &[Option<Arc>; 3],
    picked: Option<&str>,
    act: &Act,
) -> Html {
    let name = |Landmark { kind, name }: &Landmark| {
        let title = format!("Choose this {} as an end of a range", kind.word());
        html! {
            <button type="button" class={classes!("landmark", kind.word())} {title} aria-pressed={truth(picked == Some(name))} onclick={on(act, FilterAction::PickEnd(name.clone()))}>
                { visible(name).into_owned() }
            </button>
        }
    };
    let first = &marker.landmarks[0];
    html! {
        <div key={slot} class="marker" role="listitem">
            { arcs(lanes) }
            { for marker.landmarks.iter().map(name) }
            if let Some(count) = marker.count {
                <button type="button" class="quiet" title={format!("Show only what is new in {}", visible(&first.name))} onclick={on(act, FilterAction::range(first.name.clone()))}>
                    { counted(count, "commit") }
                </button>
            }
        </div>
    }
}
