//! The filter box, with its suggestions and its hint for a query that can't be read.
//!
//! The field is not given a `value` attribute. Yew can render with props from before the latest key
//! press, and would then take that key's letter out again.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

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

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub query: String,
    pub error: Option<QueryError>,
    pub suggestions: Option<Rc<(Completion, Vec<Suggestion>)>>,
    pub act: Act,
}

/// Events change this at once, and not through Yew's messages. Yew may delay a message until after
/// the next key, which would then go to the wrong place.
#[derive(Default)]
struct Field {
    input: NodeRef,
    /// What is at the caret; only suggestions for this are shown.
    completion: RefCell<Option<Completion>>,
    active: Cell<Option<usize>>,
}

#[function_component]
pub fn Filter(props: &Props) -> Html {
    let (field, drawing) = (use_memo((), |()| Field::default()), use_force_update());
    let (suggestions, active) = (field.suggestions(props), field.active.get());
    let option = |(index, suggestion): (usize, &Suggestion)| {
        let (field, props) = (field.clone(), props.clone());
        let onmousedown = move |event: MouseEvent| {
            event.prevent_default();
            field.choose(index, &props);
        };
        html! {
            <li role="option" id={format!("suggestion-{index}")} aria-selected={truth(active == Some(index))} {onmousedown}>
                <code>{ visible(&suggestion.text).into_owned() }</code>
                <span>{ suggestion.detail.clone() }</span>
            </li>
        }
    };
    let is_open = !suggestions.is_empty();
    // There is no need to draw after typing, since the results will cause that in a moment.
    let oninput = {
        let (field, act) = (field.clone(), props.act.clone());
        move |event: InputEvent| field.typed(&event.target_unchecked_into(), &act)
    };
    let onkeydown = {
        let (field, props) = (field.clone(), props.clone());
        move |event: KeyboardEvent| {
            if field.key(&event, &props) {
                drawing.force_update();
            }
        }
    };
    html! {
        <div class="filter i-search" role="search">
            <input
                id={FILTER} ref={field.input.clone()} type="search" aria-label="Filter"
                placeholder="Filter by words, [tag], author:name or path:folder" ~defaultValue={props.query.clone()}
                autocomplete="off" autocapitalize="off" autocorrect="off" spellcheck="false" enterkeyhint="search"
                aria-autocomplete="list" aria-controls={is_open.then_some("suggestions")}
                aria-activedescendant={active.filter(|_| is_open).map(|index| format!("suggestion-{index}"))}
                aria-invalid={truth(props.error.is_some())} aria-describedby="filter-hint"
                {oninput} {onkeydown}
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

impl Field {
    fn suggestions<'a>(&self, props: &'a Props) -> &'a [Suggestion] {
        let Some((asked, all)) = props.suggestions.as_deref() else {
            return &[];
        };
        let written = || {
            let query = parse(props.query.get(asked.span.clone())?).ok()?;
            Some(fold(&query.terms().first()?.to_string()))
        };
        match &all[..] {
            _ if Some(asked) != self.completion.borrow().as_ref() => &[],
            [only] if written() == Some(fold(&only.text)) => &[],
            all => all,
        }
    }

    fn typed(&self, input: &HtmlInputElement, act: &Act) {
        let text = input.value();
        let units = input.selection_start().ok().flatten().unwrap_or_default() as usize;
        let before = text.chars().scan(0, |seen, letter| {
            *seen += letter.len_utf16();
            (*seen <= units).then_some(letter.len_utf8())
        });
        let completion = completion_at(&text, before.sum());
        self.completion.replace(completion.clone());
        self.active.set(None);
        act.emit(FilterAction::Type(text, completion).into());
    }

    fn choose(&self, index: usize, props: &Props) -> Option<()> {
        let input: HtmlInputElement = self.input.cast()?;
        let chosen = &self.suggestions(props).get(index)?.text;
        let span = self.completion.borrow().clone()?.span;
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
        self.typed(&input, &props.act);
        Some(())
    }

    /// Returns whether to draw again.
    fn key(&self, event: &KeyboardEvent, props: &Props) -> bool {
        let input: HtmlInputElement = event.target_unchecked_into();
        let count = if input.value() == props.query {
            self.suggestions(props).len()
        } else {
            0
        };
        let active = self.active.get().filter(|_| count > 0);
        match (event.key().as_str(), active) {
            _ if event.is_composing() => return false,
            ("ArrowDown", _) if count > 0 => {
                let next = active.map_or(0, |index| (index + 1) % count);
                self.active.set(Some(next));
            }
            ("ArrowUp", _) if count > 0 => {
                let previous = (active.unwrap_or(0) + count - 1) % count;
                self.active.set(Some(previous));
            }
            ("Enter" | "Tab", Some(index)) => {
                event.prevent_default();
                self.choose(index, props);
                return false;
            }
            ("Escape", _) if count > 0 => _ = self.completion.take(),
            ("Enter" | "ArrowDown" | "Escape", _) => {
                event.prevent_default();
                _ = input.blur();
                props.act.emit(ListAction::MoveCursor(0).into());
                return false;
            }
            _ => return false,
        }
        event.prevent_default();
        true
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
