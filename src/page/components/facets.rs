//! The sidebar: files, releases, tags, kinds, authors and paths, each with its count among the matches.

use std::rc::Rc;

use model::{Kind, thousands, visible};
use protocol::{
    Colour, FacetList, FacetValue, List,
    query::{Inclusion, SelectedTerms, Term},
};
use yew::prelude::*;

use super::{
    Act, button, coloured, files::Files, icon_button, next_frame::NextFrame, on, on_some, truth,
    typed, views::views,
};
use crate::state::{FacetAction, FilterAction, OverlayAction, State};

pub fn sidebar(state: &State, act: &Act) -> Html {
    let (summary, selected) = (&state.summary, state.filter.selected());
    let list = |list: List| {
        let values = summary.lists[list as usize].clone();
        let options = state.facets.options(list);
        // The search box comes once the first few values have proved too few. That of paths also looks in folders.
        let search = (options.more > 0 || list == List::Paths)
            .then(|| AttrValue::from(options.search.clone()));
        html! { <LongFacet {list} {values} {search} selected={selected.clone()} act={act} /> }
    };
    // A touch ends with every tap, which doesn't mean that the user has left the facets.
    let on_leave = on_some(act, |event: PointerEvent| {
        (event.pointer_type() != "touch").then_some(FacetAction::Leave)
    });
    html! {
        <aside class="sidebar" aria-label="Files and facets" onpointerleave={on_leave}>
            <NextFrame delays_changes={state.is_typing()}>
                { button("button facets-toggle", "Done", act, OverlayAction::ToggleFacets) }
                { views(state, act) }
                <Files files={summary.files.clone()} selected={selected.clone()} act={act} />
                { list(List::Releases) }
                { list(List::Tags) }
                { kinds(state, act) }
                { list(List::Authors) }
                { list(List::Paths) }
            </NextFrame>
        </aside>
    }
}

fn kinds(state: &State, act: &Act) -> Html {
    let (kinds, selected) = (&state.summary.kinds, state.filter.selected());
    let row = |&(kind, count): &(Kind, usize)| {
        let (term, inclusion) = (Term::Is(kind), selected.on(&Term::Is(kind)));
        html! { <Value name={kind.heading()} {term} count={Some(count)} {inclusion} act={act} /> }
    };
    html! {
        if !kinds.is_empty() {
            <section><h2>{ "Show only" }</h2><ul>{ for kinds.iter().map(row) }</ul></section>
        }
    }
}

#[derive(PartialEq, Properties)]
pub struct ValueProps {
    pub name: AttrValue,
    pub term: Term,
    pub count: Option<usize>,
    #[prop_or_default]
    pub colour: Option<Colour>,
    pub inclusion: Option<Inclusion>,
    /// What its tooltip says after its name.
    #[prop_or_default]
    pub detail: AttrValue,
    /// For a value in the tree of paths: the button that opens it, or a blank of its width.
    #[prop_or_default]
    pub opener: Html,
    /// Buttons after its own.
    #[prop_or_default]
    pub children: Html,
    pub act: Act,
}

#[function_component]
pub fn Value(props: &ValueProps) -> Html {
    let ValueProps {
        name,
        term,
        count,
        colour,
        inclusion,
        detail,
        opener,
        children,
        act,
    } = props;
    let toggle = |inclusion| FilterAction::Choose(term.clone(), inclusion);
    let title: AttrValue = match term {
        Term::Is(kind) => kind.meaning().into(),
        Term::PathPrefix(path) | Term::Path(path) => visible(path).into_owned().into(),
        _ => format!("{name}{detail}").into(),
    };
    let is_excluded = *inclusion == Some(Inclusion::Excluded);
    html! {
        <li class={classes!("facet", (*count == Some(0)).then_some("is-zero"), is_excluded.then_some("is-excluded"))}>
            { opener.clone() }
            <button type="button" class="facet-name" {title} aria-pressed={truth(*inclusion == Some(Inclusion::Included))} onclick={on(act, toggle(Inclusion::Included))}>
                if colour.is_some() {
                    <span class={coloured("dot", *colour)} />
                }
                <bdi>{ name }</bdi>
                <span class="number">{ count.map(thousands) }</span>
            </button>
            { icon_button("icon i-minus", format!("Exclude {name}"), Some(is_excluded), act, toggle(Inclusion::Excluded)) }
            { children.clone() }
        </li>
    }
}

#[derive(PartialEq, Properties)]
struct LongFacetProps {
    list: List,
    values: Rc<FacetList>,
    search: Option<AttrValue>,
    selected: Rc<SelectedTerms>,
    act: Act,
}

#[function_component]
fn LongFacet(props: &LongFacetProps) -> Html {
    let (list, values, search, act) = (props.list, &props.values, &props.search, &props.act);
    let (title, prompt) = match list {
        List::Tags => ("Tags", "Find a tag"),
        List::Authors => ("Authors", "Find an author"),
        List::Paths => ("Paths", "Find a path"),
        List::Releases => ("Releases", "Find a release"),
    };
    if values.distinct == 0 {
        return Html::default();
    }
    let oninput =
        act.reform(move |event: InputEvent| FacetAction::Search(list, typed(&event)).into());
    html! {
        <section>
            <h2>{ title }</h2>
            if let Some(search) = search {
                <input type="text" class="facet-search" aria-label={prompt} placeholder={prompt} ~defaultValue={search.as_str()} spellcheck="false" {oninput} />
            }
            { level(props, values, "") }
            if values.values.is_empty() {
                <p class="facet-note">{ if search.as_deref().is_none_or(str::is_empty) { "None among the matches" } else { "None by that name" } }</p>
            }
            if values.unlisted > 0 {
                { button("link facet-note", format!("{} more", thousands(values.unlisted)), act, FacetAction::Lengthen(list)) }
            }
        </section>
    }
}

/// A facet's values or, in the tree of paths, those in one folder.
fn level(props: &LongFacetProps, values: &FacetList, folder: &str) -> Html {
    let act = &props.act;
    let row = |value: &FacetValue| {
        let term = props.list.term(&value.name);
        let own_name = value.name.get(folder.len()..).unwrap_or(&value.name);
        let (name, inclusion) = (visible(own_name).into_owned(), props.selected.on(&term));
        let opener = match term {
            Term::PathPrefix(_) => html! {
                <button type="button" class="icon i-chevron" aria-label={format!("Look in {name}")} aria-expanded={truth(value.inside.is_some())} onclick={on(act, FacetAction::ToggleFolder(value.name.clone()))} />
            },
            Term::Path(_) => html! { <span class="facet-leaf" /> },
            _ => Html::default(),
        };
        html! {
            <key={value.name.as_str()}>
                <Value {name} {term} count={value.count} colour={value.colour} {inclusion} {opener} act={act} />
                if let Some(inside) = &value.inside {
                    <li class="facet-folder">
                        { level(props, inside, &value.name) }
                        if inside.unlisted > 0 {
                            { button("link facet-note", format!("{} more", thousands(inside.unlisted)), act, FacetAction::LengthenFolder(value.name.clone())) }
                        }
                    </li>
                }
            </>
        }
    };
    html! { <ul>{ for values.values.iter().map(row) }</ul> }
}
