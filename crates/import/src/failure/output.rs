//! Keeps a bounded part of a step's output, in which to look for a failure that no reader knows.

use std::collections::VecDeque;

use super::{
    frame::Cleaned,
    held::{Held, Recognition},
    routine::Shape,
};

const MOST_HELD: usize = 2000;
/// How many lines are kept below an alarming one that is no longer recent.
const BELOW_ALARM: u32 = 6;
const MOST_ROUTINE: usize = 30;

#[derive(Default)]
pub struct Output {
    /// The newest lines, since a step ends soon after it fails.
    recent: VecDeque<Held>,
    /// Older lines that are alarming, or just below such a one.
    older: VecDeque<Held>,
    last_older_alarm: Option<u32>,
    /// The newest routine lines, since a linter's hundred complaints look like routine too.
    routine: VecDeque<(u32, String, Shape)>,
    /// Some lines were let go.
    pub is_cut: bool,
}

impl Output {
    pub fn push(&mut self, line: &Held) {
        if line.is_blank() && self.recent.back().is_none_or(Held::is_blank) {
            return;
        }
        self.recent.push_back(line.clone());
        if self.recent.len() > MOST_HELD
            && let Some(oldest) = self.recent.pop_front()
        {
            self.is_cut = true;
            if oldest.is_alarming() {
                self.last_older_alarm = Some(oldest.number);
            }
            let is_near = |alarm: u32| oldest.number.abs_diff(alarm) <= BELOW_ALARM;
            if self.last_older_alarm.is_some_and(is_near) {
                self.older.push_back(oldest);
            }
            if self.older.len() > MOST_HELD {
                self.older.pop_front();
            }
        }
    }

    pub fn push_routine(&mut self, number: u32, line: Cleaned, shape: Shape) {
        let oldest = (self.routine.len() == MOST_ROUTINE).then(|| self.routine.pop_front());
        let mut text = oldest
            .flatten()
            .map_or_else(String::new, |(_, text, _)| text);
        line.text.clone_into(&mut text);
        self.routine.push_back((number, text, shape));
    }

    pub fn is_empty(&self) -> bool {
        self.recent.is_empty()
    }

    /// In the order of the log.
    pub fn into_lines(self) -> Vec<Held> {
        let routine = self.routine.into_iter();
        let routine = routine
            .map(|(number, text, shape)| Held::new(number, &text, Recognition::Unknown(shape)));
        let mut lines: Vec<_> = self
            .older
            .into_iter()
            .chain(self.recent)
            .chain(routine)
            .collect();
        lines.sort_by_key(|line| line.number);
        lines
    }
}
