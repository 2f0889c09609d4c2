//! The overview above the list. Click to jump, drag to narrow, or do either by keyboard.

use std::rc::Rc;

use protocol::{Colour, Overview};
use web_sys::HtmlElement;
use yew::prelude::*;

use super::{
    Act,
    chart::{Chart, percent},
    truth,
};
use crate::{
    overview::{Move, can_move, describe, moved, range_query},
    state::{FilterAction, RowAction},
};

const FIRST_LANES: usize = 4;
/// With fewer bars than this the chart is kept short, or each would be very wide.
const FEW_BARS: usize = 32;
/// A press that moves by fewer pixels is a click or a tap. A finger is wider than several bars.
const LEAST_DRAG: i32 = 10;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub overview: Rc<Overview>,
    pub in_view: Option<(u8, u8)>,
    pub act: Act,
}

#[derive(Default)]
pub struct Strip {
    surface: NodeRef,
    /// Where the pointer went down, in pixels and as a bar.
    pressed: Option<(i32, usize)>,
    /// Where a drag, or a choice made with Shift, started.
    anchor: Option<usize>,
    pointed: Option<usize>,
    has_all_lanes: bool,
}

pub enum Message {
    Pointer(PointerEvent),
    Key(KeyboardEvent),
    Blur,
    Move(Move),
    ToggleLanes,
}

const KEYS: [&str; 11] = [
    "ArrowLeft",
    "ArrowRight",
    "PageUp",
    "PageDown",
    "Home",
    "End",
    "Enter",
    "Escape",
    "+",
    "=",
    "-",
];

impl Component for Strip {
    type Message = Message;
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self::default()
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let props = context.props();
        let before = (self.anchor, self.pointed, self.has_all_lanes);
        match message {
            Message::Pointer(event) => self.point(&event, props),
            Message::Key(event) => self.press(&event, props),
            Message::Blur => (self.anchor, self.pointed) = (None, None),
            Message::Move(way) => self.zoom(way, props),
            Message::ToggleLanes => self.has_all_lanes ^= true,
        }
        before != (self.anchor, self.pointed, self.has_all_lanes)
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        if context.props().overview.bars.len() != old.overview.bars.len() {
            (self.pressed, self.anchor, self.pointed) = (None, None, None);
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (props, link) = (context.props(), context.link());
        let (overview, bars) = (&props.overview, props.overview.bars.len());
        let band = |class: &'static str, (first, last): (usize, usize)| {
            html! { <rect {class} x={percent(first as f32, bars)} width={percent((last + 1 - first) as f32, bars)} height="100%" /> }
        };
        let current = self.current(props);
        let (first, last) = self.chosen().unwrap_or((current, current));
        let (place, facts) = describe(overview, first..=last);
        let on_pointer = link.callback(Message::Pointer);
        let onkeydown = link.batch_callback(|event: KeyboardEvent| {
            let is_chord = event.ctrl_key() || event.meta_key() || event.alt_key();
            (!is_chord && KEYS.contains(&event.key().as_str())).then(|| {
                event.prevent_default();
                Message::Key(event)
            })
        });
        let control = |way: Move, sign: &'static str, label: &'static str| {
            html! {
                <button
                    type="button" class="icon" aria-label={label} title={label} aria-disabled={truth(!can_move(&overview.axis, way))}
                    onclick={link.callback(move |_| Message::Move(way))}
                >{ sign }</button>
            }
        };
        html! {
            <div class={classes!("overview", (bars < FEW_BARS).then_some("is-short"))}>
                <div class="overview-chart">
                    <div aria-hidden="true"><Chart overview={overview.clone()} tags={if self.has_all_lanes { Colour::COUNT } else { FIRST_LANES }} /></div>
                    <div
                        class="overview-surface" ref={self.surface.clone()} role="slider" tabindex="0" aria-label="Overview"
                        aria-description="Arrows move, Shift extends, Enter jumps or narrows, plus and minus zoom"
                        aria-valuemin="0" aria-valuemax={(bars - 1).to_string()} aria-valuenow={current.to_string()}
                        aria-valuetext={format!("{place}: {facts}")} {onkeydown} onblur={link.callback(|_| Message::Blur)}
                        onpointerdown={on_pointer.clone()} onpointermove={on_pointer.clone()} onpointerup={on_pointer.clone()}
                        onpointerleave={on_pointer.clone()} onpointercancel={on_pointer}
                    >
                        <svg aria-hidden="true">
                            { props.in_view.filter(|&(first, last)| usize::from(last - first) + 1 < bars).map(|(first, last)| band("in-view", (first.into(), last.into()))) }
                            { self.chosen().map(|range| band("chosen", range)) }
                        </svg>
                        if self.pointed.is_some() {
                            <p class="overview-readout"><b>{ place }</b><bdi>{ facts }</bdi><span class="aside">{ "Click to jump, drag to narrow" }</span></p>
                        }
                    </div>
                </div>
                <div class="overview-controls">
                    { control(Move::Out, "−", "Zoom out") }
                    { control(Move::In, "+", "Zoom in") }
                    if overview.axis.is_zoomed {
                        { control(Move::Back, "‹", "Move left") }
                        { control(Move::On, "›", "Move right") }
                    }
                    if overview.axis.lanes.len() > FIRST_LANES {
                        <button type="button" class="quiet" onclick={link.callback(|_| Message::ToggleLanes)}>
                            { if self.has_all_lanes { "Fewer" } else { "More" } }<span class="unseen">{ " lanes" }</span>
                        </button>
                    }
                </div>
            </div>
        }
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        if let (Some(surface), Some(bar)) = (self.surface.cast::<HtmlElement>(), self.pointed) {
            let at = percent(bar as f32 + 0.5, context.props().overview.bars.len());
            _ = surface.style().set_property("--pointed", &at);
        }
    }
}

impl Strip {
    fn chosen(&self) -> Option<(usize, usize)> {
        let (bar, other) = (self.pointed?, self.anchor.or(self.pointed)?);
        Some((bar.min(other), bar.max(other)))
    }

    /// The bar that keys and the zoom start from.
    fn current(&self, props: &Props) -> usize {
        let bars = props.overview.bars.len();
        let in_view = props
            .in_view
            .map(|(first, last)| usize::from(first.midpoint(last)));
        self.pointed.or(in_view).unwrap_or(bars / 2).min(bars - 1)
    }

    fn point(&mut self, event: &PointerEvent, props: &Props) {
        let Some(surface) = self.surface.cast::<HtmlElement>() else {
            return;
        };
        let bounds = surface.get_bounding_client_rect();
        let (bars, x) = (props.overview.bars.len(), event.client_x());
        let share = (f64::from(x) - bounds.left()) / bounds.width();
        let bar = ((share * bars as f64) as usize).min(bars - 1);
        match (event.type_().as_str(), self.pressed) {
            ("pointerdown", _) if event.button() == 0 => {
                _ = surface.set_pointer_capture(event.pointer_id());
                (self.pressed, self.anchor, self.pointed) = (Some((x, bar)), None, Some(bar));
            }
            ("pointermove", None) => self.pointed = Some(bar),
            ("pointermove", Some((from, start))) => {
                if self.anchor.is_some() || (x - from).abs() >= LEAST_DRAG {
                    (self.anchor, self.pointed) = (Some(start), Some(bar));
                }
            }
            ("pointerup", Some(_)) => {
                self.pressed = None;
                self.go(props);
            }
            _ => (self.pressed, self.anchor, self.pointed) = (None, None, None),
        }
    }

    fn press(&mut self, event: &KeyboardEvent, props: &Props) {
        let (from, last) = (self.current(props), props.overview.bars.len() - 1);
        let to = match event.key().as_str() {
            "ArrowLeft" if from == 0 => return self.zoom(Move::Back, props),
            "ArrowRight" if from == last => return self.zoom(Move::On, props),
            "ArrowLeft" => from - 1,
            "ArrowRight" => from + 1,
            "PageUp" => from.saturating_sub(10),
            "PageDown" => last.min(from + 10),
            "Home" => 0,
            "End" => last,
            "Enter" => {
                self.pointed = Some(from);
                return self.go(props);
            }
            "+" | "=" => return self.zoom(Move::In, props),
            "-" => return self.zoom(Move::Out, props),
            _ => return (self.anchor, self.pointed) = (None, None),
        };
        self.anchor = event.shift_key().then(|| self.anchor.unwrap_or(from));
        self.pointed = Some(to);
    }

    fn go(&mut self, props: &Props) {
        match (self.chosen(), self.anchor.take()) {
            (Some((first, last)), Some(_)) => {
                if let Some(terms) = range_query(&props.overview.axis, first, last) {
                    props.act.emit(FilterAction::Narrow(terms).into());
                }
            }
            (Some((bar, _)), None) => props.act.emit(RowAction::JumpToBar(bar as u8).into()),
            (None, _) => {}
        }
    }

    fn zoom(&mut self, way: Move, props: &Props) {
        let axis = &props.overview.axis;
        if can_move(axis, way) {
            let zoom = moved(axis, way, self.current(props));
            props.act.emit(RowAction::Zoom(zoom).into());
            (self.anchor, self.pointed) = (None, None);
        }
    }
}
