//! One commit's row.

use std::rc::Rc;

use gloo::utils::window;
use model::{Kind, Mark, MarkEdit, WORTH_LISTING, visible};
use protocol::{Arc, Chip, Nesting, Row, When, query::Inclusion};
use yew::prelude::*;

use super::{
    Act,
    badges::badges,
    bisect,
    body::OpenBody,
    changes::{matching_change, size},
    coloured, on, on_single_click, suspect,
    text::{outward, spans},
    truth,
};
use crate::{
    browser::input::is_within,
    state::{Action, FilterAction, ListAction, MarkAction, RowAction},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub row: Rc<Row>,
    pub lanes: [Option<Arc>; 3],
    /// How many commits are listed.
    pub of: u32,
    pub is_current: bool,
    /// A click then only chooses the row, for the pane to show.
    pub has_pane: bool,
    pub act: Act,
}

#[function_component]
pub fn CommitRow(props: &Props) -> Html {
    let (row, lanes, act) = (&props.row, &props.lanes, &props.act);
    let address = || row.address.clone();
    // Tab stops once on each row, and on every control of the current one.
    let tab = (!props.is_current).then_some("-1");
    let control = |class: &'static str, label: &'static str, pressed: bool, action: Action| {
        html! {
            <button type="button" {class} aria-label={label} title={label} aria-pressed={truth(pressed)} tabindex={tab} onclick={on_single_click(act, action)} />
        }
    };
    let mark = |edit| MarkAction::Edit(address(), edit).into();
    let toggle = on(act, RowAction::Toggle(address()));
    let click = match props.has_pane {
        true => on(act, ListAction::PutCursor(address())),
        false => toggle.clone(),
    };
    let on_line = move |event: MouseEvent| {
        let is_selecting = matches!(window().get_selection(), Ok(Some(it)) if !it.is_collapsed());
        if !is_selecting && event.detail() <= 1 && !is_within(&event, "button, a") {
            click.emit(event);
        }
    };
    let is_open = row.body.is_some();
    let chance = row.suspect.as_ref().map(|suspect| suspect.chance);
    let class = classes!(
        "row",
        lanes.iter().any(Option::is_some).then_some("has-arcs"),
        is_open.then_some("is-open"),
        (row.nesting == Nesting::Inside).then_some("is-inside"),
        matches!(row.nesting, Nesting::Merge { .. }).then_some("is-topic"),
        row.outside_filter.then_some("is-outside"),
        (chance >= Some(WORTH_LISTING)).then_some("is-suspect"),
        props.is_current.then_some("is-current"),
        row.mark.reviewed.then_some("is-reviewed"),
        row.is_ruled_out().then_some("is-ruled-out"),
        row.kinds.contains(Kind::Reverted).then_some("is-reverted"),
    );
    html! {
        <div
            {class} role="listitem" data-commit={row.address.to_string()} tabindex="-1"
            aria-posinset={row.position.to_string()} aria-setsize={props.of.to_string()} onfocusin={on(act, ListAction::PutCursor(address()))}
        >
            { arcs(lanes) }
            { row.when.as_ref().filter(|when| when.is_under_day).map(time) }
            <span class={coloured("dot", row.tags.first().map(|chip| chip.colour))} />
            <div class="row-line" onclick={on_line}>
                <div class="row-text">
                    { for row.tags.iter().map(|one| chip(one, tab, act)) }
                    <bdi class="subject">{ spans(&row.subject, act) }</bdi>
                    { badges(row, tab, act) }
                    { bisect::badge(row.suspect.as_ref().and_then(|suspect| suspect.bisect)) }
                    { suspect::reviewed_badge(row) }
                </div>
                { facts(row) }
                <div class="row-controls">
                    if row.suspect.is_some() {
                        { suspect::chance(row) }
                        { suspect::rule_out(row, tab, act) }
                    } else {
                        { control("icon i-check", "Reviewed", row.mark.reviewed, mark(MarkEdit::Review(!row.mark.reviewed))) }
                    }
                    { control("icon i-star", "Star", row.mark.starred, mark(MarkEdit::Star(!row.mark.starred))) }
                    if row.has_body {
                        <button type="button" class="icon i-chevron" aria-label="Body" aria-expanded={truth(is_open)} onclick={toggle} />
                    } else {
                        <button type="button" class="icon i-more" aria-label="Actions" aria-pressed={truth(is_open)} onclick={toggle} />
                    }
                </div>
            </div>
            if !row.matching_line.is_empty() {
                <p class="matching-line" dir="auto">{ spans(&row.matching_line, act) }</p>
            }
            { row.matching_change.as_ref().map(|found| matching_change(found, &row.address, tab, act)) }
            { suspect::reasons(row, tab, act) }
            { note("Note", &row.mark) }
            { note("Sender's note", &row.sent_mark) }
            if is_open {
                <OpenBody row={row.clone()} act={act} />
            }
        </div>
    }
}

pub fn chip(chip: &Chip, tab: Option<&'static str>, act: &Act) -> Html {
    let name = visible(&chip.name).into_owned();
    let reason = |path: &str| {
        format!(
            "A guess: it has no tag, and mainly changes {}",
            visible(path)
        )
    };
    let title = chip.guessed_path.as_deref().map(reason);
    let class = match title {
        Some(_) => "chip is-guess",
        None if chip.matched => "chip is-matched",
        None => "chip",
    };
    html! {
        <button
            type="button" class={coloured(class, Some(chip.colour))} {title} tabindex={tab}
            onclick={on(act, FilterAction::Toggle(chip.term(), Inclusion::Included))}
        >{ name }</button>
    }
}

fn time(when: &When) -> Html {
    html! { <time datetime={when.iso.clone()} title={when.full.clone()}>{ when.short.clone() }</time> }
}

pub fn facts(row: &Row) -> Html {
    let date = row
        .when
        .as_ref()
        .filter(|when| !when.is_under_day && !when.short.is_empty())
        .map(time);
    if row.size.is_none() && row.author.is_none() && date.is_none() && row.short_id.is_none() {
        return Html::default();
    }
    let id = row.short_id.clone().map(|id| match &row.id_link {
        Some(url) => outward("id", url, id.into()),
        None => html! { <span class="id">{ id }</span> },
    });
    html! {
        <div class="row-facts">
            { row.size.map(size) }
            { date }
            { row.author.clone().map(|name| html! { <bdi class="author" title={name.clone()}>{ name }</bdi> }) }
            { id }
        </div>
    }
}

pub fn note(label: &'static str, mark: &Mark) -> Html {
    html! {
        if !mark.note.is_empty() {
            <p class="note"><b>{ label }</b><bdi>{ visible(&mark.note).into_owned() }</bdi></p>
        }
    }
}

pub fn arcs(lanes: &[Option<Arc>; 3]) -> Html {
    let arc = |(lane, arc): (usize, &Option<Arc>)| {
        let part = match (*arc)? {
            Arc::Starts => "starts",
            Arc::Passes => "passes",
            Arc::Ends => "ends",
        };
        Some(html! { <span class={format!("arc lane-{lane} {part}")} /> })
    };
    lanes.iter().enumerate().filter_map(arc).collect()
}
