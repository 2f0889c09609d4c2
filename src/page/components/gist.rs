//! The line above the list: what is in it, what deserves a look, and the menu of how it is shown.

use model::{Kind, counted, thousands, visible};
use protocol::{
    Chip, FacetValue, Gist, Reviewed,
    query::{Inclusion, Term},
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
                { span(gist, act) }
                <>{ for gist.tags.iter().map(tag) }</>
                <>{ for gist.components.iter().map(component) }</>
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

fn span(gist: &Gist, act: &Act) -> Option<Html> {
    let span = gist.span.clone()?;
    let mut choices = gist.lately.iter().peekable();
    Some(match choices.peek() {
        None => html! { <p class="span">{ span }</p> },
        Some(_) => html! {
            <Menu label={span} class="quiet opens span">
                { for choices.map(|it| menu::item(it.label.clone(), act, FilterAction::Narrow(it.term.clone()))) }
            </Menu>
        },
    })
}
