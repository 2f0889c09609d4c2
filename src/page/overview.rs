//! The overview strip's shapes and ranges.

use std::fmt::Write;

use crate::protocol::{Colour, Overview};

/// The drawing is this many units high, and each bar this many wide.
pub const HEIGHT: u32 = 100;
pub const BAR_WIDTH: usize = 10;

/// SVG paths: first the whole, then the matches in each colour and the untagged ones.
pub fn paths(overview: &Overview) -> Vec<String> {
    // The scale goes to at least four, so that bars of one commit each don't fill the whole height.
    let tallest = overview
        .bars
        .iter()
        .map(|bar| bar.total)
        .max()
        .unwrap_or(0)
        .max(4);
    // On a square-root scale a lone match can be seen beside a thousand commits.
    let height = |count: u32| match count {
        0 => 0,
        _ => ((count as f32 / tallest as f32).sqrt() * HEIGHT as f32).max(6.0) as u32,
    };
    let mut paths = vec![String::new(); Colour::COUNT + 2];
    for (index, bar) in overview.bars.iter().enumerate() {
        let mut draw = |layer: usize, bottom: u32, top: u32| {
            if top > bottom {
                let (left, width) = (index * BAR_WIDTH + 1, BAR_WIDTH - 1);
                _ = write!(
                    paths[layer],
                    "M{left} {}h{width}V{}H{left}z",
                    HEIGHT - bottom,
                    HEIGHT - top
                );
            }
        };
        draw(0, 0, height(bar.total));
        let matches: u32 = bar.matches.iter().sum();
        let level = |count: u32| height(matches) * count / matches.max(1);
        let mut below = 0;
        for (layer, &count) in bar.matches.iter().enumerate() {
            draw(layer + 1, level(below), level(below + count));
            below += count;
        }
    }
    paths
}

pub fn range_query(overview: &Overview, first: usize, last: usize) -> Option<String> {
    let (start, end) = (
        &overview.stretches.get(first)?.start,
        &overview.stretches.get(last)?.end,
    );
    Some(match overview.by_time {
        true => format!("after:{start} before:{end}"),
        false => format!("row:{start}..{end}"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bar_stacks_its_matches_within_the_whole() {
        let mut bar = crate::protocol::Bar {
            total: 16,
            ..Default::default()
        };
        (bar.matches[0], bar.matches[2]) = (3, 1);
        let paths = paths(&Overview {
            bars: vec![bar],
            ..Overview::default()
        });
        assert_eq!(
            paths[..4],
            ["M1 100h9V0H1z", "M1 100h9V63H1z", "", "M1 63h9V50H1z"]
        );
    }
}
