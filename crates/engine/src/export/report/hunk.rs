//! The few lines of a suspect's diff that its reasons point to.

use model::{
    HunkRef,
    diff::{LineKind, OwnedLine},
    gate,
};

use super::shorten;
use crate::export::Row;

const MOST_LINES: usize = 4;
/// This many lines above are masked with them, since the start of a private key says what its other lines are.
const LINES_ABOVE: u32 = 200;

/// As in a diff, with secrets masked. It is empty if no reason names a line.
pub fn lines(row: &Row) -> Vec<String> {
    let reasons = row.suspect.iter().flat_map(|suspect| &suspect.reasons);
    let mut places = reasons.filter_map(|reason| reason.hunk.as_ref());
    places
        .find_map(|place| around(row, place))
        .unwrap_or_default()
}

fn around(row: &Row, place: &HunkRef) -> Option<Vec<String>> {
    let diff = row.commit.diff.as_ref()?;
    let section = diff
        .sections()
        .iter()
        .find(|it| it.change.path == place.path)?;
    let target = diff.nearest_line(section, place.line?)?;
    let start = target.saturating_sub(LINES_ABOVE).max(section.lines.start);
    let lines = diff.lines(start..section.lines.end.min(target + MOST_LINES as u32));
    let text: Vec<_> = lines.iter().map(|line| &*line.text).collect();
    let text = text.join("\n");
    let masked = gate::mask(&text);
    let masked: Vec<_> = masked.split('\n').collect();

    let shown = &nearest_changes(&lines, lines.iter().position(|it| it.index == target)?)?;
    let indent = |&at: &usize| masked[at].len() - masked[at].trim_ascii_start().len();
    let margin = shown.iter().map(indent).min()?;
    let line = |&at: &usize| {
        let sign = match lines[at].kind {
            Some(LineKind::Added) => '+',
            Some(LineKind::Removed) => '-',
            _ => ' ',
        };
        shorten(&format!("{sign} {}", &masked[at][margin..]))
    };
    Some(shown.iter().map(line).collect())
}

/// Neighbouring lines of the target's hunk, with the target and as many changed ones as can be had. Blank
/// lines don't count.
fn nearest_changes(lines: &[OwnedLine], target: usize) -> Option<Vec<usize>> {
    let is_in_hunk = |at: &usize| lines[*at].kind.is_some();
    let is_filled = |at: &usize| !lines[*at].text.trim_ascii().is_empty();
    let above = (0..target).rev().take_while(is_in_hunk).filter(is_filled);
    let mut near: Vec<_> = above.take(MOST_LINES - 1).collect();
    near.reverse();
    near.extend(
        (target..lines.len())
            .take_while(is_in_hunk)
            .filter(is_filled),
    );
    let is_changed = |at: &&usize| lines[**at].kind != Some(LineKind::Context);
    let worth = |window: &&[usize]| {
        let distance: usize = window.iter().map(|at| at.abs_diff(target)).sum();
        (
            window.iter().filter(is_changed).count(),
            std::cmp::Reverse(distance),
        )
    };
    let best = near
        .windows(MOST_LINES.min(near.len()).max(1))
        .max_by_key(worth)?;
    best.iter().any(|at| is_changed(&at)).then(|| best.to_vec())
}
