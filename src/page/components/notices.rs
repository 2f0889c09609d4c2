//! What the page has to say: notices, a link's requests, progress and toasts.

use std::rc::Rc;

use model::{Notice, Severity, WayOut, counted, thousands, visible};
use protocol::{Job, repository::Scope};
use yew::prelude::*;

use super::{Act, button, icon_button, run, suspect::with_names, urls};
use crate::state::{
    Dialog, FileAction, FilterAction, LinkAction, MarkAction, NoticeAction, Opening,
    RepositoryAction, State, Stop, Toast, WorkerAction,
};

/// A folder of the wrong files can bring thousands of notices, so they are shown this many at a time.
const LISTED_AT_ONCE: usize = 50;
/// More notices than this become one line that opens.
const MOST_UNFOLDED: usize = 3;

pub fn notices(state: &State, act: &Act) -> Html {
    html! {
        <>
            if !matches!(state.overlays.dialog(), Some(Dialog::Export(_) | Dialog::ReleaseNotes(_))) {
                { progress(state, act) }
            }
            <div class="notices" aria-live="polite">
                { missing_files(state, act) }
                { stopped_link(state, act) }
                { urls::approvals(state, act) }
                { urls::refusals(state, act) }
                { for state.summary.excerpts.iter().map(|(excerpt, rows)| banner(&excerpt.describe(*rows), Html::default())) }
                { run::questions(state, act) }
                { sent_marks(state, act) }
                { caveat(state, act) }
                <Dismissible notices={state.notices.all().clone()} act={act} />
            </div>
        </>
    }
}

/// While the changes that it speaks of are being read, the progress says enough.
fn caveat(state: &State, act: &Act) -> Option<Html> {
    let caveat = state
        .summary
        .caveat
        .as_deref()
        .filter(|_| !state.is_reading_for_results())?;
    Some(html! {
        <div class="notice caveat">
            <p>{ with_names(caveat) }</p>
            if state.summary.to_read.affects_results() {
                { button("button", "Read them", act, RepositoryAction::Read(Scope::View)) }
            }
        </div>
    })
}

#[derive(PartialEq, Properties)]
struct Props {
    notices: Rc<Vec<Notice>>,
    act: Act,
}

#[function_component]
fn Dismissible(Props { notices, act }: &Props) -> Html {
    let shown = use_state(|| LISTED_AT_ONCE);
    // A question waits for its answer, so it is never folded away.
    let (questions, others): (Vec<_>, Vec<_>) =
        (notices.iter()).partition(|it| it.problem.way_out == Some(WayOut::SayWhich));
    let listed = |all: &[&Notice], draw: fn(&Notice, &Act) -> Html| {
        let lengthen = shown.clone();
        html! {
            <>
                { for all.iter().take(*shown).map(|one| draw(one, act)) }
                if all.len() > *shown {
                    <div class="notice">
                        <button type="button" class="link" onclick={move |_| lengthen.set(*lengthen + LISTED_AT_ONCE)}>
                            { format!("Show more: {} left", thousands(all.len() - *shown)) }
                        </button>
                    </div>
                }
            </>
        }
    };
    html! {
        <>
            { listed(&questions, question) }
            if others.len() > MOST_UNFOLDED {
                { folded(&others, listed(&others, notice), act) }
            } else {
                { listed(&others, notice) }
            }
        </>
    }
}

/// One line, as in "3 errors and 1 warning: a.png, b.pdf, …", which opens to the notices.
fn folded(notices: &[&Notice], listed: Html, act: &Act) -> Html {
    let sorts = [
        (Severity::Error, "error"),
        (Severity::Warning, "warning"),
        (Severity::Info, "notice"),
    ];
    let counts = sorts.map(|(severity, noun)| {
        (
            severity,
            notices
                .iter()
                .filter(|it| it.problem.severity == severity)
                .count(),
            noun,
        )
    });
    let counts: Vec<_> = counts.into_iter().filter(|sort| sort.1 > 0).collect();
    let tally: Vec<_> = counts
        .iter()
        .map(|&(_, count, noun)| counted(count, noun))
        .collect();
    let mut topics: Vec<_> = (notices.iter().take(LISTED_AT_ONCE))
        .map(|it| it.about.to_string())
        .collect();
    topics.dedup();
    html! {
        <div class={classes!(class_of(counts[0].0), "folded")}>
            <details class="fold">
                <summary><b>{ tally.join(", ") }</b><bdi>{ visible(&topics.join(", ")).into_owned() }</bdi></summary>
                { listed }
            </details>
            { icon_button("icon i-close", "Dismiss all", None, act, NoticeAction::DismissAll) }
        </div>
    }
}

fn class_of(severity: Severity) -> &'static str {
    match severity {
        Severity::Info => "notice",
        Severity::Warning => "notice warning",
        Severity::Error => "notice error",
    }
}

fn banner(text: &str, control: Html) -> Html {
    html! { <div class="notice"><p>{ visible(text).into_owned() }</p>{ control }</div> }
}

fn notice(notice: &Notice, act: &Act) -> Html {
    let class = class_of(notice.problem.severity);
    let role = (notice.problem.severity == Severity::Error).then_some("alert");
    html! {
        <div {class} {role}>
            <p><b><bdi>{ visible(&notice.place()).into_owned() }</bdi>{ ": " }</b>{ visible(&notice.problem.cause).into_owned() }</p>
            if notice.problem.way_out == Some(WayOut::ReadAnyway) {
                { button("button", "Read it anyway", act, FileAction::load(Job::ReadAnyway(notice.about.to_string()))) }
            }
            { icon_button("icon i-close", "Dismiss", None, act, NoticeAction::Dismiss(notice.clone())) }
        </div>
    }
}

/// Nothing has gone wrong, so it doesn't look like an error.
fn question(notice: &Notice, act: &Act) -> Html {
    let answer = |label, job: fn(String) -> Job| {
        button(
            "button",
            label,
            act,
            FileAction::load(job(notice.about.to_string())),
        )
    };
    html! {
        <div class="notice" role="group" aria-label="List or log">
            <p><b><bdi>{ visible(&notice.place()).into_owned() }</bdi>{ ": " }</b>{ "Which of these is it?" }</p>
            <div class="answers">
                { answer("A list of changes", Job::ReadAnyway) }
                { answer("A build's log", Job::ReadAsLog) }
                { icon_button("icon i-close", "Dismiss", None, act, NoticeAction::Dismiss(notice.clone())) }
            </div>
        </div>
    }
}

pub fn progress(state: &State, act: &Act) -> Html {
    let is_loading = state.is_loading() || state.work.is_reading() || state.work.is_scanning();
    let doing = if is_loading { "Loading" } else { "Writing" };
    let (label, percent) = match state.work.progress() {
        Some(progress) => (visible(&progress.label).into_owned(), progress.percent),
        None if is_loading || state.work.is_exporting() => (doing.into(), 0),
        None => return Html::default(),
    };
    html! {
        <div class="loading">
            <span>{ label }</span>
            <progress aria-label={doing} max="100" value={(percent > 0).then(|| percent.to_string())} />
            { button("button", "Cancel", act, WorkerAction::Cancel) }
        </div>
    }
}

fn missing_files(state: &State, act: &Act) -> Option<Html> {
    let missing = state.opening.missing().filter(|_| !state.is_loading())?;
    let listed = missing.files.iter().take(LISTED_AT_ONCE);
    let names: Vec<_> = listed.map(|file| visible(&file.name)).collect();
    Some(html! {
        <div class="notice request">
            <p>
                { format!("This link holds a view but no commits. It needs {} that this browser doesn't have: ", counted(missing.files.len(), "file")) }
                <b>{ names.join(", ") }</b>
                if missing.files.len() > names.len() {
                    { format!(" and {} more", thousands(missing.files.len() - names.len())) }
                }
                { ". Drop or choose what is missing" }
                if names.iter().any(|name| name.contains("..")) {
                    { " (for a range, its repository)" }
                }
                { ", or ask the sender to press Share, which makes a link that needs no files." }
            </p>
            { button("button primary", "Choose files", act, FileAction::Choose) }
            { button("button", "Go on without", act, LinkAction::GoWithout) }
        </div>
    })
}

fn stopped_link(state: &State, act: &Act) -> Option<Html> {
    let text = match (&state.opening, visible(state.view.query.trim())) {
        _ if state.is_loading() => return None,
        (Opening::Stopped(Stop::Cancelled | Stop::Unfetched), _) if !state.is_empty() => {
            "Only a part of this link was opened.".into()
        }
        (Opening::Stopped(Stop::Unfetched), query) if !query.is_empty() => format!(
            "This link wasn't opened. Its filter, “{query}”, will be applied to the file that you add."
        ),
        (Opening::Stopped(Stop::Cancelled | Stop::Unfetched), _) => {
            "This link wasn't opened.".into()
        }
        _ => return None,
    };
    let retry = button("button", "Try again", act, LinkAction::Retry);
    Some(banner(&text, retry))
}

fn sent_marks(state: &State, act: &Act) -> Html {
    let count = state.summary.sent_marks;
    html! {
        if count > 0 {
            <div class="notice">
                <p>{ format!("The sender marked {}. Keeping the marks adds them to yours, and replaces none.", counted(count, "commit")) }</p>
                { button("button", "Keep", act, MarkAction::KeepSent) }
                { button("button", "Hide", act, MarkAction::HideSent) }
            </div>
        }
    }
}

/// The prompt floats, so that the rows stay where they are while the other end is looked for.
pub fn range_prompt(state: &State, act: &Act) -> Html {
    html! {
        if let Some(end) = state.range_end() {
            <div class="toast range-prompt" role="alert">
                <p>
                    <span>{ "From " }<b>{ visible(end).into_owned() }</b>{ ": choose the other end" }</span>
                    { button("link", "All since", act, FilterAction::range(format!("{end}.."))) }
                    { button("link", "Cancel", act, FilterAction::PickEnd(end.into())) }
                </p>
            </div>
        }
    }
}

pub fn toast(toast: Option<&Toast>, act: &Act) -> Html {
    let content = |toast: &Toast| {
        html! {
            <p>{ toast.text.clone() }{ toast.undo.is_some().then(|| button("link", "Undo", act, NoticeAction::Undo)) }</p>
        }
    };
    html! { <div class="toast" aria-live="polite">{ toast.map(content) }</div> }
}
