//! What the user can do anywhere on the page: drop, paste, press a key, go back.

use std::sync::atomic::{AtomicU32, Ordering};

use gloo::{
    events::{EventListener, EventListenerOptions},
    utils::{document, window},
};
use js_sys::Reflect;
use model::remote::typed_urls;
use protocol::{Blob, Job};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{
    ClipboardEvent, DataTransfer, DragEvent, Element, Event, FileList, FileSystemEntry,
    HtmlInputElement, KeyboardEvent,
};
use yew::{Callback, TargetCast};

use super::{history, preferences};
use crate::{
    folders::{self, Chosen},
    keys::{self, Focus},
    state::{
        Action, FileAction, LayoutAction, OverlayAction, PreferenceAction, RowAction, RowKey,
        UrlAction, Width,
    },
};

/// The id of the filter box.
pub const FILTER: &str = "filter";
const TEXT_FIELDS: &str = "input:not([type=checkbox], [type=radio], [type=file]), textarea";

/// This must match the width for a phone in the styles.
const PHONE: &str = "(width < 640px)";
const WIDE: &str = "(width >= 1500px)";
/// Home and End move within these, and not through the list.
const OWN_ENDS: &str = "select, pre, .diff, .log, .pane, .sidebar";

type Handler = fn(&Event, &Callback<Action>) -> Option<Action>;

pub fn listen(
    act: &Callback<Action>,
    has_shortcuts: impl Fn() -> bool + 'static,
) -> Vec<EventListener> {
    let handlers: [(&str, Handler); 6] = [
        ("dragover", drag_over),
        ("dragleave", drag_leave),
        ("drop", drop),
        ("paste", paste),
        ("popstate", |_, _| Some(history::navigation())),
        ("storage", |_, _| {
            Some(PreferenceAction::ChangedInOtherTab(preferences::read()).into())
        }),
    ];
    let watch = |query| {
        let (list, act) = (window().match_media(query).ok()??, act.clone());
        Some(EventListener::new(&list, "change", move |_| {
            act.emit(LayoutAction::Resize(width()).into())
        }))
    };
    let watches = [PHONE, WIDE].into_iter().filter_map(watch);
    let keys = on_window("keydown", act, move |event, _| key(event, has_shortcuts()));
    let listeners = handlers.map(|(name, handle)| on_window(name, act, handle));
    watches.chain(listeners).chain([keys]).collect()
}

fn on_window(
    name: &'static str,
    act: &Callback<Action>,
    handle: impl Fn(&Event, &Callback<Action>) -> Option<Action> + 'static,
) -> EventListener {
    let (act, options) = (act.clone(), EventListenerOptions::enable_prevent_default());
    EventListener::new_with_options(&window(), name, options, move |event| {
        _ = handle(event, &act).map(|action| act.emit(action))
    })
}

pub fn width() -> Width {
    let holds = |query| matches!(window().match_media(query), Ok(Some(list)) if list.matches());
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
    let target = event.target_dyn_into::<Element>();
    target.is_some_and(|target| matches!(target.closest(selector), Ok(Some(_))))
}

pub fn is_text_field(element: &Element) -> bool {
    element.matches(TEXT_FIELDS) == Ok(true)
}

/// A file of a chosen folder is named by its path. Hidden ones are left out, as they are from a dropped folder.
pub fn named_files(list: Option<FileList>) -> Vec<(String, Blob)> {
    let mut files = files_by_path(list);
    files.retain(|(path, _)| !path.contains("/."));
    files
}

fn files_by_path(list: Option<FileList>) -> Vec<(String, Blob)> {
    let files = list
        .iter()
        .flat_map(|list| (0..list.length()).filter_map(|index| list.get(index)));
    let named = |file: web_sys::File| {
        let path = Reflect::get(&file, &"webkitRelativePath".into()).ok();
        let path = path.and_then(|path| path.as_string());
        let name = path.filter(|path| !path.is_empty()).unwrap_or(file.name());
        (name, Blob::new(web_sys::Blob::from(file)))
    };
    files.map(named).collect()
}

fn dragged_files(event: &Event) -> Option<DataTransfer> {
    let transfer = event.unchecked_ref::<DragEvent>().data_transfer()?;
    transfer.types().includes(&"Files".into(), 0).then(|| {
        event.prevent_default();
        transfer
    })
}

fn drag_over(event: &Event, _: &Callback<Action>) -> Option<Action> {
    dragged_files(event).map(|_| OverlayAction::Dragging(true).into())
}

fn drag_leave(event: &Event, _: &Callback<Action>) -> Option<Action> {
    let entered = event.unchecked_ref::<DragEvent>().related_target();
    entered
        .is_none()
        .then_some(OverlayAction::Dragging(false).into())
}

fn drop(event: &Event, act: &Callback<Action>) -> Option<Action> {
    act.emit(OverlayAction::Dragging(false).into());
    let transfer = dragged_files(event)?;
    let items = transfer.items();
    let entries: Vec<_> = (0..items.length())
        .filter_map(|index| items.get(index)?.webkit_get_as_entry().ok()?)
        .collect();
    if !entries.iter().any(FileSystemEntry::is_directory) {
        return Some(FileAction::add(named_files(transfer.files())).into());
    }
    add_folders(entries, act);
    None
}

fn add_folders(entries: Vec<impl folders::Entry + 'static>, act: &Callback<Action>) {
    static SCANS: AtomicU32 = AtomicU32::new(0);
    let (scan, act) = (SCANS.fetch_add(1, Ordering::Relaxed), act.clone());
    act.emit(FileAction::Scanning(scan).into());
    spawn_local(
        async move { act.emit(FileAction::Scanned(scan, folders::sort(entries).await).into()) },
    );
}

pub fn add_chosen_folder(list: Option<FileList>, act: &Callback<Action>) {
    add_folders(Chosen::all(&files_by_path(list)), act);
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
    if !files.is_empty() {
        return Some(FileAction::add(files).into());
    }
    history::follow_link(&text).or_else(|| {
        Some(match typed_urls(&text) {
            Some(urls) => {
                UrlAction::Add(urls.iter().map(|url| history::resolve(url)).collect()).into()
            }
            None => FileAction::load(Job::Paste { text, html }).into(),
        })
    })
}

fn key(event: &Event, has_shortcuts: bool) -> Option<Action> {
    let press = event.dyn_ref::<KeyboardEvent>()?;
    let overlay = document().query_selector("dialog[open], :popover-open");
    let has_overlay = matches!(overlay, Ok(Some(_)));
    let is_chord = press.ctrl_key() || press.meta_key() || press.alt_key();
    if is_chord || has_overlay || event.default_prevented() || is_within(event, TEXT_FIELDS) {
        return None;
    }
    let focus = match () {
        () if is_within(event, "button, a, select, input, summary") => Focus::Control,
        () if is_within(event, "[data-commit]") => Focus::Row,
        () => Focus::Elsewhere,
    };
    let key = press.key();
    if key.len() == 1 && !has_shortcuts {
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
        Action::Row(RowAction::AtCursor(
            RowKey::RuleOut | RowKey::Review | RowKey::Star
        ))
    );
    (!(marks && press.repeat())).then_some(action)
}
