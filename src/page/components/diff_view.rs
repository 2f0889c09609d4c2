//! One file's unified diff, in a box that scrolls. Only the rows near the view exist.

use std::{mem, rc::Rc};

use model::diff::LineKind;
use protocol::{DiffRow, DiffWindow, Run};
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::{scroller::MOST_HEIGHT, set_length, sought::Sought};

/// This must equal `--diff-row` in the styles.
const ROW_HEIGHT: f64 = 20.0;
/// New rows are asked for each time the view has moved this many.
const STEP: u32 = 30;
/// A match that a box scrolls sideways to has this share of the box to its left.
const LEAD_IN: f64 = 0.25;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: AttrValue,
    pub window: Rc<DiffWindow>,
    /// Hears which row is now at the top.
    pub on_scrolled: Callback<u32>,
}

#[derive(Default)]
pub struct DiffView {
    frame: NodeRef,
    rows: NodeRef,
    /// The top row as the worker last heard of it.
    reported: u32,
    /// The row that the worker chose for the top, until the user has scrolled far from it.
    opened_at: Option<u32>,
}

pub struct Scrolled;

impl Component for DiffView {
    type Message = Scrolled;
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self::default()
    }

    fn update(&mut self, context: &Context<Self>, _: Scrolled) -> bool {
        let (props, Some(frame)) = (context.props(), self.frame.cast::<HtmlElement>()) else {
            return false;
        };
        let top = self.place_rows(&frame, &props.window);
        if top.abs_diff(self.reported) >= STEP {
            self.reported = top;
            props.on_scrolled.emit(top);
        }
        false
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Props { label, window, .. } = context.props();
        let rows = (window.start..).zip(&window.rows);
        let rows = rows.map(|(index, one)| row(index, one, window.pointed_at == Some(index)));
        html! {
            <div class="diff" ref={self.frame.clone()} role="group" aria-label={label} tabindex="0" onscroll={context.link().callback(|_| Scrolled)}>
                <div class="diff-track"><div class="diff-rows" ref={self.rows.clone()}>{ for rows }</div></div>
            </div>
        }
    }

    fn rendered(&mut self, context: &Context<Self>, is_first: bool) {
        let (window, Some(frame)) = (&context.props().window, self.frame.cast::<HtmlElement>())
        else {
            return;
        };
        let height = (f64::from(window.length) * ROW_HEIGHT).min(MOST_HEIGHT);
        set_length(&frame, "--height", height, "px");
        set_length(&frame, "--columns", window.columns.into(), "ch");
        set_length(&frame, "--digits", window.digits.into(), "ch");
        let opened_at = window.is_new.then_some(window.top);
        let is_new = mem::replace(&mut self.opened_at, opened_at) != opened_at && window.is_new;
        // The list drops rows that are far from view, so a box can also be drawn again later.
        if is_first || is_new || is_sought(window) {
            frame.set_scroll_top((f64::from(window.top) * pixels_per_row(&frame, window)) as i32);
            self.reported = self.place_rows(&frame, window);
            scroll_sideways_to_match(&frame, window);
        } else {
            self.place_rows(&frame, window);
        }
        if is_sought(window) {
            Sought::mark(&frame);
            // This tells the worker that the line has been shown, so it is sought only once.
            context.props().on_scrolled.emit(window.top);
        }
    }
}

impl DiffView {
    /// Puts the rows where the scrollbar says that they are, and returns the top one in view.
    fn place_rows(&self, frame: &HtmlElement, window: &DiffWindow) -> u32 {
        let position = f64::from(frame.scroll_top());
        let top = position / pixels_per_row(frame, window);
        if let Some(rows) = self.rows.cast() {
            let start = position + (f64::from(window.start) - top) * ROW_HEIGHT;
            set_length(&rows, "top", start.round(), "px");
        }
        top as u32
    }
}

fn is_sought(window: &DiffWindow) -> bool {
    window.is_new && window.has_pointer
}

fn scroll_sideways_to_match(frame: &Element, window: &DiffWindow) {
    frame.set_scroll_left(0);
    let selector = match window.pointed_at {
        Some(_) => "[aria-current] mark",
        None => "mark",
    };
    let Ok(Some(mark)) = frame.query_selector(selector) else {
        return;
    };
    let (mark, width) = (mark.get_bounding_client_rect(), frame.client_width().into());
    let left = mark.left() - frame.get_bounding_client_rect().left();
    if left + mark.width() > width {
        let lead_in = f64::min(width * LEAD_IN, (width - mark.width()) / 2.0).max(0.0);
        frame.set_scroll_left((left - lead_in) as i32);
    }
}

/// How far the scrollbar moves for each row.
fn pixels_per_row(frame: &HtmlElement, window: &DiffWindow) -> f64 {
    let whole = f64::from(window.length) * ROW_HEIGHT;
    let seen = f64::from(frame.client_height());
    match whole > MOST_HEIGHT {
        true => ROW_HEIGHT * (MOST_HEIGHT - seen) / (whole - seen),
        false => ROW_HEIGHT,
    }
}

fn row(index: u32, row: &DiffRow, is_pointed_at: bool) -> Html {
    let (class, sign) = match row.kind {
        Some(LineKind::Added) => ("is-added", "+"),
        Some(LineKind::Removed) => ("is-removed", "−"),
        Some(LineKind::Context) => ("is-context", ""),
        None => ("is-heading", ""),
    };
    let number =
        |number: Option<u32>| html! { <span>{ number.map(|number| number.to_string()) }</span> };
    html! {
        <div key={index} class={classes!("diff-row", class)} aria-current={is_pointed_at.then_some("location")}>
            <span class="diff-gutter">{ number(row.old) }{ number(row.new) }<b>{ sign }</b></span>
            <span class="diff-text">{ for row.runs.iter().map(run) }</span>
        </div>
    }
}

fn run(run: &Run) -> Html {
    let text = run.text.clone();
    match (run.matched, run.changed) {
        (true, _) => html! { <mark>{ text }</mark> },
        (false, true) => html! { <em>{ text }</em> },
        (false, false) => text.into(),
    }
}
