//! The frame of every dialog, and the one that asks for the repository.

use model::repository_url;
use web_sys::{HtmlDialogElement, HtmlInputElement};
use yew::prelude::*;

use super::{Act, icon_button, on};
use crate::state::Action;

#[derive(PartialEq, Properties)]
pub struct ModalProps {
    pub title: &'static str,
    /// Closing it would lose what has been typed, so a stray click beside it doesn't.
    pub holds_typing: bool,
    pub act: Act,
    pub children: Html,
}

pub struct Modal(NodeRef);

impl Component for Modal {
    type Message = ();
    type Properties = ModalProps;

    fn create(_: &Context<Self>) -> Self {
        Self(NodeRef::default())
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let ModalProps {
            title,
            holds_typing,
            act,
            children,
        } = context.props();
        let close = on::<()>(act, Action::CloseDialog);
        let (node, close_from_backdrop) = (self.0.clone(), close.clone());
        let closes = !holds_typing;
        let onmousedown = move |event: MouseEvent| {
            if closes && event.detail() <= 1 && event.target() == node.get().map(Into::into) {
                close_from_backdrop.emit(());
            }
        };
        html! {
            <dialog ref={self.0.clone()} aria-labelledby="dialog-title" onclose={close.reform(|_| ())} {onmousedown}>
                <div class="dialog-content">
                    <h2 id="dialog-title">{ *title }</h2>
                    { children.clone() }
                    { icon_button("icon i-close dialog-close", "Close", None, act, Action::CloseDialog) }
                </div>
            </dialog>
        }
    }

    fn rendered(&mut self, _: &Context<Self>, is_first: bool) {
        if is_first {
            _ = self
                .0
                .cast::<HtmlDialogElement>()
                .map(|dialog| dialog.show_modal());
        }
    }

    /// Closing it, and not only removing it, gives the focus back to where it was.
    fn destroy(&mut self, _: &Context<Self>) {
        self.0
            .cast::<HtmlDialogElement>()
            .iter()
            .for_each(HtmlDialogElement::close);
    }
}

#[derive(PartialEq, Properties)]
pub struct RepositoryProps {
    pub repository: String,
    pub act: Act,
}

#[function_component]
pub fn RepositoryForm(props: &RepositoryProps) -> Html {
    let field = use_node_ref();
    let is_wrong = use_state(|| false);
    let (act, input, complain) = (props.act.clone(), field.clone(), is_wrong.setter());
    let onsubmit = move |event: SubmitEvent| {
        event.prevent_default();
        let typed = input
            .cast()
            .as_ref()
            .map(HtmlInputElement::value)
            .unwrap_or_default();
        match read_repository(typed.trim()) {
            Some(url) => act.emit(Action::SetRepository(url)),
            None => complain.set(true),
        }
    };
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
