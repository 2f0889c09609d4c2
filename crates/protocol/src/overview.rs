//! The chart above the list: how the matches lie over time, or over the list's positions.

use std::{ops::Range, rc::Rc};

use model::Landmark;
use serde::{Deserialize, Serialize};

use super::Colour;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Overview {
    /// The parts of the chart that don't depend on the filter.
    pub axis: Rc<Axis>,
    pub bars: Vec<Bar>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    pub by_time: bool,
    /// All that is loaded, in seconds or in positions. A zoom shows a part of it.
    pub whole: Range<i64>,
    pub is_zoomed: bool,
    /// What each bar covers.
    pub stretches: Vec<Stretch>,
    /// How many commits each bar has, whatever the filter.
    pub totals: Vec<Bar>,
    /// The commonest tags and guessed components, which the bars are stacked by, from the bottom up.
    pub layers: Vec<(String, Colour)>,
    /// The first few releases and builds of each bar, with that bar. Those most worth naming come first.
    pub landmarks: Vec<(Landmark, u8)>,
    /// It is empty unless there are several files, and the axis is by position.
    pub files: Vec<FileSpan>,
}

impl Axis {
    pub const MOST_LAYERS: usize = 5;
}

/// The positions that a file takes up, within the part that is shown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FileSpan {
    pub name: String,
    pub values: Range<i64>,
}

/// A part of the axis to fill the overview with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Zoom {
    pub by_time: bool,
    pub values: Range<i64>,
}

/// The dates or positions that a bar covers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stretch {
    pub values: Range<i64>,
    /// Its ends as `since:` and `until:` take them, or as `row:` does.
    pub start: String,
    pub end: String,
    /// The same two ends, written for display.
    pub first: String,
    pub last: String,
    /// The axis has this label where the bar starts.
    pub label: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bar {
    pub commits: u32,
    /// In the order of `Axis::layers`. A commit is in one at most.
    pub layers: [u32; Axis::MOST_LAYERS],
    pub reverts: u32,
    pub stars: u32,
    pub suspects: u32,
}
