//! The strip above the list: the matches against the whole. Click to jump, drag to narrow.

use std::rc::Rc;

use web_sys::Element;
use yew::prelude::*;

use super::Act;
use crate::{
    model::thousands,
    page::{
        overview::{BAR_WIDTH, HEIGHT, paths},
        state::Action,
    },
    protocol::{Colour, Overview},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub overview: Rc<Overview>,
    pub in_view: Option<(u8, u8)>,
    pub act: Act,
}

#[derive(Default)]
pub struct Strip {
    surface: NodeRef,
    pressed: Option<usize>,
    pointed: Option<usize>,
}

impl Component for Strip {
    type Message = PointerEvent;
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self::default()
    }

    fn update(&mut self, context: &Context<Self>, event: PointerEvent) -> bool {
        let (props, Some(surface)) = (context.props(), self.surface.cast::<Element>()) else {
            return false;
        };
        let (bounds, bars) = (
            surface.get_bounding_client_rect(),
            props.overview.bars.len(),
        );
        let share = (f64::from(event.client_x()) - bounds.left()) / bounds.width();
        let bar = ((share * bars as f64) as usize).min(bars.saturating_sub(1));
        let before = (self.pressed, self.pointed);
        match event.type_().as_str() {
            "pointerdown" if event.button() == 0 => {
                _ = surface.set_pointer_capture(event.pointer_id());
                (self.pressed, self.pointed) = (Some(bar), Some(bar));
            }
            "pointermove" => self.pointed = Some(bar),
            "pointerup" => match self.pressed.take() {
                Some(start) if start == bar => props.act.emit(Action::JumpToBar(bar as u8)),
                Some(start) => props.act.emit(Action::Narrow {
                    first: start.min(bar),
                    last: start.max(bar),
                }),
                None => {}
            },
            _ => (self.pressed, self.pointed) = (None, None),
        }
        before != (self.pressed, self.pointed)
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Props {
            overview, in_view, ..
        } = context.props();
        let bars = overview.bars.len();
        if bars < 2 {
            return Html::default();
        }
        let layer = |(layer, shape): (usize, String)| {
            let class = match layer {
                0 => "whole".into(),
                1..=Colour::COUNT => format!("layer hue-{}", layer - 1),
                _ => "layer".into(),
            };
            html! { <path {class} d={shape} /> }
        };
        let band = |class: &'static str, (first, last): (usize, usize), top: u32, height: u32| {
            let (x, width) = (first * BAR_WIDTH + 1, (last + 1 - first) * BAR_WIDTH - 1);
            html! { <rect {class} x={x.to_string()} y={top.to_string()} width={width.to_string()} height={height.to_string()} /> }
        };
        let chosen = self.pointed.filter(|&bar| bar < bars).map(|bar| {
            let other = self.pressed.unwrap_or(bar).min(bars - 1);
            (bar.min(other), bar.max(other))
        });
        let (start, end) = (
            overview.stretches[0].first.clone(),
            overview.stretches[bars - 1].last.clone(),
        );
        let on_pointer = context.link().callback(|event| event);
        html! {
            <div class="overview">
                <svg
                    ref={self.surface.clone()} role="img" preserveAspectRatio="none"
                    aria-label={format!("Matches by {}, from {start} to {end}", if overview.by_time { "date" } else { "position" })}
                    viewBox={format!("0 0 {} {}", bars * BAR_WIDTH + 1, HEIGHT + 16)}
                    onpointerdown={on_pointer.clone()} onpointermove={on_pointer.clone()} onpointerup={on_pointer.clone()}
                    onpointerleave={on_pointer.clone()} onpointercancel={on_pointer}
                >
                    { for paths(overview).into_iter().enumerate().map(layer) }
                    { in_view.map(|(first, last)| band("in-view", (first.into(), last.into()), HEIGHT + 8, 8)) }
                    { chosen.map(|range| band("chosen", range, 0, HEIGHT)) }
                </svg>
                <p aria-hidden="true">
                    <span>{ start }</span>
                    <span class="overview-pointer">{ chosen.map(|range| describe(overview, range)) }</span>
                    <span>{ end }</span>
                </p>
            </div>
        }
    }
}

fn describe(overview: &Overview, (first, last): (usize, usize)) -> String {
    let bars = &overview.bars[first..=last];
    let matches = thousands(bars.iter().flat_map(|bar| bar.matches).sum::<u32>() as usize);
    let total = thousands(bars.iter().map(|bar| bar.total).sum::<u32>() as usize);
    let range = match (
        &overview.stretches[first].first,
        &overview.stretches[last].last,
    ) {
        (start, end) if start == end => start.clone(),
        (start, end) => format!("{start} to {end}"),
    };
    format!("{range}: {matches} of {total} · click to jump, drag to narrow")
}
