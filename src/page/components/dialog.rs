//! The frame of every dialog, and the two that ask for a line of text.

use web_sys::{HtmlDialogElement, HtmlInputElement};
use yew::prelude::*;

use super::{Act, icon_button, on};
use crate::{
    model::{Address, MarkEdit, repository_address},
    page::state::Action,
    protocol::Row,
};

#[derive(PartialEq, Properties)]
pub struct ModalProps {
    pub title: &'static str,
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
            act,
            children,
        } = context.props();
        let close = on::<()>(act, Action::CloseDialog);
        let (node, close_from_backdrop) = (self.0.clone(), close.clone());
        let onmousedown = move |event: MouseEvent| {
            if event.target() == node.get().map(Into::into) {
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

pub fn note_form(address: &Address, row: Option<&Row>, note: &str, act: &Act) -> Html {
    let address = address.clone();
    let read = Callback::from(move |note: String| {
        Ok(Action::Mark(
            address.clone(),
            MarkEdit::Note(note.trim().into()),
        ))
    });
    let about =
        "Kept in this browser. It goes into a link only if you choose to include your marks.";
    let subject = row
        .iter()
        .flat_map(|row| &row.subject)
        .map(|span| &span.text[..]);
    html! {
        <>
            <p class="noted" dir="auto">{ subject.collect::<String>() }</p>
            <LineForm label="Note" {about} example="Ruled out: only touches tests" start={note.to_owned()} {read} act={act} />
        </>
    }
}

pub fn repository_form(repository: &str, act: &Act) -> Html {
    let read = Callback::from(|typed: String| match typed.trim() {
        "" => Ok(Action::SetRepository(String::new())),
        typed => (repository_address(typed)
            .or_else(|| repository_address(&format!("https://{typed}"))))
        .filter(|address| typed.contains(['.', ':']) && address.starts_with("http"))
        .map(Action::SetRepository)
        .ok_or("Give its web address, as in https://github.com/llvm/circt."),
    });
    let about =
        "Makes hashes and #123 into links, for commits whose files don't name their repository.";
    html! { <LineForm label="Web address" {about} example="https://github.com/llvm/circt" start={repository.to_owned()} {read} act={act} /> }
}

#[derive(PartialEq, Properties)]
struct LineFormProps {
    label: &'static str,
    about: &'static str,
    example: &'static str,
    start: String,
    /// The action for what was typed, or what is wrong with it.
    read: Callback<String, Result<Action, &'static str>>,
    act: Act,
}

#[function_component]
fn LineForm(props: &LineFormProps) -> Html {
    let field = use_node_ref();
    let complaint = use_state(String::new);
    let (read, act, input, complain) = (
        props.read.clone(),
        props.act.clone(),
        field.clone(),
        complaint.clone(),
    );
    let onsubmit = move |event: SubmitEvent| {
        event.prevent_default();
        let typed = input.cast().as_ref().map(HtmlInputElement::value);
        match read.emit(typed.unwrap_or_default()) {
            Ok(action) => act.emit(action),
            Err(cause) => complain.set(cause.into()),
        }
    };
    html! {
        <form {onsubmit}>
            <p class="aside">{ props.about }</p>
            <div class="field">
                <input ref={field} type="text" aria-label={props.label} placeholder={props.example} maxlength="500" ~defaultValue={props.start.clone()} />
                <button class="button primary">{ "Save" }</button>
            </div>
            <p class="complaint" aria-live="polite">{ (*complaint).clone() }</p>
        </form>
    }
}
