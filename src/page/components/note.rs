//! The editor of a commit's note.

use gloo::{
    events::{EventListener, EventListenerOptions},
    utils::window,
};
use model::thousands;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use super::{Act, on_some};
use crate::state::{NoteDraft, OverlayAction};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub draft: NoteDraft,
    pub subject: String,
    pub act: Act,
}

/// The field has no `maxlength`, which would cut a long paste without warning.
#[function_component]
pub fn NoteForm(props: &Props) -> Html {
    let (draft, field) = (&props.draft, use_node_ref());
    let at_first = draft.typed.clone();
    use_effect_with(field.clone(), move |field| {
        // Setting the value also puts the caret at its end.
        if let Some(field) = field.cast::<HtmlTextAreaElement>() {
            field.set_value(&at_first);
        }
    });
    let (length, limit, excess) = (draft.length(), draft.limit(), draft.excess());
    // A reload would close the editor without saving, so the browser is made to ask first.
    use_effect_with(draft.typed.trim() != draft.saved, |&is_unsaved| {
        let options = EventListenerOptions::enable_prevent_default();
        let ask = Event::prevent_default;
        let listener = is_unsaved
            .then(|| EventListener::new_with_options(&window(), "beforeunload", options, ask));
        move || drop(listener)
    });
    let save = on_some(&props.act, move |()| {
        (excess == 0).then_some(OverlayAction::Close)
    });
    let onsubmit = save.reform(|event: SubmitEvent| event.prevent_default());
    let onkeydown = move |event: KeyboardEvent| {
        if event.key() == "Enter" && !event.shift_key() && !event.is_composing() {
            event.prevent_default();
            save.emit(());
        }
    };
    let oninput = props.act.reform(|event: InputEvent| {
        OverlayAction::TypeNote(event.target_unchecked_into::<HtmlTextAreaElement>().value()).into()
    });
    html! {
        <form {onsubmit}>
            <p class="noted" dir="auto">{ props.subject.clone() }</p>
            <p class="aside">{ "Kept in this browser. It goes into a link only if you choose to include your marks." }</p>
            <div class="field">
                <textarea ref={field} rows="4" dir="auto" aria-label="Note" aria-describedby="note-length" placeholder="Only touches tests" {onkeydown} {oninput} />
            </div>
            <div class="field form-end">
                <span id="note-length" class="aside">
                    { format!("{} of {} characters. Shift+Enter starts a new line.", thousands(length), thousands(limit)) }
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
