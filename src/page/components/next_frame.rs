//! Holds its children back for one frame. The first layout of anything is slow, as fonts load, so
//! the rows and the facets each get a frame for theirs.

use gloo::{timers::callback::Timeout, utils::window};
use wasm_bindgen::{JsCast, closure::Closure};
use yew::{html::ChildrenProps, prelude::*};

#[function_component]
pub fn NextFrame(props: &ChildrenProps) -> Html {
    let is_due = use_state(|| false);
    let due = is_due.setter();
    use_effect_with((), move |()| {
        let after_paint = move || _ = Timeout::new(0, move || due.set(true)).forget();
        _ = window().request_animation_frame(Closure::once_into_js(after_paint).unchecked_ref());
    });
    match *is_due {
        true => props.children.clone(),
        false => Html::default(),
    }
}
