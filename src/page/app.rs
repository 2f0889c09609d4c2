//! The root component: it feeds the reducer, carries out its effects, and keeps the URL current.

use std::mem;

use futures::future::{AbortHandle, abortable};
use gloo::{events::EventListener, timers::callback::Timeout, utils::document};
use model::visible;
use protocol::{Blob, Reply};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlElement;
use yew::prelude::*;

use super::{
    browser::{fetch, history, input, output, paint, preferences, worker::Connection},
    components,
    state::{Action, Effect, State, UrlAction},
};

const TOAST_MILLISECONDS: u32 = 6000;
const UNDO_MILLISECONDS: u32 = 15_000;
const REST_MILLISECONDS: u32 = 200;

pub struct App {
    state: State,
    act: Callback<Action>,
    worker: Option<Connection>,
    url: history::Writer,
    url_timer: Option<Timeout>,
    toast_timer: Option<Timeout>,
    /// It is there while the reader has moved, and the history hasn't been told.
    place_timer: Option<Timeout>,
    fetch: Option<AbortHandle>,
    clipboard: output::Clipboard,
    _listeners: Vec<EventListener>,
}

pub enum Message {
    Act(Action),
    Hear(Reply, Vec<Blob>),
    WriteUrl,
}

impl Component for App {
    type Message = Message;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let act = context.link().callback(Message::Act);
        let mut app = Self {
            state: State::new(history::base(), preferences::read()),
            worker: None,
            url: history::Writer::default(),
            url_timer: None,
            toast_timer: None,
            place_timer: None,
            fetch: None,
            clipboard: output::Clipboard::default(),
            _listeners: input::listen(&act),
            act,
        };
        app.state.width = input::width();
        app.carry_out(Effect::RestartWorker, context);
        Component::update(&mut app, context, Message::Act(history::navigation()));
        app
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        // These messages change nothing that needs drawing now. A key press is drawn with its results.
        let redraws = match &message {
            Message::Act(
                Action::Type(_)
                | Action::Complete(_)
                | Action::Scrolled { .. }
                | Action::Painted
                | Action::NotePlace
                | Action::LeaveFacets,
            )
            | Message::WriteUrl => false,
            Message::Act(Action::Saw(seen)) => seen.bars != self.state.list.bars_in_view,
            Message::Act(Action::Dragging(is_dragging)) => {
                *is_dragging != self.state.overlays.is_dragging
            }
            Message::Hear(Reply::Suggestions(_, suggestions), _) => {
                !suggestions.is_empty() || self.state.filter.suggestions.is_some()
            }
            _ => true,
        };
        if let Message::Act(action) = &message {
            self.time_place(action, context);
        }
        if let Message::Act(Action::Type(_)) = message {
            // Writing the URL costs as much as drawing, so in a run of keys it waits for a pause.
            if self.url.is_in_a_run() {
                self.write_url_later(context);
            }
        } else if let Message::Act(Action::StopTyping | Action::Navigated(..)) = message {
            self.url_timer = None;
        }
        let is_typed = matches!(message, Message::Act(Action::Type(_)));
        let query = self.state.view.query.clone();
        match message {
            Message::Act(action) => self.state.act(action),
            Message::Hear(reply, blobs) => self.state.hear(reply, blobs),
            Message::WriteUrl => self.url_timer = None,
        }
        if !is_typed
            && query != self.state.view.query
            && let Some(filter) = input::filter()
        {
            filter.set_value(&self.state.view.query);
        }
        for effect in mem::take(&mut self.state.effects) {
            self.carry_out(effect, context);
        }
        if self.url_timer.is_none() {
            self.write_url(context);
        }
        redraws
    }

    fn view(&self, _: &Context<Self>) -> Html {
        components::page(&self.state, &self.act)
    }
}

impl App {
    fn carry_out(&mut self, effect: Effect, context: &Context<Self>) {
        let act = self.act.clone();
        match effect {
            Effect::Post(request, blobs) => self
                .worker
                .iter()
                .for_each(|worker| worker.post(&request, &blobs)),
            Effect::RestartWorker => {
                let on_reply = context
                    .link()
                    .callback(|(reply, blobs)| Message::Hear(reply, blobs));
                self.worker = None;
                self.worker = Connection::start(on_reply, act);
            }
            Effect::AwaitPaint => spawn_local(async move {
                paint::next_paint().await;
                act.emit(Action::Painted);
            }),
            Effect::ReadLocation => act.emit(history::navigation()),
            Effect::Fetch(url) => {
                let (fetching, handle) = abortable(async move {
                    let response = fetch::fetch(&url).await;
                    act.emit(Action::Url(UrlAction::Fetched(url, response)));
                });
                self.fetch = Some(handle);
                spawn_local(async { _ = fetching.await });
            }
            Effect::AbortFetch => self.fetch.take().iter().for_each(AbortHandle::abort),
            Effect::ChooseFiles => document()
                .get_element_by_id(components::FILE_INPUT)
                .iter()
                .for_each(|input| input.unchecked_ref::<HtmlElement>().click()),
            Effect::ExpectCopy => self.clipboard.expect(),
            Effect::Copy { text, name } => {
                let copying = self.clipboard.copy(&text);
                spawn_local(async move {
                    act.emit(Action::Say(match copying.await {
                        true => format!("{name} copied"),
                        false => {
                            "The browser refused to copy. Select the text, or download it.".into()
                        }
                    }));
                });
            }
            Effect::PersistStorage => output::persist_storage(),
            Effect::Download(name, blob) => _ = output::download(&name, &blob),
            Effect::Remember(switch, on) => preferences::set(preferences::key(switch), on),
            Effect::RememberViews(views) => {
                if !preferences::store(preferences::VIEWS, &views) && !views.is_empty() {
                    act.emit(Action::Say("This browser's storage is full or turned off, so the view lasts only until the page is closed.".into()));
                }
            }
            Effect::TimeToast => {
                let has_undo = self
                    .state
                    .overlays
                    .toast
                    .as_ref()
                    .is_some_and(|toast| toast.undo.is_some());
                let time = if has_undo {
                    UNDO_MILLISECONDS
                } else {
                    TOAST_MILLISECONDS
                };
                self.toast_timer = Some(Timeout::new(time, move || act.emit(Action::HideToast)));
            }
        }
    }

    /// Browsers limit how often the history can be written, so the place is written only when the reader
    /// comes to rest, or does something that may leave the entry.
    fn time_place(&mut self, action: &Action, context: &Context<Self>) {
        match action {
            Action::Saw(_) | Action::PutCursor(_) | Action::MoveCursor(_) => {
                let act = self.act.clone();
                self.place_timer = Some(Timeout::new(REST_MILLISECONDS, move || {
                    act.emit(Action::NotePlace)
                }));
            }
            Action::Scrolled { .. } => {}
            Action::NotePlace | Action::Navigated(_) => self.place_timer = None,
            _ if self.place_timer.take().is_some() && self.url_timer.is_none() => {
                self.state.act(Action::NotePlace);
                self.write_url(context);
            }
            _ => {}
        }
    }

    fn write_url_later(&mut self, context: &Context<Self>) {
        let link = context.link().clone();
        self.url_timer = Some(Timeout::new(history::PAUSE_MILLISECONDS, move || {
            link.send_message(Message::WriteUrl)
        }));
    }

    fn write_url(&mut self, context: &Context<Self>) {
        let title = title(&self.state);
        let current = history::current();
        if let Some(location) = self
            .state
            .location()
            .filter(|location| *location != current)
        {
            if self.url.may_write() {
                self.url.write(
                    &location,
                    self.state.take_step() && location.fragment != current.fragment,
                );
            } else {
                self.write_url_later(context);
            }
        }
        if document().title() != title {
            document().set_title(&title);
        }
    }
}

fn title(state: &State) -> String {
    let files = match &state.summary.files[..] {
        [] => return "changeline".into(),
        [only] => only.file.name.clone(),
        [first, others @ ..] => format!("{} and {} more", first.file.name, others.len()),
    };
    let query = state.view.query.trim();
    visible(&format!(
        "{query}{}{files} · changeline",
        if query.is_empty() { "" } else { " · " }
    ))
    .into()
}
