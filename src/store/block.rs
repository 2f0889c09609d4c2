//! A few hundred commits as columns. Blocks are allocated to size and freed with their file, so
//! memory never doubles as a big file arrives, and a search can pause between any two.

use super::{
    columns::{Lists, Names, Texts},
    sieve::Sieve,
};
use crate::{
    message::{Action, Subject, is_nfc},
    model::{Commit, Date, Kind, Kinds, fold, fold_into},
};

const TEXT_BYTES: usize = 256 << 10;
const COMMITS: usize = 2048;

/// The names that all blocks refer to by number.
#[derive(Default)]
pub struct Vocabulary {
    /// Tags as they were written.
    pub spellings: Names,
    /// Tags with their letter case folded.
    pub tags: Names,
    pub authors: Names,
    /// The first part of a changed path: `src/`, or a file at the top.
    pub folders: Names,
    pub repositories: Names,
    /// By spelling, from number 1.
    tag_numbers: Vec<u32>,
    subject: Subject,
}

impl Vocabulary {
    #[inline(always)]
    pub fn tag_of(&self, spelling: u32) -> u32 {
        spelling
            .checked_sub(1)
            .map_or(0, |index| self.tag_numbers[index as usize])
    }
}

#[derive(Default)]
pub struct Block {
    pub source: u32,
    /// Holds commits put together from several copies, not any file's own.
    pub combined: bool,
    /// The number of its first commit.
    pub first: u32,
    pub messages: Texts,
    pub folded: Texts,
    /// Of the folded text.
    pub sieve: Sieve,
    pub ids: Texts,
    /// A line for each path.
    pub paths: Texts,
    pub spellings: Lists,
    pub folders: Lists,
    pub authors: Vec<u32>,
    pub repositories: Vec<u32>,
    pub dates: Vec<Option<Date>>,
    pub places: Vec<u32>,
    /// What each commit shows by itself; the timeline adds what depends on the others.
    pub kinds: Vec<Kinds>,
}

impl Block {
    pub fn len(&self) -> usize {
        self.places.len()
    }

    pub fn has_room_for(&self, commit: &Commit) -> bool {
        let bytes = self.messages.all().len() + commit.message.len();
        self.len() == 0 || self.len() < COMMITS && bytes < TEXT_BYTES
    }

    pub fn push(&mut self, commit: &Commit, words: &mut Vocabulary) {
        if self.len() == 0 {
            let bytes = TEXT_BYTES.max(commit.message.len() + 1);
            self.messages.reserve(bytes);
            self.folded.reserve(bytes);
        }
        self.messages.push(&commit.message);
        self.folded.push_with(|all| fold_into(&commit.message, all));
        self.ids.push(commit.id.as_deref().unwrap_or_default());
        self.push_paths(commit, &mut words.folders);
        let number =
            |names: &mut Names, name: Option<&str>| name.map_or(0, |name| names.number(name));
        self.authors
            .push(number(&mut words.authors, commit.author.as_deref()));
        self.repositories.push(number(
            &mut words.repositories,
            commit.repository.as_deref(),
        ));
        self.dates.push(commit.date);

        let line = commit.subject();
        words.subject.read(line);
        self.spellings.push(words.subject.tags.iter().map(|range| {
            let spelling = words.spellings.number(&line[range.clone()]);
            if spelling as usize > words.tag_numbers.len() {
                words
                    .tag_numbers
                    .push(words.tags.number(&fold(&line[range.clone()])));
            }
            spelling
        }));
        let mut kinds = Kinds::default();
        kinds.set(Kind::Nfc, is_nfc(self.folded.get(self.len())));
        kinds.set(Kind::Revert, words.subject.action == Some(Action::Revert));
        kinds.set(Kind::Reland, words.subject.action == Some(Action::Reland));
        kinds.set(Kind::Merge, commit.merge || words.subject.merge);
        kinds.set(Kind::Untagged, words.subject.tags.is_empty());
        self.kinds.push(kinds);
        self.places.push(commit.place);
    }

    fn push_paths(&mut self, commit: &Commit, names: &mut Names) {
        self.paths.push_with(|all| {
            for path in &commit.paths {
                // A path can hold a line break, but never a NUL.
                all.extend([&path.replace('\n', "\0"), "\n"]);
            }
        });
        let mut folders: Vec<_> = commit
            .paths
            .iter()
            .map(|path| names.number(top_folder(path)))
            .collect();
        folders.sort_unstable();
        folders.dedup();
        self.folders.push(folders);
    }

    pub fn finish(&mut self) {
        self.sieve = Sieve::of(self.folded.all().as_bytes());
        for texts in [
            &mut self.messages,
            &mut self.folded,
            &mut self.ids,
            &mut self.paths,
        ] {
            texts.shrink();
        }
        for numbers in [&mut self.authors, &mut self.repositories, &mut self.places] {
            numbers.shrink_to_fit();
        }
        self.spellings.shrink();
        self.folders.shrink();
        self.dates.shrink_to_fit();
        self.kinds.shrink_to_fit();
    }
}

/// Subversion's paths start with a slash, which stays.
fn top_folder(path: &str) -> &str {
    let slash = path.bytes().skip(1).position(|byte| byte == b'/');
    slash.map_or(path, |before| &path[..before + 2])
}
