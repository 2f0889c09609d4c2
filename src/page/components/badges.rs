//! The small labels after a subject.

use model::Kind;
use protocol::{Role, Row};
use yew::prelude::*;

use super::{Act, on};
use crate::state::Action;

pub fn badges(row: &Row, tab: Option<&'static str>, act: &Act) -> Html {
    let plain = |class: &'static str, label: &'static str, title: &'static str| html! { <span {class} {title}>{ label }</span> };
    let mut badges = Vec::from_iter(revert_badge(row, tab, act));
    for (kind, class, label, roles) in [
        (
            Kind::Unfixed,
            "badge unfixed",
            "fix missing",
            &[Role::LacksFix][..],
        ),
        (Kind::Fixed, "badge", "fixed later", &[Role::FixedBy]),
        (
            Kind::Needed,
            "badge unfixed",
            "needed fix",
            &[Role::NeededBy],
        ),
        (Kind::Followup, "badge", "follow-up", &[Role::Fixes]),
        (
            Kind::Picked,
            "badge picked",
            "picked",
            &[Role::PickedFrom, Role::PickedAs, Role::SameAs],
        ),
    ] {
        // A missing fix is the more urgent way of saying the same.
        let is_outranked = kind == Kind::Fixed && row.kinds.has(Kind::Unfixed)
            || kind == Kind::Followup && row.kinds.has(Kind::Needed);
        if row.kinds.has(kind) && !is_outranked {
            badges.push(relation_badge(row, class, label, roles, tab, act));
        }
    }
    for (kind, class, label) in [
        (Kind::Breaking, "badge breaking", "breaking"),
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
        if row.kinds.has(kind) {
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

/// A row has at most one of three. The open row tells the rest of its story.
fn revert_badge(row: &Row, tab: Option<&'static str>, act: &Act) -> Option<Html> {
    let relation = |role| row.relations.iter().find(|relation| relation.role == role);
    let (class, label, role) = match () {
        () if row.kinds.has(Kind::Reverted) => ("badge reverted", "reverted", Role::RevertedBy),
        () if relation(Role::Relands).is_some() => ("badge reland", "reland", Role::Relands),
        () if relation(Role::Reverts).is_some() => ("badge revert", "revert", Role::Reverts),
        () if relation(Role::RelandedBy).is_some() => {
            ("badge reverted is-back", "reverted", Role::RelandedBy)
        }
        () if relation(Role::RevertedBy).is_some() => {
            ("badge reverted is-back", "reverted", Role::RevertedBy)
        }
        () => return None,
    };
    Some(relation_badge(row, class, label, &[role], tab, act))
}

/// It leads to the first commit towards which the row has one of these roles.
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
            <button type="button" {class} title={format!("{} {subject}", role.words())} tabindex={tab} onclick={on(act, Action::JumpTo(address.clone()))}>{ label }</button>
        },
        None => {
            html! { <span {class} title={format!("{} a commit that isn't in the loaded files", roles[0].words())}>{ label }</span> }
        }
    }
}
