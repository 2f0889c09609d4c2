//! Splits and joins commits where a person has said that a guessed boundary was wrong.

use super::{CommitIndex, Entry, Store};
use crate::model::{Commit, Correction};

/// The byte offset and the place of each paragraph of a commit but its first.
pub fn paragraph_places(entry: Entry<'_>) -> impl Iterator<Item = (usize, u32)> {
    let (mut offset, mut place, mut after_blank) = (0, entry.place(), false);
    entry
        .message()
        .split_inclusive('\n')
        .filter_map(move |line| {
            let blank = line == "\n";
            let found = (after_blank && !blank).then_some((offset, place));
            offset += line.len();
            place = place.saturating_add(u32::from(!blank));
            after_blank = blank;
            found
        })
}

impl Store {
    /// Brings every file in line with these corrections, undoing any others. True if that changed anything.
    pub fn correct(&mut self, corrections: &[Correction]) -> bool {
        let mut changed = false;
        for number in 0..self.sources.len() {
            let source = &mut self.sources[number];
            let in_file = |correction: &Correction| {
                let (head, place) = correction.at.place()?;
                (head == source.head && source.guessed_boundaries)
                    .then_some((place, correction.starts))
            };
            let wanted: Vec<_> = corrections.iter().filter_map(in_file).collect();
            if wanted == source.corrections {
                continue;
            }
            let applied = std::mem::replace(&mut source.corrections, wanted.clone());
            let kept = applied
                .iter()
                .zip(&wanted)
                .take_while(|(old, new)| old == new)
                .count();
            let undoing = applied[kept..]
                .iter()
                .rev()
                .map(|&(place, starts)| (place, !starts));
            for (place, starts) in undoing.chain(wanted[kept..].iter().copied()) {
                match starts {
                    true => self.split(number, place),
                    false => self.join(number, place),
                };
            }
            changed = true;
        }
        changed
    }

    fn split(&mut self, source: usize, place: u32) -> Option<()> {
        let entry = self.at_place(source, place)?;
        let (offset, _) = paragraph_places(entry).find(|paragraph| paragraph.1 == place)?;
        let (first, second) = entry.message().split_at(offset);
        let parts = vec![
            bare(first.trim_end().into(), entry.place()),
            bare(second.into(), place),
        ];
        self.replace(entry.number(), entry.number(), parts);
        Some(())
    }

    fn join(&mut self, source: usize, place: u32) -> Option<()> {
        let second = self
            .at_place(source, place)
            .filter(|entry| entry.place() == place)?;
        let first = self.at_place(source, place.checked_sub(1)?)?;
        let joined = bare(
            format!("{}\n\n{}", first.message(), second.message()),
            first.place(),
        );
        self.replace(first.number(), second.number(), vec![joined]);
        Some(())
    }

    /// Rebuilds only the one or two blocks that hold `first` to `last`.
    fn replace(&mut self, first: CommitIndex, last: CommitIndex, with: Vec<Commit<'static>>) {
        let (start, end) = (self.entry(first).block, self.entry(last).block);
        let copy = |number| self.entry(CommitIndex(number)).commit().into_owned();
        let before = (start.first..first.0).map(copy);
        let after = (last.0 + 1..end.first + end.len() as u32).map(copy);
        let commits: Vec<_> = before.chain(with).chain(after).collect();
        let blocks = self.pack(start.source, &commits);
        let [start, end] = [first, last].map(|commit| self.block_numbers[commit.index()] as usize);
        self.blocks.splice(start..=end, blocks);
        self.renumber();
    }
}

/// Text with no separators says nothing of a commit but its message.
fn bare(message: String, place: u32) -> Commit<'static> {
    Commit {
        message: message.into(),
        place,
        ..Commit::default()
    }
}
