//! What the user can do anywhere on the page: drop, paste, press a key, go back.

use gloo::{
    events::{EventListener, EventListenerOptions},
    utils::{document, window},
};
use js_sys::{Array, Function, Promise};
use model::{Problem, remote::typed_urls};
use protocol::Blob;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{
    ClipboardEvent, DataTransfer, DragEvent, Element, Event, FileList, FileSystemDirectoryEntry,
    FileSystemEntry, FileSystemFileEntry, HtmlInputElement, KeyboardEvent,
};
use yew::Callback;

use super::{history, preferences};
use crate::{
    keys::{self, Focus},
    state::{Action, UrlAction, Width},
};

/// The id of the filter box.
pub const FILTER: &str = "filter";
const MOST_FILES: usize = 10_000;
const TEXT_FIELDS: &str = "input:not([type=checkbox], [type=radio], [type=file]), textarea";

/// The styles have the same width for a phone.
const PHONE: &str = "(width < 640px)";
const WIDE: &str = "(width >= 1500px)";
/// Home and End move within these, and not through the list.
const OWN_ENDS: &str = "select, pre, .diff, .log, .pane, .sidebar";

type Handler = fn(&Event, &Callback<Action>) -> Option<Action>;

pub fn listen(act: &Callback<Action>) -> Vec<EventListener> {
    let handlers: [(&str, Handler); 7] = [
        ("dragover", drag_over),
        ("dragleave", |event, _| {
            event
                .unchecked_ref::<DragEvent>()
                .related_target()
                .is_none()
                .then_some(Action::Dragging(false))
        }),
        ("drop", drop),
        ("paste", paste),
        ("keydown", key),
        ("popstate", |_, _| Some(history::navigation())),
        ("storage", |_, _| {
            Some(Action::ViewsChanged(preferences::read().views))
        }),
    ];
    let listen = |(name, handle): (&'static str, Handler)| {
        let (act, options) = (act.clone(), EventListenerOptions::enable_prevent_default());
        EventListener::new_with_options(&window(), name, options, move |event| {
            handle(event, &act)
                .into_iter()
                .for_each(|action| act.emit(action));
        })
    };
    let watch = |query| {
        let (list, act) = (window().match_media(query).ok()??, act.clone());
        Some(EventListener::new(&list, "change", move |_| {
            act.emit(Action::Resized(width()))
        }))
    };
    let watches = [PHONE, WIDE].into_iter().filter_map(watch);
    handlers.into_iter().map(listen).chain(watches).collect()
}

pub fn width() -> Width {
    let holds = |query| {
        window()
            .match_media(query)
            .ok()
            .flatten()
            .is_some_and(|list| list.matches())
    };
    match () {
        () if holds(PHONE) => Width::Phone,
        () if holds(WIDE) => Width::Wide,
        () => Width::Medium,
    }
}

pub fn filter() -> Option<HtmlInputElement> {
    document().get_element_by_id(FILTER)?.dyn_into().ok()
}

/// Whether an event happened within an element that fits the selector.
pub fn is_within(event: &Event, selector: &str) -> bool {
    let closest = || {
        event
            .target()?
            .dyn_into::<Element>()
            .ok()?
            .closest(selector)
            .ok()?
    };
    closest().is_some()
}

pub fn named_files(list: Option<FileList>) -> Vec<(String, Blob)> {
    let files = list
        .iter()
        .flat_map(|list| (0..list.length()).filter_map(|index| list.get(index)));
    files
        .map(|file| (file.name(), Blob::new(web_sys::Blob::from(file))))
        .collect()
}

fn dragged_files(event: &Event) -> Option<DataTransfer> {
    let transfer = event.unchecked_ref::<DragEvent>().data_transfer()?;
    transfer.types().includes(&"Files".into(), 0).then(|| {
        event.prevent_default();
        transfer
    })
}

fn drag_over(event: &Event, _: &Callback<Action>) -> Option<Action> {
    dragged_files(event).map(|_| Action::Dragging(true))
}

fn drop(event: &Event, act: &Callback<Action>) -> Option<Action> {
    act.emit(Action::Dragging(false));
    let transfer = dragged_files(event)?;
    let items = transfer.items();
    let entries: Vec<_> = (0..items.length())
        .filter_map(|index| items.get(index)?.webkit_get_as_entry().ok()?)
        .collect();
    if !entries.iter().any(FileSystemEntry::is_directory) {
        return Some(Action::AddFiles(named_files(transfer.files())));
    }
    let act = act.clone();
    spawn_local(async move { unpack_folders(entries, &act).await });
    None
}

/// Adds every file under the folders, in order of name. Hidden ones such as `.git` are left out.
async fn unpack_folders(mut pending: Vec<FileSystemEntry>, act: &Callback<Action>) {
    let complain =
        |about: &str, cause: &str| act.emit(Action::Notify(Problem::error(cause).about(about)));
    let folder = pending[0].name();
    let mut files = Vec::new();
    pending.reverse();
    while let Some(entry) = pending.pop() {
        let path = entry.full_path().trim_start_matches('/').to_owned();
        let read = match entry.is_directory() {
            true => children(entry.unchecked_ref())
                .await
                .map(|children| pending.extend(children.into_iter().rev())),
            false => {
                let entry = entry.unchecked_ref::<FileSystemFileEntry>();
                let file =
                    promised(|done, fail| entry.file_with_callback_and_callback(&done, &fail))
                        .await;
                file.map(|file| {
                    files.push((
                        path.clone(),
                        Blob::new(file.unchecked_into::<web_sys::Blob>()),
                    ))
                })
            }
        };
        if read.is_err() {
            complain(&path, "The browser couldn't read it.");
        }
        if files.len() + pending.len() > MOST_FILES {
            return complain(
                &folder,
                "It holds over 10,000 files, which is past the limit. Drop a smaller folder.",
            );
        }
    }
    match files.is_empty() {
        true => complain(&folder, "This folder has no files."),
        false => act.emit(Action::AddFiles(files)),
    }
}

async fn children(folder: &FileSystemDirectoryEntry) -> Result<Vec<FileSystemEntry>, JsValue> {
    let reader = folder.create_reader();
    let mut children: Vec<(String, FileSystemEntry)> = Vec::new();
    // Each call gives only the next hundred or so.
    loop {
        let next =
            promised(|done, fail| _ = reader.read_entries_with_callback_and_callback(&done, &fail));
        let batch: Array = next.await?.unchecked_into();
        if batch.length() == 0 {
            return Ok(children.into_iter().map(|(_, child)| child).collect());
        }
        for child in batch.iter().map(FileSystemEntry::unchecked_from_js) {
            let name = child.name();
            if !name.starts_with('.') {
                children.insert(
                    children.partition_point(|other| other.0 < name),
                    (name, child),
                );
            }
        }
    }
}

fn promised(mut start: impl FnMut(Function, Function)) -> JsFuture {
    Promise::new(&mut start).into()
}

/// Several lines pasted into the filter are meant as changes, since no query has them.
fn paste(event: &Event, _: &Callback<Action>) -> Option<Action> {
    let clipboard = event.unchecked_ref::<ClipboardEvent>().clipboard_data()?;
    let [text, html] =
        ["text/plain", "text/html"].map(|kind| clipboard.get_data(kind).unwrap_or_default());
    let is_for_field = is_within(event, TEXT_FIELDS) && text.trim().lines().nth(2).is_none();
    if is_for_field || is_within(event, "dialog") {
        return None;
    }
    event.prevent_default();
    let files = named_files(clipboard.files());
    Some(match typed_urls(&text) {
        _ if !files.is_empty() => Action::AddFiles(files),
        Some(urls) => Action::Url(UrlAction::Add(
            urls.into_iter().map(history::resolve).collect(),
        )),
        None => Action::Paste { text, html },
    })
}

fn key(event: &Event, _: &Callback<Action>) -> Option<Action> {
    let press = event.dyn_ref::<KeyboardEvent>()?;
    let has_dialog = document()
        .query_selector("dialog[open]")
        .is_ok_and(|dialog| dialog.is_some());
    let is_chord = press.ctrl_key() || press.meta_key() || press.alt_key();
    if is_chord || has_dialog || event.default_prevented() || is_within(event, TEXT_FIELDS) {
        return None;
    }
    let focus = match () {
        () if is_within(event, "button, a, select, input, summary") => Focus::Control,
        () if is_within(event, "[data-commit]") => Focus::Row,
        () => Focus::Elsewhere,
    };
    let key = press.key();
    if key.len() == 1 && !preferences::is_on(preferences::SHORTCUTS) {
        return None;
    }
    if matches!(key.as_str(), "Home" | "End") && (is_within(event, OWN_ENDS) || filter().is_none())
    {
        return None;
    }
    if key == "/" {
        // This is done at once and not as an action. Yew may delay an action, and the query's first
        // letters would then be taken for shortcuts.
        let filter = filter()?;
        _ = filter.focus();
        filter.select();
        event.prevent_default();
    }
    let action = keys::action(&key, focus).inspect(|_| event.prevent_default())?;
    // The cursor can go on to the next commit after these, so a key that is held down would mark many.
    let marks = matches!(
        action,
        Action::RuleOutCursorRow | Action::ReviewCursorRow | Action::StarCursorRow
    );
    (!(marks && press.repeat())).then_some(action)
}
