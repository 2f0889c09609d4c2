//! Splits and joins commits where a person has said that a guessed boundary was wrong, and gives
//! the commits back as they were read, for whatever is stored or sent.

use std::{borrow::Cow, collections::BTreeMap, iter, mem, ops::RangeInclusive};

use model::{Commit, Correction, SourceId};

use crate::store::{Batch, CommitIndex, Describer, Entry, Paragraph, Store};

/// Brings every file in line with these corrections, and undoes any others.
/// Returns whether a file had, or now has, any correction.
pub fn correct(store: &mut Store, corrections: &[Correction]) -> bool {
    // Of several corrections to one place, the last counts.
    let mut wanted = BTreeMap::new();
    for Correction { at, starts } in corrections {
        for source in store
            .with_place(*at)
            .filter(|&source| store.sources[source].guessed_boundaries)
        {
            wanted.insert((source, at.number), *starts);
        }
    }
    let mut is_affected = !wanted.is_empty();
    for source in store.sources.indices() {
        for (place, started) in mem::take(&mut store.sources[source].starts_as_read) {
            is_affected = true;
            if wanted.contains_key(&(source, place)) {
                store.sources[source].starts_as_read.insert(place, started);
            } else {
                set_boundary(store, source, place, started);
            }
        }
    }
    for ((source, place), starts) in wanted {
        let started = starts_at(store, source, place);
        store.sources[source]
            .starts_as_read
            .entry(place)
            .or_insert(started);
        set_boundary(store, source, place, starts);
    }
    is_affected
}

fn starts_at(store: &Store, source: SourceId, place: u32) -> bool {
    let holder = store.holding(source, place);
    holder.is_some_and(|entry| entry.place() == place)
}

/// Does nothing if the place is not the start of a paragraph, or is the file's first.
fn set_boundary(store: &mut Store, source: SourceId, place: u32, starts: bool) -> Option<()> {
    let entry = store.holding(source, place)?;
    if starts {
        let paragraph = entry
            .later_paragraphs()
            .find(|found| found.place == place)?;
        let (first, second) = entry.message().split_at(paragraph.byte);
        let parts = [(first.trim_end(), entry.place()), (second, place)];
        let parts = parts.map(|(message, place)| bare(message.to_owned().into(), place));
        replace(store, entry.index()..=entry.index(), parts);
    } else if entry.place() == place {
        let first = store.holding(source, place.checked_sub(1)?)?;
        let message = format!("{}\n\n{}", first.message(), entry.message());
        let joined = bare(message.into(), first.place());
        replace(store, first.index()..=entry.index(), [joined]);
    }
    Some(())
}

/// Rebuilds only the one or two blocks that hold the old commits.
pub fn replace(
    store: &mut Store,
    old: RangeInclusive<CommitIndex>,
    new: impl IntoIterator<Item = Commit<'static>>,
) {
    let source = store.entry(*old.start()).block.source;
    let rebuilt = store.whole_blocks(old.clone());
    let copy = |index| store.entry(CommitIndex(index)).commit().into_owned();
    let before = (rebuilt.start..old.start().0).map(copy);
    let after = (old.end().0 + 1..rebuilt.end).map(copy);
    let commits: Vec<_> = before.chain(new).chain(after).collect();
    let (mut describer, mut batch) = (Describer::default(), Batch::default());
    for commit in &commits {
        store.pack(&mut batch, source, &describer.describe(commit));
    }
    store.replace(rebuilt, batch);
}

/// The commits of the uncorrected file that start within this entry. That is just the entry itself,
/// unless it has been split or joined.
pub fn commits_as_read(entry: Entry<'_>) -> Vec<Commit<'_>> {
    let (store, corrected) = (entry.store, &entry.source().starts_as_read);
    if corrected.is_empty() {
        return vec![entry.commit()];
    }
    let mut commits: Vec<Commit> = Vec::new();
    let following = store.commits_from(entry);
    for part in following {
        let is_own = part.index() == entry.index();
        let first = Paragraph {
            byte: 0,
            place: part.place(),
        };
        let was_start = |paragraph: &Paragraph| {
            (corrected.get(&paragraph.place).copied()).unwrap_or(paragraph.byte == 0)
        };
        let starts: Vec<_> = iter::once(first)
            .chain(part.later_paragraphs())
            .filter(was_start)
            .collect();
        let end_of = |next: usize| {
            starts
                .get(next)
                .map_or(part.message().len(), |start| start.byte)
        };
        // Text above the first of those starts was split off from the commit before.
        let split_off = part.message()[..end_of(0)].trim_end();
        if let Some(last) = commits.last_mut().filter(|_| !split_off.is_empty()) {
            last.message.to_mut().extend(["\n\n", split_off]);
        }
        if is_own {
            commits.extend(starts.iter().enumerate().map(|(number, start)| {
                let message = part.message()[start.byte..end_of(number + 1)].trim_end();
                bare(message.into(), start.place)
            }));
        }
        if commits.is_empty() || !is_own && !starts.is_empty() {
            break;
        }
    }
    commits
}

/// A commit from text with no separators, which has nothing but a message and a place.
fn bare(message: Cow<'_, str>, place: u32) -> Commit<'_> {
    Commit {
        message,
        place,
        ..Commit::default()
    }
}
