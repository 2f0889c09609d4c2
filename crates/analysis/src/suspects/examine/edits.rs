//! The changed lines of a commit, with those that only moved told from those that change something.

use foldhash::{HashMap, HashSet};
use model::diff::{File, LineKind};
use xxhash_rust::xxh3::xxh3_64;

use super::{Spot, definition::opened_by};
use crate::suspects::words::squeezed;

/// In bytes. A longer line is generated, and would match almost anything.
const LONGEST_LINE: usize = 1000;
/// A shorter line, such as `return nil`, is written in many places, so it can't be seen to move.
const SHORTEST_MOVED: usize = 12;
const COMMENT_STARTS: [&str; 7] = ["//", "/*", "* ", "*/", "# ", "#:", "\"\"\""];

/// A changed line.
pub struct Edit<'a> {
    pub text: &'a str,
    /// Its number after the commit.
    pub number: u32,
    /// Its number before the commit, if it is removed or has moved within its file.
    pub old_number: Option<u32>,
    pub spot: Spot,
    /// The outer and the inner function or class that it is in, as far as the hunk shows them.
    pub scopes: [Option<&'a str>; 2],
    /// The commit both removes and adds it, white space aside.
    pub is_moved: bool,
    hash: Option<u64>,
}

impl Edit<'_> {
    /// A removed line lies between two of those that are left.
    pub fn distance(&self, number: u32) -> f32 {
        let position = self.number as f32 - if self.spot.is_removal { 0.5 } else { 0.0 };
        (position - number as f32).abs()
    }

    /// Whether it is neither blank, a comment nor only moved.
    pub fn has_effect(&self) -> bool {
        let text = self.text.trim_start();
        let is_comment = COMMENT_STARTS.iter().any(|start| text.starts_with(start));
        !(self.is_moved || is_comment || ["", "*", "#"].contains(&text))
    }
}

/// The file's changed lines. Its other lines and its hunks' headings go to `context`.
pub fn edits_of<'a>(
    file: &File<'a>,
    whole: Spot,
    mut context: impl FnMut(&str, Spot),
) -> Vec<Edit<'a>> {
    let (mut edits, mut bare) = (Vec::new(), Vec::new());
    for hunk in file.hunks() {
        let (mut next, mut scopes) = (hunk.new_start, [opened_by(hunk.heading), None]);
        context(hunk.heading, whole.at(next, false));
        for line in hunk.lines() {
            let number = line.new.unwrap_or(next);
            next = line.new.map_or(next, |new| new.saturating_add(1));
            let spot = whole.at(number, line.kind == LineKind::Removed);
            let text = Some(line.text)
                .filter(|text| text.len() <= LONGEST_LINE)
                .unwrap_or_default();
            match opened_by(text) {
                Some(name) if text.starts_with([' ', '\t']) => scopes[1] = Some(name),
                Some(name) => scopes = [Some(name), None],
                None => {}
            }
            if line.kind == LineKind::Context {
                context(text, spot);
                continue;
            }
            squeezed(text, &mut bare);
            edits.push(Edit {
                text,
                number,
                old_number: line.old,
                spot,
                scopes,
                is_moved: false,
                hash: (bare.len() >= SHORTEST_MOVED).then(|| xxh3_64(&bare)),
            });
        }
    }
    edits
}

/// Takes the edits of each of a commit's files.
pub fn mark_moved(mut files: Vec<&mut Vec<Edit>>) {
    let all = files.iter().flat_map(|edits| edits.iter());
    let seen: HashSet<_> = all
        .filter_map(|edit| Some((edit.hash?, edit.spot.is_removal)))
        .collect();
    for edits in &mut files {
        let removals = edits
            .iter()
            .filter_map(|edit| edit.hash.zip(edit.old_number));
        let old_numbers: HashMap<_, _> = removals.collect();
        for edit in edits.iter_mut() {
            let Some(hash) = edit.hash else { continue };
            edit.is_moved = seen.contains(&(hash, !edit.spot.is_removal));
            edit.old_number = edit.old_number.or(old_numbers.get(&hash).copied());
        }
    }
}
