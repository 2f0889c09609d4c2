//! The line above the list: what is in it, what deserves a look, and the menu of how it is shown.

use model::{Kind, counted, thousands, visible};
use protocol::{
    Chip, FacetValue, Gist, Reviewed,
    query::{self, Inclusion, Term},
};
use yew::prelude::*;

use super::{Act, coloured, display, menu, menu::Menu, on, truth};
use crate::state::{FilterAction, State};

pub fn line(state: &State, act: &Act) -> Html {
    let gist = &state.summary.gist;
    let toggle = |class: &'static str, term: Term, content: Html| {
        let is_on = state.filter.selected().on(&term) == Some(Inclusion::Included);
        let (key, toggle) = (
            term.to_string(),
            FilterAction::Toggle(term, Inclusion::Included),
        );
        html! { <button {key} type="button" {class} aria-pressed={truth(is_on)} onclick={on(act, toggle)}>{ content }</button> }
    };
    let tag = |tag: &FacetValue| {
        let content = html! {
            <>
                <span class={coloured("dot", tag.colour)} />
                <bdi>{ visible(&tag.name).into_owned() }</bdi>{ " " }
                <span class="number">{ tag.count.map(thousands) }</span>
            </>
        };
        toggle("quiet leading", Term::Tag(tag.name.clone()), content)
    };
    // It has no count, since a click finds every commit that touches the path, and not only those that are guessed.
    let component = |chip: &Chip| {
        let content = html! { <><span class={coloured("dot", Some(chip.colour))} /><bdi class="is-guess" title="A guess: many commits have no tag, and mainly change this">{ visible(&chip.name).into_owned() }</bdi></> };
        toggle("quiet leading", chip.term(), content)
    };
    let notable = |&(kind, count): &(Kind, usize)| {
        let (class, words) = match kind {
            Kind::Breaking => ("quiet is-grave", counted(count, "breaking change")),
            Kind::Needed if count > 1 => (
                "quiet is-notable",
                format!("{} needed fixes", thousands(count)),
            ),
            Kind::Needed => ("quiet is-notable", "1 needed fix".into()),
            _ => ("quiet is-notable", counted(count, kind.word())),
        };
        toggle(class, Term::Is(kind), words.into())
    };
    let Reviewed { ticked, of } = state.summary.reviewed;
    html! {
        <div class="gist">
            <div class="gist-facts" role="group" aria-label="In this list">
                { span(state, act) }
                // In a ranking the card is the answer, and these would only distract from it.
                if !state.list.window().is_ranking {
                    <>{ for gist.tags.iter().map(tag) }</>
                    <>{ for gist.components.iter().map(component) }</>
                }
                <>{ for gist.notable.iter().map(notable) }</>
                if ticked > 0 {
                    <p class="reviewed">
                        <progress aria-hidden="true" value={ticked.to_string()} max={of.to_string()} />
                        { format!("{} of {} reviewed", thousands(ticked), thousands(of)) }
                    </p>
                }
            </div>
            { display::menu(state, act) }
        </div>
    }
}

fn span(state: &State, act: &Act) -> Html {
    let Gist {
        span: Some(span),
        lately,
        ..
    } = &state.summary.gist
    else {
        return Html::default();
    };
    let query = query::parse(state.query_in_force()).unwrap_or_default();
    let is_narrowed = query.terms().iter().any(|it| matches!(it, Term::Since(_)));
    let since = |label: &str, term: &str| {
        menu::item(label.to_owned(), act, FilterAction::Since(term.into()))
    };
    html! {
        if lately.is_empty() && !is_narrowed {
            <p class="span">{ span.clone() }</p>
        } else {
            <Menu label={span.clone()} class="quiet opens span">
                { for lately.iter().map(|it| since(&it.label, &it.term)) }
                if is_narrowed {
                    { since("Earlier days too", "") }
                }
            </Menu>
        }
    }
}
