//! The chart above the list: how the matches lie over time, or over the list's positions.

use std::{ops::Range, rc::Rc};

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
    /// The commonest tags, commonest first.
    pub lanes: Vec<(String, Colour)>,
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
    /// The names of the first few releases, builds or files in it.
    pub landmarks: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bar {
    pub commits: u32,
    /// In the order of `Axis::lanes`.
    pub lanes: [u32; Colour::COUNT],
    pub reverts: u32,
    pub stars: u32,
    pub suspects: u32,
}
