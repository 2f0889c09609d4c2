//! What the overview draws: its lanes, its marks and its axis. Places are percentages of its width.

use model::visible;
use protocol::{Axis, Bar, Colour, Overview};
use yew::prelude::*;

use super::coloured;
use crate::overview::{BAR_WIDTH, HEIGHT, shape};

/// About this many letters fit across the chart.
const LETTERS_ACROSS: usize = 130;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub overview: std::rc::Rc<Overview>,
    /// How many tags get a lane.
    pub tags: usize,
}

#[function_component]
pub fn Chart(Props { overview, tags }: &Props) -> Html {
    let (axis, bars) = (&overview.axis, &overview.bars);
    let tallest = |count: &dyn Fn(&Bar) -> u32| axis.totals.iter().map(count).max().unwrap_or(0);
    let lane = |class: AttrValue, name: &str, count: &dyn Fn(&Bar) -> u32, tallest: u32| {
        let name = visible(name).into_owned();
        html! {
            <div {class}>
                <bdi title={name.clone()}>{ name }</bdi>
                <svg viewBox={format!("0 0 {} {HEIGHT}", bars.len() * BAR_WIDTH)} preserveAspectRatio="none">
                    <path class="whole" d={shape(axis.totals.iter().map(count), tallest)} />
                    <path d={shape(bars.iter().map(count), tallest)} />
                </svg>
            </div>
        }
    };
    // Each tag has a scale of its own, so that its busy times stand out however common it is.
    let tag_lane = |(index, (tag, colour)): (usize, &(String, Colour))| {
        let count = |bar: &Bar| bar.lanes[index];
        let class = coloured("lane is-tag", Some(*colour));
        lane(class, tag, &count, tallest(&count))
    };
    let most_commits = tallest(&|bar| bar.commits);
    html! {
        <>
            <svg class="overview-marks">
                { landmarks(axis) }
                { marks(bars, "is-star", "★", |bar| bar.stars) }
                { marks(bars, "is-suspect", "▼", |bar| bar.suspects) }
            </svg>
            { lane("lane is-all".into(), "All", &|bar| bar.commits, most_commits) }
            { for axis.lanes.iter().take(*tags).enumerate().map(tag_lane) }
            if tallest(&|bar| bar.reverts) > 0 {
                { lane("lane is-reverts".into(), "Reverts", &|bar| bar.reverts, most_commits) }
            }
            <svg class="overview-axis">{ labels(axis) }</svg>
        </>
    }
}

/// `bar` can have a fraction, for a place within a bar.
pub fn percent(bar: f32, bars: usize) -> String {
    format!("{:.2}%", 100.0 * bar / bars as f32)
}

fn marks(bars: &[Bar], class: &'static str, sign: &'static str, count: fn(&Bar) -> u32) -> Html {
    let marked = bars.iter().enumerate().filter(|(_, bar)| count(bar) > 0);
    marked.map(|(bar, _)| html! { <text {class} x={percent(bar as f32 + 0.5, bars.len())} y="11">{ sign }</text> }).collect()
}

/// Draws a diamond for each landmark, newest first, and its name if that overlaps no other.
fn landmarks(axis: &Axis) -> Html {
    let bars = axis.stretches.len();
    let mut room_ends = LETTERS_ACROSS;
    let named = axis.stretches.iter().enumerate().rev();
    let landmark = |(bar, name): (usize, &String)| {
        let x = percent(bar as f32 + 0.5, bars);
        let column = (2 * bar + 1) * LETTERS_ACROSS / (2 * bars);
        // A name ends at its diamond, so that the newest one, at the right edge, has room.
        let start = column
            .checked_sub(name.chars().count() + 2)
            .filter(|_| column <= room_ends);
        let is_under_a_name = column > room_ends;
        room_ends = start.unwrap_or(room_ends);
        html! {
            <>
                <line class="is-landmark" x1={x.clone()} x2={x.clone()} y1="12" y2="18" />
                if !is_under_a_name {
                    <text class="is-landmark" x={x.clone()} y="11">{ "◆" }</text>
                }
                if start.is_some() {
                    <text class="landmark-name" {x} dx="-7" y="11">{ name.clone() }</text>
                }
            </>
        }
    };
    named
        .filter_map(|(bar, stretch)| Some((bar, stretch.landmarks.first()?)))
        .map(landmark)
        .collect()
}

fn labels(axis: &Axis) -> Html {
    let bars = axis.stretches.len();
    let label = |(bar, text): (usize, &String)| {
        let x = percent(bar as f32, bars);
        let is_at_edge = bar * 100 > bars * 93;
        html! {
            <g>
                <line x1={x.clone()} x2={x.clone()} y1="0" y2="14" />
                if !is_at_edge {
                    <text {x} dx="4" y="14">{ text.clone() }</text>
                }
            </g>
        }
    };
    let stretches = axis.stretches.iter().enumerate();
    stretches
        .filter_map(|(bar, stretch)| Some((bar, stretch.label.as_ref()?)))
        .map(label)
        .collect()
}
