//! The help panel: how each job is done, queries to click, the keys, and the page's words.

use yew::prelude::*;

use super::{Act, button, closing, on, switch};
use crate::{
    keys::SHORTCUTS,
    state::{FilterAction, PreferenceAction, State, Switch},
};

type Entries = &'static [(&'static str, &'static str)];

#[rustfmt::skip]
const JOBS: Entries = &[
    ("Read and share", "Drop or paste a Changes page, a git log or a repository's folder. Click a tag or type to filter, then press Share."),
    ("Find the culprit", "Drop the failed build's log, or a zip of its logs, beside its commits. They are ranked, with reasons. Diffs (git log -p) help a lot."),
    ("Prove it by bisecting", "Press Bisect. Build the commit that it names, and say Good or Bad, until one is left. It works without a log too."),
    ("Pick from upstream", "Drop the repository and turn on Compare, or drop a log of each branch. Export then gives the cherry-pick command."),
    ("Write release notes", "Drop the repository and choose From and To, or click a release in a log. Then press Release notes."),
];

#[rustfmt::skip]
const COMMON_QUERIES: Entries = &[
    ("vector cost", "Both words, in any letter case"),
    ("\"null check\" -test", "The phrase, and not the word"),
    ("[X86] OR [ARM]", "Either tag"),
    ("author:team", "Text in the author's name"),
    ("path:^docs/", "Changed paths that start so"),
    ("diff:timeout", "Text in a changed line"),
    ("since:7d", "Landed in the last week"),
    ("range:v1.0..v1.1", "Between two releases or commits"),
];

#[rustfmt::skip]
const OTHER_QUERIES: Entries = &[
    ("tag:clang*", "Tags that start so"),
    ("-(test OR typo)", "Neither word"),
    ("/v[48]x32/", "A regular expression"),
    ("subject:fix body:crash", "Text in just that part"),
    ("reviewer:team", "Text in an approval"),
    ("path:*.td", "Changed paths that fit the pattern"),
    ("added:malloc", "Text in an added line; removed: too"),
    ("since:2021-05 until:2022", "Landed between those dates"),
    ("-is:nfc", "Not marked \"no functional change\""),
    ("is:reverted", "Reverted and never brought back"),
    ("-is:cancelled", "The net changes"),
    ("is:breaking", "Says that it is a breaking change"),
    ("file:upstream -is:picked", "What your branch lacks"),
    ("is:unfixed OR is:needed", "Picked without its fix, and that fix"),
    ("only:build-813", "In that file and no other"),
    ("is:starred OR -is:reviewed", "What is left to look at"),
    ("note:flaky", "Text in a note"),
    ("is:uncertain", "Where a commit's start was a close call"),
    ("ref:D101923", "Refers to that review or bug"),
    ("id:2989a", "The start of a hash"),
];

#[rustfmt::skip]
const WORDS: Entries = &[
    ("Tag", "A label that starts a subject, such as [X86] or docs:. It isn't a git tag, which shows as a release."),
    ("A folder in a tag's place", "A guess, for a commit with no tag: most of its files are there."),
    ("NFC", "Short for \"no functional change\", as the commit's author says."),
    ("Revert, reland", "A revert undoes a commit, and a reland brings it back. Net changes leaves out those that cancel."),
    ("Picked", "Another loaded branch has the same change under another hash."),
];

pub fn help(state: &State, act: &Act) -> Html {
    let has_shortcuts = state.preferences.is_on(Switch::Shortcuts);
    let flip_shortcuts = on(act, PreferenceAction::Flip(Switch::Shortcuts));
    let entry = |term: Html, meaning: &'static str| html! { <div><dt>{ term }</dt><dd>{ meaning }</dd></div> };
    let explained = |entries: Entries| {
        html! { <dl class="explained">{ for entries.iter().map(|&(term, meaning)| entry(term.into(), meaning)) }</dl> }
    };
    let query = |&(query, meaning): &(&'static str, _)| {
        // With no files there is no filter to try it in.
        let shown = match state.is_empty() {
            true => html! { <code>{ query }</code> },
            false => button(
                "link",
                query,
                &closing(act),
                FilterAction::Set(query.into()),
            ),
        };
        entry(shown, meaning)
    };
    let queries =
        |entries: Entries| html! { <dl class="examples">{ for entries.iter().map(query) }</dl> };
    let shortcut = |(keys, meaning): (&[&'static str], _)| {
        let keys = keys.iter().map(|&key| html! { <kbd>{ key }</kbd> });
        entry(keys.collect(), meaning)
    };
    html! {
        <div class="help">
            <section tabindex="-1" autofocus=true>
                <h3>{ "What you can do" }</h3>
                { explained(JOBS) }
                <details class="fold"><summary>{ "What the words mean" }</summary>{ explained(WORDS) }</details>
            </section>
            <section>
                <h3>{ "Filters" }</h3>
                { queries(COMMON_QUERIES) }
                <details class="fold"><summary>{ "More filters" }</summary>{ queries(OTHER_QUERIES) }</details>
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
    use super::{COMMON_QUERIES, OTHER_QUERIES};

    #[test]
    fn every_example_is_a_query() {
        for (example, _) in [COMMON_QUERIES, OTHER_QUERIES].concat() {
            assert_eq!(protocol::query::parse(example).err(), None, "{example}");
        }
    }
}
