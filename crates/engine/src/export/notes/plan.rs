//! Works out which release each commit is in, and how it is related to the others there.

use foldhash::HashSet;
use model::{Kind, gate};
use protocol::Role;

use super::{Plan, Standing};
use crate::{findings::Results, store::CommitIndex};

pub fn plan(results: Results, matches: &[CommitIndex]) -> Plan {
    let (store, timeline) = (results.store, results.timeline);
    let mut files: Vec<_> = matches
        .iter()
        .map(|&row| store.entry(row).block.source)
        .collect();
    files.sort_unstable();
    files.dedup();
    let releases = timeline.releases(store, &files).unwrap_or_default();
    let mut plan = Plan {
        included: results.view.in_notes.clone(),
        ..Plan::default()
    };
    let has_tags = releases.iter().any(|release| release.tag.is_some());
    for (index, release) in releases.iter().enumerate() {
        let date = release.rows.last().and_then(|&row| store.entry(row).time());
        plan.titles
            .extend(has_tags.then(|| match (release.tag.map(gate::mask), date) {
                (Some(tag), Some(date)) => format!("{tag} ({})", date.written("%Y-%m-%d")),
                (tag, _) => tag.as_deref().unwrap_or("Unreleased").to_owned(),
            }));
        if !release.rows.iter().any(|&row| results.search.matches(row)) {
            continue;
        }
        // A change that a later release takes back was still in this one.
        let cancelled: HashSet<_> = match releases.len() {
            1 => release
                .rows
                .iter()
                .copied()
                .filter(|&row| timeline.kinds_of(row).contains(Kind::Cancelled))
                .collect(),
            _ => timeline.cancelled_among(store, &release.rows),
        };
        for (position, &row) in release
            .rows
            .iter()
            .enumerate()
            .filter(|&(_, &row)| results.search.matches(row))
        {
            let standing = Standing {
                release: index,
                position,
                is_cancelled: cancelled.contains(&row),
                follows: followed_by(results, row),
                first_subject: first_subject(results, row),
            };
            plan.standings.insert(row.0, standing);
        }
    }
    plan
}

/// A fix to a commit that was reverted and relanded is a fix to the reland.
fn followed_by(results: Results, row: CommitIndex) -> Vec<u32> {
    let timeline = results.timeline;
    let targets = timeline
        .others(row, Role::Fixes)
        .chain(timeline.others(row, Role::NeededBy));
    let latest = targets.map(|target| along(results, target, Role::RelandedBy).0);
    latest
        .filter(|_| !timeline.follow_absent.contains(&row))
        .collect()
}

fn first_subject(results: Results, row: CommitIndex) -> Option<String> {
    let first = results.store.entry(along(results, row, Role::Relands));
    let is_one_change = results.timeline.others(row, Role::Relands).count() == 1;
    (results.store.entry(row).shows(Kind::Reland) && is_one_change)
        .then(|| gate::mask(first.subject()).into())
}

/// The end of the chain that this role leads along.
fn along(results: Results, row: CommitIndex, role: Role) -> CommitIndex {
    const LONGEST: usize = 16;
    let chain = std::iter::successors(Some(row), |&row| results.timeline.others(row, role).next());
    chain.take(LONGEST).last().unwrap_or(row)
}
