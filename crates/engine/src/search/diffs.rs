//! Searching the lines that commits add and remove.

use std::ops::Range;

use model::diff::{Diff, LineKind, OwnedLine};
use protocol::query::Field;

use super::{
    matcher::{FoldBuffer, Matcher},
    pass::{Bookmark, Look},
};

/// Whether the field looks at lines of this kind.
pub fn looks_at(field: Field, kind: LineKind) -> bool {
    matches!(
        (field, kind),
        (Field::Diff | Field::Added, LineKind::Added)
            | (Field::Diff | Field::Removed, LineKind::Removed)
    )
}

/// Searches the next piece of a commit's diff.
pub fn look_in_diff(
    diff: Option<&Diff>,
    field: Field,
    matcher: &Matcher,
    bookmark: &mut Bookmark,
) -> Look {
    const BYTES_IN_A_LINE: usize = 40;
    let Some((diff, lines)) =
        diff.and_then(|diff| Some((diff, diff.lines_of_piece(bookmark.next)?)))
    else {
        return Look::NOTHING_LEFT;
    };
    bookmark.next += 1;
    Look {
        bytes: lines.len() * BYTES_IN_A_LINE,
        matches: first_match(diff, lines, field, matcher).map(|_| true),
    }
}

/// A match lies within one line, as for `git log -G`.
pub fn first_match(
    diff: &Diff,
    indexes: Range<u32>,
    field: Field,
    matcher: &Matcher,
) -> Option<OwnedLine> {
    let mut buffer = FoldBuffer::default();
    diff.find_changed(indexes, matcher.diff_probes(), |line| {
        looks_at(field, line.kind) && matcher.is_match(buffer.fold(line.text))
    })
}
