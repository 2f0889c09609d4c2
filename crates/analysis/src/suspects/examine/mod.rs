//! Finds the clues in one commit. This is the costly part of ranking, and is done once.

mod code;
mod definition;
mod diff;
mod edits;
mod ledger;
mod literals;
mod message;
mod paths;
mod trail;
mod wording;

use std::{borrow::Cow, num::NonZeroU32};

use foldhash::HashMap;

use super::{
    clues::{ClueId, Clues},
    files::FilePath,
    signal::{Detail, Signal},
};

/// What is known of a commit.
#[derive(Clone, Default)]
pub struct Change<'a> {
    pub message: &'a str,
    /// `None` if its file doesn't say, and empty if it changes nothing.
    pub paths: Option<Vec<&'a str>>,
    pub diff: Option<Cow<'a, str>>,
}

/// A signal that a commit shows.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub signal: Signal,
    /// An index into the table of clues that the signal uses. It is 0 for a signal that matches no
    /// clue.
    pub clue: ClueId,
    pub strength: f32,
    pub spot: Option<Spot>,
}

/// Where in the commit a signal shows.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    /// In [`Findings::paths`].
    pub path: u32,
    pub line: Option<NonZeroU32>,
    pub is_removal: bool,
}

impl Spot {
    fn at(self, number: u32, is_removal: bool) -> Self {
        Self {
            line: NonZeroU32::new(number.max(1)),
            is_removal,
            ..self
        }
    }
}

#[derive(Clone)]
pub struct Findings {
    pub detail: Detail,
    /// By signal, and with no clue twice for one signal.
    pub hits: Box<[Hit]>,
    pub paths: Box<[Box<str>]>,
    /// The hashes of the product's files that it changes, if the failure names a test's file.
    pub sources: Box<[u64]>,
}

/// Examines commits from the newest to the oldest, so that it can follow a line back through them.
pub struct Examiner {
    pub clues: Clues,
    later: diff::Later,
    vocabulary: wording::Vocabulary,
    /// For each byte, whether one of the failure's stems starts with it. This saves working out the
    /// stems of most words.
    stem_starts: [bool; 256],
}

impl Findings {
    /// What would have been found had less been known of the commit.
    pub fn reduced_to(&self, detail: Detail) -> Self {
        let visible = self.hits.iter().filter(|hit| hit.signal.needs() <= detail);
        Self {
            detail,
            hits: visible.copied().collect(),
            ..self.clone()
        }
    }
}

impl Examiner {
    pub fn new(clues: Clues) -> Self {
        let mut stem_starts = [false; 256];
        for start in clues
            .stems
            .iter()
            .filter_map(|(_, stem, _)| stem.bytes().next())
        {
            stem_starts[usize::from(start)] = true;
        }
        Self {
            stem_starts,
            later: diff::Later::default(),
            vocabulary: wording::Vocabulary::of(&clues),
            clues,
        }
    }

    pub fn examine(&mut self, change: &Change) -> Findings {
        let (mut notes, mut detail) = (Notes::default(), Detail::Message);
        message::examine(change.message, self, &mut notes);
        if let Some(paths) = &change.paths {
            paths::examine(paths, self, &mut notes);
            detail = Detail::Paths;
        }
        if let Some(text) = &change.diff {
            diff::examine(
                text,
                &self.clues,
                &self.vocabulary,
                &mut self.later,
                &mut notes,
            );
            detail = Detail::Diff;
        }
        notes.into_findings(detail)
    }
}

/// To a compiler a test is code like any other. When a test runs and fails, a change to it is
/// different evidence from a change to the product.
pub(super) fn is_test_code(path: &FilePath, clues: &Clues) -> bool {
    clues.kind.has_run() && path.is_test()
}

/// The findings of the commit that is being examined.
#[derive(Default)]
struct Notes {
    hits: HashMap<(Signal, ClueId), Hit>,
    paths: Vec<Box<str>>,
    sources: Box<[u64]>,
}

impl Notes {
    /// Of several hits on one clue, the strongest stays, or else the first.
    fn hit(&mut self, signal: Signal, clue: ClueId, strength: f32, spot: Option<Spot>) {
        let hit = Hit {
            signal,
            clue,
            strength,
            spot,
        };
        let known = self.hits.entry((signal, clue)).or_insert(hit);
        if strength > known.strength {
            *known = hit;
        }
    }

    fn shows(&mut self, signal: Signal, holds: bool) {
        if holds {
            self.hit(signal, 0, 1.0, None);
        }
    }

    fn clues_of(&self, signal: Signal) -> impl Iterator<Item = ClueId> {
        let keys = self.hits.keys().filter(move |key| key.0 == signal);
        keys.map(|key| key.1)
    }

    /// The spot that stands for a whole file.
    fn file(&mut self, path: &str) -> Spot {
        if self.paths.last().is_none_or(|last| **last != *path) {
            self.paths.push(path.into());
        }
        Spot {
            path: self.paths.len() as u32 - 1,
            line: None,
            is_removal: false,
        }
    }

    fn into_findings(self, detail: Detail) -> Findings {
        // A word in a message counts as one in any part of the commit only if every part is known.
        let visible = self
            .hits
            .into_values()
            .filter(|hit| hit.signal.needs() <= detail);
        let mut hits: Box<[_]> = visible.collect();
        hits.sort_unstable_by_key(|hit| (hit.signal, hit.clue));
        Findings {
            detail,
            hits,
            paths: self.paths.into(),
            sources: self.sources,
        }
    }
}
