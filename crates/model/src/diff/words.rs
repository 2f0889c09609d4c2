//! Which words changed, where a run of removed lines is followed by a run of added ones.

use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::{LineKind, OwnedLine};

/// A longer stretch of changed lines is a rewrite, whose marks would be noise. Given this many
/// lines on each side of them, lines get the same marks wherever a view starts.
pub const LONGEST_EDIT: u32 = 60;
/// Comparing takes time by the square of this.
const MOST_WORDS: usize = 600;

/// For each line, the byte ranges of the words that differ from the other side's.
pub fn changed_words(lines: &[OwnedLine]) -> Vec<Vec<Range<usize>>> {
    let mut marks = Vec::with_capacity(lines.len());
    // A remark on a missing line break stands between the two sides of an edit.
    let is_edit = |line: &OwnedLine| match line.kind {
        Some(kind) => kind != LineKind::Context,
        None => line.text.starts_with('\\'),
    };
    for edit in lines.chunk_by(|one, next| is_edit(one) && is_edit(next)) {
        let first = marks.len();
        marks.resize(first + edit.len(), Vec::new());
        if (2..=LONGEST_EDIT as usize).contains(&edit.len()) {
            mark_edit(edit, &mut marks[first..]);
        }
    }
    marks
}

struct Word {
    line: usize,
    bytes: Range<usize>,
}

fn mark_edit(edit: &[OwnedLine], marks: &mut [Vec<Range<usize>>]) {
    let (old, new) = (words(edit, LineKind::Removed), words(edit, LineKind::Added));
    if old.is_empty() || new.is_empty() || old.len().max(new.len()) > MOST_WORDS {
        return;
    }
    let texts = |words: &[Word]| -> Vec<&str> {
        words
            .iter()
            .map(|word| &edit[word.line].text[word.bytes.clone()])
            .collect()
    };
    for step in capture_diff_slices(Algorithm::Myers, &texts(&old), &texts(&new)) {
        if step.tag() == DiffTag::Equal {
            continue;
        }
        for word in old[step.old_range()].iter().chain(&new[step.new_range()]) {
            let (text, marks) = (&edit[word.line].text, &mut marks[word.line]);
            match marks.last_mut() {
                Some(last) if text[last.end..word.bytes.start].trim().is_empty() => {
                    last.end = word.bytes.end
                }
                _ => marks.push(word.bytes.clone()),
            }
        }
    }
    // A line that shares little more than a bracket with the other side is simply another line.
    for (line, marks) in edit.iter().zip(marks) {
        let marked: usize = marks.iter().map(Range::len).sum();
        if marked * 3 > line.text.trim().len() * 2 {
            marks.clear();
        }
    }
}

/// Names and numbers, and each other sign by itself, up to one more than can be compared.
fn words(edit: &[OwnedLine], side: LineKind) -> Vec<Word> {
    let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut words: Vec<Word> = Vec::new();
    for (line, owned) in edit
        .iter()
        .enumerate()
        .filter(|(_, line)| line.kind == Some(side))
    {
        let mut was_in_name = false;
        for (at, letter) in owned.text.char_indices() {
            let end = at + letter.len_utf8();
            match words.last_mut() {
                Some(word) if was_in_name && is_in_name(letter) => word.bytes.end = end,
                _ if letter.is_whitespace() => {}
                _ => words.push(Word {
                    line,
                    bytes: at..end,
                }),
            }
            was_in_name = is_in_name(letter);
            if words.len() > MOST_WORDS {
                return words;
            }
        }
    }
    words
}
