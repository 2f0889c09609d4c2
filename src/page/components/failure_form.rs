//! The dialog that takes a log: pasted, from a file, or from a URL.

use model::remote::typed_urls;
use protocol::Blob;
use wasm_bindgen::JsCast;
use web_sys::{HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

use super::Act;
use crate::{
    browser::{history::resolve, input::named_files},
    state::{Action, FailureAction, UrlAction},
};

const LONGEST_IN_FIELD: usize = 20_000;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub act: Act,
}

#[function_component]
pub fn FailureForm(Props { act }: &Props) -> Html {
    let (text, picker) = (use_node_ref(), use_node_ref());
    let act = act.clone();
    let take = {
        let act = act.clone();
        move |text: String| read(&text).into_iter().for_each(|action| act.emit(action))
    };
    let onsubmit = {
        let (field, take) = (text.clone(), take.clone());
        move |event: SubmitEvent| {
            event.prevent_default();
            take(
                field
                    .cast()
                    .as_ref()
                    .map(HtmlTextAreaElement::value)
                    .unwrap_or_default(),
            );
        }
    };
    // A browser takes seconds to lay out a long log in a field, so that goes straight in.
    let onpaste = move |event: Event| {
        let clipboard = event
            .unchecked_ref::<web_sys::ClipboardEvent>()
            .clipboard_data();
        let pasted = clipboard.and_then(|clipboard| clipboard.get_data("text/plain").ok());
        if let Some(pasted) = pasted.filter(|pasted| pasted.len() > LONGEST_IN_FIELD) {
            event.prevent_default();
            take(pasted);
        }
    };
    let on_file = move |event: Event| {
        let files = named_files(event.target_unchecked_into::<HtmlInputElement>().files());
        files
            .into_iter()
            .for_each(|(name, blob)| act.emit(Action::Failure(FailureAction::Add(name, blob))));
    };
    let choose = {
        let picker = picker.clone();
        move |_| {
            picker
                .cast()
                .iter()
                .for_each(|picker: &HtmlInputElement| picker.click())
        }
    };
    html! {
        <form class="failure-form" {onsubmit}>
            <p class="aside">{ "Give the build's console log, and its commits are ranked by how likely each is to have broken it. The log stays in this browser." }</p>
            <textarea ref={text} aria-label="Log" placeholder="Paste the log, a part of it, or its URL" required=true spellcheck="false" wrap="off" {onpaste} />
            <div class="field form-end">
                <button type="button" class="button" onclick={choose}>{ "Choose a file" }</button>
                <button class="button primary">{ "Find suspects" }</button>
            </div>
            <input ref={picker} type="file" hidden=true onchange={on_file} />
        </form>
    }
}

fn read(text: &str) -> Option<Action> {
    if let Some([url]) = typed_urls(text).as_deref() {
        return Some(Action::Url(UrlAction::Add(vec![resolve(url).for_log()])));
    }
    let blob = web_sys::Blob::new_with_str_sequence(&js_sys::Array::of1(&text.into())).ok()?;
    Some(Action::Failure(FailureAction::Add(
        "pasted log".into(),
        Blob::new(blob),
    )))
}
