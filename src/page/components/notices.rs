//! What the page has to say: notices, a link's requests, progress and toasts.

use std::rc::Rc;

use model::{Excerpt, Notice, Severity, counted, thousands, visible};
use yew::prelude::*;

use super::{Act, button, icon_button, urls};
use crate::state::{Action, Dialog, Opening, State, Stop, Toast};

/// A folder of the wrong files can bring thousands of notices, so they are shown this many at a time.
const LISTED_AT_ONCE: usize = 50;

pub fn notices(state: &State, act: &Act) -> Html {
    html! {
        <>
            if state.overlays.dialog != Some(Dialog::Export) {
                { progress(state, act) }
            }
            <div class="notices" aria-live="polite">
                { missing_files(state, act) }
                { stopped_link(state, act) }
                { urls::approvals(state, act) }
                { urls::refusals(state, act) }
                { for state.summary.excerpts.iter().map(excerpt) }
                { sent_marks(state, act) }
                { state.summary.caveat.clone().map(|caveat| banner("notice", visible(&caveat).into_owned().into(), Html::default())) }
                <Dismissible notices={state.notices.clone()} act={act} />
            </div>
        </>
    }
}

#[derive(PartialEq, Properties)]
struct Props {
    notices: Rc<Vec<Notice>>,
    act: Act,
}

#[function_component]
fn Dismissible(Props { notices, act }: &Props) -> Html {
    let shown = use_state(|| LISTED_AT_ONCE);
    let (count, lengthen) = (notices.len(), shown.clone());
    html! {
        <>
            if count > 2 {
                { banner("notice", counted(count, "notice").into(), button("button", "Dismiss all", act, Action::Dismiss(None))) }
            }
            { for notices.iter().take(*shown).enumerate().map(|(index, one)| notice(index, one, act)) }
            if count > *shown {
                <div class="notice">
                    <button type="button" class="link" onclick={move |_| lengthen.set(*lengthen + LISTED_AT_ONCE)}>
                        { format!("Show more: {} left", thousands(count - *shown)) }
                    </button>
                </div>
            }
        </>
    }
}

fn banner(class: &'static str, text: Html, controls: Html) -> Html {
    html! { <div {class}><p>{ text }</p>{ controls }</div> }
}

fn notice(index: usize, notice: &Notice, act: &Act) -> Html {
    let class = match notice.problem.severity {
        Severity::Info => "notice",
        Severity::Warning => "notice warning",
        Severity::Error => "notice error",
    };
    let role = (notice.problem.severity == Severity::Error).then_some("alert");
    html! {
        <div {class} {role}>
            <p><b><bdi>{ visible(&notice.place()).into_owned() }</bdi>{ ": " }</b>{ visible(&notice.problem.cause).into_owned() }</p>
            if notice.problem.can_read_anyway {
                { button("button", "Read it anyway", act, Action::ReadAnyway(notice.about.clone())) }
            }
            { icon_button("icon i-close", "Dismiss", None, act, Action::Dismiss(Some(index))) }
        </div>
    }
}

pub fn progress(state: &State, act: &Act) -> Html {
    let (label, percent) = match &state.work.progress {
        Some(progress) => (
            visible(&progress.label).into_owned(),
            Some(progress.percent),
        ),
        None if state.is_loading() => ("Loading".into(), None),
        None if state.work.is_exporting() => ("Writing".into(), None),
        None => return Html::default(),
    };
    html! {
        <div class="loading">
            <span>{ label }</span>
            <progress aria-label={if state.is_loading() { "Loading" } else { "Writing" }} max="100" value={percent.unwrap_or(0).to_string()} />
            { button("button", "Cancel", act, Action::Cancel) }
        </div>
    }
}

fn missing_files(state: &State, act: &Act) -> Html {
    let (Opening::Missing(missing), false) = (&state.opening, state.is_loading()) else {
        return Html::default();
    };
    let names: Vec<_> = missing
        .files
        .iter()
        .take(LISTED_AT_ONCE)
        .map(|file| visible(&file.name))
        .collect();
    let text = html! {
        <>
            { format!("This link holds a view but no commits. It needs {} that this browser doesn't have: ", counted(missing.files.len(), "file")) }
            <b>{ names.join(", ") }</b>
            if missing.files.len() > names.len() {
                { format!(" and {} more", thousands(missing.files.len() - names.len())) }
            }
            { ". Drop or choose what is missing, or ask the sender to press Share, which makes a link that needs no files." }
        </>
    };
    let choose = button("button primary", "Choose files", act, Action::ChooseFiles);
    banner(
        "notice request",
        text,
        html! { <>{ choose }{ button("button", "Go on without", act, Action::GoWithout) }</> },
    )
}

fn stopped_link(state: &State, act: &Act) -> Html {
    let (Opening::Stopped(stop @ (Stop::Cancelled | Stop::Unfetched)), false) =
        (&state.opening, state.is_loading())
    else {
        return Html::default();
    };
    let text: String = match (stop, state.is_empty(), state.view.query.trim()) {
        (_, false, _) => "Only a part of this link was opened.".into(),
        (Stop::Unfetched, _, query) if !query.is_empty() => {
            format!(
                "This link wasn't opened. Its filter, “{}”, will be applied to the file that you add.",
                visible(query)
            )
        }
        _ => "This link wasn't opened.".into(),
    };
    banner(
        "notice",
        text.into(),
        button("button", "Try again", act, Action::RetryLink),
    )
}

fn excerpt((excerpt, rows): &(Excerpt, usize)) -> Html {
    let text = visible(&excerpt.describe(*rows)).into_owned();
    banner("notice", text.into(), Html::default())
}

fn sent_marks(state: &State, act: &Act) -> Html {
    let count = state.summary.sent_marks;
    if count == 0 {
        return Html::default();
    }
    let text = format!(
        "The sender marked {}. Keeping the marks adds them to yours, and replaces none.",
        counted(count, "commit")
    );
    let keep = button("button", "Keep", act, Action::KeepSentMarks);
    banner(
        "notice",
        text.into(),
        html! { <>{ keep }{ button("button", "Hide", act, Action::HideSentMarks) }</> },
    )
}

/// It floats, so that the rows stay where they are while the other end is looked for.
pub fn range_prompt(state: &State, act: &Act) -> Html {
    html! {
        if let Some(end) = &state.filter.range_end {
            <div class="toast range-prompt" role="alert">
                <p>
                    <span>{ "From " }<b>{ visible(end).into_owned() }</b>{ ": choose the other end" }</span>
                    { button("link", "All since", act, Action::SetRange(format!("{end}.."))) }
                    { button("link", "Cancel", act, Action::PickEnd(None)) }
                </p>
            </div>
        }
    }
}

pub fn toast(toast: Option<&Toast>, act: &Act) -> Html {
    let content = |toast: &Toast| {
        html! {
            <p>{ toast.text.clone() }{ toast.undo.clone().map(|undo| button("link", "Undo", act, undo)) }</p>
        }
    };
    html! { <div class="toast" aria-live="polite">{ toast.map(content) }</div> }
}
