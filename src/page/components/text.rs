//! Commit text as nodes. It is only ever set as text, so nothing in it can become markup.

use protocol::{Href, Span};
use yew::prelude::*;

use super::{Act, button};
use crate::state::Action;

pub fn spans(spans: &[Span], act: &Act) -> Html {
    spans.iter().map(|one| span(one, act)).collect()
}

fn span(span: &Span, act: &Act) -> Html {
    if let Some(Href::Commit(address)) = &span.link {
        let class = if span.matched {
            "link jump is-matched"
        } else {
            "link jump"
        };
        return button(
            class,
            span.text.clone(),
            act,
            Action::JumpTo(address.clone()),
        );
    }
    let mut node = Html::from(span.text.clone());
    if span.matched {
        node = html! { <mark>{ node }</mark> };
    }
    if span.code {
        node = html! { <code>{ node }</code> };
    }
    match &span.link {
        Some(Href::Web(url)) => outward("", url, node),
        _ => node,
    }
}

pub fn outward(class: &'static str, url: &str, content: Html) -> Html {
    html! { <a {class} href={url.to_owned()} target="_blank" rel="noopener noreferrer">{ content }</a> }
}
