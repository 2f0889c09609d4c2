//! The root component: it feeds the reducer, carries out its effects, and keeps the URL current.

use futures::future::{AbortHandle, abortable};
use gloo::{events::EventListener, timers::callback::Timeout, utils::document};
use model::visible;
use protocol::{Blob, Reply, Request};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlElement;
use yew::prelude::*;

use super::{
    browser::{fetch, history, input, output, paint, preferences, worker::Connection},
    components,
};
use crate::state::{
    Action, Effect, LinkAction, NoticeAction, State, Switch, UrlAction, WorkerAction,
};

const REST_MILLISECONDS: u32 = 200;
const COPY_REFUSED: &str = "The browser refused to copy. Select the text, or download it.";
const STORAGE_REFUSED: &str =
    "This browser's storage is full or turned off, so this lasts only until the page is closed.";

pub struct App {
    state: State,
    act: Callback<Action>,
    worker: Option<Connection>,
    /// While a search's first rows are being painted, the replies after them wait here.
    held_replies: Option<Vec<(Reply, Vec<Blob>)>>,
    url: history::Writer,
    url_timer: Option<Timeout>,
    toast_timer: Option<Timeout>,
    /// It runs from when the reader moves through the list until their place is noted in the history.
    place_timer: Option<Timeout>,
    fetch: Option<AbortHandle>,
    clipboard: output::Clipboard,
    _listeners: Vec<EventListener>,
}

pub enum Message {
    Act(Action),
    Hear(Reply, Vec<Blob>),
    FirstRowsPainted,
    Rested,
    WriteUrl,
}

impl Component for App {
    type Message = Message;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let act = context.link().callback(Message::Act);
        let link = context.link().clone();
        let has_shortcuts = move || {
            link.get_component()
                .is_some_and(|app| app.state.preferences.is_on(Switch::Shortcuts))
        };
        let mut app = Self {
            state: State::new(history::base(), preferences::read(), input::width()),
            worker: None,
            held_replies: None,
            url: history::Writer::default(),
            url_timer: None,
            toast_timer: None,
            place_timer: None,
            fetch: None,
            clipboard: output::Clipboard::default(),
            _listeners: input::listen(&act, has_shortcuts),
            act,
        };
        app.carry_out(Effect::RestartWorker, context);
        Component::update(&mut app, context, Message::Act(history::navigation()));
        if !app.state.is_loading() {
            app.post(&Request::WarmUp, &[]);
        }
        app
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let must_draw = match message {
            Message::Act(action) => {
                self.note_place_before(&action, context);
                self.state.act(action)
            }
            Message::Hear(reply, blobs) => self.hear(reply, blobs, context),
            Message::FirstRowsPainted => {
                let held = self.held_replies.take().into_iter().flatten();
                held.fold(false, |must_draw, (reply, blobs)| {
                    self.hear(reply, blobs, context) | must_draw
                })
            }
            Message::Rested => {
                self.place_timer = None;
                self.state.act(LinkAction::NotePlace)
            }
            Message::WriteUrl => {
                self.url_timer = None;
                false
            }
        };
        for effect in self.state.take_effects() {
            self.carry_out(effect, context);
        }
        if self.url_timer.is_none() || !self.state.is_typing() {
            self.write_url(context);
        }
        must_draw
    }

    fn view(&self, _: &Context<Self>) -> Html {
        components::page(&self.state, &self.act)
    }
}

impl App {
    fn hear(&mut self, reply: Reply, blobs: Vec<Blob>, context: &Context<Self>) -> bool {
        if let Some(held) = &mut self.held_replies {
            held.push((reply, blobs));
            return false;
        }
        if matches!(reply, Reply::FirstRows(_)) {
            self.held_replies = Some(Vec::new());
            context.link().send_future(async {
                paint::next_paint().await;
                Message::FirstRowsPainted
            });
        }
        self.state.hear(reply, blobs)
    }

    fn carry_out(&mut self, effect: Effect, context: &Context<Self>) {
        let act = self.act.clone();
        match effect {
            Effect::Post(request, blobs) => self.post(&request, &blobs),
            Effect::Show(target) => self.post(&self.state.show_request(target), &[]),
            Effect::RestartWorker => {
                let on_reply = context
                    .link()
                    .callback(|(reply, blobs)| Message::Hear(reply, blobs));
                (self.worker, self.held_replies) = (None, None);
                self.worker = Connection::start(on_reply, act);
            }
            Effect::AwaitPaint => spawn_local(async move {
                paint::next_paint().await;
                act.emit(WorkerAction::Painted.into());
            }),
            Effect::ReadLocation => act.emit(history::navigation()),
            Effect::GoBack => history::back(),
            Effect::AwaitRest => {
                self.place_timer = Some(later(REST_MILLISECONDS, Message::Rested, context))
            }
            // Writing the URL costs as much as drawing.
            Effect::AwaitPauseInTyping if self.url.is_in_a_run() => self.write_url_later(context),
            Effect::AwaitPauseInTyping => {}
            Effect::FillFilterBox(text) => {
                input::filter().iter().for_each(|it| it.set_value(&text))
            }
            Effect::Fetch(url) => {
                let (fetching, handle) = abortable(async move {
                    let response = fetch::fetch(&url).await;
                    act.emit(UrlAction::Fetched(url, response).into());
                });
                self.fetch = Some(handle);
                spawn_local(async { _ = fetching.await });
            }
            Effect::AbortFetch => self.fetch.take().iter().for_each(AbortHandle::abort),
            Effect::ChooseFiles => click(components::FILE_INPUT),
            Effect::ChooseFolder => click(components::FOLDER_INPUT),
            Effect::ExpectCopy => self.clipboard.expect(),
            Effect::Copy { text, name } => {
                let copying = self.clipboard.copy(&text);
                spawn_local(async move {
                    let text = match copying.await {
                        true => format!("{name} copied"),
                        false => COPY_REFUSED.into(),
                    };
                    act.emit(NoticeAction::Say(text).into());
                });
            }
            Effect::PersistStorage => output::persist_storage(),
            Effect::Download(name, blob) => _ = output::download(&name, &blob),
            Effect::Remember(key, value) => {
                if !preferences::store(key, &value) && !value.is_empty() {
                    act.emit(NoticeAction::Say(STORAGE_REFUSED.into()).into());
                }
            }
            Effect::TimeToast(time) => {
                let hide = Message::Act(NoticeAction::HideToast.into());
                self.toast_timer = Some(later(time, hide, context));
            }
        }
    }

    fn post(&self, request: &Request, blobs: &[Blob]) {
        self.worker.iter().for_each(|it| it.post(request, blobs));
    }

    /// Browsers limit how often the history can be written, so the reader's place is written only when
    /// they come to rest, or before they do something that may leave the current entry.
    fn note_place_before(&mut self, action: &Action, context: &Context<Self>) {
        match action {
            Action::List(_) => {}
            // The browser has already left the entry.
            Action::Link(LinkAction::Navigated(_)) => self.place_timer = None,
            _ if self.place_timer.take().is_some() && self.url_timer.is_none() => {
                self.state.act(LinkAction::NotePlace);
                self.write_url(context);
            }
            _ => {}
        }
    }

    fn write_url_later(&mut self, context: &Context<Self>) {
        self.url_timer = Some(later(
            history::PAUSE_MILLISECONDS,
            Message::WriteUrl,
            context,
        ));
    }

    fn write_url(&mut self, context: &Context<Self>) {
        self.url_timer = None;
        let (title, current) = (title(&self.state), history::current());
        match self.state.location().filter(|new| *new != current) {
            Some(new) if self.url.may_write() => {
                let is_step = self.state.take_step(&new, &current);
                self.url.write(&new, is_step);
            }
            Some(_) => self.write_url_later(context),
            None => {}
        }
        if document().title() != title {
            document().set_title(&title);
        }
    }
}

fn later(milliseconds: u32, message: Message, context: &Context<App>) -> Timeout {
    let link = context.link().clone();
    Timeout::new(milliseconds, move || link.send_message(message))
}

fn title(state: &State) -> String {
    let files = match &state.summary.files[..] {
        [] => return "changeline".into(),
        [only] => only.file.name.clone(),
        [first, others @ ..] => format!("{} and {} more", first.file.name, others.len()),
    };
    let query = state.view.query.trim();
    let separator = if query.is_empty() { "" } else { " · " };
    visible(&format!("{query}{separator}{files} · changeline")).into()
}

fn click(id: &str) {
    if let Some(element) = document().get_element_by_id(id) {
        element.unchecked_ref::<HtmlElement>().click();
    }
}
