//! Follows the failure's lines back through the commits, as `git blame` does, and notes who changed them.

use foldhash::HashMap;

use super::{Notes, diff::ChangedFile, edits::Edit};
use crate::suspects::{
    clues::{ClueId, Clues},
    signal::Signal,
};

/// A change that is this many lines from the failing line counts half as being around it.
const AROUND: f32 = 60.0;
/// From this many lines on, a change isn't near.
const NEAR: f32 = 15.0;
/// Line numbers are traced back through later commits. The log may be from an earlier build, though,
/// so the number as the log gives it counts too, with this weight.
const TRUST_IN_UNMOVED: f32 = 0.7;

/// Where each line of the failure was before the commits that have been examined, by file.
#[derive(Default)]
pub struct Trail(HashMap<String, Vec<Traced>>);

#[derive(Clone, Copy)]
struct Traced {
    clue: ClueId,
    number: u32,
    /// A later commit rewrote the line, so the number only says where the new line was put.
    is_overwritten: bool,
}

impl Trail {
    pub fn follow(&mut self, file: &ChangedFile, clues: &Clues, notes: &mut Notes) {
        let (named, change) = (&file.named, &file.change);
        let mut traced = self.0.remove(&change.path).unwrap_or_else(|| {
            let lines = clues
                .lines
                .iter()
                .filter(|(_, _, line)| named.contains(&line.about.file));
            let start = lines.map(|(clue, _, line)| Traced {
                clue,
                number: line.about.number,
                is_overwritten: false,
            });
            start.collect()
        });
        if traced.is_empty() {
            return;
        }
        for line in &mut traced {
            line.note_nearest(file, clues, notes);
            line.step_back(&file.edits);
        }
        self.0.insert(
            change.old_path.as_ref().unwrap_or(&change.path).clone(),
            traced,
        );
    }
}

impl Traced {
    fn note_nearest(self, file: &ChangedFile, clues: &Clues, notes: &mut Notes) {
        let line = clues.lines.get(self.clue);
        for (number, trust, is_overwritten) in [
            (self.number, 1.0, self.is_overwritten),
            (line.about.number, TRUST_IN_UNMOVED, false),
        ] {
            let measured = file
                .edits
                .iter()
                .filter(|edit| !edit.is_moved)
                .map(|edit| (edit.distance(number), edit));
            let Some((distance, edit)) = measured.min_by(|one, other| one.0.total_cmp(&other.0))
            else {
                return;
            };
            let wrote = f32::from(distance == 0.0 && !is_overwritten);
            let shares = match file.is_test_code {
                true => &[(Signal::WroteTestLine, wrote)][..],
                false => &[
                    (Signal::WroteLine, wrote),
                    (Signal::NearLine, 1.0 - distance / NEAR),
                    (Signal::AroundLine, 1.0 / (1.0 + distance / AROUND)),
                ],
            };
            for &(signal, share) in shares {
                if share > 0.0 {
                    notes.hit(
                        signal,
                        self.clue,
                        trust * line.weight * share,
                        Some(edit.spot),
                    );
                }
            }
        }
    }

    /// Finds where the line was before the edits.
    fn step_back(&mut self, edits: &[Edit]) {
        let number = self.number;
        let shift = |edit: &Edit| match edit.spot.is_removal {
            true => i32::from(edit.number <= number),
            false => -i32::from(edit.number < number),
        };
        let shifted = number.saturating_add_signed(edits.iter().map(shift).sum());
        let own = edits.iter().find(|edit| edit.distance(number) == 0.0);
        self.is_overwritten |= own.is_some_and(|edit| !edit.is_moved);
        self.number = own.and_then(|edit| edit.old_number).unwrap_or(shifted);
    }
}
