//! Scores a candidate by what kind it is, where it stands in its step, and how its lines look.
//! `./dev train logs` fits the weights.

use std::sync::LazyLock;

use super::{
    draft::{Draft, Source, Strength},
    excerpt::Row,
    held::Held,
    look::{self, CALM, DIFF, LABELLED, PLACE, SUMMARY, WARNING},
    readers::LineRole,
    routine::Routine,
};
use crate::pattern::Pattern;

/// A candidate's value for each of [`FEATURES`], from 0 to about 1.
pub type Values = [f32; FEATURES.len()];

type Feature = (&'static str, fn(&Seen) -> f32);

#[rustfmt::skip]
const FEATURES: &[Feature] = &[
    // What it is.
    ("test",             |it| it.is(Kind::Test)),
    ("test-name-alone",  |it| it.is(Kind::NameAlone)),
    ("error-with-place", |it| it.is(Kind::Placed)),
    ("other-error",      |it| it.is(Kind::OtherError)),
    ("failed-task",      |it| it.is(Kind::Task)),
    ("vague-error",      |it| it.is(Kind::Vague)),
    ("warning",          |it| it.is(Kind::Warning)),
    ("block",            |it| it.is(Kind::Block)),
    ("tail",             |it| it.is(Kind::Tail)),
    ("routine-tail",     |it| it.is(Kind::RoutineTail)),
    // Where it stands.
    ("first-failed-step", |it| f32::from(it.step.is_first)),
    ("first-of-kind",    |it| f32::from(it.is_first_of_kind)),
    ("kin",              |it| size(it.kin)),
    ("lines-below",      |it| size(it.step.last_line.saturating_sub(it.last) as usize)),
    ("telling-below",    |it| size(it.telling_below())),
    ("near-end",         |it| 1.0 / (1.0 + it.telling_below() as f32 / 10.0)),
    ("weak-and-early",   |it| size(it.telling_below()) * (it.is(Kind::Block) + it.is(Kind::Vague) + it.is(Kind::Warning))),
    // How its excerpt looks.
    ("scattered",        |it| size(it.skipped())),
    ("marked",           |it| it.any(|line| line.is_marked)),
    ("red",              |it| it.any(|line| line.is_red)),
    ("red-share",        |it| it.share(|line| line.is_red)),
    ("alarm",            |it| it.any(|line| look::is_alarming(&line.text))),
    ("alarm-share",      |it| it.share(|line| look::is_alarming(&line.text))),
    ("labelled",         |it| it.has(&LABELLED)),
    ("place",            |it| it.any(|line| PLACE.matches(&line.text) && !look::is_foreign(&line.text))),
    ("diff-share",       |it| it.share(|line| DIFF.matches(&line.text))),
    ("warns",            |it| it.has(&WARNING)),
    ("calm-share",       |it| it.share(|line| CALM.matches(&line.text))),
    ("summary-share",    |it| it.share(|line| SUMMARY.matches(&line.text))),
    ("routine-share",    |it| it.share(|line| line.is_routine(it.step.routine))),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Test,
    NameAlone,
    Placed,
    OtherError,
    Task,
    Vague,
    Warning,
    Block,
    Tail,
    RoutineTail,
}

impl Kind {
    fn of(draft: &Draft) -> Self {
        match (draft.source, draft.strength) {
            (Source::Block, _) => Self::Block,
            (Source::Tail, _) => Self::Tail,
            (Source::RoutineTail, _) => Self::RoutineTail,
            (_, Strength::Excused | Strength::Warning) => Self::Warning,
            (_, Strength::Vague) => Self::Vague,
            (_, Strength::Step) => Self::Task,
            _ if draft.is_bare_name() => Self::NameAlone,
            _ if draft.is_test_with_output() => Self::Test,
            _ if draft.file.is_some() || draft.opener == LineRole::Step => Self::Placed,
            _ => Self::OtherError,
        }
    }
}

/// A step, as far as it bears on its candidates' scores.
pub(super) struct Surroundings<'a> {
    /// Those of one kind are in the order of the log.
    pub drafts: &'a [Draft],
    pub routine: &'a Routine,
    /// The numbers of the lines that are neither noise nor routine.
    pub telling: &'a [u32],
    pub last_line: u32,
    pub is_first: bool,
}

impl Surroundings<'_> {
    /// The values of each draft, given its excerpt.
    pub fn values(&self, excerpts: &[Vec<Row>]) -> Vec<Values> {
        let kinds: Vec<_> = self.drafts.iter().map(Kind::of).collect();
        let values = |(at, draft): (usize, &Draft)| {
            let shown = excerpts[at].iter().filter_map(|row| match *row {
                Row::Line(index) => Some(&draft.lines[index]).filter(|line| !line.is_blank()),
                Row::Gap(_) => None,
            });
            let seen = Seen {
                step: self,
                kind: kinds[at],
                is_first_of_kind: !kinds[..at].contains(&kinds[at]),
                kin: kinds.iter().filter(|&&kind| kind == kinds[at]).count() - 1,
                last: draft.lines.last().map_or(0, |line| line.number),
                shown: shown.collect(),
            };
            std::array::from_fn(|feature| FEATURES[feature].1(&seen))
        };
        self.drafts.iter().enumerate().map(values).collect()
    }
}

/// One candidate, as the features see it.
struct Seen<'a> {
    step: &'a Surroundings<'a>,
    kind: Kind,
    is_first_of_kind: bool,
    /// How many other candidates are of its kind.
    kin: usize,
    /// The number of its last line.
    last: u32,
    shown: Vec<&'a Held>,
}

impl Seen<'_> {
    fn is(&self, kind: Kind) -> f32 {
        f32::from(self.kind == kind)
    }

    fn telling_below(&self) -> usize {
        let telling = self.step.telling;
        telling.len() - telling.partition_point(|&number| number <= self.last)
    }

    /// How many lines of the log lie among those of a guess, and aren't in it.
    fn skipped(&self) -> usize {
        let numbers = self.shown.first().zip(self.shown.last());
        let span = numbers.map_or(0, |(first, last)| last.number.saturating_sub(first.number));
        let is_guess = matches!(self.kind, Kind::Tail | Kind::RoutineTail);
        (span as usize).saturating_sub(2 * self.shown.len()) * usize::from(is_guess)
    }

    fn any(&self, holds: impl Fn(&Held) -> bool) -> f32 {
        f32::from(self.shown.iter().any(|line| holds(line)))
    }

    fn has(&self, pattern: &Pattern) -> f32 {
        self.any(|line| pattern.matches(&line.text))
    }

    fn share(&self, holds: impl Fn(&Held) -> bool) -> f32 {
        let count = self.shown.iter().filter(|line| holds(line)).count();
        count as f32 / self.shown.len().max(1) as f32
    }
}

/// A count on a scale where 0 is none and 1 is about fifty.
fn size(count: usize) -> f32 {
    (count as f32).ln_1p() / 4.0
}

/// What each feature adds, at the value 1, to the logarithm of a candidate's odds.
#[derive(Clone, Copy)]
pub struct Weights(pub Values);

impl Weights {
    pub const ZERO: Self = Self([0.0; FEATURES.len()]);

    pub fn trained() -> &'static Self {
        static TRAINED: LazyLock<Weights> = LazyLock::new(|| {
            let weight = |name: &str| {
                let mut rows = include_str!("weights.txt")
                    .lines()
                    .filter_map(|row| row.split_once(' '));
                rows.find(|row| row.0 == name)?.1.trim().parse().ok()
            };
            // A new feature counts for nothing until the trainer, which runs this code, has weighed it.
            Weights(std::array::from_fn(|at| {
                weight(FEATURES[at].0).unwrap_or(0.0)
            }))
        });
        &TRAINED
    }

    pub fn score(&self, values: &Values) -> f32 {
        self.0
            .iter()
            .zip(values)
            .map(|(weight, value)| weight * value)
            .sum()
    }

    pub fn rows(&self) -> impl Iterator<Item = (&'static str, f32)> {
        FEATURES.iter().map(|(name, _)| *name).zip(self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::FEATURES;

    #[test]
    fn the_file_of_weights_has_a_row_for_each_feature() {
        let rows = include_str!("weights.txt")
            .lines()
            .filter(|row| !row.starts_with('#'));
        let names: Vec<_> = rows.filter_map(|row| row.split(' ').next()).collect();
        assert!(names.iter().eq(FEATURES.iter().map(|(name, _)| name)));
    }
}
