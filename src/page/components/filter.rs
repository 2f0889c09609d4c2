//! The filter box, with its suggestions and its hint for a query that can't be read.
//!
//! The field is not given a `value` attribute. Yew can render with props from before the latest key
//! press, and would then take that key's letter out again.

use std::rc::Rc;

use model::{fold, visible};
use protocol::{
    Suggestion,
    query::{Completion, QueryError, completion_at, parse},
};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{Act, icon_button, on, truth};
use crate::{
    browser::input::FILTER,
    state::{FilterAction, ListAction},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub query: String,
    pub error: Option<QueryError>,
    pub suggestions: Option<Rc<(Completion, Vec<Suggestion>)>>,
    pub act: Act,
}

#[derive(Default)]
pub struct Filter {
    input: NodeRef,
    /// What is at the caret; only suggestions for this are shown.
    completion: Option<Completion>,
    active: Option<usize>,
}

pub enum Message {
    Input,
    Key(KeyboardEvent),
    Choose(usize),
}

impl Component for Filter {
    type Message = Message;
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self::default()
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let (props, Some(input)) = (context.props(), self.input.cast::<HtmlInputElement>()) else {
            return false;
        };
        match message {
            Message::Input => {
                self.typed(&input, &props.act);
                // There is no need to render now, since the results will cause that in a moment.
                false
            }
            Message::Choose(index) => {
                self.choose(index, &input, props);
                false
            }
            Message::Key(event) => self.key(&event, &input, props),
        }
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (props, link) = (context.props(), context.link());
        let suggestions = self.suggestions(props);
        let option = |(index, suggestion): (usize, &Suggestion)| {
            let onmousedown = link.callback(move |event: MouseEvent| {
                event.prevent_default();
                Message::Choose(index)
            });
            html! {
                <li role="option" id={format!("suggestion-{index}")} aria-selected={truth(self.active == Some(index))} {onmousedown}>
                    <code>{ visible(&suggestion.text).into_owned() }</code>
                    <span>{ suggestion.detail.clone() }</span>
                </li>
            }
        };
        let is_open = !suggestions.is_empty();
        let act = props.act.clone();
        // Leaving the box is done here and not through a message. Yew may delay a message until after
        // the next key, and that key would then be typed into the box.
        let onkeydown = link.batch_callback(move |event: KeyboardEvent| {
            if is_open {
                return Some(Message::Key(event));
            }
            leave_on(&event, &act);
            None
        });
        html! {
            <div class="filter i-search" role="search">
                <input
                    id={FILTER} ref={self.input.clone()} type="search" aria-label="Filter"
                    placeholder="Filter: words, [Tag], -is:nfc …" ~defaultValue={props.query.clone()}
                    autocomplete="off" autocapitalize="off" autocorrect="off" spellcheck="false" enterkeyhint="search"
                    aria-autocomplete="list" aria-controls={is_open.then_some("suggestions")}
                    aria-activedescendant={self.active.filter(|_| is_open).map(|index| format!("suggestion-{index}"))}
                    aria-invalid={truth(props.error.is_some())} aria-describedby="filter-hint"
                    oninput={link.callback(|_| Message::Input)} {onkeydown}
                    onblur={on(&props.act, FilterAction::StopTyping)}
                />
                if props.query.is_empty() {
                    <kbd aria-hidden="true">{ "/" }</kbd>
                } else {
                    { icon_button("icon i-close", "Clear", None, &props.act, FilterAction::Set(String::new())) }
                }
                <div class="filter-popup">
                    if is_open {
                        <ul id="suggestions" role="listbox" aria-label="Suggestions">{ for suggestions.iter().enumerate().map(option) }</ul>
                    }
                    <div id="filter-hint" aria-live="polite">{ props.error.as_ref().filter(|_| !is_open).map(|error| hint(&props.query, error)) }</div>
                </div>
            </div>
        }
    }
}

impl Filter {
    fn suggestions<'a>(&self, props: &'a Props) -> &'a [Suggestion] {
        let Some((asked, all)) = props.suggestions.as_deref() else {
            return &[];
        };
        let written = || {
            let query = parse(props.query.get(asked.span.clone())?).ok()?;
            Some(fold(&query.terms().first()?.to_string()))
        };
        match &all[..] {
            _ if Some(asked) != self.completion.as_ref() => &[],
            [only] if written() == Some(fold(&only.text)) => &[],
            all => all,
        }
    }

    fn typed(&mut self, input: &HtmlInputElement, act: &Act) {
        let text = input.value();
        let units = input.selection_start().ok().flatten().unwrap_or_default() as usize;
        let before = text.chars().scan(0, |seen, letter| {
            *seen += letter.len_utf16();
            (*seen <= units).then_some(letter.len_utf8())
        });
        (self.completion, self.active) = (completion_at(&text, before.sum()), None);
        act.emit(FilterAction::Type(text, self.completion.clone()).into());
    }

    fn choose(&mut self, index: usize, input: &HtmlInputElement, props: &Props) -> Option<()> {
        let chosen = &self.suggestions(props).get(index)?.text;
        let span = self.completion.clone()?.span;
        let text = input.value();
        let (before, after) = (text.get(..span.start)?, text.get(span.end..)?);
        let space = if chosen.ends_with(':') || !after.is_empty() {
            ""
        } else {
            " "
        };
        let start = format!("{before}{chosen}{space}");
        let caret = start.encode_utf16().count() as u32;
        input.set_value(&(start + after));
        input.set_selection_range(caret, caret).ok()?;
        self.typed(input, &props.act);
        Some(())
    }

    /// Returns whether to draw again.
    fn key(&mut self, event: &KeyboardEvent, input: &HtmlInputElement, props: &Props) -> bool {
        let count = if input.value() == props.query {
            self.suggestions(props).len()
        } else {
            0
        };
        let active = self.active.filter(|_| count > 0);
        match (event.key().as_str(), active) {
            _ if event.is_composing() => return false,
            ("ArrowDown", _) if count > 0 => {
                self.active = Some(active.map_or(0, |index| (index + 1) % count))
            }
            ("ArrowUp", _) if count > 0 => {
                self.active = Some((active.unwrap_or(0) + count - 1) % count)
            }
            ("Enter" | "Tab", Some(index)) => {
                event.prevent_default();
                self.choose(index, input, props);
                return false;
            }
            ("Escape", _) if count > 0 => self.completion = None,
            _ => {
                leave_on(event, &props.act);
                return false;
            }
        }
        event.prevent_default();
        true
    }
}

/// Goes on to the list, if the key asks for that.
fn leave_on(event: &KeyboardEvent, act: &Act) {
    if matches!(event.key().as_str(), "Enter" | "ArrowDown" | "Escape") && !event.is_composing() {
        _ = event.target_unchecked_into::<HtmlInputElement>().blur();
        act.emit(ListAction::MoveCursor(0).into());
        event.prevent_default();
    }
}

fn hint(query: &str, error: &QueryError) -> Html {
    let part = |range| visible(query.get(range).unwrap_or_default()).into_owned();
    html! {
        <p class="filter-hint">
            <code>{ part(0..error.span.start) }<b>{ part(error.span.clone()) }</b>{ part(error.span.end..query.len()) }</code>
            { error.hint.clone() }
        </p>
    }
}
