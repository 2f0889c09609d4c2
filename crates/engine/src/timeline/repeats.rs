//! Finds the commits that are listed more than once, by id or by text.

use foldhash::{HashMap, HashMapExt};
use model::{Commit, CommitId, Kind, SourceId};

use super::{
    OtherListing, Timeline,
    combine::{combine, fullest},
    lookup::id_start,
};
use crate::store::{Batch, CommitIndex, Describer, Entry, Store};

/// A commit that is listed again. Of all its copies, the leader is one with the longest id.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Repeat {
    leader: CommitIndex,
    copy: CommitIndex,
}

/// A row to be added to the store, since none of the copies says all that the others do.
struct Combined {
    source: SourceId,
    copies: Vec<CommitIndex>,
    commit: Commit<'static>,
}

/// Gives all copies of a commit one row, and sorts the rows by id.
pub fn merge_ids(store: &mut Store, timeline: &mut Timeline) {
    let mut by_id = sorted_by_id(store);
    let mut row_of: Vec<_> = (0..store.len() as u32).map(CommitIndex).collect();
    let mut repeats = same_commits(store, &possible_repeats(&by_id));
    repeats.sort_unstable();

    let mut combined = Vec::new();
    for group in repeats.chunk_by(|left, right| left.leader == right.leader) {
        let mut copies: Vec<_> = group.iter().map(|repeat| repeat.copy).collect();
        copies.push(group[0].leader);
        copies.sort_unstable();
        let entries: Vec<_> = copies.iter().map(|&copy| store.entry(copy)).collect();
        let (row, commit) = (fullest(&entries), combine(&entries));
        copies
            .iter()
            .for_each(|copy| row_of[copy.index()] = row.index());
        if commit != row.commit() {
            combined.push(Combined {
                source: row.block.source,
                copies,
                commit: commit.into_owned(),
            });
        }
    }
    combined.sort_by_key(|combined| combined.source);
    let (mut describer, mut batch) = (Describer::default(), Batch::default());
    for Combined {
        source,
        copies,
        commit,
    } in combined
    {
        let row = CommitIndex(row_of.len() as u32);
        row_of.push(row);
        copies.iter().for_each(|copy| row_of[copy.index()] = row);
        store.pack(&mut batch, source, &describer.describe(&commit));
    }
    store.add_combined(batch);

    // A row has the id of its group's leader, so it takes the leader's place in the order.
    let mut follows = vec![false; store.len()];
    repeats
        .iter()
        .for_each(|repeat| follows[repeat.copy.index()] = true);
    by_id.retain(|(_, commit)| !follows[commit.index()]);
    by_id
        .iter_mut()
        .for_each(|(_, commit)| *commit = row_of[commit.index()]);
    (timeline.row_of, timeline.by_id) = (row_of, by_id);
}

/// Each commit comes with the start of its id.
fn sorted_by_id(store: &Store) -> Vec<(u64, CommitIndex)> {
    // Sorting on eight bytes as a number settles nearly every pair without touching the text.
    let key = |entry: Entry| Some((id_start(entry.id()?), entry.index()));
    let mut keyed: Vec<_> = (0..store.len() as u32)
        .filter_map(|index| key(store.entry(CommitIndex(index))))
        .collect();
    keyed.sort_unstable_by_key(|&(start, _)| start);
    for tie in keyed.chunk_by_mut(|left, right| left.0 == right.0) {
        tie.sort_by_key(|&(_, commit)| {
            let entry = store.entry(commit);
            (entry.id(), entry.subject(), commit)
        });
    }
    keyed
}

/// The commits that may be listed twice. Two ids can name one commit only if their first eight
/// bytes agree, unless some id is shorter than that.
fn possible_repeats(keyed: &[(u64, CommitIndex)]) -> Vec<CommitIndex> {
    let has_short_id = keyed.iter().any(|&(start, _)| start as u8 == 0);
    let ties = keyed.chunk_by(|left, right| left.0 == right.0);
    let possible = ties.filter(|tie| has_short_id || tie.len() > 1).flatten();
    possible.map(|&(_, commit)| commit).collect()
}

/// Finds the copies of each commit. A short hash that is the start of two different hashes could be
/// either, so it is merged with neither.
fn same_commits(store: &Store, by_id: &[CommitIndex]) -> Vec<Repeat> {
    let mut leaders: Vec<(CommitId, Entry)> = Vec::new();
    let mut repeats = Vec::new();
    // Backwards, since an id sorts just before those that it starts, and so does a cut subject.
    for entry in by_id.iter().rev().map(|&commit| store.entry(commit)) {
        let Some(id) = entry.id() else { continue };
        let mut candidates = leaders
            .iter()
            .rev()
            .take_while(|leader| leader.0.is_same(id));
        let same = candidates.next().filter(|&&(leader_id, leader)| {
            let is_unambiguous = leader_id == id || candidates.next().is_none();
            is_unambiguous && (!id.is_number() || subjects_agree(entry, leader))
        });
        match same {
            Some((_, leader)) => repeats.push(Repeat {
                leader: leader.index(),
                copy: entry.index(),
            }),
            None => leaders.push((id, entry)),
        }
    }
    repeats
}

/// Whether two subjects are the same, given that Jenkins cuts long ones, with or without an
/// ellipsis.
fn subjects_agree(left: Entry, right: Entry) -> bool {
    let [left, right] = [left, right].map(|entry| entry.subject().trim_end_matches('…'));
    let is_cut_from = |short: &str, long: &str| short.len() >= 32 && long.starts_with(short);
    left == right || is_cut_from(left, right) || is_cut_from(right, left)
}

/// Notes which files share each row, and marks the later copies of a text that has no id.
pub fn find_copies(store: &Store, timeline: &mut Timeline) {
    for source in store.sources.indices() {
        for commit in store.commits_of(source) {
            let row = timeline.row_of[commit.index()];
            if row != commit && store.entry(row).block.source != source {
                timeline.other_listings.push(OtherListing { row, source });
                timeline.shared[row.index()] = true;
            }
        }
    }
    timeline.other_listings.sort_unstable();
    timeline.other_listings.dedup();
    if timeline.by_id.len() < timeline.rows.len() {
        match_texts(store, timeline);
    }
}

fn match_texts(store: &Store, timeline: &mut Timeline) {
    let mut firsts = HashMap::with_capacity(timeline.rows.len());
    let mut twins = Vec::new();
    for &row in &timeline.rows {
        let entry = store.entry(row);
        let first = *firsts.entry(entry.message()).or_insert(row);
        if first != row {
            twins.push((first, row));
            Kind::Duplicate.set_in(&mut timeline.kinds[row.index()], entry.id().is_none());
        }
    }
    twins.sort_unstable();
    for group in twins.chunk_by(|left, right| left.0 == right.0) {
        let members = || {
            group
                .iter()
                .map(|twin| twin.1)
                .chain([group[0].0])
                .map(|row| store.entry(row))
        };
        // To tell whether some member is outside a given file, it is enough to know the lowest and
        // highest of their files.
        let spread = |only_without_id: bool| {
            let sources = || {
                members()
                    .filter(|entry| !only_without_id || entry.id().is_none())
                    .map(|entry| entry.block.source)
            };
            [sources().min(), sources().max()]
        };
        let (all, without_id) = (spread(false), spread(true));
        for entry in members() {
            let others = if entry.id().is_some() {
                without_id
            } else {
                all
            };
            timeline.shared[entry.index().index()] |= others
                .iter()
                .flatten()
                .any(|&source| source != entry.block.source);
        }
    }
}
