//! The frame of every dialog, and the one that asks for the repository.

use model::repository_url;
use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::{Act, icon_button, on, on_some, use_form};
use crate::state::{OverlayAction, SettingAction};

#[derive(PartialEq, Properties)]
pub struct ModalProps {
    pub title: &'static str,
    /// The dialog holds typed text, so a stray click beside it must not close it.
    pub holds_typing: bool,
    pub act: Act,
    pub children: Html,
}

#[function_component]
pub fn Modal(props: &ModalProps) -> Html {
    let (node, act) = (use_node_ref(), &props.act);
    use_effect_with(node.clone(), |node| {
        let dialog = node.cast::<HtmlDialogElement>();
        _ = dialog.as_ref().map(HtmlDialogElement::show_modal);
        // A dialog that is removed without being closed doesn't give the focus back.
        move || dialog.iter().for_each(HtmlDialogElement::close)
    });
    let (backdrop, closes) = (node.clone(), !props.holds_typing);
    let onmousedown = on_some(act, move |event: MouseEvent| {
        let is_on_backdrop = event.target() == backdrop.get().map(Into::into);
        (closes && is_on_backdrop && event.detail() <= 1).then_some(OverlayAction::Close)
    });
    html! {
        <dialog ref={node} aria-labelledby="dialog-title" onclose={on(act, OverlayAction::Close)} {onmousedown}>
            <div class="dialog-content">
                <h2 id="dialog-title">{ props.title }</h2>
                { props.children.clone() }
                { icon_button("icon i-close dialog-close", "Close", None, act, OverlayAction::Close) }
            </div>
        </dialog>
    }
}

#[derive(PartialEq, Properties)]
pub struct RepositoryProps {
    pub repository: String,
    pub act: Act,
}

#[function_component]
pub fn RepositoryForm(props: &RepositoryProps) -> Html {
    let (field, onsubmit, is_wrong) = use_form(&props.act, |typed| {
        Some(SettingAction::SetRepository(read_repository(typed)?).into())
    });
    html! {
        <form {onsubmit}>
            <p class="aside">{ "Makes hashes and #123 into links, for commits whose files don't name their repository." }</p>
            <div class="field">
                <input ref={field} type="text" aria-label="Web address" placeholder="https://github.com/llvm/circt" ~defaultValue={props.repository.clone()} />
                <button class="button primary">{ "Save" }</button>
            </div>
            <p class="complaint" aria-live="polite">{ is_wrong.then_some("Give its web address, as in https://github.com/llvm/circt.") }</p>
        </form>
    }
}

/// An empty field takes the repository away.
fn read_repository(typed: &str) -> Option<String> {
    if typed.is_empty() {
        return Some(String::new());
    }
    let url = repository_url(typed).or_else(|| repository_url(&format!("https://{typed}")));
    url.filter(|url| typed.contains(['.', ':']) && url.starts_with("http"))
}
