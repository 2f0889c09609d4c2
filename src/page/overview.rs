//! The overview strip's shapes, labels and ranges.

use std::fmt::Write;

use crate::{
    model::{Date, Precision, thousands},
    protocol::{Colour, Overview},
    query::Term,
};

/// The drawing is this many units high, and each bar this many wide.
pub const HEIGHT: u32 = 100;
pub const BAR_WIDTH: usize = 10;

/// SVG paths: first the whole, then the matches in each colour and the rest.
pub fn paths(overview: &Overview) -> Vec<String> {
    let tallest = overview
        .bars
        .iter()
        .map(|bar| bar.total)
        .max()
        .unwrap_or(0)
        .max(1);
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

fn edge_date(overview: &Overview, edge: usize) -> Date {
    let seconds = overview.edges.get(edge).copied().unwrap_or_default();
    let precision = if seconds % Date::DAY == 0 {
        Precision::Day
    } else {
        Precision::Instant
    };
    Date { seconds, precision }
}

fn positions(overview: &Overview, first: usize, last: usize) -> (u32, u32) {
    let edge = |edge: usize| overview.edges.get(edge).copied().unwrap_or_default() as u32;
    (edge(first) + 1, edge(last + 1))
}

pub fn range_query(overview: &Overview, first: usize, last: usize) -> String {
    if overview.by_time {
        return format!(
            "{} {}",
            Term::After(edge_date(overview, first)),
            Term::Before(edge_date(overview, last + 1))
        );
    }
    let (first, last) = positions(overview, first, last);
    Term::Rows(first, last).to_string()
}

/// Where the first bar starts and the last one ends.
pub fn range_labels(overview: &Overview, first: usize, last: usize) -> (String, String) {
    if !overview.by_time {
        let (first, last) = positions(overview, first, last);
        return (thousands(first as usize), thousands(last as usize));
    }
    let in_days = overview.edges.iter().all(|edge| edge % Date::DAY == 0);
    let label = |edge, back: i64| match (edge_date(overview, edge).seconds, in_days) {
        (seconds, true) => Date {
            seconds: seconds - back,
            precision: Precision::Day,
        }
        .to_string(),
        (seconds, false) => to_the_minute(
            &Date {
                seconds,
                precision: Precision::Local,
            }
            .to_string(),
        ),
    };
    (label(first, 0), label(last + 1, 1))
}

/// `2021-05-11T09:30:00Z` as `2021-05-11 09:30 UTC`.
pub fn to_the_minute(date: &str) -> String {
    let zone = if date.ends_with('Z') { " UTC" } else { "" };
    date.get(..16).unwrap_or(date).replace('T', " ") + zone
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dragged_range_becomes_dates_or_positions() {
        let days = Overview {
            by_time: true,
            edges: vec![0, 86_400, 172_800, 216_000],
            ..Overview::default()
        };
        assert_eq!(
            range_query(&days, 1, 1),
            "after:1970-01-02 before:1970-01-03"
        );
        assert_eq!(
            range_query(&days, 0, 2),
            "after:1970-01-01 before:1970-01-03T12:00:00Z"
        );
        let rows = Overview {
            edges: vec![0, 10, 20, 31],
            ..Overview::default()
        };
        assert_eq!(range_query(&rows, 1, 2), "row:11..31");
    }
}
