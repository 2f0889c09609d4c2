//! The dialog that lists the view's link patterns, and adds one.

use model::LinkPattern;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{Act, button, icon_button, on_some};
use crate::state::SettingAction;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub patterns: Vec<LinkPattern>,
    pub act: Act,
}

#[function_component]
pub fn LinkPatterns(Props { patterns, act }: &Props) -> Html {
    let fields = [use_node_ref(), use_node_ref()];
    let complaint = use_state(|| None);
    let (inputs, before, complain) = (fields.clone(), patterns.clone(), complaint.setter());
    let onsubmit = on_some(act, move |event: SubmitEvent| {
        event.prevent_default();
        let (written, url): (HtmlInputElement, HtmlInputElement) =
            (inputs[0].cast()?, inputs[1].cast()?);
        let pattern = LinkPattern::new(written.value().trim(), url.value().trim());
        complain.set(pattern.as_ref().err().copied());
        let action = adding(&before, &[pattern.ok()?]);
        written.set_value("");
        url.set_value("");
        Some(action)
    });
    let listed = |pattern: &LinkPattern| {
        let mut others = patterns.clone();
        others.retain(|other| other != pattern);
        html! {
            <li>
                <div><code>{ pattern.written() }</code><span class="aside noted">{ pattern.url().to_owned() }</span></div>
                { icon_button("icon i-close", format!("Remove {}", pattern.written()), None, act, SettingAction::SetLinkPatterns(others)) }
            </li>
        }
    };
    let preset = |(name, preset): (&str, &[LinkPattern])| {
        let add = adding(patterns, preset);
        button("quiet", format!("Add {name}'s"), act, add)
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
fn adding(patterns: &[LinkPattern], new: &[LinkPattern]) -> SettingAction {
    let kept = patterns
        .iter()
        .filter(|old| new.iter().all(|new| new.written() != old.written()));
    SettingAction::SetLinkPatterns(kept.chain(new).cloned().collect())
}
