//! Makes a commit's diff ready to draw: the list of its files and, for each open file, the lines
//! near the screen.

use std::{ops::Range, rc::Rc};

use model::{
    Address,
    diff::{Diff, LONGEST_EDIT, LineKind, OwnedLine, Section, changed_words},
    text::start_of,
};
use protocol::{ChangedFile, DiffRow, DiffWindow, MatchingChange, OpenFile, Pointer, Run};

use super::{
    row::{RowMaker, line_around},
    spans::Looks,
};

/// Rows sent above and below the top one. They reach well past the view, so that scrolling doesn't
/// outrun the worker.
const ROWS_ABOVE: u32 = 90;
const ROWS_BELOW: u32 = 150;
/// How many rows are shown above the line that a file is opened at.
const LEAD_IN: u32 = 4;
/// A longer line is generated or minified, and is cut.
const LINE_BYTES: usize = 1000;

impl RowMaker<'_> {
    pub fn matching_change(&self, diff: &Diff) -> Option<MatchingChange> {
        let line = self.highlights.first_in_diff(diff, Diff::ALL_LINES)?;
        let matched = self.highlights.in_diff_line(&line);
        let at = matched.first().map_or(0, |first| first.start);
        Some(MatchingChange {
            path: diff.section_at(line.index)?.change.path.clone(),
            number: line.new.or(line.old),
            kind: line.kind?,
            spans: line_around(&line.text, at, &matched),
        })
    }

    /// The files whose lines match the filter or, if none do, all that have lines.
    pub fn files_worth_opening<'a>(&'a self, diff: &'a Diff) -> impl Iterator<Item = &'a Section> {
        let matches = move |lines| self.highlights.first_in_diff(diff, lines).is_some();
        let has_match = matches(Diff::ALL_LINES);
        let with_lines = diff.sections().iter().filter(|it| !it.lines.is_empty());
        with_lines.filter(move |section| !has_match || matches(section.lines.clone()))
    }

    /// The first `most` files, any others that are open, and the one with the first match.
    pub fn changed_files(&self, diff: &Diff, commit: &Address, most: usize) -> Vec<ChangedFile> {
        let open_files = self.open_files.iter();
        let open_files: Vec<_> = open_files
            .filter(|open| open.file.commit == *commit)
            .collect();
        let first_match = self.highlights.first_in_diff(diff, Diff::ALL_LINES);
        let file = |(number, section): (usize, &Section)| {
            let open = open_files
                .iter()
                .find(|open| open.file.path == section.change.path);
            let has_first_match = first_match
                .as_ref()
                .is_some_and(|line| section.lines.contains(&line.index));
            if number >= most && open.is_none() && !has_first_match {
                return None;
            }
            let found = self.highlights.first_in_diff(diff, section.lines.clone());
            let found = found.map(|line| line.index);
            let has_lines = !section.lines.is_empty();
            Some(ChangedFile {
                change: section.change.clone(),
                name: self.path_spans(&section.change.path),
                has_lines,
                matches: found.is_some(),
                window: open
                    .filter(|_| has_lines)
                    .map(|open| Rc::new(self.diff_window(diff, section, open, found))),
            })
        };
        diff.sections()
            .iter()
            .enumerate()
            .filter_map(file)
            .collect()
    }

    fn diff_window(
        &self,
        diff: &Diff,
        section: &Section,
        open: &OpenFile,
        first_match: Option<u32>,
    ) -> DiffWindow {
        let (first, length) = (section.lines.start, section.lines.len() as u32);
        let pointed_at = open.pointer.and_then(|pointer| match pointer {
            Pointer::Line(number) => diff.nearest_line(section, number),
            Pointer::FirstMatch => first_match,
        });
        let aim = pointed_at.or(first_match).unwrap_or(first) - first;
        let top = open
            .top
            .unwrap_or(aim.saturating_sub(LEAD_IN))
            .min(length - 1);
        let shown = top.saturating_sub(ROWS_ABOVE)..length.min(top + ROWS_BELOW);

        // A line's changed words depend on the lines around it.
        let around = shown.start.saturating_sub(LONGEST_EDIT)..length.min(shown.end + LONGEST_EDIT);
        let lines = diff.lines(first + around.start..first + around.end);
        // Every line of a Windows file ends in CRLF, which is worth showing only where others don't.
        let changed = || {
            lines
                .iter()
                .filter(|line| matches!(line.kind, Some(LineKind::Added | LineKind::Removed)))
        };
        let shows_endings = changed().any(|line| line.crlf) && changed().any(|line| !line.crlf);
        let marked = lines.iter().zip(changed_words(&lines));
        let rows = marked.filter(|(line, _)| shown.contains(&(line.index - first)));
        DiffWindow {
            start: shown.start,
            rows: rows
                .map(|(line, words)| self.diff_row(line, words, shows_endings))
                .collect(),
            length,
            top,
            is_new: open.top.is_none(),
            has_pointer: open.pointer.is_some(),
            pointed_at: pointed_at.map(|index| index - first),
            columns: section.widest_line.min(LINE_BYTES as u32),
            digits: section.highest_number.checked_ilog10().unwrap_or(0) + 1,
        }
    }

    fn diff_row(
        &self,
        line: &OwnedLine,
        changed_words: Vec<Range<usize>>,
        shows_endings: bool,
    ) -> DiffRow {
        let shown = start_of(&line.text, LINE_BYTES).len();
        // A diff has no inline code to mark, so `code` is used to mark the changed words.
        let looks = Looks {
            matched: &self.highlights.in_diff_line(line),
            code: changed_words,
            ..Looks::default()
        };
        let spans = looks.spans(&line.text, 0..shown).into_iter();
        let mut runs: Vec<_> = spans
            .map(|span| Run {
                text: span.text,
                changed: span.code,
                matched: span.matched,
            })
            .collect();
        if shown < line.text.len() {
            let matched = looks.matched.last().is_some_and(|last| last.end > shown);
            runs.push(Run {
                text: "…".into(),
                changed: false,
                matched,
            });
        } else if line.crlf && shows_endings {
            runs.push(Run {
                text: "␍".into(),
                changed: line.kind != Some(LineKind::Context),
                matched: false,
            });
        }
        DiffRow {
            kind: line.kind,
            old: line.old,
            new: line.new,
            runs,
        }
    }
}
