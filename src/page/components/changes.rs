//! What a commit changed: its size, its files, and the changed line that matches the filter.

use model::{
    Address, counted,
    diff::{ChangeKind, FileChange, LineKind, Size},
    thousands, visible,
};
use protocol::{ChangedFile, FileOf, MatchingChange};
use yew::prelude::*;

use super::{Act, diff_view::DiffView, on, text::spans, truth};
use crate::state::DiffAction;

pub fn size(size: Size) -> Html {
    let (added, removed) = (size.added as usize, size.removed as usize);
    let title = format!(
        "{} added, {} removed",
        counted(added, "line"),
        thousands(removed)
    );
    let side = |class: &'static str, sign: char, count: usize| {
        html! {
            <span class={(count > 0).then_some(class)}>{ format!("{sign}{}", thousands(count)) }</span>
        }
    };
    html! { <span class="size" {title}>{ side("is-added", '+', added) }{ " " }{ side("is-removed", '−', removed) }</span> }
}

/// The matching line on a closed row. A click opens the diff at that line.
pub fn matching_change(
    found: &MatchingChange,
    commit: &Address,
    tab: Option<&'static str>,
    act: &Act,
) -> Html {
    let file = FileOf {
        commit: commit.clone(),
        path: found.path.clone(),
    };
    let path = visible(&found.path);
    let name = path.rsplit('/').next().unwrap_or_default();
    let place = found
        .number
        .map_or(name.into(), |number| format!("{name}:{number}"));
    let (class, sign) = match found.kind {
        LineKind::Removed => ("is-removed", "−"),
        _ => ("is-added", "+"),
    };
    html! {
        <button type="button" class="matching-change" title={path.to_string()} tabindex={tab} onclick={on(act, DiffAction::Show(file, None))}>
            <bdi class="place">{ place }</bdi>
            <b {class}>{ sign }</b>
            <span class="text">{ spans(&found.spans, act) }</span>
        </button>
    }
}

pub fn changed_files(files: &[ChangedFile], commit: &Address, act: &Act) -> Html {
    html! {
        if !files.is_empty() {
            <ul class="changed-files" aria-label={counted(files.len(), "changed file")}>
                { for files.iter().map(|file| changed_file(file, commit, act)) }
            </ul>
        }
    }
}

fn changed_file(file: &ChangedFile, commit: &Address, act: &Act) -> Html {
    let id = FileOf {
        commit: commit.clone(),
        path: file.change.path.clone(),
    };
    let title = html! {
        <>
            <span class="name">
                <bdi>{ spans(&file.name, act) }</bdi>
                { for remarks(&file.change).into_iter().map(|remark| html! { <>{ " " }<small>{ remark }</small></> }) }
                if file.matches {
                    { " " }<small><mark>{ "matches" }</mark></small>
                }
            </span>
            if file.has_lines {
                { size(file.change.size) }
            }
        </>
    };
    let diff = file.window.clone().map(|window| {
        let (label, id) = (format!("Diff of {}", visible(&id.path)), id.clone());
        html! { <DiffView {label} {window} on_scrolled={act.reform(move |top| DiffAction::Scrolled(id.clone(), top).into())} /> }
    });
    html! {
        <li>
            if file.has_lines {
                <button type="button" class="changed-file i-chevron" aria-expanded={truth(diff.is_some())} onclick={on(act, DiffAction::Toggle(id))}>{ title }</button>
            } else {
                <div class="changed-file">{ title }</div>
            }
            { diff }
        </li>
    }
}

/// What is unusual about a change, in words.
fn remarks(change: &FileChange) -> Vec<String> {
    let from = visible(change.old_path.as_deref().unwrap_or_default());
    let kind = match change.kind {
        ChangeKind::Modified => None,
        ChangeKind::Added => Some("new".into()),
        ChangeKind::Deleted => Some("deleted".into()),
        ChangeKind::Renamed => Some(format!("renamed from {from}")),
        ChangeKind::Copied => Some(format!("copied from {from}")),
    };
    let mode = match (change.old_mode.as_deref(), change.new_mode.as_deref()) {
        (Some(old), Some(new)) => Some(format!("mode {} → {}", visible(old), visible(new))),
        (None, Some("100755")) => Some("executable".into()),
        (None, Some("120000")) | (Some("120000"), None) => Some("symbolic link".into()),
        _ => None,
    };
    let binary = change.binary.then(|| "binary".into());
    let combined = change.combined.then(|| "against all parents".into());
    [kind, mode, binary, combined]
        .into_iter()
        .flatten()
        .collect()
}
