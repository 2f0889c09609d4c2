//! The editor of a commit's note.

use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use super::Act;
use crate::{
    model::{Address, MarkEdit, NOTE_LIMIT, thousands},
    page::state::Action,
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub address: Address,
    pub subject: String,
    /// The note as it was when the editor opened.
    pub note: String,
    pub act: Act,
}

/// The field has no `maxlength`, which would cut a long paste without a word.
#[function_component]
pub fn NoteForm(props: &Props) -> Html {
    let field = use_node_ref();
    let length = use_state(|| props.note.chars().count());
    use_effect_with((field.clone(), props.note.clone()), |(field, note)| {
        // Setting the value also puts the caret at its end.
        if let Some(field) = field.cast::<HtmlTextAreaElement>() {
            field.set_value(note);
        }
    });
    // A note that was joined from two can be over the limit already, and may stay as long as it is.
    let limit = NOTE_LIMIT.max(props.note.chars().count());
    let save = {
        let (field, address, act) = (field.clone(), props.address.clone(), props.act.clone());
        Callback::from(move |()| {
            let typed = field
                .cast()
                .as_ref()
                .map(HtmlTextAreaElement::value)
                .unwrap_or_default();
            if typed.trim().chars().count() <= limit {
                act.emit(Action::Mark(
                    address.clone(),
                    MarkEdit::Note(typed.trim().into()),
                ));
            }
        })
    };
    let onsubmit = save.reform(|event: SubmitEvent| event.prevent_default());
    let onkeydown = move |event: KeyboardEvent| {
        if event.key() == "Enter" && !event.shift_key() && !event.is_composing() {
            event.prevent_default();
            save.emit(());
        }
    };
    let counted = length.setter();
    let oninput = move |event: InputEvent| {
        counted.set(
            event
                .target_unchecked_into::<HtmlTextAreaElement>()
                .value()
                .trim()
                .chars()
                .count(),
        )
    };
    let excess = length.saturating_sub(limit);
    html! {
        <form {onsubmit}>
            <p class="noted" dir="auto">{ props.subject.clone() }</p>
            <p class="aside">{ "Kept in this browser. It goes into a link only if you choose to include your marks." }</p>
            <div class="field">
                <textarea ref={field} rows="4" dir="auto" aria-label="Note" aria-describedby="note-length" placeholder="Ruled out: only touches tests" {onkeydown} {oninput} />
            </div>
            <div class="field form-end">
                <span id="note-length" class="aside">
                    { format!("{} of {} characters. Shift+Enter starts a new line.", thousands(*length), thousands(limit)) }
                </span>
                <button class="button primary" disabled={excess > 0}>{ "Save" }</button>
            </div>
            <p class="complaint" aria-live="polite">
                if excess > 0 {
                    { format!("That is {} over the limit. Shorten it to save it.", thousands(excess)) }
                }
            </p>
        </form>
    }
}
