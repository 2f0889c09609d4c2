//! One commit's row, and the headings between rows. The rail is the line that runs down their left.

use std::rc::Rc;

use gloo::utils::window;
use yew::prelude::*;

use super::{
    Act, bisect,
    body::OpenBody,
    changes::{matching_change, size},
    coloured, on, on_single_click, suspect,
    text::{outward, spans},
    truth,
};
use crate::{
    model::{Kind, Mark, MarkEdit, WORTH_LISTING, counted, visible},
    page::{browser::input::is_within, state::Action},
    protocol::{Arc, Chip, Heading, Relation, Role, Row},
    query::{Inclusion, Term},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub row: Rc<Row>,
    pub lanes: [Option<Arc>; 3],
    /// How many commits are listed.
    pub of: u32,
    pub is_current: bool,
    pub act: Act,
}

#[function_component]
pub fn CommitRow(props: &Props) -> Html {
    let Props {
        row,
        lanes,
        of,
        is_current,
        act,
    } = props;
    let address = || row.address.clone();
    // Tab stops once on each row, and on every control of the current one.
    let tab = (!is_current).then_some("-1");
    let control = |class: &'static str, label: &'static str, pressed: bool, action| {
        html! {
            <button type="button" {class} aria-label={label} title={label} aria-pressed={truth(pressed)} tabindex={tab} onclick={on_single_click(act, action)} />
        }
    };
    let chip = |chip: &Chip| {
        html! {
            <button
                type="button" class={coloured(if chip.matched { "chip is-matched" } else { "chip" }, Some(chip.colour))} tabindex={tab}
                onclick={on(act, Action::Toggle(Term::Tag(chip.name.clone()), Inclusion::Included))}
            >{ visible(&chip.name).into_owned() }</button>
        }
    };
    let toggle = on(act, Action::ToggleRow(address()));
    let on_line = {
        let toggle = toggle.clone();
        move |event: MouseEvent| {
            let is_selecting = window()
                .get_selection()
                .ok()
                .flatten()
                .is_some_and(|selection| !selection.is_collapsed());
            if !is_selecting && event.detail() <= 1 && !is_within(&event, "button, a") {
                toggle.emit(event);
            }
        }
    };
    let is_open = row.body.is_some();
    let class = classes!(
        "row",
        lanes.iter().any(Option::is_some).then_some("has-arcs"),
        is_open.then_some("is-open"),
        row.suspect
            .as_ref()
            .filter(|it| it.chance >= WORTH_LISTING)
            .map(|_| "is-suspect"),
        is_current.then_some("is-current"),
        row.mark.reviewed.then_some("is-reviewed"),
        row.kinds.has(Kind::Reverted).then_some("is-reverted"),
    );
    html! {
        <div
            {class} role="listitem" data-commit={row.address.to_string()} tabindex="-1"
            aria-posinset={row.position.to_string()} aria-setsize={of.to_string()} onfocusin={on(act, Action::PutCursor(address()))}
        >
            { arcs(lanes) }
            <span class={coloured("dot", row.tags.first().map(|chip| chip.colour))} />
            <div class="row-line" onclick={on_line}>
                <div class="row-text">
                    { for row.tags.iter().map(chip) }
                    <bdi class="subject">{ spans(&row.subject, act) }</bdi>
                    { badges(row, tab, act) }
                    { bisect::badge(row.suspect.as_ref().and_then(|suspect| suspect.bisect)) }
                </div>
                { facts(row) }
                <div class="row-controls">
                    { suspect::chance(row) }
                    { control("icon i-check", if row.suspect.is_some() { "Rule out" } else { "Reviewed" }, row.mark.reviewed, Action::Mark(address(), MarkEdit::Review(!row.mark.reviewed))) }
                    { control("icon i-star", "Star", row.mark.starred, Action::Mark(address(), MarkEdit::Star(!row.mark.starred))) }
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

fn facts(row: &Row) -> Html {
    if row.size.is_none() && row.author.is_none() && row.date.is_none() && row.short_id.is_none() {
        return Html::default();
    }
    let date = row.date.as_ref().map(|date| html! {
        <time datetime={date.clone()} title={date.replace('T', " ").replace('Z', " UTC")}>{ date.get(..10).unwrap_or(date).to_owned() }</time>
    });
    let id = row.short_id.clone().map(|id| match &row.id_link {
        Some(url) => outward("id", url, id.into()),
        None => html! { <span class="id">{ id }</span> },
    });
    html! {
        <div class="row-facts">
            { row.size.map(size) }
            { row.author.clone().map(|name| html! { <bdi class="author" title={name.clone()}>{ name }</bdi> }) }
            { date }
            { id }
        </div>
    }
}

fn badges(row: &Row, tab: Option<&'static str>, act: &Act) -> Html {
    let plain = |class: &'static str, label: &'static str, title: &'static str| html! { <span {class} {title}>{ label }</span> };
    let mut badges = Vec::new();
    for (index, Relation { role, other }) in row.relations.iter().enumerate() {
        // A reland also reverts the revert. The open row says that; here one badge is enough.
        let has = |role| row.relations.iter().any(|relation| relation.role == role);
        if row.relations[..index]
            .iter()
            .any(|earlier| earlier.role == *role)
            || *role == Role::Reverts && has(Role::Relands)
        {
            continue;
        }
        let class = match role {
            Role::Reverts | Role::RevertedBy => "badge undoes",
            Role::Relands | Role::RelandedBy => "badge restores",
        };
        badges.push(match (other, role) {
            (Some((address, subject)), _) => html! {
                <button type="button" {class} title={format!("{} {subject}", role.words())} tabindex={tab} onclick={on(act, Action::JumpTo(address.clone()))}>
                    { role.words() }
                </button>
            },
            (None, Role::Relands) => plain(class, "reland, original absent", "What it relands isn't in the loaded files"),
            (None, _) => plain(class, "revert, target absent", "What it reverts isn't in the loaded files"),
        });
    }
    let is_shown_as_reverted = row
        .relations
        .iter()
        .any(|relation| relation.role == Role::RevertedBy);
    for (kind, class, label) in [
        (Kind::Reverted, "badge undoes", "reverted"),
        (Kind::Nfc, "badge", "NFC"),
        (Kind::Merge, "badge", "merge"),
        (Kind::Duplicate, "badge", "duplicate"),
        (
            Kind::Uncertain,
            "badge doubt",
            if row.doubtful_start {
                "unsure start"
            } else {
                "may hold another"
            },
        ),
    ] {
        if row.kinds.has(kind) && !(kind == Kind::Reverted && is_shown_as_reverted) {
            badges.push(plain(class, label, kind.meaning()));
        }
    }
    for (holds, label, title) in [
        (row.sent_mark.starred, "★ sender", "The sender starred this"),
        (
            row.sent_mark.reviewed,
            "✓ sender",
            "The sender reviewed this",
        ),
        (
            row.outside_filter,
            "outside the filter",
            "Shown because you jumped to it",
        ),
    ] {
        badges.extend(holds.then(|| plain("badge sent", label, title)));
    }
    badges.into_iter().collect()
}

fn note(label: &'static str, mark: &Mark) -> Html {
    html! {
        if !mark.note.is_empty() {
            <p class="note"><b>{ label }</b><bdi>{ visible(&mark.note).into_owned() }</bdi></p>
        }
    }
}

fn arcs(lanes: &[Option<Arc>; 3]) -> Html {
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

pub fn heading(heading: &Heading, lanes: [Option<Arc>; 3], act: &Act) -> Html {
    html! {
        <div key={heading.key.as_str()} class="heading" role="listitem">
            { arcs(&lanes) }
            <h2>
                <button type="button" class="i-chevron" aria-pressed={truth(heading.folded)} title="Fold or unfold" onclick={on(act, Action::Fold(heading.key.clone()))}>
                    if heading.colour.is_some() {
                        <span class={coloured("dot", heading.colour)} />
                    }
                    <bdi>{ heading.label.clone() }</bdi>
                    <span class="number">{ counted(heading.count, "commit") }</span>
                </button>
            </h2>
        </div>
    }
}
