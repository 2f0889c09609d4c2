//! The buttons, listeners and other small pieces that many components use.

use protocol::Colour;
use web_sys::{HtmlElement, HtmlInputElement};
use yew::prelude::*;

use crate::state::{Action, ExportAction, OverlayAction};

pub type Act = Callback<Action>;

/// For a component that only emits actions.
#[derive(PartialEq, Properties)]
pub struct ActProps {
    pub act: Act,
}

/// A listener that emits one action.
pub fn on<E: 'static>(act: &Act, action: impl Into<Action>) -> Callback<E> {
    let action = action.into();
    act.reform(move |_| action.clone())
}

/// A listener that emits the action that an event calls for, if any.
pub fn on_some<E: 'static, A: Into<Action>>(
    act: &Act,
    action: impl Fn(E) -> Option<A> + 'static,
) -> Callback<E> {
    let act = act.clone();
    Callback::from(move |event| _ = action(event).map(|action| act.emit(action.into())))
}

/// For a control that may vanish when it is clicked. The second click of a double click would then
/// land on whatever has moved into its place.
pub fn on_single_click(act: &Act, action: impl Into<Action>) -> Callback<MouseEvent> {
    let action = action.into();
    on_some(act, move |event: MouseEvent| {
        (event.detail() <= 1).then(|| action.clone())
    })
}

/// Closes the dialog before each action.
pub fn closing(act: &Act) -> Act {
    let act = act.clone();
    Callback::from(move |action| {
        act.emit(OverlayAction::Close.into());
        act.emit(action);
    })
}

/// For a form of one field. It gives the field's ref, the form's listener, and whether `read` refused
/// what was last submitted.
#[hook]
pub fn use_form(
    act: &Act,
    read: fn(&str) -> Option<Action>,
) -> (NodeRef, Callback<SubmitEvent>, bool) {
    let (field, is_refused) = (use_node_ref(), use_state(|| false));
    let (input, refuse) = (field.clone(), is_refused.setter());
    let onsubmit = on_some(act, move |event: SubmitEvent| {
        event.prevent_default();
        let action = read(input.cast::<HtmlInputElement>()?.value().trim());
        refuse.set(action.is_none());
        action
    });
    (field, onsubmit, *is_refused)
}

/// Gives the focus to an element when it first appears.
#[hook]
pub fn use_focused() -> NodeRef {
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| {
        _ = node.cast::<HtmlElement>().map(|element| element.focus())
    });
    node
}

pub fn button(
    class: &'static str,
    label: impl Into<AttrValue>,
    act: &Act,
    action: impl Into<Action>,
) -> Html {
    html! { <button type="button" {class} onclick={on(act, action)}>{ label.into() }</button> }
}

/// For a button whose meaning changes with a press, such as "Good" for the next commit to build. Neither
/// a double click nor a key that is held down presses it again.
pub fn one_press_button(
    class: &'static str,
    label: &'static str,
    act: &Act,
    action: impl Into<Action>,
) -> Html {
    let onkeydown = |event: KeyboardEvent| {
        if event.repeat() && event.key() == "Enter" {
            event.prevent_default();
        }
    };
    html! { <button type="button" {class} {onkeydown} onclick={on_single_click(act, action)}>{ label }</button> }
}

/// `class` names the icon. A toggle has `pressed`.
pub fn icon_button(
    class: &'static str,
    label: impl Into<AttrValue>,
    pressed: Option<bool>,
    act: &Act,
    action: impl Into<Action>,
) -> Html {
    let label = label.into();
    html! {
        <button type="button" {class} aria-label={label.clone()} title={label} aria-pressed={pressed.map(truth)} onclick={on_single_click(act, action)} />
    }
}

pub fn copy_command(label: impl Into<AttrValue>, command: &str, act: &Act) -> Html {
    let copy = ExportAction::Copy("Command", command.into());
    icon_button("icon i-copy", label, None, act, copy)
}

pub fn checkbox(label: impl Into<AttrValue>, checked: bool, onchange: Callback<Event>) -> Html {
    html! { <label class="check"><input type="checkbox" {checked} {onchange} />{ label.into() }</label> }
}

/// One of a `.choices` list. Without a listener it can't be chosen.
pub fn radio(
    group: &'static str,
    label: Html,
    checked: bool,
    onchange: Option<Callback<Event>>,
) -> Html {
    html! { <label class="choice"><input type="radio" name={group} {checked} disabled={onchange.is_none()} {onchange} />{ label }</label> }
}

pub fn switch(
    label: &'static str,
    hint: &'static str,
    is_on: bool,
    onclick: Callback<MouseEvent>,
) -> Html {
    html! { <button type="button" class="switch" role="switch" title={hint} aria-checked={truth(is_on)} {onclick}>{ label }</button> }
}

pub fn truth(value: bool) -> &'static str {
    if value { "true" } else { "false" }
}

/// The value of the field that an event came from.
pub fn typed(event: &Event) -> String {
    event.target_unchecked_into::<HtmlInputElement>().value()
}

pub fn coloured(class: &str, colour: Option<Colour>) -> AttrValue {
    match colour {
        Some(Colour { index }) => format!("{class} hue-{index}").into(),
        None => class.to_owned().into(),
    }
}

/// The Content-Security-Policy forbids `style` attributes, but allows setting a style's properties.
pub fn set_length(element: &HtmlElement, property: &str, length: f64, unit: &str) {
    _ = element
        .style()
        .set_property(property, &format!("{length}{unit}"));
}
