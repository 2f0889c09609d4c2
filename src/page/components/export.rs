//! The Export dialog: one choice of what to write, and the buttons that copy or download it.

use std::rc::Rc;

use model::{Kind, Style, counted};
use protocol::{
    Destination, Preview,
    query::{Inclusion, Term},
};
use yew::prelude::*;

use super::{Act, button, cherry_pick::CherryPickForm, notices::progress, on, radio};
use crate::state::{Action, Dialog, ExportAction, State};

#[derive(Clone, Copy, PartialEq)]
enum Output {
    List(Style),
    CherryPick,
    SavedFile { with_diffs: bool },
}

#[rustfmt::skip]
const OUTPUTS: [(Output, &str); 7] = [
    (Output::List(Style::Markdown), "Grouped by tag, with links"),
    (Output::List(Style::Text), "One line a commit"),
    (Output::List(Style::Csv), "For a spreadsheet"),
    (Output::List(Style::Jsonl), "Every field, for scripts"),
    (Output::CherryPick, "To pick them, in order"),
    (Output::SavedFile { with_diffs: false }, "With your view, marks and notes"),
    (Output::SavedFile { with_diffs: true }, "Also the changed code"),
];

impl Output {
    fn name(self) -> &'static str {
        match self {
            Self::List(style) => style.label(),
            Self::CherryPick => "Cherry-pick command",
            Self::SavedFile { with_diffs: false } => "Saved file",
            Self::SavedFile { with_diffs: true } => "Saved file with diffs",
        }
    }
}

/// Whether the filter asks what a branch lacks.
pub fn is_picking(state: &State) -> bool {
    let selected = |kind| state.filter.selected().on(&Term::Is(kind));
    selected(Kind::Picked) == Some(Inclusion::Excluded)
        || selected(Kind::Needed) == Some(Inclusion::Included)
}

pub fn export(state: &State, preview: Option<&Rc<Preview>>, act: &Act) -> Html {
    let summary = &state.summary;
    let first = match is_picking(state) {
        true => Output::CherryPick,
        false => Output::List(Style::Markdown),
    };
    html! {
        <>
            <Picker {first} preview={preview.cloned()} matches={summary.matches} total={summary.total} has_diffs={summary.has_diffs} is_loading={state.is_loading()} act={act} />
            { progress(state, act) }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct Props {
    first: Output,
    preview: Option<Rc<Preview>>,
    matches: usize,
    total: usize,
    has_diffs: bool,
    is_loading: bool,
    act: Act,
}

#[function_component]
fn Picker(props: &Props) -> Html {
    let (chosen, act) = (use_state(|| props.first), &props.act);
    let option = |(output, about): (Output, &'static str)| {
        let is_offered = props.has_diffs || output != Output::SavedFile { with_diffs: true };
        let choose = chosen.setter();
        let label =
            html! { <><b>{ output.name() }</b>{ " " }<span class="aside">{ about }</span></> };
        is_offered.then(|| {
            radio(
                "output",
                label,
                *chosen == output,
                Some((move |_| choose.set(output)).into()),
            )
        })
    };
    let holds = match *chosen {
        Output::SavedFile { .. } => format!(
            "All {}, whatever the filter.",
            counted(props.total, "commit")
        ),
        _ => format!("The {} in this view.", counted(props.matches, "commit")),
    };
    let ending = match *chosen {
        Output::List(style) => buttons(style, props.is_loading, act),
        Output::CherryPick => html! {
            if let Some(preview) = &props.preview {
                <CherryPickForm pick={preview.cherry_pick.clone()} act={act} />
            }
        },
        Output::SavedFile { with_diffs } => {
            let save = ExportAction::SavedFile { with_diffs }.into();
            html! { <div class="field form-end">{ verb("button primary", "Download", chosen.name(), props.is_loading, act, save) }</div> }
        }
    };
    html! {
        <>
            <p class="aside">
                { holds }{ " For the net changes, see " }{ button("link", "release notes", act, Dialog::ReleaseNotes(None)) }{ "." }
            </p>
            <div role="radiogroup" aria-label="What to export" class="choices">{ for OUTPUTS.into_iter().filter_map(option) }</div>
            { ending }
        </>
    }
}

/// Download and Copy, for the matches written in this style.
pub fn buttons(style: Style, is_loading: bool, act: &Act) -> Html {
    let file_style = match style {
        Style::Csv => Style::Spreadsheet,
        other => other,
    };
    let download = ExportAction::Matches(file_style, Destination::File).into();
    let copy = ExportAction::Matches(style, Destination::Clipboard).into();
    html! {
        <div class="field form-end">
            { verb("button", "Download", style.label(), is_loading, act, download) }
            { verb("button primary", "Copy", style.label(), is_loading, act, copy) }
        </div>
    }
}

fn verb(
    class: &'static str,
    verb: &'static str,
    object: &str,
    disabled: bool,
    act: &Act,
    action: Action,
) -> Html {
    html! { <button type="button" {class} aria-label={format!("{verb} {object}")} {disabled} onclick={on(act, action)}>{ verb }</button> }
}
