//! Chooses the few lines of a failure that are shown: the key lines, and then what stands nearest to them.

use super::{
    draft::{Draft, Source, Strength},
    held::Held,
    look::{self, COMPARISON, DIFF, LABELLED, PLACE},
    readers::LineRole,
};

/// The most rows of an excerpt, with those that stand for gaps.
const MOST_ROWS: usize = 12;
const MOST_KEY_LINES: usize = 4;
/// A line that is worth less is no more than the neighbour of a neighbour.
const LEAST_KEY_WORTH: i32 = 70;
/// How much less a line is worth than the one above it, and than the one below it. A message goes
/// on downwards.
const FADE_DOWN: i32 = 9;
const FADE_UP: i32 = 22;

/// A row of an excerpt. Each holds an index into the failure's lines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Row {
    Line(usize),
    /// Lines are left out from here on.
    Gap(usize),
}

/// The kinds of line that say what went wrong.
#[derive(Clone, Copy)]
enum Key {
    Name,
    Error,
    Detail,
    Comparison,
    OwnFrame,
    /// The line of source that a runner points at.
    Pointed,
    /// The two sides of a diff are counted apart, so that neither crowds out the other.
    Removed,
    Added,
    Alarm,
    /// An alarming line in a failure that has a known error.
    Aside,
}

const KEYS: usize = Key::Aside as usize + 1;

impl Key {
    fn of(line: &Held, draft: &Draft, is_python: bool) -> Option<Self> {
        let (text, is_guess) = (&*line.text, draft.source != Source::Reader);
        Some(match line.line_role() {
            Some(LineRole::Test | LineRole::Listed | LineRole::Begins) => Self::Name,
            _ if draft.test.as_deref() == Some(text) => Self::Name,
            _ if text.contains("Traceback (most") => return None,
            Some(LineRole::Error | LineRole::Vague | LineRole::Step) => Self::Error,
            _ if line.is_marked => Self::Error,
            Some(LineRole::Frame) if look::is_foreign(text) => return None,
            Some(LineRole::Frame) => Self::OwnFrame,
            _ if !is_guess && text.trim_start().starts_with("> ") => Self::Pointed,
            Some(LineRole::Excerpt) => return None,
            _ if DIFF.matches(text) => {
                match text.trim_start_matches(['E', ' ', '\t']).starts_with('+') {
                    true => Self::Added,
                    false => Self::Removed,
                }
            }
            Some(LineRole::Detail) => Self::Detail,
            // pytest prints the whole of a test's source, whose other assertions held.
            _ if is_python && text.starts_with("    ") => return None,
            _ if !is_guess && look::is_foreign(text) => return None,
            _ if COMPARISON.matches(text) => Self::Comparison,
            _ if !is_guess && draft.strength == Strength::Error => {
                look::is_alarming(text).then_some(Self::Aside)?
            }
            Some(LineRole::Warning) => Self::Alarm,
            _ if LABELLED.matches(text) || line.is_alarming() && PLACE.matches(text) => {
                Self::Detail
            }
            _ => line.is_alarming().then_some(Self::Alarm)?,
        })
    }

    /// What the first line of the kind is worth, and how much less each further one.
    fn worth(self) -> (i32, i32) {
        match self {
            Self::Name => (110, 70),
            Self::Error => (105, 22),
            Self::Detail => (100, 9),
            Self::OwnFrame => (98, 30),
            Self::Comparison => (97, 8),
            Self::Removed | Self::Added => (96, 4),
            Self::Pointed => (88, 30),
            Self::Alarm => (80, 8),
            Self::Aside => (66, 8),
        }
    }
}

pub fn rows(draft: &Draft) -> Vec<Row> {
    let lines = &draft.lines;
    if lines.len() <= MOST_ROWS {
        return (0..lines.len()).map(Row::Line).collect();
    }
    let filled: Vec<_> = (0..lines.len())
        .filter(|&at| !lines[at].is_blank())
        .collect();
    let worth = worth(draft, &filled);
    let mut order: Vec<_> = (0..filled.len()).collect();
    order.sort_by_key(|&at| -worth[at]);
    let mut is_shown = vec![false; filled.len()];
    for at in order.into_iter().take(3 * MOST_ROWS) {
        is_shown[at] = true;
        is_shown[at] = layout(&filled, &is_shown).count() <= MOST_ROWS;
    }
    layout(&filled, &is_shown).collect()
}

/// The indexes of the lines that say most, in order. Those that only name the test are left to the title.
pub fn key_lines(draft: &Draft) -> Vec<usize> {
    let (lines, is_python) = (&draft.lines, draft.is_python());
    let is_name = |at: usize| matches!(Key::of(&lines[at], draft, is_python), Some(Key::Name));
    // Of a chain of Python's exceptions, it is the last that nothing caught.
    let is_link = |line: &Held| is_python && line.line_role() == Some(LineRole::Note);
    let first = lines.iter().rposition(is_link).map_or(0, |at| at + 1);
    let filled = (first..lines.len()).filter(|&at| !lines[at].is_blank() && !is_name(at));
    let filled: Vec<_> = filled.collect();
    let mut best: Vec<_> = worth(draft, &filled).into_iter().zip(filled).collect();
    best.sort_by_key(|(worth, _)| -worth);
    let least = LEAST_KEY_WORTH.min(best.first().map_or(0, |(worth, _)| *worth));
    let best = best.iter().take_while(|(worth, _)| *worth >= least);
    let mut chosen: Vec<_> = best.take(MOST_KEY_LINES).map(|(_, at)| *at).collect();
    chosen.sort();
    chosen
}

/// A gap of one line takes as much room as the line, which is shown instead.
fn layout(filled: &[usize], is_shown: &[bool]) -> impl Iterator<Item = Row> {
    filled.iter().enumerate().filter_map(|(at, &index)| {
        let above = at == 0 || is_shown[at - 1];
        let below = is_shown.get(at + 1).is_none_or(|&is_shown| is_shown);
        match is_shown[at] || above && below {
            true => Some(Row::Line(index)),
            false => above.then_some(Row::Gap(index)),
        }
    })
}

/// What each of the lines at these indexes is worth.
fn worth(draft: &Draft, filled: &[usize]) -> Vec<i32> {
    let lines: Vec<_> = filled.iter().map(|&at| &draft.lines[at]).collect();
    let is_python = draft.is_python();
    let keys: Vec<_> = lines
        .iter()
        .map(|line| Key::of(line, draft, is_python))
        .collect();
    let mut worth = vec![0; lines.len()];
    let mut seen = [0; KEYS];
    let mut texts = foldhash::HashSet::default();
    // Python prints the innermost frame and the last exception at the end. So does a step its last words.
    let is_tail = matches!(draft.source, Source::Tail | Source::RoutineTail);
    let is_backwards =
        |key| is_tail || is_python && matches!(key, Key::OwnFrame | Key::Error | Key::Pointed);
    let keyed = || {
        keys.iter()
            .enumerate()
            .filter_map(|(at, key)| Some((at, (*key)?)))
    };
    let forwards = keyed().filter(|&(_, key)| !is_backwards(key));
    for (at, key) in forwards.chain(keyed().rev().filter(|&(_, key)| is_backwards(key))) {
        if texts.insert(lines[at].text.trim()) {
            let (first, fall) = key.worth();
            worth[at] = first - fall * seen[key as usize];
            seen[key as usize] += 1;
        }
    }
    if is_tail {
        for (from_end, worth) in (0..).zip(worth.iter_mut().rev()) {
            *worth = (*worth - 2 * from_end).max(90 - 3 * from_end);
        }
    }
    let is_filler = |at: usize| {
        lines[at].line_role() == Some(LineRole::Frame)
            || !lines[at].text.contains(char::is_alphanumeric) && lines[at].line_role().is_none()
    };
    for at in 1..lines.len() {
        let fade = FADE_DOWN * if is_filler(at) { 4 } else { 1 };
        worth[at] = worth[at].max(worth[at - 1].min(90) - fade);
    }
    for at in (1..lines.len()).rev() {
        worth[at - 1] = worth[at - 1].max(worth[at].min(90) - FADE_UP);
    }
    worth
}
