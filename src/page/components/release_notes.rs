//! The preview of the release notes, and the switches for what they leave out.

use model::{Aside, Choice, counted, thousands};
use protocol::{NotesLine, NotesPreview, NotesShape, Preview};
use yew::prelude::*;

use super::{Act, checkbox, on, text::spans, truth};
use crate::state::OverlayAction;

pub fn release_notes(preview: Option<&Preview>, included: &[Aside], act: &Act) -> Html {
    let notes = preview.and_then(|preview| preview.notes.as_ref());
    let check = |&(aside, _, label): &(Aside, &str, &str)| {
        // Without a preview nothing is counted, so every sort is offered.
        let label = match notes {
            Some(notes) => format!(
                "{label} ({})",
                thousands(notes.asides.iter().find(|counted| counted.0 == aside)?.1)
            ),
            None => preview.map(|_| label.to_owned())?,
        };
        let toggle = on(act, OverlayAction::ToggleInNotes(aside));
        Some(
            html! { <key={aside.word()}>{ checkbox(label, included.contains(&aside), toggle) }</> },
        )
    };
    let checks: Vec<_> = Aside::ALL.iter().filter_map(check).collect();
    html! {
        <section class="release-notes">
            <h3>{ "Release notes" }</h3>
            <div class="notes-preview" role="document" aria-label="Preview" aria-busy={truth(preview.is_none())} tabindex="0">
                if let Some(notes) = notes {
                    { page(notes, act) }
                } else if preview.is_some() {
                    <p class="aside">{ "There are too many commits for a preview. The download has them all." }</p>
                }
            </div>
            if !checks.is_empty() {
                <fieldset><legend class="aside">{ "Also list" }</legend><>{ for checks }</></fieldset>
            }
        </section>
    }
}

fn page(notes: &NotesPreview, act: &Act) -> Html {
    let line = |line: &NotesLine| {
        let text = html! { <>if !line.scope.is_empty() { <b>{ line.scope.clone() }</b> }{ spans(&line.spans, act) }</> };
        match line.shape {
            NotesShape::Heading => html! { <h4>{ text }</h4> },
            NotesShape::Subheading => html! { <h5>{ text }</h5> },
            NotesShape::Paragraph => html! { <p>{ text }</p> },
            NotesShape::Item => html! { <p class="notes-item">{ text }</p> },
            NotesShape::Detail => html! { <p class="notes-detail">{ text }</p> },
            NotesShape::Code => html! { <pre class="notes-detail">{ text }</pre> },
        }
    };
    html! {
        <>
            { for notes.lines.iter().map(line) }
            if notes.more_lines > 0 {
                <p class="aside">{ format!("The notes go on for {}.", counted(notes.more_lines, "more line")) }</p>
            }
        </>
    }
}
