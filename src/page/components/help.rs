//! The help panel: queries to click, and the keys.

use yew::prelude::*;

use super::{Act, button, closing, on, switch};
use crate::{
    keys::SHORTCUTS,
    state::{FilterAction, PreferenceAction, State, Switch},
};

#[rustfmt::skip]
const EXAMPLES: &[(&str, &str)] = &[
    ("vector cost", "Both words, anywhere, in any letter case"),
    ("\"null check\"", "The phrase, even across a line break"),
    ("[X86] OR [ARM] -is:nfc", "Either tag, and not NFC"),
    ("tag:clang*", "Tags that start so"),
    ("-(test OR typo)", "Neither word"),
    ("/v[48]x32/", "A regular expression"),
    ("subject:fix body:crash", "Text in just that part"),
    ("author:team", "Text in the author's name; reviewer: too"),
    ("path:^docs/", "Changed paths that start so; without ^, anywhere"),
    ("path:*.td", "Changed paths that fit the pattern"),
    ("diff:timeout", "Text in a changed line; added: and removed: too"),
    ("is:reverted", "Reverted and never relanded"),
    ("-is:cancelled", "The net changes"),
    ("file:upstream -is:picked", "What your branch lacks"),
    ("is:unfixed OR is:needed", "Picked without its fix, and that fix"),
    ("is:breaking", "Says that it is a breaking change"),
    ("is:starred OR -is:reviewed", "What is left to look at"),
    ("note:flaky", "Text in a note"),
    ("is:uncertain", "Where a commit's start was a close call"),
    ("ref:D101923", "Refers to that review or bug; id: finds a hash"),
    ("since:7d", "Landed in the last week; since:2021-05 until:2022 too"),
    ("range:v1.0..v1.1", "Between two releases, builds or commits"),
    ("only:build-813", "In that file and no other; file: for all of it"),
];

pub fn help(state: &State, act: &Act) -> Html {
    let has_shortcuts = state.preferences.is_on(Switch::Shortcuts);
    let flip_shortcuts = on(act, PreferenceAction::Flip(Switch::Shortcuts));
    let entry = |term: Html, meaning: &'static str| html! { <div><dt>{ term }</dt><dd>{ meaning }</dd></div> };
    let example = |(query, meaning): (&'static str, _)| {
        let try_it = FilterAction::Set(query.into());
        entry(button("link", query, &closing(act), try_it), meaning)
    };
    let shortcut = |(keys, meaning): (&[&'static str], _)| {
        let keys = keys.iter().map(|&key| html! { <kbd>{ key }</kbd> });
        entry(keys.collect(), meaning)
    };
    html! {
        <div class="help">
            <section>
                <h3>{ "Queries: click one to try it" }</h3>
                <dl class="examples">{ for EXAMPLES.iter().copied().map(example) }</dl>
            </section>
            <section>
                <h3>{ "Keys" }</h3>
                <dl class="keys">{ for SHORTCUTS.map(shortcut) }</dl>
                { switch("Single-key shortcuts", "Turn off if they get in the way of speech input", has_shortcuts, flip_shortcuts) }
            </section>
        </div>
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_example_is_a_query() {
        for (example, _) in super::EXAMPLES {
            assert_eq!(protocol::query::parse(example).err(), None, "{example}");
        }
    }
}
