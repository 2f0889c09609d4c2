//! The dialog that lists the view's link patterns, and adds one.

use model::LinkPattern;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{Act, button, icon_button};
use crate::state::Action;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub patterns: Vec<LinkPattern>,
    pub act: Act,
}

#[function_component]
pub fn LinkPatterns(Props { patterns, act }: &Props) -> Html {
    let fields = [use_node_ref(), use_node_ref()];
    let complaint = use_state(|| None);
    let onsubmit = {
        let (fields, patterns, act, complain) = (
            fields.clone(),
            patterns.clone(),
            act.clone(),
            complaint.setter(),
        );
        move |event: SubmitEvent| {
            event.prevent_default();
            let [Some(written), Some(url)] =
                fields.each_ref().map(NodeRef::cast::<HtmlInputElement>)
            else {
                return;
            };
            let pattern = LinkPattern::new(written.value().trim(), url.value().trim());
            complain.set(pattern.as_ref().err().copied());
            if let Ok(pattern) = pattern {
                act.emit(adding(&patterns, &[pattern]));
                written.set_value("");
                url.set_value("");
            }
        }
    };
    let listed = |pattern: &LinkPattern| {
        let others = patterns
            .iter()
            .filter(|other| *other != pattern)
            .cloned()
            .collect();
        html! {
            <li>
                <div><code>{ pattern.written() }</code><span class="aside noted">{ pattern.url().to_owned() }</span></div>
                { icon_button("icon i-close", format!("Remove {}", pattern.written()), None, act, Action::SetLinkPatterns(others)) }
            </li>
        }
    };
    let preset = |(name, preset): (&str, &[LinkPattern])| {
        button(
            "quiet",
            format!("Add {name}'s"),
            act,
            adding(patterns, preset),
        )
    };
    let [written, url] = fields;
    html! {
        <form class="link-patterns" {onsubmit}>
            <p class="aside">{ "{n} stands for a number, {id} for a word, and {key} for any key such as SHOP-25. Patterns travel in links and saved files." }</p>
            <ul class="exports">{ for patterns.iter().map(listed) }</ul>
            if patterns.len() < LinkPattern::MOST {
                <div class="field">
                    <input ref={written} type="text" aria-label="Pattern" placeholder="SHOP-{n}" />
                    <input ref={url} type="text" aria-label="Web address" placeholder="https://example.org/browse/SHOP-{n}" />
                    <button class="button primary">{ "Add" }</button>
                </div>
                <p class="complaint" aria-live="polite">{ *complaint }</p>
                <div class="field">{ for LinkPattern::PRESETS.map(preset) }</div>
            }
        </form>
    }
}

/// A new pattern replaces one that is written the same way.
fn adding(patterns: &[LinkPattern], new: &[LinkPattern]) -> Action {
    let kept = patterns
        .iter()
        .filter(|old| new.iter().all(|new| new.written() != old.written()));
    Action::SetLinkPatterns(kept.chain(new).cloned().collect())
}
