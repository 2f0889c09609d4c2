//! Holds its children back for one frame. A first layout is slow while fonts load, so the
//! facets wait until the rows have been painted.

use wasm_bindgen_futures::spawn_local;
use yew::{html::ChildrenProps, prelude::*};

use crate::browser::paint::next_paint;

#[function_component]
pub fn NextFrame(props: &ChildrenProps) -> Html {
    let is_due = use_state(|| false);
    let due = is_due.setter();
    use_effect_with((), move |()| {
        spawn_local(async move {
            next_paint().await;
            due.set(true);
        })
    });
    match *is_due {
        true => props.children.clone(),
        false => Html::default(),
    }
}
