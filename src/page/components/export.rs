//! The Export dialog.

use yew::prelude::*;

use super::{Act, notices::progress, on};
use crate::{
    model::{Style, counted},
    page::state::{Action, State},
    protocol::Destination,
};

pub fn export(state: &State, act: &Act) -> Html {
    let is_busy = state.is_loading() || state.work.is_exporting();
    let control = |verb: &'static str, name: &str, action| {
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
        let copy = control(
            "Copy",
            style.label(),
            Action::Export(style, Destination::Clipboard),
        );
        let download = control(
            "Download",
            style.label(),
            Action::Export(
                if style == Style::Csv {
                    Style::Spreadsheet
                } else {
                    style
                },
                Destination::File,
            ),
        );
        row(style.label(), about, html! { <>{ copy }{ download }</> })
    };
    let styles = [
        (Style::Markdown, "Release notes, grouped by tag, with links"),
        (Style::Csv, "For a spreadsheet"),
        (Style::Jsonl, "Every field, for scripts"),
        (Style::Text, "One line a commit"),
    ];
    html! {
        <>
            if is_busy {
                { progress(state, act) }
            }
            <h3>{ format!("The {} in this view", counted(state.summary.matches, "commit")) }</h3>
            <ul class="exports">{ for styles.map(style) }</ul>
            <h3>{ "Everything" }</h3>
            <ul class="exports">
                { row("Saved file", "All commits, this view and your marks. Drop it in to restore them.", control("Download", "saved file", Action::Save { with_diffs: false })) }
                if state.summary.has_diffs {
                    { row("Saved file with diffs", "The same, and the changed code. It is much larger.", control("Download", "saved file with diffs", Action::Save { with_diffs: true })) }
                }
            </ul>
        </>
    }
}
