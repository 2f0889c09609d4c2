//! The timeline: only the rows near the view exist, and the one being read stays put.

use std::rc::Rc;

use gloo::{
    events::EventListener,
    timers::callback::Timeout,
    utils::{document, window},
};
use web_sys::{FocusOptions, HtmlElement};
use yew::prelude::*;

use super::{
    Act,
    row::CommitRow,
    scroller::{Anchor, ROW_HEIGHT, Scroller},
    signs,
    viewport::{PINNED, Viewport},
};
use crate::{
    model::Address,
    page::state::{Action, Seen},
    protocol::{Content, Heading, Item, Scroll, Window},
};

/// More rows are asked for when the view comes this near to the window's edge.
const MARGIN: usize = 7;
const REST_MILLISECONDS: u32 = 200;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub window: Rc<Window>,
    pub revision: u32,
    pub cursor: Option<Address>,
    pub range_end: Option<String>,
    pub act: Act,
}

#[derive(Default)]
pub struct List {
    frame: NodeRef,
    /// The key and the top of each item that was in view before the rows changed. The cursor's row is
    /// first, since it is the one to keep still if it is still there.
    seen: Vec<(String, f64)>,
    first_seen: u32,
    /// The commit that was being read before the rows changed, and its top.
    reading: Option<(String, f64)>,
    pinned: Option<Heading>,
    had_focus: bool,
    revision: Option<u32>,
    /// The item that the scrollbar was dragged to, until its rows come.
    jump: Option<u32>,
    asked: Option<u32>,
    reported: Option<Seen>,
    /// Where this component last put the scrollbar. A scroll event at that position is not the user's.
    placed_at: f64,
    /// A timer that each scroll event restarts, so it is there for as long as the user scrolls.
    rest: Option<Timeout>,
    _resize: Option<EventListener>,
}

pub enum Message {
    Scrolled,
    Rested,
    Pin(Option<Heading>),
}

impl Component for List {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let link = context.link().clone();
        let resize = EventListener::new(&window(), "resize", move |_| {
            link.send_message(Message::Rested)
        });
        Self {
            _resize: Some(resize),
            ..Self::default()
        }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let (props, Some(scroller)) = (context.props(), self.scroller()) else {
            return false;
        };
        match message {
            Message::Pin(heading) => {
                self.pinned = heading;
                return true;
            }
            Message::Scrolled if scroller.scroll_top() == self.placed_at => return false,
            Message::Scrolled => {
                self.rest_soon(context);
                self.placed_at = -1.0;
                self.jump = scroller.item_pointed_at(&props.window);
            }
            // On a busy machine Yew can deliver this between drawing new rows and `rendered`. They
            // haven't been placed yet, so measuring them now would lose a jump.
            Message::Rested if self.revision != Some(props.revision) => {
                self.rest_soon(context);
                return false;
            }
            Message::Rested => {
                self.rest = None;
                if let Some(&first) = scroller.in_view().first().filter(|_| self.jump.is_none()) {
                    self.place(&scroller, &props.window, first);
                }
            }
        }
        self.look_around(&scroller, context);
        false
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        if let Some(scroller) = self.scroller() {
            let is_new = context.props().revision != old.revision;
            let goes_to_top = is_new && context.props().window.scroll == Scroll::Show(0);
            if goes_to_top && self.placed_at != 0.0 {
                scroller.frame().set_scroll_top(0);
            }
            if goes_to_top {
                self.pinned = None;
            }
            let in_view = if is_new && !goes_to_top {
                scroller.in_view()
            } else {
                Vec::new()
            };
            let seen = in_view
                .iter()
                .filter_map(|anchor| Some((key(old.window.items.get(anchor.offset)?), anchor.top)));
            self.seen = seen.collect();
            let is_cursor = |(key, top): &(String, f64)| {
                *top >= 0.0
                    && old
                        .cursor
                        .as_ref()
                        .is_some_and(|cursor| cursor.to_string() == *key)
            };
            if let Some(index) = self.seen.iter().position(is_cursor) {
                self.seen[..=index].rotate_right(1);
            }
            if !in_view.is_empty() {
                let viewport = Viewport {
                    window: &old.window,
                    items: &in_view,
                    height: scroller.height(),
                };
                let cursor = viewport
                    .rows()
                    .find(|(row, _)| Some(&row.address) == old.cursor.as_ref());
                self.reading = cursor
                    .or(viewport.rows().next())
                    .map(|(row, top)| (row.address.to_string(), top));
            }
            self.first_seen =
                old.window.start + in_view.first().map_or(0, |first| first.offset as u32);
            self.had_focus = scroller
                .frame()
                .contains(document().active_element().as_deref());
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Props {
            window,
            cursor,
            range_end,
            act,
            ..
        } = context.props();
        let current = cursor
            .as_ref()
            .or(window.pane.as_ref().map(|row| &row.address));
        let item = |item: &Item| match &item.content {
            Content::Heading(content) => signs::heading(content, &item.lanes, act),
            Content::Marker(content) => {
                signs::marker(content, &item.lanes, range_end.as_deref(), act)
            }
            Content::Commit(row) => html! {
                <CommitRow
                    key={key(item)} row={row.clone()} lanes={item.lanes} of={window.commits}
                    is_current={current == Some(&row.address)} has_pane={window.pane.is_some()} act={act}
                />
            },
        };
        html! {
            <div class={classes!("list", window.has_times.then_some("has-times"))} ref={self.frame.clone()} role="region" aria-label="Timeline" tabindex="0" onscroll={context.link().callback(|_| Message::Scrolled)}>
                { signs::pinned(self.pinned.as_ref()) }
                <div class="list-track"><div class="list-rows" role="list">{ for window.items.iter().map(item) }</div></div>
            </div>
        }
    }

    fn rendered(&mut self, context: &Context<Self>, is_first: bool) {
        let (props, Some(scroller)) = (context.props(), self.scroller()) else {
            return;
        };
        if self.revision.replace(props.revision) == Some(props.revision) {
            return;
        }
        self.reported = None;
        // Going to the top needs no measuring. Measuring would force a layout at every key press.
        if props.window.start == 0
            && (props.window.scroll == Scroll::Show(0)
                || is_first && props.window.scroll == Scroll::Stay)
        {
            scroller.start_at_top(&props.window);
            (self.jump, self.asked, self.placed_at) = (None, None, 0.0);
            self.keep_focus(&scroller, props);
            return self.rest_soon(context);
        }
        let anchor = self.anchor(&scroller, &props.window);
        self.place(&scroller, &props.window, anchor);
        self.keep_focus(&scroller, props);
        if self.jump.is_none() {
            self.asked = self
                .asked
                .filter(|&item| item == props.window.start + anchor.offset as u32);
        }
        self.look_around(&scroller, context);
    }
}

impl List {
    fn rest_soon(&mut self, context: &Context<Self>) {
        let link = context.link().clone();
        self.rest = Some(Timeout::new(REST_MILLISECONDS, move || {
            link.send_message(Message::Rested)
        }));
    }

    fn scroller(&self) -> Option<Scroller> {
        Scroller::of(self.frame.cast()?)
    }

    fn place(&mut self, scroller: &Scroller, window: &Window, anchor: Anchor) {
        scroller.place(window, anchor, self.rest.is_some());
        self.placed_at = scroller.scroll_top();
    }

    fn anchor(&mut self, scroller: &Scroller, window: &Window) -> Anchor {
        let offset = |item: u32| {
            (item.saturating_sub(window.start) as usize).min(window.items.len().saturating_sub(1))
        };
        let at_top = |item| Anchor {
            offset: offset(item),
            top: 0.0,
        };
        if window.scroll != Scroll::Stay {
            (self.jump, self.rest) = (None, None);
        }
        match (window.scroll, self.jump) {
            (Scroll::Show(item), _) => Anchor {
                offset: offset(item),
                top: PINNED,
            },
            (Scroll::Hold(item), _) => {
                let held = window.items.get(offset(item)).map(key);
                // An open row may start far above the screen, where its neighbour would be out of sight.
                let top = match &self.reading {
                    Some((reading, top)) if Some(reading) == held.as_ref() => *top,
                    Some((_, top)) => top.max(PINNED),
                    None => PINNED,
                };
                Anchor {
                    offset: offset(item),
                    top,
                }
            }
            (Scroll::Focus(item), _) => {
                let wanted = window.items.get(offset(item)).map(key).unwrap_or_default();
                let seen = self
                    .seen
                    .iter()
                    .find(|(key, _)| *key == wanted)
                    .map(|seen| seen.1);
                let is_next = (self.first_seen.saturating_sub(2)
                    ..self.first_seen + self.seen.len() as u32 + 2)
                    .contains(&item);
                let edge = if item < self.first_seen {
                    0.0
                } else {
                    scroller.height()
                };
                scroller.revealing(
                    offset(item),
                    seen.unwrap_or(if is_next {
                        edge
                    } else {
                        scroller.height() / 3.0
                    }),
                )
            }
            (Scroll::Stay, Some(item)) => {
                // If these rows are for an earlier position of the scrollbar, they are shown until the
                // right ones come, which is better than a blank list.
                let has_come = window.start + offset(item) as u32 == item;
                self.jump = self.jump.filter(|_| !has_come);
                match (has_come, item + 1 == window.length) {
                    (true, true) => Anchor {
                        offset: offset(item),
                        top: -1e6,
                    },
                    (true, false) => at_top(item),
                    (false, _) => Anchor {
                        offset: MARGIN.min(offset(u32::MAX)),
                        top: 0.0,
                    },
                }
            }
            (Scroll::Stay, None) => {
                let find = |(wanted, top): &(String, f64)| {
                    window
                        .items
                        .iter()
                        .position(|item| key(item) == *wanted)
                        .map(|offset| Anchor { offset, top: *top })
                };
                self.seen
                    .iter()
                    .find_map(find)
                    .unwrap_or(at_top(self.first_seen))
            }
        }
    }

    /// While the cursor's row is outside the window and has no element, the list itself has the focus.
    fn keep_focus(&self, scroller: &Scroller, props: &Props) {
        let is_cursor = |item: &Item| {
            item.row()
                .is_some_and(|row| Some(&row.address) == props.cursor.as_ref())
        };
        let row = props
            .window
            .items
            .iter()
            .position(is_cursor)
            .and_then(|offset| scroller.item(offset));
        let active = document().active_element();
        let is_on_an_item = scroller.frame().contains(active.as_deref())
            && active.as_ref() != Some(scroller.frame());
        if matches!(props.window.scroll, Scroll::Focus(_)) || self.had_focus && !is_on_an_item {
            focus(row.as_ref().unwrap_or(scroller.frame()));
        }
    }

    /// Asks for more rows near the window's edges, and says what is in view.
    fn look_around(&mut self, scroller: &Scroller, context: &Context<Self>) {
        let props = context.props();
        let (window, in_view) = (&props.window, scroller.in_view());
        let near_edge = in_view
            .first()
            .zip(in_view.last())
            .and_then(|(first, last)| {
                let has_more_below =
                    window.start as usize + window.items.len() < window.length as usize;
                let is_near = first.offset < MARGIN && window.start > 0
                    || last.offset + MARGIN >= window.items.len() && has_more_below;
                is_near.then_some(window.start + first.offset as u32)
            });
        if let Some(item) = self
            .jump
            .or(near_edge)
            .filter(|&item| self.asked.replace(item) != Some(item))
        {
            props.act.emit(Action::Scrolled {
                first_in_view: item,
                screenful: (scroller.height() / ROW_HEIGHT) as u32 + 1,
            });
        }
        if in_view.is_empty() {
            return;
        }
        let viewport = Viewport {
            window,
            items: &in_view,
            height: scroller.height(),
        };
        if viewport.heading() != self.pinned.as_ref() {
            context
                .link()
                .send_message(Message::Pin(viewport.heading().cloned()));
        }
        let seen = viewport.seen();
        if self.reported.as_ref() != Some(&seen) {
            props
                .act
                .emit(Action::Saw(self.reported.insert(seen).clone()));
        }
    }
}

fn key(item: &Item) -> String {
    match &item.content {
        Content::Heading(heading) => heading.id.clone(),
        Content::Marker(marker) => marker.id.clone(),
        Content::Commit(row) => row.address.to_string(),
    }
}

fn focus(element: &HtmlElement) {
    let options = FocusOptions::new();
    options.set_prevent_scroll(true);
    _ = element.focus_with_options(&options);
}
