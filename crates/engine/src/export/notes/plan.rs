//! Works out which release and which topic each commit is in, and how it is related to the others there.

use analysis::message::Merged;
use foldhash::{HashMap, HashSet};
use model::{Aside, Kind, gate};
use protocol::Role;

use super::{
    caveat::Caveat,
    change::Change,
    document::Tag,
    landed::{Landed, Place},
    undone::cancelled_in,
};
use crate::{export::Row, findings::Results, store::CommitIndex, timeline::Release};

/// What the notes must know beyond each commit. Commits are known by `Row::number`.
#[derive(Default)]
pub struct Plan {
    /// The tag of each release, newest first. What is not released yet has none.
    pub tags: Vec<Option<Tag>>,
    /// For the matches.
    pub standings: HashMap<u32, Standing>,
    /// The commits that don't match, but are of a topic that does. Its item needs them all.
    pub unmatched: Vec<Change>,
    /// The sorts of commit that are usually left out, and that the user has switched back on.
    pub included: Vec<Aside>,
    /// Only the gravest is told, since one command mends them all.
    pub caveat: Option<Caveat>,
}

#[derive(Default)]
pub struct Standing {
    /// An index into `Plan::tags`.
    pub release: usize,
    /// Its place in its release, counted from the commit that landed first.
    pub position: usize,
    pub place: Place,
    pub is_unmatched: bool,
    /// It cancels out with another commit of its release.
    pub is_cancelled: bool,
    /// The commits that it follows up, if all of them are loaded.
    pub follows: Vec<u32>,
    /// A subject that says what the change is, where a reland's or a revert's own doesn't.
    pub better_subject: Option<String>,
    /// They tie the author's name to that person's other names.
    pub author_emails: Vec<Box<str>>,
}

pub fn plan(results: Results, matches: &[CommitIndex]) -> Plan {
    let mut plan = Plan {
        included: results.view.in_notes.clone(),
        ..Plan::default()
    };
    let releases = releases(results, matches, &mut plan.caveat);
    for (index, release) in releases.iter().enumerate() {
        plan.tags.push(release.tag.map(|name| Tag {
            name: gate::mask(name).into(),
            date: (release.rows.last()).and_then(|&row| results.store.entry(row).time()),
        }));
        if release.rows.iter().any(|&row| results.search.matches(row)) {
            plan.add(results, index, &release.rows, releases.len() == 1);
        }
    }
    plan
}

/// The releases of the files that the matches are in. Where the files don't decide them, there is
/// one with no tag.
fn releases<'a>(
    results: Results<'a>,
    matches: &[CommitIndex],
    caveat: &mut Option<Caveat>,
) -> Vec<Release<'a>> {
    let (store, timeline) = (results.store, results.timeline);
    let files = matches.iter().map(|&row| store.entry(row).block.source);
    let mut files: Vec<_> = files.collect();
    files.sort_unstable();
    files.dedup();
    timeline.releases(store, &files).unwrap_or_else(|| {
        *caveat = Some(Caveat::ReleasesUnknown);
        let rows = timeline.history.rows.clone();
        vec![Release { tag: None, rows }]
    })
}

impl Plan {
    fn add(&mut self, results: Results, release: usize, rows: &[CommitIndex], is_only: bool) {
        let landed = Landed::among(results, rows);
        let cancelled = cancelled_in(results, rows, &landed, is_only);
        let matching = rows.iter().filter(|&&row| results.search.matches(row));
        let items: HashSet<_> = matching.map(|&row| landed.item_of(row)).collect();
        for (position, &row) in rows.iter().enumerate() {
            if !items.contains(&landed.item_of(row)) {
                continue;
            }
            self.caveat = self.caveat.max(landed.caveat(row));
            let standing = Standing {
                release,
                position,
                place: landed.place(row),
                author_emails: results.store.entry(row).author_emails().into(),
                is_unmatched: !results.search.matches(row),
                is_cancelled: cancelled.contains(&row),
                follows: followed_by(results, row),
                better_subject: better_subject(results, row).map(gate::masked),
            };
            match standing.is_unmatched {
                true => (self.unmatched).push(Change::new(&Row::new(results, row), standing)),
                false => _ = self.standings.insert(row.0, standing),
            }
        }
    }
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

/// A reland is listed as the change that it brings back, and a merge's revert by the merge's title.
fn better_subject(results: Results, row: CommitIndex) -> Option<String> {
    let (store, timeline) = (results.store, results.timeline);
    let only = |role| timeline.others(row, role).count() == 1;
    let merged_title = |row| {
        let entry = store.entry(row);
        let merged = entry
            .shows(Kind::Merge)
            .then(|| Merged::read(entry.message()));
        merged?.title
    };
    if store.entry(row).shows(Kind::Reland) && only(Role::Relands) {
        let first = along(results, row, Role::Relands);
        return Some(
            merged_title(first)
                .unwrap_or(store.entry(first).subject())
                .into(),
        );
    }
    let reverted = timeline.others(row, Role::Reverts).next()?;
    let is_plain_revert = store.entry(row).subject().starts_with("Revert \"Merge");
    let title = merged_title(reverted).filter(|_| is_plain_revert && only(Role::Reverts))?;
    Some(format!("Revert \"{title}\""))
}

/// The end of the chain that this role leads along.
pub fn along(results: Results, row: CommitIndex, role: Role) -> CommitIndex {
    const LONGEST: usize = 16;
    let chain = std::iter::successors(Some(row), |&row| results.timeline.others(row, role).next());
    chain.take(LONGEST).last().unwrap_or(row)
}
