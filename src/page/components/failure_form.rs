//! The dialog that takes a log: pasted, from a file, or from a URL.

use model::remote::typed_urls;
use protocol::Blob;
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, HtmlElement, HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

use super::{Act, on_some};
use crate::{
    browser::{history::resolve, input::named_files},
    state::{Action, FailureAction, UrlAction},
};

const LONGEST_IN_FIELD: usize = 20_000;

#[derive(PartialEq, Properties)]
pub struct FailureFormProps {
    pub act: Act,
    /// More buttons, which come before the form's own.
    pub children: Html,
}

#[function_component]
pub fn FailureForm(FailureFormProps { act, children }: &FailureFormProps) -> Html {
    let (text, picker) = (use_node_ref(), use_node_ref());
    let (field, input) = (text.clone(), picker.clone());
    let onsubmit = on_some(act, move |event: SubmitEvent| {
        event.prevent_default();
        read(&field.cast::<HtmlTextAreaElement>()?.value())
    });
    // A browser takes seconds to lay out a long log in a field, so such a log skips the field.
    let onpaste = on_some(act, |event: Event| {
        let clipboard = event.unchecked_ref::<ClipboardEvent>().clipboard_data()?;
        let pasted = clipboard.get_data("text/plain").ok()?;
        (pasted.len() > LONGEST_IN_FIELD).then(|| event.prevent_default())?;
        read(&pasted)
    });
    let on_file = on_some(act, |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let (name, blob) = named_files(input.files()).pop()?;
        Some(FailureAction::Add(name, blob))
    });
    let choose = move |_| input.cast().iter().for_each(HtmlElement::click);
    html! {
        <form class="failure-form" {onsubmit}>
            <p class="aside">{ "Give the build's console log, and its commits are ranked by how likely each is to have broken it. The log stays in this browser." }</p>
            <textarea ref={text} aria-label="Log" placeholder="Paste the log, a part of it, or its URL" required=true spellcheck="false" wrap="off" {onpaste} />
            <div class="field form-end">
                { children.clone() }
                <button type="button" class="button" onclick={choose}>{ "Choose a file" }</button>
                <button class="button primary">{ "Find suspects" }</button>
            </div>
            <input ref={picker} type="file" hidden=true onchange={on_file} />
        </form>
    }
}

fn read(text: &str) -> Option<Action> {
    if let Some([url]) = typed_urls(text).as_deref() {
        return Some(UrlAction::Add(vec![resolve(url).for_log()]).into());
    }
    let blob = web_sys::Blob::new_with_str_sequence(&js_sys::Array::of1(&text.into())).ok()?;
    Some(FailureAction::Add("pasted log".into(), Blob::new(blob)).into())
}
