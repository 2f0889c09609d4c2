//! An open row: the message as prose, code and trailers, its paths, and what can be done with it.

use std::rc::Rc;

use model::{Correction, counted};
use protocol::{Body, BodyBlock, Relation, Row, Shape, Split};
use yew::prelude::*;

use super::{Act, button, changes::changed_files, on_single_click, suspect, text::spans, truth};
use crate::state::{Dialog, ExportAction, RowAction, SettingAction};

/// The side pane takes these too.
#[derive(PartialEq, Properties)]
pub struct Props {
    pub row: Rc<Row>,
    pub act: Act,
}

#[function_component]
pub fn OpenBody(Props { row, act }: &Props) -> Html {
    let is_raw = use_state(|| false);
    let Some(body) = &row.body else {
        return Html::default();
    };
    let address = || row.address.clone();
    let flip_raw = {
        let is_raw = is_raw.clone();
        move |_| is_raw.set(!*is_raw)
    };
    html! {
        <div class="body">
            if *is_raw {
                <pre class="raw">{ body.raw.clone() }</pre>
            } else {
                { for body.blocks.iter().map(|one| block(one, act)) }
            }
            { changed_files(&body.changed_files, &row.address, act) }
            { paths(body, act) }
            if body.shortened {
                <p class="starts">{ button("link", "Show more of this commit", act, RowAction::ShowMore(address())) }</p>
            }
            { for row.relations.iter().map(|one| relation(one, act)) }
            <div class="body-actions">
                { super::urls::diff_button(row, act) }
                <button type="button" class="quiet" aria-pressed={truth(*is_raw)} onclick={flip_raw}>{ "Raw" }</button>
                { button("quiet", "Copy", act, ExportAction::CopyMessage(address())) }
                { button("quiet", "Note", act, Dialog::note(row)) }
                { button("quiet", "Get link", act, Dialog::share(Some(address()))) }
                { suspect::actions(row, act) }
                if let Some(at) = body.join {
                    { correction("Join with previous", Correction { at, starts: false }, act) }
                }
                if body.files.len() > 1 {
                    <span>{ format!("In {}", body.files.join(", ")) }</span>
                }
            </div>
        </div>
    }
}

fn block(block: &BodyBlock, act: &Act) -> Html {
    let text = spans(&block.spans, act);
    let split = block.split.map(|Split { at, was_close_call }| {
        let class = if was_close_call { "split is-doubtful" } else { "split" };
        html! { <div {class}>{ correction("Start a new commit here", Correction { at, starts: true }, act) }</div> }
    });
    let class = |name: &'static str| classes!(name, block.starts_paragraph.then_some("starts"));
    let content = match &block.shape {
        Shape::Code => html! { <pre class={class("code")} tabindex="0">{ text }</pre> },
        Shape::Trailer(key) => {
            html! { <dl class={class("trailer")}><dt>{ spans(key, act) }</dt><dd>{ text }</dd></dl> }
        }
        shape => {
            let name = match shape {
                Shape::Lines => "lines",
                Shape::Item => "item",
                Shape::Quote => "quote",
                _ => "prose",
            };
            html! { <p class={class(name)} dir="auto">{ text }</p> }
        }
    };
    html! { <>{ split }{ content }</> }
}

fn correction(label: &'static str, correction: Correction, act: &Act) -> Html {
    html! { <button type="button" class="quiet" onclick={on_single_click(act, SettingAction::Correct(correction))}>{ label }</button> }
}

fn paths(body: &Body, act: &Act) -> Html {
    html! {
        if !body.paths.is_empty() {
            <ul class="paths starts" aria-label={counted(body.paths.len(), "changed path")}>
                { for body.paths.iter().map(|path| html! { <li>{ spans(path, act) }</li> }) }
            </ul>
        }
    }
}

fn relation(relation: &Relation, act: &Act) -> Html {
    let other = match &relation.other {
        Some((address, subject)) => button(
            "link",
            subject.clone(),
            act,
            RowAction::JumpTo(address.clone()),
        ),
        None => "a commit that is absent from the loaded files".into(),
    };
    html! { <p class="relation"><span>{ relation.role.words() }</span>{ " " }{ other }</p> }
}
