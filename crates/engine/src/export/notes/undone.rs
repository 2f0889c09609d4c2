//! Finds the commits and the pull requests that cancel out within one release.

use analysis::message::{Merged, numbered};
use foldhash::{HashMap, HashSet};
use model::{Kind, text::is_number};
use protocol::Role;

use super::{
    landed::{Landed, Place},
    plan::along,
};
use crate::{findings::Results, store::CommitIndex};

/// `rows` is a release, oldest first. `is_only` says that there is no other release.
pub fn cancelled_in(
    results: Results,
    rows: &[CommitIndex],
    landed: &Landed,
    is_only: bool,
) -> HashSet<CommitIndex> {
    let (store, timeline) = (results.store, results.timeline);
    // A change that a later release takes back was still in this one.
    let mut cancelled = match is_only {
        true => (rows.iter().copied())
            .filter(|&row| timeline.kinds_of(row).contains(Kind::Cancelled))
            .collect(),
        false => timeline.cancelled_among(store, rows),
    };
    // A pull request that has come back keeps its own item, since the reland lacks its authors and
    // its breaking changes.
    let mut returned = HashSet::default();
    for &row in rows {
        let first = along(results, row, Role::Relands);
        if landed.place(first) == Place::Topic
            && cancelled.contains(&first)
            && cancelled.insert(row)
        {
            returned.insert(first);
        }
    }
    cancelled.retain(|&row| !returned.contains(&landed.item_of(row)));
    let by_title = reverted_by_title(results, rows, landed, &cancelled);
    cancelled.extend(
        rows.iter()
            .filter(|&&row| by_title.contains(&landed.item_of(row))),
    );
    cancelled
}

/// GitHub's Revert button names no commit. It quotes the pull request's title, and puts its number in
/// the name of a branch. This gives both ends of each such revert.
fn reverted_by_title(
    results: Results,
    rows: &[CommitIndex],
    landed: &Landed,
    cancelled: &HashSet<CommitIndex>,
) -> HashSet<CommitIndex> {
    let mut pairs = HashSet::default();
    // The reverts that have not met their target yet, by its number or else by its title.
    let mut waiting = HashMap::<&str, CommitIndex>::default();
    // Newest first, so that a revert that was itself reverted undoes nothing.
    for &row in rows.iter().rev() {
        let entry = results.store.entry(row);
        let merged = match landed.place(row) {
            Place::Topic => Merged::read(entry.message()),
            Place::Alone if entry.shows(Kind::Revert) && !cancelled.contains(&row) => Merged {
                title: Some(numbered(entry.subject()).map_or(entry.subject(), |it| it.0)),
                ..Merged::default()
            },
            Place::Alone | Place::Inside(_) => continue,
        };
        let number = merged.number.map(|it| it.trim_start_matches(['#', '!']));
        let mut keys = number.into_iter().chain(merged.title);
        let revert = (landed.place(row) == Place::Topic)
            .then(|| keys.find_map(|key| waiting.remove(key)))
            .flatten();
        match revert {
            // If the revert's own commit undid a part of the pull request, the rest goes too.
            Some(revert) if !cancelled.contains(&row) => pairs.extend([revert, row]),
            Some(_) => {}
            None => waiting.extend(target(&merged).map(|key| (key, row))),
        }
    }
    pairs
}

/// The number in a branch such as `dev/revert-7-coupons`, or else the quotation in `Revert "…"`.
fn target<'a>(merged: &Merged<'a>) -> Option<&'a str> {
    let quoted = merged.title?.strip_prefix("Revert \"")?.strip_suffix('"')?;
    let after_revert = merged.branch.and_then(|name| name.split_once("revert-"));
    let number = after_revert.and_then(|(_, rest)| rest.split('-').next());
    Some(number.filter(|it| is_number(it)).unwrap_or(quoted))
}
