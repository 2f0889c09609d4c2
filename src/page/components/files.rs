//! The sidebar's list of the loaded files.

use std::rc::Rc;

use model::{thousands, visible};
use protocol::{
    FileSummary,
    query::{SelectedTerms, Term},
};
use yew::prelude::*;

use super::{Act, HOME, button, facets::value, icon_button, typed};
use crate::state::{FileAction, FilterAction};

const FIRST_FILES: usize = 12;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub files: Rc<Vec<FileSummary>>,
    pub selected: Rc<SelectedTerms>,
    pub act: Act,
}

#[function_component]
pub fn Files(props: &Props) -> Html {
    let (files, selected, act) = (&props.files, &props.selected, &props.act);
    let (shown, search) = (use_state(|| FIRST_FILES), use_state(String::new));
    let overlap = files.iter().any(|file| file.only_here < file.matches);
    let row = |file: &FileSummary| {
        let name = &file.file.name;
        let (only, within) = (Term::Only(name.clone()), Term::File(name.clone()));
        let compares = overlap || selected.on(&only).is_some();
        html! {
            <ul class="file">
                { value(name, within.clone(), file.matches, selected, act) }
                <li class="file-detail">
                    <span>{ format!("{} · {}", visible(&file.format), file.extent().count(file.total)) }</span>
                    { icon_button("icon i-close", format!("Remove {}", visible(name)), None, act, FileAction::Remove(file.file.clone())) }
                </li>
                if let Some(description) = &file.description {
                    <li class="file-detail"><bdi>{ visible(description).into_owned() }</bdi></li>
                }
                if compares {
                    <li class="file-compare">
                        { button("link", format!("{} only here", thousands(file.only_here)), act, FilterAction::Compare(only.to_string())) }
                        { button("link", format!("{} in {}", thousands(file.matches - file.only_here), if files.len() == 2 { "both" } else { "others too" }), act, FilterAction::Compare(format!("{within} -{only}"))) }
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
            { icon_button("icon i-plus section-action", "Add files", None, act, FileAction::Choose) }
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
            if files.len() > 1 {
                <a class="link facet-note" href={HOME}>{ "Remove all" }</a>
            }
        </section>
    }
}
