//! The small labels after a subject.

use model::{Kind, counted, thousands};
use protocol::{Nesting, Role, Row};
use yew::prelude::*;

use super::{Act, on};
use crate::state::RowAction;

pub fn badges(row: &Row, tab: Option<&'static str>, act: &Act) -> Html {
    let has = |kind| row.kinds.contains(kind);
    let related = |class, label, roles: &[Role]| relation_badge(row, class, label, roles, tab, act);
    let plain = |class: &'static str, label: &'static str, title: &'static str| html! { <span {class} {title}>{ label }</span> };
    let of_kind = |kind: Kind, class, label| has(kind).then(|| plain(class, label, kind.meaning()));
    html! {
        <>
            { revert_badge(row, tab, act) }
            if has(Kind::Unfixed) {
                { related("badge unfixed", "fix missing", &[Role::LacksFix]) }
            } else if has(Kind::Fixed) {
                { related("badge", "fixed later", &[Role::FixedBy]) }
            }
            if has(Kind::Needed) {
                { related("badge unfixed", "needed fix", &[Role::NeededBy]) }
            } else if has(Kind::Followup) {
                { related("badge", "follow-up", &[Role::Fixes]) }
            }
            if has(Kind::Picked) {
                { related("badge picked", "picked", &[Role::PickedFrom, Role::PickedAs, Role::SameAs]) }
            }
            { of_kind(Kind::Breaking, "badge breaking", "breaking") }
            { of_kind(Kind::Nfc, "badge", "no functional change") }
            if let Nesting::Merge { matches, commits: commits @ 2.. } = row.nesting {
                <button type="button" class="badge commits" title="Show or hide its commits" tabindex={tab} onclick={on(act, RowAction::Toggle(row.address.clone()))}>
                    if (1..commits).contains(&matches) {
                        { format!("{} of ", thousands(matches)) }
                    }
                    { counted(commits, "commit") }
                </button>
            } else if !matches!(row.nesting, Nesting::Merge { .. }) {
                { of_kind(Kind::Merge, "badge", "merge") }
            }
            { of_kind(Kind::Duplicate, "badge", "duplicate") }
            { of_kind(Kind::Uncertain, "badge doubt", if row.doubtful_start { "unsure start" } else { "may hold another" }) }
            { row.sent_mark.starred.then(|| plain("badge sent", "★ sender", "The sender starred this")) }
            { row.sent_mark.reviewed.then(|| plain("badge sent", "✓ sender", "The sender reviewed this")) }
            if row.outside_filter && !matches!(row.nesting, Nesting::Merge { matches: 1.., .. }) {
                { plain("badge sent", "outside the filter", "Shown because you jumped to it, or opened its merge") }
            }
        </>
    }
}

/// A row has at most one badge about reverts. The open row lists all its relations.
fn revert_badge(row: &Row, tab: Option<&'static str>, act: &Act) -> Option<Html> {
    let has = |role| row.relations.iter().any(|relation| relation.role == role);
    let (class, label, role) = match () {
        () if row.kinds.contains(Kind::Reverted) => {
            ("badge reverted", "reverted", Role::RevertedBy)
        }
        () if has(Role::Relands) => ("badge reland", "reland", Role::Relands),
        () if has(Role::Reverts) => ("badge revert", "revert", Role::Reverts),
        () if has(Role::RelandedBy) => ("badge reverted is-back", "reverted", Role::RelandedBy),
        () if has(Role::RevertedBy) => ("badge reverted is-back", "reverted", Role::RevertedBy),
        () => return None,
    };
    Some(relation_badge(row, class, label, &[role], tab, act))
}

/// A click jumps to the first commit that is related to the row in one of these roles.
fn relation_badge(
    row: &Row,
    class: &'static str,
    label: &'static str,
    roles: &[Role],
    tab: Option<&'static str>,
    act: &Act,
) -> Html {
    let mut fitting = row
        .relations
        .iter()
        .filter(|relation| roles.contains(&relation.role));
    match fitting.find_map(|relation| Some((relation.role, relation.other.as_ref()?))) {
        Some((role, (address, subject))) => html! {
            <button type="button" {class} title={format!("{} {subject}", role.words())} tabindex={tab} onclick={on(act, RowAction::JumpTo(address.clone()))}>{ label }</button>
        },
        None => {
            html! { <span {class} title={format!("{} a commit that isn't in the loaded files", roles[0].words())}>{ label }</span> }
        }
    }
}
