//! Tells the release notes which release each commit is in, and how it stands to the others there.

use foldhash::HashSet;
use model::{Kind, gate};
use protocol::Role;

use super::Engine;
use crate::{
    export::notes::{Plan, Standing},
    store::CommitIndex,
    timeline::cancelled_among,
};

impl Engine {
    pub(super) fn plan_notes(&self, matches: &[CommitIndex]) -> Plan {
        let (store, timeline) = (&self.store, &self.timeline);
        let mut files: Vec<_> = matches
            .iter()
            .map(|&row| store.entry(row).block.source)
            .collect();
        files.sort_unstable();
        files.dedup();
        let releases = timeline.releases(store, &files);
        let mut plan = Plan {
            included: self.showing.view.in_notes.clone(),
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
            if !release.rows.iter().any(|&row| self.search.matches(row)) {
                continue;
            }
            // A change that a later release takes back was still in this one.
            let cancelled: HashSet<_> = match releases.len() {
                1 => release
                    .rows
                    .iter()
                    .copied()
                    .filter(|&row| timeline.kinds_of(row).has(Kind::Cancelled))
                    .collect(),
                _ => cancelled_among(store, &release.rows).into_iter().collect(),
            };
            for (position, &row) in release
                .rows
                .iter()
                .enumerate()
                .filter(|&(_, &row)| self.search.matches(row))
            {
                let standing = Standing {
                    release: index,
                    position,
                    is_cancelled: cancelled.contains(&row),
                    follows: self.followed_by(row),
                    first_subject: self.first_subject(row),
                };
                plan.standings.insert(row.0, standing);
            }
        }
        plan
    }

    /// A fix to a commit that was reverted and relanded is a fix to the reland.
    fn followed_by(&self, row: CommitIndex) -> Vec<u32> {
        let timeline = &self.timeline;
        let targets = timeline
            .others(row, Role::Fixes)
            .chain(timeline.others(row, Role::NeededBy));
        let latest = targets.map(|target| self.along(target, Role::RelandedBy).0);
        latest
            .filter(|_| !timeline.follow_absent.contains(&row))
            .collect()
    }

    fn first_subject(&self, row: CommitIndex) -> Option<String> {
        let first = self.store.entry(self.along(row, Role::Relands));
        let is_one_change = self.timeline.others(row, Role::Relands).count() == 1;
        (self.store.entry(row).shows(Kind::Reland) && is_one_change)
            .then(|| gate::mask(first.subject()).into())
    }

    /// The end of the chain that this role leads along.
    fn along(&self, row: CommitIndex, role: Role) -> CommitIndex {
        const LONGEST: usize = 16;
        let chain = std::iter::successors(Some(row), |&row| self.timeline.others(row, role).next());
        chain.take(LONGEST).last().unwrap_or(row)
    }
}
