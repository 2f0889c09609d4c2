//! Commit text as nodes. It is only ever set as text, so nothing in it can become markup.

use protocol::{Href, Span};
use yew::prelude::*;

use super::{Act, button};
use crate::state::RowAction;

pub fn spans(spans: &[Span], act: &Act) -> Html {
    spans.iter().map(|one| span(one, act)).collect()
}

fn span(span: &Span, act: &Act) -> Html {
    if let Some(Href::Commit(address)) = &span.link {
        let jump = RowAction::JumpTo(address.clone());
        return match span.matched {
            true => button("link jump is-matched", span.text.clone(), act, jump),
            false => button("link jump", span.text.clone(), act, jump),
        };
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
