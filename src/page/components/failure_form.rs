//! The dialog that takes logs: pasted, from files or a folder, or from a URL.

use model::remote::typed_urls;
use protocol::{Blob, RunRole};
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, HtmlElement, HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

use super::{Act, closing, on, on_some};
use crate::{
    browser::{history::resolve, input::named_files},
    state::{Action, Dialog, FailureAction, UrlAction},
};

const LONGEST_IN_FIELD: usize = 20_000;

#[derive(PartialEq, Properties)]
pub struct FailureFormProps {
    /// `Unsaid` while there is no run, and so nothing to choose.
    pub role: RunRole,
    pub has_baseline: bool,
    pub act: Act,
    /// More buttons, which come before the form's own.
    pub children: Html,
}

#[function_component]
pub fn FailureForm(props: &FailureFormProps) -> Html {
    let (role, act) = (props.role, &closing(&props.act));
    let (text, files, folder) = (use_node_ref(), use_node_ref(), use_node_ref());
    let field = text.clone();
    let onsubmit = on_some(act, move |event: SubmitEvent| {
        event.prevent_default();
        read(&field.cast::<HtmlTextAreaElement>()?.value(), role)
    });
    let onpaste = on_some(act, move |event: Event| {
        let clipboard = event.unchecked_ref::<ClipboardEvent>().clipboard_data()?;
        let files = named_files(clipboard.files());
        if !files.is_empty() {
            event.prevent_default();
            return Some(FailureAction::Add(files, role).into());
        }
        // A browser takes seconds to lay out a long log in a field, so such a log skips the field.
        let pasted = clipboard.get_data("text/plain").ok()?;
        (pasted.len() > LONGEST_IN_FIELD).then(|| event.prevent_default())?;
        read(&pasted, role)
    });
    let on_files = on_some(act, move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let files = named_files(input.files());
        (!files.is_empty()).then_some(FailureAction::Add(files, role))
    });
    let choose = |input: &NodeRef| {
        let input = input.clone();
        move |_| input.cast().iter().for_each(HtmlElement::click)
    };
    html! {
        <form class="failure-form" {onsubmit}>
            if role == RunRole::Unsaid {
                <p class="aside">{ "Give the log of the build that failed, or the logs of all its jobs. The commits are then ranked by how likely each is to have broken it. Logs stay in this browser." }</p>
            } else {
                { roles(props) }
            }
            <textarea ref={text} aria-label="Log" placeholder="Paste the log, a part of it, or its URL" autofocus=true required=true spellcheck="false" wrap="off" {onpaste} />
            <div class="field form-end">
                { props.children.clone() }
                <button type="button" class="button" onclick={choose(&files)}>{ "Choose files" }</button>
                <button type="button" class="button" onclick={choose(&folder)}>{ "Choose a folder" }</button>
                <button class="button primary">{ "Find suspects" }</button>
            </div>
            <input ref={files} type="file" multiple=true hidden=true onchange={on_files.clone()} />
            <input ref={folder} type="file" webkitdirectory=true hidden=true onchange={on_files} />
        </form>
    }
}

fn roles(props: &FailureFormProps) -> Html {
    let baseline = match props.has_baseline {
        true => "Compare with it as the good run, in place of the one that is loaded",
        false => "Compare with it as a good run (a baseline), so that only what is new counts",
    };
    let roles = [
        (RunRole::Part, "Add it to the failing run"),
        (RunRole::Baseline, baseline),
        (RunRole::Replacement, "Replace the failing run"),
    ];
    let option = |(role, label): (RunRole, &'static str)| {
        html! {
            <label class="check">
                <input type="radio" name="run-role" checked={role == props.role} onchange={on(&props.act, Dialog::Failure(role))} />
                { label }
            </label>
        }
    };
    html! { <div role="radiogroup" aria-label="What to do with it">{ for roles.map(option) }</div> }
}

fn read(text: &str, role: RunRole) -> Option<Action> {
    if let Some([url]) = typed_urls(text).as_deref() {
        return Some(UrlAction::Add(vec![resolve(url).for_log(role)]).into());
    }
    let blob = web_sys::Blob::new_with_str_sequence(&js_sys::Array::of1(&text.into())).ok()?;
    let pasted = ("pasted log".into(), Blob::new(blob));
    Some(FailureAction::Add(vec![pasted], role).into())
}
