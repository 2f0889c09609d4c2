//! A button that opens a small panel of actions or settings. The panel is the browser's own popover,
//! which closes on Escape or a click outside, and then gives the focus back.

use gloo::utils::document_element;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::{Act, button, set_length};
use crate::{browser::input::is_within, state::Action};

#[derive(PartialEq, Properties)]
pub struct Props {
    /// It must differ from that of any other menu on the page.
    pub label: AttrValue,
    /// The button's. With `icon` in it, the label isn't shown.
    pub class: &'static str,
    pub children: Html,
}

#[function_component]
pub fn Menu(props: &Props) -> Html {
    let (panel, label) = (use_node_ref(), props.label.clone());
    let id = format!("menu-{}", label.replace(' ', "-"));
    let hidden_label = props.class.contains("icon").then(|| label.clone());
    let with_panel = |listener: fn(&HtmlElement, MouseEvent) -> Option<()>| {
        let panel = panel.clone();
        move |event| _ = panel.cast().map(|panel| listener(&panel, event))
    };
    html! {
        <>
            <button
                type="button" class={props.class} popovertarget={id.clone()} aria-label={hidden_label.clone()} title={hidden_label.clone()}
                onclick={with_panel(place)} onkeydown={step_in(&panel)}
            >
                { hidden_label.is_none().then(|| label.clone()) }
            </button>
            <div ref={panel.clone()} {id} class="menu" popover="auto" role="group" aria-label={label} onclick={with_panel(close_after_item)} onkeydown={step_in(&panel)}>
                { props.children.clone() }
            </div>
        </>
    }
}

/// An action in a menu. Unlike a setting, it closes the menu.
pub fn item(label: impl Into<AttrValue>, act: &Act, action: impl Into<Action>) -> Html {
    button("menu-item", label, act, action)
}

/// Puts the panel under its button. The styles keep it on the screen.
fn place(panel: &HtmlElement, click: MouseEvent) -> Option<()> {
    let button = click.target_dyn_into::<Element>()?;
    let button = button.get_bounding_client_rect();
    let is_on_left = button.left() < f64::from(document_element().client_width()) / 2.0;
    let (edge, share_to_left) = match is_on_left {
        true => (button.left(), 0.0),
        false => (button.right(), 1.0),
    };
    set_length(panel, "--top", button.bottom(), "px");
    set_length(panel, "--edge-of-button", edge, "px");
    set_length(panel, "--share-to-left", share_to_left, "");
    Some(())
}

/// It closes before the action is drawn, so a dialog that the action opens returns the focus to the menu's button.
fn close_after_item(panel: &HtmlElement, click: MouseEvent) -> Option<()> {
    is_within(&click, ".menu-item").then(|| _ = panel.hide_popover())
}

/// The up and down arrows go round an open panel's controls. A `select` has its own use for them.
fn step_in(panel: &NodeRef) -> Callback<KeyboardEvent> {
    let panel = panel.clone();
    let step = move |press: KeyboardEvent| {
        let panel: Element = panel.cast().filter(|_| !is_within(&press, "select"))?;
        panel.matches(":popover-open").ok()?.then_some(())?;
        let controls = panel.query_selector_all("a, button, select").ok()?;
        let (count, focused) = (controls.length(), press.target());
        let at = (0..count).find(|&index| controls.get(index).map(Into::into) == focused);
        let next = match press.key().as_str() {
            "ArrowDown" => at.map_or(0, |at| at + 1),
            "ArrowUp" => at.unwrap_or(0) + count.checked_sub(1)?,
            _ => return None,
        };
        press.prevent_default();
        let next = controls.get(next.checked_rem(count)?)?;
        next.unchecked_into::<HtmlElement>().focus().ok()
    };
    Callback::from(move |press| _ = step(press))
}
