//! The overview above the list. Click to jump, drag to narrow, or do either by keyboard.

use std::rc::Rc;

use protocol::Overview;
use web_sys::HtmlElement;
use yew::prelude::*;

use super::{
    Act,
    chart::{Bars, Landmarks, Scale, percent},
    coloured,
};
use crate::{
    browser::resizing::SizeWatch,
    overview::{Move, Readout, can_move, describe, moved, range_query},
    state::{FilterAction, RowAction},
};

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
    /// In pixels. It decides how many names fit.
    width: i32,
    /// The button that was pressed last, until the chart has moved.
    clicked: Option<Move>,
    size_watch: Option<SizeWatch>,
}

pub enum Message {
    Pointer(PointerEvent),
    Key(KeyboardEvent),
    Blur,
    Move(Move),
    Measure,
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
        let before = (self.anchor, self.pointed, self.width);
        match message {
            Message::Pointer(event) => self.point(&event, props),
            Message::Key(event) => self.press(&event, props),
            Message::Blur => (self.anchor, self.pointed) = (None, None),
            Message::Move(way) => {
                self.clicked = Some(way);
                self.zoom(way, props)
            }
            Message::Measure => self.width = self.surface().map_or(0, |it| it.client_width()),
        }
        before != (self.anchor, self.pointed, self.width)
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        if context.props().overview.bars.len() != old.overview.bars.len() {
            (self.pressed, self.anchor, self.pointed) = (None, None, None);
        }
        // A button goes when it can do no more, and the focus must not go with it.
        let axis = &context.props().overview.axis;
        let clicked = self.clicked.take_if(|_| *axis != old.overview.axis);
        if clicked.is_some_and(|way| !can_move(axis, way)) {
            _ = self.surface().map(|surface| surface.focus());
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
        let Readout { place, facts } = describe(overview, first..=last);
        let in_words: Vec<_> = facts.iter().map(|(fact, _)| fact.as_str()).collect();
        let in_words = format!("{place}: {}", in_words.join(", "));
        let fact = |(fact, colour): (String, Option<_>)| {
            html! { <bdi>if colour.is_some() { <span class={coloured("dot", colour)} /> }{ fact }</bdi> }
        };
        let on_pointer = link.callback(Message::Pointer);
        let onkeydown = link.batch_callback(|event: KeyboardEvent| {
            let is_chord = event.ctrl_key() || event.meta_key() || event.alt_key();
            (!is_chord && KEYS.contains(&event.key().as_str())).then(|| {
                event.prevent_default();
                Message::Key(event)
            })
        });
        let control = |way: Move, class: &'static str, sign: &'static str, label: &'static str| {
            html! {
                if can_move(&overview.axis, way) {
                    <button type="button" {class} aria-label={label} title={label} onclick={link.callback(move |_| Message::Move(way))}>{ sign }</button>
                }
            }
        };
        let (axis, width) = (&overview.axis, self.width);
        html! {
            <div class={classes!("overview", axis.is_zoomed.then_some("is-zoomed"))}>
                <Landmarks axis={axis.clone()} {width} act={&props.act} />
                <div
                    class="overview-surface" ref={self.surface.clone()} role="slider" tabindex="0" aria-label="Overview"
                    aria-description="Arrows move, Shift extends, Enter jumps or narrows, plus and minus zoom"
                    aria-valuemin="0" aria-valuemax={(bars - 1).to_string()} aria-valuenow={current.to_string()}
                    aria-valuetext={in_words} {onkeydown} onblur={link.callback(|_| Message::Blur)}
                    onpointerdown={on_pointer.clone()} onpointermove={on_pointer.clone()} onpointerup={on_pointer.clone()}
                    onpointerleave={on_pointer.clone()} onpointercancel={on_pointer}
                >
                    <svg class="overview-bands" aria-hidden="true">
                        { props.in_view.filter(|&(first, last)| usize::from(last - first) + 1 < bars).map(|(first, last)| band("in-view", (first.into(), last.into()))) }
                        { self.chosen().map(|range| band("chosen", range)) }
                    </svg>
                    <Bars overview={overview.clone()} />
                    if self.pointed.is_some() {
                        <p class="overview-readout"><b>{ place }</b>{ for facts.into_iter().map(fact) }<span class="aside">{ "Click to jump, drag to narrow" }</span></p>
                    }
                </div>
                <Scale axis={axis.clone()} {width} />
                <div class="overview-controls">
                    { control(Move::Back, "icon is-back", "‹", "Move left") }
                    { control(Move::On, "icon is-on", "›", "Move right") }
                    { control(Move::Out, "icon is-out", "−", "Zoom out") }
                    { control(Move::In, "icon is-in", "+", "Zoom in") }
                </div>
            </div>
        }
    }

    fn rendered(&mut self, context: &Context<Self>, is_first: bool) {
        if let Some(surface) = self.surface().filter(|_| is_first) {
            let link = context.link().clone();
            self.size_watch = SizeWatch::new(&surface, move || link.send_message(Message::Measure));
        }
        if let (Some(surface), Some(bar)) = (self.surface(), self.pointed) {
            let at = percent(bar as f32 + 0.5, context.props().overview.bars.len());
            _ = surface.style().set_property("--pointed", &at);
        }
    }
}

impl Strip {
    fn surface(&self) -> Option<HtmlElement> {
        self.surface.cast()
    }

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
        let Some(surface) = self.surface() else {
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
