//! The Export dialog.

use model::{Style, counted};
use protocol::{Destination, Preview};
use yew::prelude::*;

use super::{Act, cherry_pick::CherryPickRow, notices::progress, on, release_notes::release_notes};
use crate::state::{ExportAction, State};

pub fn export(state: &State, preview: Option<&Preview>, act: &Act) -> Html {
    let is_busy = state.is_loading() || state.work.is_exporting();
    let control = |verb: &'static str, name: &str, action: ExportAction| {
        html! {
            <button type="button" class="button" aria-label={format!("{verb} {name}")} disabled={state.is_loading()} onclick={on(act, action)}>{ verb }</button>
        }
    };
    let row = |name: &'static str, about: &'static str, controls: Html| {
        html! {
            <li><div><b>{ name }</b><span class="aside">{ about }</span></div>{ controls }</li>
        }
    };
    let style = |(style, about): (Style, &'static str)| {
        let file_style = match style {
            Style::Csv => Style::Spreadsheet,
            other => other,
        };
        let copy = ExportAction::Matches(style, Destination::Clipboard);
        let download = ExportAction::Matches(file_style, Destination::File);
        let copy = control("Copy", style.label(), copy);
        let download = control("Download", style.label(), download);
        row(style.label(), about, html! { <>{ copy }{ download }</> })
    };
    let styles = [
        (Style::Markdown, "Every commit, grouped by tag, with links"),
        (Style::Csv, "For a spreadsheet"),
        (Style::Jsonl, "Every field, for scripts"),
        (Style::Text, "One line a commit"),
    ];
    let cherry_pick = preview.map(|preview| preview.cherry_pick.clone());
    html! {
        <div class="export">
            <section>
                if is_busy {
                    { progress(state, act) }
                }
                <h3>{ format!("The {} in this view", counted(state.summary.matches, "commit")) }</h3>
                <ul class="exports">
                    { style((Style::Notes, "The net changes, fit to publish")) }
                    { for styles.map(style) }
                    if let Some(pick) = cherry_pick {
                        <CherryPickRow {pick} act={act} />
                    }
                </ul>
                <h3>{ "Everything" }</h3>
                <ul class="exports">
                    { row("Saved file", "All commits, this view and your marks. Drop it in to restore them.", control("Download", "saved file", ExportAction::SavedFile { with_diffs: false })) }
                    if state.summary.has_diffs {
                        { row("Saved file with diffs", "The same, and the changed code. It is much larger.", control("Download", "saved file with diffs", ExportAction::SavedFile { with_diffs: true })) }
                    }
                </ul>
            </section>
            { release_notes(preview, &state.view.in_notes, act) }
        </div>
    }
}
