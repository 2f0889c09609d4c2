//! What the overview draws: the releases' names, the bars with their marks, and the scale under them.

use std::{ops::Range, rc::Rc};

use model::visible;
use protocol::{Axis, Bar, Overview};
use yew::prelude::*;

use super::{Act, coloured, on, set_length};
use crate::{
    overview::geometry::{BAR_WIDTH, HEIGHT, Name, heights, layer, names, scale, shape},
    state::FilterAction,
};

#[derive(PartialEq, Properties)]
pub struct BarsProps {
    pub overview: Rc<Overview>,
}

#[function_component]
pub fn Bars(BarsProps { overview }: &BarsProps) -> Html {
    let (axis, bars) = (&overview.axis, &overview.bars);
    let (whole, found) = (heights(axis, &axis.totals), heights(axis, bars));
    let stacked = |index: usize, class: AttrValue| {
        html! { <path {class} d={shape(bars, &found, |bar| layer(bar, index))} /> }
    };
    let is_filtered = (bars.iter().zip(&axis.totals)).any(|(bar, all)| bar.commits < all.commits);
    let rest = if is_filtered {
        "rest is-filtered"
    } else {
        "rest"
    };
    // Over a long history nearly every bar has a revert, and a mark on each would say nothing.
    let marks_reverts = bars.iter().filter(|bar| bar.reverts > 0).count() * 4 <= bars.len();
    let mark = |(index, bar): (usize, &Bar)| {
        let (class, sign) = match () {
            () if bar.suspects > 0 => ("is-suspect", "▼"),
            () if bar.stars > 0 => ("is-star", "★"),
            () if bar.reverts > 0 && marks_reverts => ("is-revert", "↩\u{fe0e}"),
            () => return None,
        };
        let (x, y) = (
            percent(index as f32 + 0.5, bars.len()),
            HEIGHT - whole[index],
        );
        Some(html! { <text {class} {x} y={format!("{}%", y as u32)} dy="-2">{ sign }</text> })
    };
    html! {
        <>
            <svg class="overview-bars" aria-hidden="true" viewBox={format!("0 0 {} {}", bars.len() * BAR_WIDTH, HEIGHT as u32)} preserveAspectRatio="none">
                <path class="whole" d={shape(&axis.totals, &whole, |bar| 0..bar.commits)} />
                { for axis.layers.iter().enumerate().map(|(index, (_, colour))| stacked(index, coloured("layer", Some(*colour)))) }
                { stacked(Axis::MOST_LAYERS, rest.into()) }
            </svg>
            <svg class="overview-marks" aria-hidden="true">{ for bars.iter().enumerate().filter_map(mark) }</svg>
        </>
    }
}

#[derive(PartialEq, Properties)]
pub struct LandmarksProps {
    pub axis: Rc<Axis>,
    pub width: i32,
    pub act: Act,
}

#[function_component]
pub fn Landmarks(LandmarksProps { axis, width, act }: &LandmarksProps) -> Html {
    let button = |Name {
                      landmark,
                      at,
                      follows_sign,
                  }: Name| {
        let name = visible(&landmark.name).into_owned();
        let class = if follows_sign { "follows-sign" } else { "" };
        html! {
            <Placed key={format!("{} {name}", landmark.kind.word())} room={at..at}>
                <button type="button" {class} aria-label={format!("Show {name}")} title={format!("Show only what is new in {name}")} onclick={on(act, FilterAction::range(landmark.name.clone()))}>
                    <bdi>{ &name }</bdi>
                </button>
            </Placed>
        }
    };
    html! {
        if !axis.landmarks.is_empty() {
            <div class="overview-names">{ for names(axis, *width as f32).into_iter().map(button) }</div>
        }
    }
}

#[derive(PartialEq, Properties)]
pub struct ScaleProps {
    pub axis: Rc<Axis>,
    pub width: i32,
}

#[function_component]
pub fn Scale(ScaleProps { axis, width }: &ScaleProps) -> Html {
    let label = |(room, text): (Range<f32>, &str)| {
        html! { <Placed {room}><bdi>{ visible(text).into_owned() }</bdi></Placed> }
    };
    html! { <div class="overview-axis" aria-hidden="true">{ for scale(axis, *width as f32).into_iter().map(label) }</div> }
}

#[derive(PartialEq, Properties)]
struct PlacedProps {
    /// A part of the overview's width.
    room: Range<f32>,
    children: Html,
}

#[function_component]
fn Placed(PlacedProps { room, children }: &PlacedProps) -> Html {
    let node = use_node_ref();
    use_effect_with((node.clone(), room.clone()), |(node, room)| {
        if let Some(element) = node.cast() {
            set_length(&element, "left", f64::from(room.start) * 100.0, "%");
            set_length(
                &element,
                "width",
                f64::from(room.end - room.start) * 100.0,
                "%",
            );
        }
    });
    html! { <span ref={node}>{ children.clone() }</span> }
}

/// `bar` can have a fraction, for a place within a bar.
pub fn percent(bar: f32, bars: usize) -> String {
    format!("{:.2}%", 100.0 * bar / bars as f32)
}
