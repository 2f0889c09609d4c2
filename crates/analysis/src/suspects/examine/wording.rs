//! Notes the failure's words in each part of a commit.

use foldhash::HashMap;

use super::{Notes, Spot};
use crate::suspects::{
    clues::{ClueId, Clues},
    signal::Signal,
    words::{Key, words},
};

/// A part of a commit that has words.
#[derive(Clone, Copy)]
pub enum Field {
    Subject,
    Body,
    Paths,
    /// The changed lines, except those of tests when a test has failed.
    Code,
    /// The names of the functions and classes that those lines are in.
    Scopes,
    /// What the commit adds to a changelog.
    Changelog,
    TestCode,
}

/// A value for each of the failure's tables of words: all its words, those of its tests' names, and
/// its pairs of neighbouring words.
type ByTable<T> = [T; 3];

/// These take each word from the field in which it counts most.
const IN_ANY_FIELD: ByTable<Signal> = [Signal::AnyWords, Signal::AnyTestWords, Signal::AnyPairs];

impl Field {
    /// How many words it usually has.
    fn usual_length(self) -> f32 {
        match self {
            Self::Subject | Self::Scopes => 8.0,
            Self::Paths => 15.0,
            Self::Body | Self::Changelog => 50.0,
            Self::Code | Self::TestCode => 80.0,
        }
    }

    fn signals(self) -> ByTable<Option<Signal>> {
        use Signal::*;
        match self {
            Self::Subject => [Some(SubjectWords), None, Some(SubjectPairs)],
            Self::Body => [Some(BodyWords), None, Some(BodyPairs)],
            Self::Paths => [Some(PathWords), Some(PathTestWords), Some(PathPairs)],
            Self::Code => [Some(CodeWords), None, None],
            Self::Scopes => [Some(ScopeWords), Some(ScopeTestWords), None],
            Self::Changelog => [Some(ChangelogWords), None, None],
            Self::TestCode => [None; 3],
        }
    }
}

/// The failure's words, so that one look-up finds a word in every table.
pub struct Vocabulary {
    /// Each clue with its weight.
    clues: HashMap<Key, ByTable<Option<(ClueId, f32)>>>,
    /// The words by their first three letters, to find those that start like another.
    kin: HashMap<u32, Vec<(Key, ClueId, f32)>>,
}

/// The failure's words that one field has, each with its count and its first spot.
#[derive(Default)]
pub struct Tally {
    found: HashMap<Key, (f32, Option<Spot>)>,
    length: f32,
}

impl Vocabulary {
    pub fn of(clues: &Clues) -> Self {
        let (mut all, mut kin) = (
            HashMap::<_, ByTable<_>>::default(),
            HashMap::<_, Vec<_>>::default(),
        );
        for (index, table) in [&clues.words, &clues.test_words, &clues.pairs]
            .into_iter()
            .enumerate()
        {
            for (id, key, word) in table.iter() {
                all.entry(*key).or_default()[index] = Some((id, word.weight));
            }
        }
        for (id, key, word) in clues.words.iter() {
            kin.entry(key.start())
                .or_default()
                .push((*key, id, word.weight));
        }
        Self { clues: all, kin }
    }

    /// Returns whether the text has any of the words.
    pub fn count(&self, text: &str, spot: Option<Spot>, tally: &mut Tally) -> bool {
        let (mut has_word, mut last) = (false, None::<Key>);
        for key in words(text).filter_map(Key::of) {
            tally.length += 1.0;
            let pair = last.replace(key).map(|last| last.then(key));
            for key in pair
                .into_iter()
                .chain([key])
                .filter(|key| self.clues.contains_key(key))
            {
                tally.found.entry(key).or_insert((0.0, spot)).0 += 1.0;
                has_word = true;
            }
        }
        has_word
    }

    pub fn tally<'a>(&self, texts: impl IntoIterator<Item = &'a str>) -> Tally {
        let mut tally = Tally::default();
        for text in texts {
            self.count(text, None, &mut tally);
        }
        tally
    }

    /// The share of the field's words that the failure has.
    pub fn share(&self, tally: &Tally) -> f32 {
        let single = tally
            .found
            .iter()
            .filter(|(key, _)| self.clues[key][0].is_some());
        single.map(|(_, (count, _))| count).sum::<f32>() / tally.length.max(1.0)
    }

    /// Weighs the words as BM25 does: repeats count for less and less, and so does a long field.
    pub fn note(&self, field: Field, tally: &Tally, notes: &mut Notes) {
        let damping = 0.6 * (1.0 + tally.length / field.usual_length());
        for (key, &(count, spot)) in &tally.found {
            for (table, clue) in self.clues[key].into_iter().enumerate() {
                let Some((id, weight)) = clue else { continue };
                for signal in field.signals()[table]
                    .into_iter()
                    .chain([IN_ANY_FIELD[table]])
                {
                    notes.hit(signal, id, weight * 2.2 * count / (count + damping), spot);
                }
            }
        }
    }

    /// Notes the failure's words that the texts lack, but that start like one of theirs.
    pub fn note_kin<'a>(
        &self,
        signal: Signal,
        texts: impl IntoIterator<Item = &'a str>,
        tally: &Tally,
        notes: &mut Notes,
    ) {
        for key in texts.into_iter().flat_map(words).filter_map(Key::of) {
            for &(word, id, weight) in self.kin.get(&key.start()).into_iter().flatten() {
                if word.is_akin_to(key) && !tally.found.contains_key(&word) {
                    notes.hit(signal, id, weight, None);
                }
            }
        }
    }
}
