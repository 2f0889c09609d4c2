//! The sidebar's list of the loaded files.

use std::rc::Rc;

use model::{Kind, thousands, visible};
use protocol::{
    FileSummary,
    query::{SelectedTerms, Term, lacked_by_others},
};
use yew::prelude::*;

use super::{Act, button, facets::Value, icon_button, typed};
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
    let has_picks = files.iter().any(|file| file.unpicked < file.only_here);
    let is_picking = has_picks || selected.on(&Term::Is(Kind::Picked)).is_some();
    let compare = |count: usize, words: &str, terms| {
        let label = format!("{} {words}", thousands(count));
        (count > 0).then(|| button("link", label, act, FilterAction::Compare(terms)))
    };
    let shared = if files.len() == 2 {
        "in both"
    } else {
        "in others too"
    };
    // The other side of a comparison is a range, and its end is the branch's name.
    let lacked = |file: &FileSummary| match &files[..] {
        [one, other] => {
            let name = &if one == file { other } else { one }.file.name;
            format!(
                "missing from {}",
                visible(name.rsplit("..").next().unwrap_or(name))
            )
        }
        _ => "missing from the others".into(),
    };
    let row = |file: &FileSummary| {
        let name = &file.file.name;
        let (only, within) = (Term::Only(name.clone()), Term::File(name.clone()));
        let (shown_name, format) = (
            visible(name).into_owned(),
            visible(&file.format).into_owned(),
        );
        let remove = icon_button(
            "icon i-close",
            format!("Remove {shown_name}"),
            None,
            act,
            FileAction::Remove(file.file.clone()),
        );
        let inclusion = selected.on(&within);
        html! {
            <ul class="file">
                // The header counts a lone file's commits, and a click on it would change nothing.
                if files.len() == 1 && inclusion.is_none() {
                    <li class="facet">
                        <p class="facet-name" title={format!("{shown_name}, read as {format}")}><bdi>{ shown_name }</bdi></p>
                        { remove }
                    </li>
                } else {
                    <Value name={shown_name} term={within.clone()} count={Some(file.matches)} {inclusion} detail={format!(", read as {format}")} act={act}>{ remove }</Value>
                }
                if let Some(word) = file.extent().word() {
                    <li class="file-detail">{ word }</li>
                }
                if let Some(description) = &file.description {
                    <li class="file-detail"><bdi>{ visible(description).into_owned() }</bdi></li>
                }
                if overlap || is_picking && files.len() > 1 {
                    <li class="file-compare">
                        if is_picking {
                            { compare(file.unpicked, &lacked(file), lacked_by_others(name)) }
                        } else {
                            { compare(file.only_here, "only here", only.to_string()) }
                        }
                        { compare(file.matches - file.only_here, shared, format!("{within} -{only}")) }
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
