//! The timeline: only the rows near the view exist, and the one being read stays put.

use std::{mem, rc::Rc};

use gloo::{timers::callback::Timeout, utils::document};
use model::Address;
use protocol::{Content, Heading, Item, Scroll, Window};
use web_sys::Element;
use yew::prelude::*;

use super::{
    Act,
    before::{Before, offset, offset_of},
    row::CommitRow,
    scroller::{Anchor, ROW_HEIGHT, Scroller, focus_in_place},
    signs,
    slots::Slots,
    sought::Sought,
    viewport::{PINNED, Viewport},
};
use crate::{
    browser::{input::is_text_field, resizing::SizeWatch},
    state::{ListAction, Seen},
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
    slots: Slots,
    before: Before,
    /// The width at which `before` was measured.
    width: i32,
    /// Where the list's top edge was when the rows were last placed.
    edge: f64,
    pinned: Option<Heading>,
    had_focus: bool,
    revision: Option<u32>,
    /// The item that the scrollbar was dragged to, until its rows come.
    jump: Option<u32>,
    /// The item around which rows were last asked for.
    asked: Option<u32>,
    reported: Option<Seen>,
    /// Where this component last put the scrollbar, or found it. Any other position is the user's doing.
    known_top: f64,
    /// Each scroll event restarts this timer, so it runs for as long as the user scrolls.
    rest: Option<Timeout>,
    size_watch: Option<SizeWatch>,
}

pub enum Message {
    Scrolled,
    Rested,
    Resized,
    Pinned,
}

impl Component for List {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let mut list = Self::default();
        list.slots.assign(&context.props().window.items, false);
        list
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let (props, Some(scroller)) = (context.props(), self.scroller()) else {
            return false;
        };
        // On a busy machine Yew can deliver a message between drawing new rows and `rendered`. They
        // haven't been placed yet, so measuring them now would lose a jump.
        let are_placed = self.revision == Some(props.revision);
        match message {
            Message::Pinned => return true,
            Message::Rested | Message::Resized if !are_placed => {
                self.rest_soon(context);
                return false;
            }
            // A new width can move the scrollbar too, and that event comes first.
            _ if are_placed && self.refit(&scroller, &props.window) => self.rest_soon(context),
            Message::Resized => {
                self.asked = None;
                self.make_up_for_edge(&scroller, props);
            }
            Message::Scrolled if scroller.scroll_top() == self.known_top => return false,
            Message::Scrolled => self.follow_scrollbar(&scroller, &props.window, context),
            Message::Rested => {
                self.rest = None;
                self.make_up_for_edge(&scroller, props);
                if let Some(&first) = scroller.in_view().first().filter(|_| self.jump.is_none()) {
                    self.place(&scroller, &props.window, first);
                }
            }
        }
        self.look_around(&scroller, context);
        false
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        let (props, active) = (context.props(), document().active_element());
        let is_new = props.revision != old.revision;
        let goes_to_top = is_new && props.window.scroll == Scroll::Show(0);
        let is_typing = active.as_ref().is_some_and(is_text_field);
        (self.slots).assign(&props.window.items, goes_to_top && is_typing);
        let Some(scroller) = self.scroller() else {
            return true;
        };
        self.had_focus = scroller.frame().contains(active.as_deref());
        if goes_to_top {
            if self.known_top != 0.0 {
                scroller.frame().set_scroll_top(0);
            }
            (self.before, self.pinned) = (Before::default(), None);
        } else if self.revision == Some(old.revision) {
            // Rows that were drawn but never placed were never seen, so they are not measured. The side
            // pane may have just come or gone.
            self.refit(&scroller, &old.window);
            // A scroll event comes only with the next frame, and placing new rows before then would undo the move.
            if is_new && scroller.scroll_top() != self.known_top {
                self.follow_scrollbar(&scroller, &old.window, context);
            }
            let viewport = Viewport::measure(&old.window, &scroller);
            let cursor = if is_new { &old.cursor } else { &props.cursor };
            self.before = Before::of(&viewport, &scroller, cursor.as_ref());
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let props = context.props();
        let (window, act) = (&props.window, &props.act);
        let current = (props.cursor.as_ref())
            .filter(|_| cursor_offset(props).is_some())
            .or(window.pane.as_ref().map(|row| &row.address));
        let item = |(item, slot): (&Item, u32)| match &item.content {
            Content::Heading(content) => signs::heading(slot, content, &item.lanes, act),
            Content::Marker(content) => {
                signs::marker(slot, content, &item.lanes, props.range_end.as_deref(), act)
            }
            Content::Commit(row) => html! {
                <CommitRow
                    key={slot} row={row.clone()} lanes={item.lanes} of={window.commits}
                    is_current={current == Some(&row.address)} has_pane={window.pane.is_some()} act={act}
                />
            },
        };
        html! {
            <div class={classes!("list", window.has_times.then_some("has-times"), window.is_ranking.then_some("is-ranking"))} ref={self.frame.clone()} role="region" aria-label="Timeline" tabindex="0" onscroll={context.link().callback(|_| Message::Scrolled)}>
                { signs::pinned(self.pinned.as_ref()) }
                <div class="list-track"><div class="list-rows" role="list">{ for window.items.iter().zip(self.slots.numbers()).map(item) }</div></div>
            </div>
        }
    }

    fn rendered(&mut self, context: &Context<Self>, is_first: bool) {
        let (props, Some(scroller)) = (context.props(), self.scroller()) else {
            return;
        };
        if is_first {
            let link = context.link().clone();
            let on_change = move || link.send_message(Message::Resized);
            self.size_watch = SizeWatch::new(scroller.frame(), on_change);
        }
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
            (self.jump, self.asked, self.known_top) = (None, None, 0.0);
            self.keep_focus(&scroller, props);
            return self.rest_soon(context);
        }
        let anchor = self.anchor(&scroller, &props.window);
        self.place(&scroller, &props.window, anchor);
        if matches!(props.window.scroll, Scroll::Show(_) | Scroll::Focus(_)) {
            self.edge = scroller.edge();
        }
        self.make_up_for_edge(&scroller, props);
        self.keep_focus(&scroller, props);
        if let Some(sought) = Sought::take_from(scroller.frame()) {
            let moved = scroller.moved(sought.distance(scroller.frame(), PINNED));
            self.place(&scroller, &props.window, moved);
            sought.focus();
        }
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

    fn follow_scrollbar(&mut self, scroller: &Scroller, window: &Window, context: &Context<Self>) {
        self.rest_soon(context);
        self.known_top = scroller.scroll_top();
        self.jump = scroller.item_pointed_at(window);
    }

    fn scroller(&self) -> Option<Scroller> {
        Scroller::of(self.frame.cast()?)
    }

    fn place(&mut self, scroller: &Scroller, window: &Window, anchor: Anchor) {
        scroller.place(window, anchor, self.rest.is_some());
        self.known_top = scroller.scroll_top();
    }

    /// If the list's width has changed, puts back the commit that was being read. Returns whether it moved any.
    fn refit(&mut self, scroller: &Scroller, window: &Window) -> bool {
        if mem::replace(&mut self.width, scroller.width()) == self.width || self.jump.is_some() {
            return false;
        }
        (self.asked, self.edge) = (None, scroller.edge());
        let anchor = self.before.refitting(window, scroller);
        anchor
            .inspect(|&anchor| self.place(scroller, window, anchor))
            .is_some()
    }

    /// A notice or the overview that comes or goes moves the list's top edge. The cursor's row stays where it
    /// is on the screen, unless that would hide it.
    fn make_up_for_edge(&mut self, scroller: &Scroller, props: &Props) {
        let moved = scroller.edge() - mem::replace(&mut self.edge, scroller.edge());
        if moved == 0.0 {
            return;
        }
        let viewport = Viewport::measure(&props.window, scroller);
        let cursor = viewport.cursor_row(props.cursor.as_ref());
        if viewport.is_scrolled() && cursor.is_some_and(|(_, top)| top - moved >= PINNED) {
            self.place(scroller, &props.window, scroller.moved(moved));
        }
    }

    fn anchor(&mut self, scroller: &Scroller, window: &Window) -> Anchor {
        if window.scroll != Scroll::Stay {
            (self.jump, self.rest) = (None, None);
        }
        let at = |item, top| Anchor {
            offset: offset(window, item),
            top,
        };
        match (window.scroll, self.jump) {
            (Scroll::Show(item), _) => at(item, PINNED),
            (Scroll::Hold(item), _) => self.before.holding(window, item),
            (Scroll::Focus(item), _) => scroller.revealing(
                offset(window, item),
                self.before.top_for(window, item, scroller.height()),
            ),
            (Scroll::Stay, None) => self.before.staying(window),
            // These rows are for an earlier position of the scrollbar. They are shown until the right
            // ones come, which is better than a blank list.
            (Scroll::Stay, Some(item)) if window.start + offset(window, item) as u32 != item => {
                at(window.start + MARGIN as u32, 0.0)
            }
            (Scroll::Stay, Some(item)) => {
                self.jump = None;
                at(item, if item + 1 == window.length { -1e6 } else { 0.0 })
            }
        }
    }

    /// While the cursor's row is outside the window and has no element, the list itself has the focus.
    fn keep_focus(&self, scroller: &Scroller, props: &Props) {
        let row = cursor_offset(props).and_then(|offset| scroller.item(offset));
        let active = document().active_element();
        // Rows can come after the user has gone on to type, and their letters must not become shortcuts.
        if active.as_ref().is_some_and(is_text_field) {
            return;
        }
        // The side pane may have just taken the focus, and keeps it.
        let is_idle = |it: &Element| it == &**scroller.frame() || it.tag_name() == "BODY";
        let is_lost = self.had_focus && active.as_ref().is_none_or(is_idle);
        if matches!(props.window.scroll, Scroll::Focus(_)) || is_lost {
            focus_in_place(row.as_ref().unwrap_or(scroller.frame()));
        }
    }

    /// Asks for more rows near the window's edges, and says what is in view.
    fn look_around(&mut self, scroller: &Scroller, context: &Context<Self>) {
        let props = context.props();
        let viewport = Viewport::measure(&props.window, scroller);
        let (window, in_view) = (&props.window, &viewport.items);
        let has_more_below = window.start as usize + window.items.len() < window.length as usize;
        let is_near_end = |last: &Anchor| last.offset + MARGIN >= window.items.len();
        let near_edge = in_view.first().filter(|first| {
            first.offset < MARGIN && window.start > 0
                || has_more_below && in_view.last().is_some_and(is_near_end)
        });
        let near_edge = near_edge.map(|first| window.start + first.offset as u32);
        let wanted = self.jump.or(near_edge);
        if let Some(item) = wanted.filter(|&item| self.asked.replace(item) != Some(item)) {
            let screenful = (viewport.height / ROW_HEIGHT) as u32 + 1;
            props.act.emit(ListAction::Scrolled(item, screenful).into());
        }
        if in_view.is_empty() {
            return;
        }
        if self.revision == Some(props.revision) {
            self.before = Before::of(&viewport, scroller, props.cursor.as_ref());
            self.width = scroller.width();
        }
        let heading = viewport.heading();
        if heading != self.pinned.as_ref() {
            self.pinned = heading.cloned();
            context.link().send_message(Message::Pinned);
        }
        let seen = viewport.seen();
        if self.reported.as_ref() != Some(&seen) {
            self.reported = Some(seen.clone());
            props.act.emit(ListAction::Saw(seen).into());
        }
    }
}

fn cursor_offset(props: &Props) -> Option<usize> {
    offset_of(&props.window, props.cursor.as_ref()?)
}
