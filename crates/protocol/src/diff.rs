//! A commit's changed files, and the lines of them that are in view.

use std::rc::Rc;

use model::{
    Address,
    diff::{FileChange, LineKind},
};
use serde::{Deserialize, Serialize};

use super::Span;

/// One of the files that a commit changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FileOf {
    pub commit: Address,
    pub path: String,
}

/// A file whose diff is open.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OpenFile {
    pub file: FileOf,
    pub pointer: Option<Pointer>,
    /// The row at the top of its box. It is `None` until the box has been drawn, which then starts
    /// near the pointer, or else near the filter's first match.
    pub top: Option<u32>,
}

/// A line to point out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Pointer {
    /// The line that has this number after the commit. If the diff lacks that line, it is the nearest one.
    Line(u32),
    FirstMatch,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChangedFile {
    pub change: FileChange,
    /// The path, with the filter's matches.
    pub name: Vec<Span>,
    /// It is false for a file that is binary, or was only renamed.
    pub has_lines: bool,
    /// One of its changed lines matches the filter.
    pub matches: bool,
    /// The lines in view, while the file is open.
    pub window: Option<Rc<DiffWindow>>,
}

/// A stretch of one file's diff. Its rows are `@@` lines and lines of the file, counted from 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DiffWindow {
    pub start: u32,
    pub rows: Vec<DiffRow>,
    /// How many rows the whole file has.
    pub length: u32,
    /// The row to show first.
    pub top: u32,
    /// The page has yet to say where the file is scrolled to, so `top` is the worker's choice.
    pub is_new: bool,
    /// It was opened to show something, so a new box is also brought on screen, and takes the focus.
    pub has_pointer: bool,
    pub pointed_at: Option<u32>,
    /// The width of the file's widest row.
    pub columns: u32,
    /// How many digits its highest line number has.
    pub digits: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DiffRow {
    /// `None` for an `@@` line or a remark.
    pub kind: Option<LineKind>,
    pub old: Option<u32>,
    pub new: Option<u32>,
    pub runs: Vec<Run>,
}

/// A piece of a row with one look.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub text: String,
    /// These words differ from the other side's.
    pub changed: bool,
    pub matched: bool,
}

/// The first added or removed line that matches the filter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchingChange {
    pub path: String,
    /// The line's number after the commit or, for a removed line, before it.
    pub number: Option<u32>,
    pub kind: LineKind,
    pub spans: Vec<Span>,
}
