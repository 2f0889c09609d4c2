//! Finds the commits that are listed more than once, by id or by text.

use foldhash::{HashMap, HashMapExt};

use super::Timeline;
use crate::{
    model::{Commit, Kind},
    store::{CommitIndex, Entry, Store, is_revision_number},
};

/// For each commit the row that stands for it, and those rows sorted by id.
/// Where no one copy of a commit says all that the others do, a combined one joins the store.
pub fn merge_ids(store: &mut Store) -> (Vec<CommitIndex>, Vec<CommitIndex>) {
    let mut by_id = sorted_by_id(store);
    let mut row_of: Vec<_> = (0..store.len() as u32).map(CommitIndex).collect();
    let mut repeats = same_commits(store, &by_id);
    repeats.sort_unstable();

    let mut combined = Vec::new();
    for group in repeats.chunk_by(|left, right| left.0 == right.0) {
        let mut copies: Vec<_> = group
            .iter()
            .map(|&(_, copy)| copy)
            .chain([group[0].0])
            .collect();
        copies.sort_unstable();
        let entries: Vec<_> = copies.iter().map(|&copy| store.entry(copy)).collect();
        let (fullest, commit) = combine(&entries);
        copies
            .iter()
            .for_each(|copy| row_of[copy.index()] = fullest.number());
        if commit != fullest.commit() {
            combined.push((fullest.block.source, copies, commit.into_owned()));
        }
    }
    combined.sort_by_key(|&(source, ..)| source);
    let mut combined = combined.into_iter().peekable();
    while let Some(&(source, ..)) = combined.peek() {
        let mut commits = Vec::new();
        while let Some((_, copies, commit)) = combined.next_if(|next| next.0 == source) {
            let row = CommitIndex(row_of.len() as u32);
            row_of.push(row);
            copies.iter().for_each(|copy| row_of[copy.index()] = row);
            commits.push(commit);
        }
        store.add_combined(source, &commits);
    }

    // A row has the id of its group's leader, so it takes the leader's place in the order.
    let mut follows = vec![false; store.len()];
    repeats
        .iter()
        .for_each(|&(_, copy)| follows[copy.index()] = true);
    by_id.retain(|commit| !follows[commit.index()]);
    by_id
        .iter_mut()
        .for_each(|commit| *commit = row_of[commit.index()]);
    (row_of, by_id)
}

fn sorted_by_id(store: &Store) -> Vec<CommitIndex> {
    // Sorting on eight bytes as a number settles nearly every pair without touching the text.
    let key = |entry: Entry| {
        let (id, mut start) = (entry.id()?.as_bytes(), [0; 8]);
        start.iter_mut().zip(id).for_each(|(to, from)| *to = *from);
        Some((u64::from_be_bytes(start), entry.number()))
    };
    let mut keyed: Vec<_> = (0..store.len() as u32)
        .filter_map(|number| key(store.entry(CommitIndex(number))))
        .collect();
    keyed.sort_unstable_by_key(|&(start, _)| start);
    for tie in keyed
        .chunk_by_mut(|left, right| left.0 == right.0)
        .filter(|tie| tie.len() > 1)
    {
        tie.sort_by_key(|&(_, commit)| {
            let entry = store.entry(commit);
            (entry.id(), entry.subject(), commit)
        });
    }
    keyed.into_iter().map(|(_, commit)| commit).collect()
}

/// Pairs of a leader, which has the longest id of its group, and another copy of it.
fn same_commits(store: &Store, by_id: &[CommitIndex]) -> Vec<(CommitIndex, CommitIndex)> {
    // Backwards, since an id sorts just before those that it starts, and so does a cut subject.
    let mut leaders: Vec<(&str, Entry)> = Vec::new();
    let mut repeats = Vec::new();
    for &commit in by_id.iter().rev() {
        let entry = store.entry(commit);
        let id = entry.id().unwrap_or_default();
        let mut started = leaders
            .iter()
            .rev()
            .take_while(|(other, _)| other.starts_with(id));
        let same = started.next().filter(|&&(leader_id, leader)| {
            let is_only_one =
                leader_id == id || !is_revision_number(leader_id) && started.next().is_none();
            is_only_one && (!is_revision_number(id) || subjects_agree(entry, leader))
        });
        match same {
            Some((_, leader)) => repeats.push((leader.number(), commit)),
            None => leaders.push((id, entry)),
        }
    }
    repeats
}

/// Jenkins cuts subjects, with or without a mark.
fn subjects_agree(left: Entry, right: Entry) -> bool {
    let [left, right] = [left, right].map(|entry| entry.subject().trim_end_matches('…'));
    let is_cut_from = |short: &str, long: &str| short.len() >= 32 && long.starts_with(short);
    left == right || is_cut_from(left, right) || is_cut_from(right, left)
}

/// The first copy with the longest message, and that copy with its gaps filled from the others.
fn combine<'a>(copies: &[Entry<'a>]) -> (Entry<'a>, Commit<'a>) {
    let fullness = |entry: &&Entry| (entry.message().len(), entry.id().map(str::len));
    let fullest = *copies
        .iter()
        .rev()
        .max_by_key(fullness)
        .unwrap_or(&copies[0]);
    let mut commit = fullest.commit();
    let mut paths = commit.paths.clone();
    for other in copies
        .iter()
        .filter(|other| other.number() != fullest.number())
    {
        let other = other.commit();
        if other.id.as_deref().map(str::len) > commit.id.as_deref().map(str::len) {
            commit.id = other.id;
        }
        commit.author = commit.author.or(other.author);
        commit.date = commit.date.or(other.date);
        commit.repository = commit.repository.or(other.repository);
        commit.merge |= other.merge;
        if other.paths != commit.paths {
            paths.extend(other.paths);
        }
    }
    if paths.len() > commit.paths.len() {
        let mut seen = foldhash::HashSet::default();
        paths.retain(|path| seen.insert(path.clone()));
        commit.paths = paths;
    }
    (fullest, commit)
}

/// Notes which files share each row, and marks the later copies of a text that has no id.
pub fn find_copies(store: &Store, timeline: &mut Timeline) {
    for source in 0..store.sources.len() as u32 {
        for commit in store.commits_of(source as usize) {
            let row = timeline.row_of[commit.index()];
            if row != commit && store.entry(row).block.source != source {
                timeline.copies.push((row, source));
                timeline.shared[row.index()] = true;
            }
        }
    }
    timeline.copies.sort_unstable();
    timeline.copies.dedup();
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
            timeline.kinds[row.index()].set(Kind::Duplicate, entry.id().is_none());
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
        // The lowest and highest file of a set show whether it has a member outside a given file.
        let spread = |only_bare: bool| {
            let sources = || {
                members()
                    .filter(|entry| !only_bare || entry.id().is_none())
                    .map(|entry| entry.block.source)
            };
            [sources().min(), sources().max()]
        };
        let (all, bare) = (spread(false), spread(true));
        for entry in members() {
            let others = if entry.id().is_some() { bare } else { all };
            timeline.shared[entry.number().index()] |= others
                .iter()
                .flatten()
                .any(|&source| source != entry.block.source);
        }
    }
}
