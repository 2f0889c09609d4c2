//! The sidebar: files, tags, kinds, authors and paths, each with its count among the matches.

use std::rc::Rc;

use yew::prelude::*;

use super::{Act, button, coloured, icon_button, next_frame::NextFrame, on, truth, typed};
use crate::{
    model::{Kind, counted, thousands, visible},
    page::state::{Action, Dialog, State},
    protocol::{Colour, FacetList, FileSummary, List},
    query::{Inclusion, SelectedTerms, Term},
};

const FIRST_FILES: usize = 12;
/// A shorter list needs no search box.
const SEARCHABLE: usize = 8;

pub fn sidebar(state: &State, act: &Act) -> Html {
    let (summary, selected) = (&state.summary, &state.filter.selected);
    let list = |list: List| {
        let (values, search) = (
            summary.lists[list as usize].clone(),
            state.filter.facets[list as usize].search.clone(),
        );
        html! { <LongFacet {list} {values} {search} selected={selected.clone()} act={act} /> }
    };
    let corrections = state.view.corrections.len();
    html! {
        <aside class="sidebar" aria-label="Files and facets">
            <NextFrame>
                { button("button facets-toggle", "Done", act, Action::ToggleFacets) }
                <Files files={summary.files.clone()} selected={selected.clone()} act={act} />
                { list(List::Tags) }
                { kinds(state, act) }
                { list(List::Authors) }
                { list(List::Paths) }
                <div class="sidebar-foot">
                    if corrections > 0 {
                        <p>{ counted(corrections, "correction") }{ button("link", "Undo last", act, Action::UndoCorrection) }</p>
                    }
                    if summary.wants_repository {
                        { button("link", repository_label(&state.view.repository), act, Action::Open(Dialog::Repository)) }
                    }
                </div>
            </NextFrame>
        </aside>
    }
}

fn repository_label(repository: &str) -> String {
    match repository.split_once("://") {
        Some((_, place)) => format!("Repository: {}", visible(place)),
        None => "Set the repository…".into(),
    }
}

fn kinds(state: &State, act: &Act) -> Html {
    let rows: Vec<_> = (state.summary.kinds.iter())
        .filter(|&&(kind, count)| count > 0 || state.filter.selected.on(&Term::Is(kind)).is_some())
        .map(|&(kind, count)| {
            let name = if kind == Kind::Nfc {
                "NFC"
            } else {
                kind.word()
            };
            value(
                name,
                Term::Is(kind),
                count,
                None,
                &state.filter.selected,
                act,
            )
        })
        .collect();
    html! {
        if !rows.is_empty() {
            <section><h2>{ "Kind" }</h2><ul>{ for rows }</ul></section>
        }
    }
}

fn value(
    name: &str,
    term: Term,
    count: usize,
    colour: Option<Colour>,
    selected: &SelectedTerms,
    act: &Act,
) -> Html {
    let (name, inclusion) = (visible(name).into_owned(), selected.on(&term));
    html! { <Value {name} {term} {count} {colour} {inclusion} act={act} /> }
}

#[derive(PartialEq, Properties)]
struct ValueProps {
    name: AttrValue,
    term: Term,
    count: usize,
    colour: Option<Colour>,
    inclusion: Option<Inclusion>,
    act: Act,
}

#[function_component]
fn Value(props: &ValueProps) -> Html {
    let ValueProps {
        name,
        term,
        count,
        colour,
        inclusion,
        act,
    } = props;
    let toggle = |inclusion| Action::Toggle(term.clone(), inclusion);
    let title = match term {
        Term::Is(kind) => kind.meaning().into(),
        _ => name.clone(),
    };
    let is_excluded = *inclusion == Some(Inclusion::Excluded);
    html! {
        <li class={classes!("facet", (*count == 0).then_some("is-zero"), is_excluded.then_some("is-excluded"))}>
            <button type="button" class="facet-name" {title} aria-pressed={truth(*inclusion == Some(Inclusion::Included))} onclick={on(act, toggle(Inclusion::Included))}>
                if colour.is_some() {
                    <span class={coloured("dot", *colour)} />
                }
                <bdi>{ name }</bdi>
                <span class="number">{ thousands(*count) }</span>
            </button>
            { icon_button("icon i-minus", format!("Exclude {name}"), Some(is_excluded), act, toggle(Inclusion::Excluded)) }
        </li>
    }
}

#[derive(PartialEq, Properties)]
struct LongFacetProps {
    list: List,
    values: Rc<FacetList>,
    search: AttrValue,
    selected: Rc<SelectedTerms>,
    act: Act,
}

#[function_component]
fn LongFacet(props: &LongFacetProps) -> Html {
    let LongFacetProps {
        list,
        values,
        search,
        selected,
        act,
    } = props;
    let (title, prompt) = match list {
        List::Tags => ("Tags", "Find a tag"),
        List::Authors => ("Authors", "Find an author"),
        List::Paths => ("Paths", "Find a path"),
    };
    if values.distinct == 0 {
        return Html::default();
    }
    let list = *list;
    let oninput = act.reform(move |event: InputEvent| Action::SearchList(list, typed(&event)));
    let rows = values.values.iter().map(|row| {
        let term = list.term(&row.name);
        let (name, inclusion) = (visible(&row.name).into_owned(), selected.on(&term));
        html! { <Value key={row.name.as_str()} {name} {term} count={row.count} colour={row.colour} {inclusion} act={act} /> }
    });
    html! {
        <section>
            <h2>{ title }</h2>
            if values.distinct > SEARCHABLE && values.distinct > values.values.len() || !search.is_empty() {
                <input type="text" class="facet-search" aria-label={prompt} placeholder={prompt} ~defaultValue={search.as_str()} spellcheck="false" {oninput} />
            }
            <ul>{ for rows }</ul>
            if values.values.is_empty() {
                <p class="facet-note">{ "None by that name" }</p>
            }
            if values.unlisted > 0 {
                { button("link facet-note", format!("{} more", thousands(values.unlisted)), act, Action::LengthenList(list)) }
            }
        </section>
    }
}

#[derive(PartialEq, Properties)]
struct FilesProps {
    files: Rc<Vec<FileSummary>>,
    selected: Rc<SelectedTerms>,
    act: Act,
}

#[function_component]
fn Files(props: &FilesProps) -> Html {
    let FilesProps {
        files,
        selected,
        act,
    } = props;
    let (shown, search) = (use_state(|| FIRST_FILES), use_state(String::new));
    let overlap = files.iter().any(|file| file.only_here < file.matches);
    let row = |file: &FileSummary| {
        let name = &file.file.name;
        let (only, within) = (Term::Only(name.clone()), Term::File(name.clone()));
        let compares = overlap || selected.on(&only).is_some();
        html! {
            <ul class="file">
                { value(name, within, file.matches, None, selected, act) }
                <li class="file-detail">
                    <span>{ format!("{} · {}", visible(&file.format), counted(file.total, "commit")) }</span>
                    { icon_button("icon i-close", format!("Remove {}", visible(name)), None, act, Action::Remove(file.file.clone())) }
                </li>
                if compares {
                    <li class="file-compare">
                        { button("link", format!("{} only here", thousands(file.only_here)), act, Action::Compare { file: name.clone(), only_here: true }) }
                        { button("link", format!("{} in {}", thousands(file.matches - file.only_here), if files.len() == 2 { "both" } else { "others too" }), act, Action::Compare { file: name.clone(), only_here: false }) }
                    </li>
                }
            </ul>
        }
    };
    let wanted = search.to_ascii_lowercase();
    let fitting: Vec<_> = files
        .iter()
        .filter(|file| file.file.name.to_ascii_lowercase().contains(&wanted))
        .collect();
    let (lengthen, find) = (shown.clone(), search.clone());
    html! {
        <section>
            <h2>{ "Files" }</h2>
            { icon_button("icon i-plus section-action", "Add files", None, act, Action::ChooseFiles) }
            if files.len() > FIRST_FILES || !search.is_empty() {
                <input
                    type="text" class="facet-search" aria-label="Find a file" placeholder="Find a file" ~defaultValue={(*search).clone()}
                    oninput={move |event: InputEvent| find.set(typed(&event))}
                />
            }
            { for fitting.iter().take(*shown).map(|file| row(file)) }
            if fitting.len() > *shown {
                <button type="button" class="link facet-note" onclick={move |_| lengthen.set(*lengthen + 40)}>
                    { format!("{} more", thousands(fitting.len() - *shown)) }
                </button>
            }
        </section>
    }
}
