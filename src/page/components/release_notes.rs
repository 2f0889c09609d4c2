//! The dialog of release notes: their preview, the switches for what they leave out, Copy and Download.

use model::{Aside, Choice, Kind, Style, counted, thousands};
use protocol::{NotesLine, NotesPreview, NotesShape, Preview};
use yew::prelude::*;

use super::{Act, checkbox, export, notices::progress, on, text::spans, truth};
use crate::state::{OverlayAction, State};

pub fn release_notes(state: &State, preview: Option<&Preview>, act: &Act) -> Html {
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
            html! { <key={aside.word()}>{ checkbox(label, state.view.in_notes.contains(&aside), toggle) }</> },
        )
    };
    let has_breaking = (state.summary.gist.notable.iter()).any(|it| it.0 == Kind::Breaking);
    let checks: Vec<_> = Aside::ALL.iter().filter_map(check).collect();
    html! {
        <>
            <p class="aside">{ format!("The net changes of the {} in this view.", counted(state.summary.matches, "commit")) }{ (!has_breaking).then_some(" None says that it is a breaking change.") }</p>
            <div class="notes-preview" role="document" aria-label="Preview" aria-busy={truth(preview.is_none())} tabindex="0">
                if let Some(notes) = notes {
                    { page(notes, act) }
                } else if preview.is_some() {
                    <p class="aside">{ "There are too many commits for a preview. The download has them all." }</p>
                }
            </div>
            if !checks.is_empty() {
                <fieldset class="also-list"><legend class="aside">{ "Also list" }</legend><>{ for checks }</></fieldset>
            }
            { export::buttons(Style::Notes, state.is_loading(), act) }
            { progress(state, act) }
        </>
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
