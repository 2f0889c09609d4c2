//! How tall the overview's bars are, and which names have room around them.

use std::{fmt::Write, ops::Range};

use model::{Landmark, visible};
use protocol::{Axis, Bar};

use super::ends;

/// The drawing is this many units high, and each bar this many wide.
pub const HEIGHT: f32 = 100.0;
pub const BAR_WIDTH: usize = 10;
/// The part of the height that the tallest bar takes. The rest is for its mark.
const TALLEST: f32 = 0.78;
/// The part of that which the shortest takes.
const SHORTEST: f32 = 0.1;
/// In pixels: a generous width for a letter, and for the sign and the space that go with a name.
const LETTER: f32 = 7.0;
const AROUND_NAME: f32 = 30.0;

/// The height of each of these bars, which are the matches or the totals.
pub fn heights(axis: &Axis, bars: &[Bar]) -> Vec<f32> {
    // The scale goes to at least two, so that bars of one commit each don't fill the chart.
    let tallest = axis
        .totals
        .iter()
        .fold(2, |most, bar| most.max(bar.commits));
    let height = |(bar, total): (&Bar, &Bar)| {
        // By position, one bar has more rows than the next only through rounding.
        let full = if axis.by_time { tallest } else { total.commits };
        // On a square-root scale a lone match can be seen beside a thousand commits.
        let share = (bar.commits as f32 / full as f32).sqrt().max(SHORTEST);
        if bar.commits == 0 {
            0.0
        } else {
            share * TALLEST * HEIGHT
        }
    };
    bars.iter().zip(&axis.totals).map(height).collect()
}

/// An SVG path of one part of each bar. `part` says which of a bar's commits are in it, counted from the bottom.
pub fn shape(bars: &[Bar], heights: &[f32], part: impl Fn(&Bar) -> Range<u32>) -> String {
    let mut path = String::new();
    for (index, (bar, height)) in bars.iter().zip(heights).enumerate() {
        let (part, left) = (part(bar), index * BAR_WIDTH + 1);
        if !part.is_empty() {
            let y =
                |count: u32| (HEIGHT - height * count as f32 / bar.commits as f32).round() as u32;
            _ = write!(
                path,
                "M{left} {}h{}V{}H{left}z",
                y(part.start),
                BAR_WIDTH - 2,
                y(part.end)
            );
        }
    }
    path
}

/// The commits of a layer. The one after the last layer has all the rest.
pub fn layer(bar: &Bar, layer: usize) -> Range<u32> {
    let below = bar.layers[..layer].iter().sum();
    below..bar.layers.get(layer).map_or(bar.commits, |own| below + own)
}

pub struct Name<'a> {
    pub landmark: &'a Landmark,
    /// Where its sign is, as a part of the width.
    pub at: f32,
    /// A name ends at its sign, over the commits that it brought, unless it is too near the left edge.
    pub follows_sign: bool,
}

/// The landmarks that have room in `width` pixels, from left to right.
pub fn names(axis: &Axis, width: f32) -> Vec<Name<'_>> {
    let mut placed = Vec::<(Range<f32>, Name)>::new();
    for (landmark, bar) in &axis.landmarks {
        let at = (f32::from(*bar) + 0.5) / axis.stretches.len() as f32;
        let (x, length) = (at * width, room_for(&visible(&landmark.name)));
        let follows_sign = x < length;
        let room = if follows_sign {
            x..x + length
        } else {
            x - length..x
        };
        let is_clear = |(taken, _): &(Range<f32>, Name)| {
            taken.end + LETTER * 2.0 <= room.start || room.end + LETTER * 2.0 <= taken.start
        };
        if room.end <= width && placed.iter().all(is_clear) {
            let name = Name {
                landmark,
                at,
                follows_sign,
            };
            placed.push((room, name));
        }
    }
    placed.sort_by(|(_, left), (_, right)| left.at.total_cmp(&right.at));
    placed.into_iter().map(|(_, name)| name).collect()
}

/// What is written under the bars, each with the part of the width that it must keep to: the files
/// if there are any, and otherwise evenly spaced dates or row numbers.
pub fn scale(axis: &Axis, width: f32) -> Vec<(Range<f32>, &str)> {
    if !axis.files.is_empty() {
        let (start, end) = ends(axis);
        let at = |value: i64| (value - start) as f32 / (end - start) as f32;
        let files = axis.files.iter();
        let files = files.map(|it| (at(it.values.start)..at(it.values.end), it.name.as_str()));
        return files
            .filter(|(room, _)| (room.end - room.start) * width >= AROUND_NAME)
            .collect();
    }
    let at = |bar: usize| bar as f32 / axis.stretches.len() as f32;
    let labels: Vec<_> = (axis.stretches.iter().enumerate())
        .filter_map(|(bar, stretch)| Some((at(bar)..1.0, stretch.label.as_deref()?)))
        .filter(|(room, label)| {
            (room.end - room.start) * width >= room_for(label) - AROUND_NAME / 2.0
        })
        .collect();
    let is_roomy = |&step: &usize| {
        let mut pairs = labels.iter().zip(labels.iter().skip(step));
        pairs.all(|((left, label), (right, _))| {
            (right.start - left.start) * width >= room_for(label)
        })
    };
    let step = (1..=labels.len()).find(is_roomy).unwrap_or(1);
    labels.into_iter().step_by(step).collect()
}

fn room_for(text: &str) -> f32 {
    // Chinese and Japanese letters are twice as wide.
    let letters: usize = text
        .chars()
        .map(|letter| letter.len_utf8().div_ceil(2))
        .sum();
    letters as f32 * LETTER + AROUND_NAME
}

#[cfg(test)]
mod tests {
    use protocol::{FileSpan, Stretch};

    use super::*;

    /// It has a hundred bars of ten values each.
    fn axis() -> Axis {
        let stretch = |bar: i64| Stretch {
            values: bar * 10..bar * 10 + 10,
            label: (bar % 10 == 0).then(|| bar.to_string()),
            ..Stretch::default()
        };
        Axis {
            stretches: (0..100).map(stretch).collect(),
            ..Axis::default()
        }
    }

    #[test]
    fn a_quarter_of_the_count_is_half_of_the_height_which_the_layers_share() {
        let bar = |commits, first| Bar {
            commits,
            layers: [first, 0, 0, 0, 0],
            ..Bar::default()
        };
        let axis = Axis {
            by_time: true,
            totals: vec![bar(16, 8), bar(0, 0), bar(4, 0)],
            ..Axis::default()
        };
        let heights = heights(&axis, &axis.totals);
        assert_eq!(heights, [78.0, 0.0, 39.0]);
        let drawn = |index| shape(&axis.totals, &heights, |bar| layer(bar, index));
        assert_eq!(drawn(0), "M1 100h8V61H1z");
        assert_eq!(drawn(Axis::MOST_LAYERS), "M1 61h8V22H1zM21 100h8V61H21z");
    }

    #[test]
    fn of_two_names_that_would_touch_the_more_important_is_kept() {
        let landmarks = [("v2.0", 50), ("v2.1", 60), ("v1.0", 0)];
        let axis = Axis {
            landmarks: landmarks
                .map(|(name, bar)| (Landmark::tag(name), bar))
                .into(),
            ..axis()
        };
        let named = |width| {
            let names = names(&axis, width).into_iter();
            Vec::from_iter(names.map(|it| (it.landmark.name.as_str(), it.follows_sign)))
        };
        assert_eq!(
            named(1000.0),
            [("v1.0", true), ("v2.0", false), ("v2.1", false)]
        );
        assert_eq!(named(360.0), [("v1.0", true), ("v2.0", false)]);
    }

    #[test]
    fn a_narrow_scale_keeps_every_other_label() {
        let axis = axis();
        let labels = Vec::from_iter(scale(&axis, 360.0).into_iter().map(|(_, label)| label));
        assert_eq!(labels, ["0", "20", "40", "60", "80"]);
    }

    #[test]
    fn a_file_is_named_only_under_its_own_rows() {
        let file = |name: &str, values| FileSpan {
            name: name.into(),
            values,
        };
        let axis = Axis {
            files: vec![file("a", 0..490), file("b", 490..500), file("c", 500..1000)],
            ..axis()
        };
        assert_eq!(scale(&axis, 1000.0), [(0.0..0.49, "a"), (0.5..1.0, "c")]);
    }
}
