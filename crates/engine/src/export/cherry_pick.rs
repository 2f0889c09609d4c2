//! The command that applies the matches to another branch, with the later fixes that they need.

use analysis::message::Merged;
use foldhash::HashSet;
use model::{Kind, command, text::start_of, visible};
use protocol::{CherryPick, NoCherryPick, PickCommand};

use crate::{findings::Results, store::CommitIndex};

/// The command is made each time the dialog opens, and nobody picks more commits than this.
const MOST_COMMITS: usize = 10_000;

/// `matches` is in the order of landing.
pub fn cherry_pick(results: Results, matches: &[CommitIndex]) -> Result<CherryPick, NoCherryPick> {
    const SUBJECT_BYTES: usize = 200;
    if matches.len() > MOST_COMMITS {
        return Err(NoCherryPick::TooMany { most: MOST_COMMITS });
    }
    let (store, timeline) = (results.store, results.timeline);
    let picked = pickable(results, matches);
    let (own, fixes) = (HashSet::from_iter(&picked), timeline.fixes_for(&picked));
    let mut with_fixes: Vec<_> = picked.iter().copied().chain(fixes).collect();
    with_fixes.sort_by_key(|&row| timeline.history.position(row));
    let with_fixes = pickable(results, &with_fixes);
    let subject = |&row: &CommitIndex| {
        visible(start_of(store.entry(row).subject(), SUBJECT_BYTES)).into_owned()
    };
    let fixes = with_fixes.iter().filter(|row| !own.contains(row));
    Ok(CherryPick {
        command: command(results, &picked)?,
        left_out: matches.len() - picked.len(),
        fixes: fixes.map(subject).collect(),
        command_with_fixes: command(results, &with_fixes)?,
    })
}

/// Those of the rows that git can pick without applying any change twice.
fn pickable(results: Results, rows: &[CommitIndex]) -> Vec<CommitIndex> {
    let (store, timeline) = (results.store, results.timeline);
    let chosen: HashSet<_> = rows.iter().copied().collect();
    // Picking a merge applies all that it brought. That is right only if none of it is picked by
    // itself, now or already. Where the parents aren't known, neither is what it brought.
    let stands_for_its_commits = |merge: CommitIndex| {
        let is_taken = |row: &CommitIndex| {
            chosen.contains(row) || timeline.kinds_of(*row).contains(Kind::Picked)
        };
        let entry = store.entry(merge);
        entry.parents().is_some_and(|parents| parents.count() == 2)
            && !Merged::read(entry.message()).is_sync
            && !timeline.topics.commits_of(merge).iter().any(is_taken)
            && !timeline.history.brought_by(merge).iter().any(is_taken)
    };
    let is_pickable = |&row: &CommitIndex| {
        store.entry(row).id().is_some_and(|id| id.is_hash())
            && (!is_merge(results, row) || stands_for_its_commits(row))
    };
    rows.iter().copied().filter(is_pickable).collect()
}

fn is_merge(results: Results, row: CommitIndex) -> bool {
    results.store.entry(row).shows(Kind::Merge)
}

fn command(results: Results, rows: &[CommitIndex]) -> Result<PickCommand, NoCherryPick> {
    let ids = rows.iter().filter_map(|&row| results.store.entry(row).id());
    let has_merge = rows.iter().any(|&row| is_merge(results, row));
    let (line, list) = command::cherry_pick(ids.map(|id| id.as_str()), has_merge)
        .ok_or(NoCherryPick::NothingToPick)?;
    Ok(PickCommand {
        line,
        list,
        commits: rows.len(),
    })
}
