//! Keeps lines that no reader recognises. They are shown when a log has no recognised error.

use std::collections::VecDeque;

use super::{
    draft::{Draft, Held, Strength},
    found::Tool,
    readers::LineRole,
    routine::Routine,
};
use crate::pattern::Pattern;

const MOST_HELD: usize = 2000;
/// A log with no more lines than this is taken whole, as when someone pastes just the part that
/// matters.
const FEW: usize = 60;
/// How many lines are taken on each side of an alarming one.
const AROUND: u32 = 3;

static ALARM: Pattern = Pattern::new(
    r"(?i)\b(?:errors?|fail(?:s|ed|ures?)?|fatal|panic|abort(?:ed)?|crash(?:ed)?|exception|undefined|unresolved
        |cannot|can't|could\snot|unable\sto|not\sfound|no\ssuch|timed\sout|mismatch|unexpected|denied)\b",
);

#[derive(Default)]
pub struct Leftovers {
    /// The newest lines, since a build stops soon after it fails.
    recent: VecDeque<Held>,
    /// Older lines that have an alarming word.
    alarming: VecDeque<Held>,
}

impl Leftovers {
    pub fn push(&mut self, line: &Held) {
        self.recent.push_back(line.clone());
        if self.recent.len() > MOST_HELD {
            let oldest = self.recent.pop_front();
            self.alarming
                .extend(oldest.filter(|line| ALARM.matches(&line.text)));
            if self.alarming.len() > MOST_HELD {
                self.alarming.pop_front();
            }
        }
    }

    /// The lines likeliest to matter, of those that are in none of the `shown` failures.
    pub fn into_draft(self, routine: &Routine, shown: &[Draft]) -> Option<Draft> {
        let shown_lines = shown.iter().flat_map(|draft| &draft.lines);
        let taken: foldhash::HashSet<u32> = shown_lines.map(|line| line.number).collect();
        let mut lines: Vec<Held> = self.alarming.into_iter().chain(self.recent).collect();
        lines.retain(|line| !line.is_routine(routine) && !taken.contains(&line.number));

        let alarming = lines.iter().filter(|line| ALARM.matches(&line.text));
        let alarms: Vec<u32> = alarming.map(|line| line.number).collect();
        if alarms.is_empty() && !shown.is_empty() {
            return None;
        }
        if lines.len() > FEW && !alarms.is_empty() {
            lines.retain(|line| {
                let next = alarms.partition_point(|&alarm| alarm + AROUND < line.number);
                let next = alarms.get(next);
                next.is_some_and(|&alarm| alarm <= line.number + AROUND)
            });
        }
        lines.drain(..lines.len().saturating_sub(FEW));
        let mut draft = Draft::new(Tool::Unknown, LineRole::Vague, Strength::Vague);
        draft.lines = lines;
        (!draft.lines.is_empty()).then_some(draft)
    }
}

/// Whether a line that no reader knows speaks of something going wrong.
pub fn is_alarming(line: &str) -> bool {
    ALARM.matches(line)
}
