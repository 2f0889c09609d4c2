//! Finds the clues in one commit. This is the costly part of ranking, and is done once.

mod definition;
mod diff;
mod message;
mod paths;

use std::borrow::Cow;

use foldhash::HashMap;

use super::{
    clues::{ClueId, Clues},
    signal::{Detail, Signal},
    words::{Key, words},
};

pub use diff::AROUND;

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
    /// The clue is a word of one of the failure's paths.
    pub is_path_word: bool,
    pub spot: Option<Spot>,
}

/// Where in the commit a signal shows.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    /// In [`Findings::paths`].
    pub path: u32,
    pub line: Option<std::num::NonZeroU32>,
    pub is_removal: bool,
}

#[derive(Clone)]
pub struct Findings {
    pub detail: Detail,
    /// By signal, and with no clue twice for one signal.
    pub hits: Box<[Hit]>,
    pub paths: Box<[Box<str>]>,
}

/// Examines commits from the newest to the oldest, so that it can follow a line back through them.
pub struct Examiner {
    pub clues: Clues,
    trail: diff::Trail,
    /// The failure's words by their first three letters, to find those that start like another.
    kin: HashMap<u32, Vec<(ClueId, Key)>>,
    /// For each byte, whether one of the failure's stems starts with it. This saves working out the
    /// stems of most words.
    stem_starts: [bool; 256],
}

impl Examiner {
    pub fn new(clues: Clues) -> Self {
        let mut kin = HashMap::<_, Vec<_>>::default();
        for (id, key, _) in clues.words.iter() {
            kin.entry(key.start()).or_default().push((id, *key));
        }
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
            trail: diff::Trail::default(),
            kin,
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
            diff::examine(text, &self.clues, &mut self.trail, &mut notes);
            detail = Detail::Diff;
        }
        notes.into_findings(detail, &self.clues)
    }

    /// Notes the failure's words in a text, as BM25 weighs them: repeats count for less and less,
    /// and so does a text that is longer than `usual_length` words. Returns the share that match.
    fn note_words<'a>(
        &self,
        texts: impl Iterator<Item = &'a str>,
        usual_length: f32,
        (signal, kin_signal): (Signal, Option<Signal>),
        notes: &mut Notes,
    ) -> f32 {
        let (mut found, mut akin, mut length) = (Vec::new(), Vec::new(), 0.0);
        for key in texts.flat_map(words).filter_map(Key::of) {
            length += 1.0;
            found.extend(self.clues.words.find(&key).map(|(id, _)| id));
            let alike = kin_signal
                .and_then(|_| self.kin.get(&key.start()))
                .into_iter()
                .flatten();
            akin.extend(
                alike
                    .filter(|word| word.1.is_akin_to(key))
                    .map(|word| word.0),
            );
        }
        found.sort_unstable();
        let damping = 0.6 * (1.0 + length / usual_length);
        for repeats in found.chunk_by(|one, other| one == other) {
            let (id, count) = (repeats[0], repeats.len() as f32);
            let strength = self.clues.words.get(id).weight * 2.2 * count / (count + damping);
            notes.hit(signal, id, strength, None);
        }
        if let Some(signal) = kin_signal {
            for id in akin
                .into_iter()
                .filter(|id| found.binary_search(id).is_err())
            {
                notes.hit(signal, id, self.clues.words.get(id).weight, None);
            }
        }
        found.len() as f32 / f32::max(length, 1.0)
    }
}

/// The findings of the commit that is being examined.
#[derive(Default)]
struct Notes {
    hits: HashMap<(Signal, ClueId), Hit>,
    paths: Vec<Box<str>>,
}

impl Notes {
    /// Of several hits on one clue, the strongest stays, or else the first.
    fn hit(&mut self, signal: Signal, clue: ClueId, strength: f32, spot: Option<Spot>) {
        let hit = Hit {
            signal,
            clue,
            strength,
            is_path_word: false,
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

    fn into_findings(self, detail: Detail, clues: &Clues) -> Findings {
        let mut hits: Box<[_]> = self.hits.into_values().collect();
        for hit in hits.iter_mut().filter(|hit| hit.signal.counts_words()) {
            hit.is_path_word = clues.words.get(hit.clue).about.is_in_path;
        }
        hits.sort_unstable_by_key(|hit| (hit.signal, hit.clue));
        Findings {
            detail,
            hits,
            paths: self.paths.into(),
        }
    }
}
