//! The bar above a repository's commits, with the pickers for "from" and "to".

use std::rc::Rc;

use model::{repository_text, visible};
use protocol::repository::{Need, Range, Repository, Scope};
use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use super::{Act, button, on, switch, use_focused};
use crate::state::{Choice, FileAction, RepositoryAction, State};

/// The value of the option that asks for a hash. No ref can have this name.
const TYPED: &str = "?";

pub fn bar(state: &State, act: &Act) -> Html {
    let Some((repository, choice)) = state.repository.open().zip(state.repository.choice(state))
    else {
        return closed(state, act);
    };
    let Range { from, to } = choice.range.clone();
    let choose = |change: fn(&mut Range, String)| {
        let choice = choice.clone();
        act.reform(move |end| {
            let mut choice = choice.clone();
            change(&mut choice.range, end);
            RepositoryAction::Choose(choice).into()
        })
    };
    let flipped = Choice {
        compares: !choice.compares,
        ..choice.clone()
    };
    let swapped = choice.range.reversed().map(|range| Choice {
        range,
        ..choice.clone()
    });
    let (is_idle, to_read) = (state.work.is_idle(), state.summary.to_read);
    html! {
        <div class="repository" role="group" aria-label="Repository">
            <b><bdi>{ visible(&repository.name).into_owned() }</bdi></b>
            <Picker
                label="From" {repository} chosen={from.clone().unwrap_or_default()} may_be_empty=true
                on_choose={choose(|range, end| range.from = Some(end).filter(|it| !it.is_empty()))}
            />
            <Picker label="To" {repository} chosen={to} may_be_empty=false on_choose={choose(|range, end| range.to = end)} />
            if let Some(swapped) = swapped {
                { switch("Compare", "Also list what only “From” has, and find the commits that both have picked", choice.compares, on(act, RepositoryAction::Choose(flipped))) }
                if state.summary.total == 0 && is_idle && swapped != choice {
                    { button("link", "Swap the ends", act, RepositoryAction::Choose(swapped)) }
                }
            }
            if from.is_none() && to_read.needed.is_some_and(|(need, _)| need == Need::Ranking) {
                <p>{ "For a quicker and surer ranking, choose the last good commit as “From”." }</p>
            } else if to_read.has_more_paths && (is_idle || to_read.needed.is_none() && !state.is_loading()) {
                { button("link", "Read changed paths", act, RepositoryAction::Read(Scope::AllPaths)) }
            }
            if from.is_none() && !state.failure.is_present(state) {
                <p class="hint">{ "Choose “From” for a release's changes, or to compare your branch with “To”." }</p>
            } else if choice.compares {
                <p class="hint">{ "Under Files, click what is missing from your branch." }</p>
            }
        </div>
    }
}

/// A browser gives a page a folder only until it is reloaded.
fn closed(state: &State, act: &Act) -> Html {
    let is_own = |name| {
        state
            .kept
            .iter()
            .any(|kept| kept.file.name == name && kept.is_original)
    };
    let mut files = state.summary.files.iter();
    html! {
        if !state.is_loading() && files.any(|it| it.format == repository_text::FORMAT && is_own(it.file.name.as_str())) {
            <div class="repository">
                <p>{ "For another range or more diffs, drop the repository again." }</p>
                { button("link", "Choose its folder", act, FileAction::ChooseFolder) }
            </div>
        }
    }
}

#[derive(PartialEq, Properties)]
struct PickerProps {
    label: &'static str,
    repository: Rc<Repository>,
    /// Empty for the start of the history.
    chosen: String,
    may_be_empty: bool,
    on_choose: Callback<String>,
}

#[function_component]
fn Picker(props: &PickerProps) -> Html {
    let (is_typing, select) = (use_state(|| false), use_node_ref());
    // The options are drawn only once, so the choice is set on the element.
    let (node, chosen) = (select.clone(), props.chosen.clone());
    use_effect(move || {
        node.cast()
            .iter()
            .for_each(|it: &HtmlSelectElement| it.set_value(&chosen))
    });
    let (start_typing, on_choose) = (is_typing.setter(), props.on_choose.clone());
    let onchange =
        move |event: Event| match event.target_unchecked_into::<HtmlSelectElement>().value() {
            value if value == TYPED => start_typing.set(true),
            value => on_choose.emit(value),
        };
    let (stop_typing, on_choose, node) =
        (is_typing.setter(), props.on_choose.clone(), select.clone());
    let on_done = move |typed: Option<String>| {
        stop_typing.set(false);
        _ = node.cast::<HtmlSelectElement>().map(|it| it.focus());
        typed.into_iter().for_each(|end| on_choose.emit(end));
    };
    let Repository {
        branches,
        remote_branches,
        tags,
        recent,
        ..
    } = &*props.repository;
    let mut listed = branches
        .iter()
        .chain(remote_branches)
        .chain(tags)
        .chain(recent.iter().map(|it| &it.0));
    let is_listed = props.chosen.is_empty() || listed.any(|name| *name == props.chosen);
    html! {
        <>
            <label class="select">
                <span>{ props.label }</span>
                <select ref={select} {onchange}>
                    if props.may_be_empty {
                        <option value="">{ "the first commit" }</option>
                    }
                    if !is_listed {
                        { option(&props.chosen, &props.chosen) }
                    }
                    <Options repository={props.repository.clone()} />
                    <option value={TYPED}>{ "a hash…" }</option>
                </select>
            </label>
            if *is_typing {
                <HashForm label={props.label} {on_done} />
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct OptionsProps {
    repository: Rc<Repository>,
}

/// There can be thousands. As a component, they are drawn again only for another repository.
#[function_component]
fn Options(OptionsProps { repository }: &OptionsProps) -> Html {
    let group = |label: &'static str, options: Vec<Html>| {
        html! {
            if !options.is_empty() {
                <optgroup {label}>{ options }</optgroup>
            }
        }
    };
    let named = |names: &[String]| names.iter().map(|name| option(name, name)).collect();
    let recent = repository
        .recent
        .iter()
        .map(|(hash, subject)| option(hash, &format!("{hash:.7} {subject}")));
    html! {
        <>
            { group("Branches", named(&repository.branches)) }
            { group("Tags", named(&repository.tags)) }
            { group("Remote branches", named(&repository.remote_branches)) }
            { group("Recent commits", recent.collect()) }
        </>
    }
}

fn option(value: &str, label: &str) -> Html {
    html! { <option value={value.to_owned()}>{ visible(label).into_owned() }</option> }
}

#[derive(PartialEq, Properties)]
struct HashFormProps {
    label: &'static str,
    /// Gives `None` if the user has thought better of it.
    on_done: Callback<Option<String>>,
}

#[function_component]
fn HashForm(HashFormProps { label, on_done }: &HashFormProps) -> Html {
    let field = use_focused();
    let input = field.clone();
    let onsubmit = on_done.reform(move |event: SubmitEvent| {
        event.prevent_default();
        let typed = input.cast::<HtmlInputElement>()?.value();
        Some(typed.trim().to_owned()).filter(|it| !it.is_empty())
    });
    let give_up = on_done.clone();
    let onkeydown = move |event: KeyboardEvent| {
        if event.key() == "Escape" {
            give_up.emit(None);
        }
    };
    html! {
        <form {onsubmit}>
            <input ref={field} type="text" aria-label={format!("{label} hash")} placeholder="Hash, then Enter" spellcheck="false" {onkeydown} />
        </form>
    }
}
