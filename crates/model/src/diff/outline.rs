//! Where each file is in a packed diff, and the lines of any stretch of it.
//!
//! A line's index counts all the lines of the diff's text, so it finds the line without unpacking
//! the chunks before it.

use std::ops::{ControlFlow, Range};

use super::{
    Diff, FileChange, LineKind, Probe,
    header::FileReader,
    scanner::{Line, Role},
};

pub struct Section {
    pub change: FileChange,
    /// The indexes of its hunks' lines, `@@` lines included. Empty if it has no hunk.
    pub lines: Range<u32>,
    /// In columns. The diff's view takes this width, so that it doesn't change as the user scrolls.
    pub widest_line: u32,
    pub highest_number: u32,
}

/// A line of a file's hunks, unpacked.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct OwnedLine {
    pub index: u32,
    /// `None` for an `@@` line or a remark.
    pub kind: Option<LineKind>,
    pub old: Option<u32>,
    pub new: Option<u32>,
    pub text: String,
    pub crlf: bool,
}

impl OwnedLine {
    fn new(index: u32, raw: &str, role: &Role) -> Self {
        match *role {
            Role::Line(Line {
                kind,
                old,
                new,
                text,
                crlf,
            }) => Self {
                index,
                kind: Some(kind),
                old,
                new,
                text: text.into(),
                crlf,
            },
            _ => Self {
                index,
                text: raw.trim_end().into(),
                ..Self::default()
            },
        }
    }
}

/// How many columns a tab takes at most; `tab-size` in the styles.
const TAB_WIDTH: usize = 4;

pub(super) fn sections(diff: &Diff) -> Vec<Section> {
    let mut sections: Vec<Section> = Vec::new();
    let mut readers: Vec<FileReader> = Vec::new();
    diff.visit::<()>(Diff::ALL_LINES, &[], |index, line, role| {
        if role == Role::FileStart {
            readers.push(FileReader::default());
            sections.push(Section {
                change: FileChange::default(),
                lines: 0..0,
                widest_line: 0,
                highest_number: 0,
            });
        }
        if let (Some(section), Some(reader)) = (sections.last_mut(), readers.last_mut()) {
            reader.read(line, &role);
            section.add(index, line, &role);
        }
        ControlFlow::Continue(())
    });
    for (section, reader) in sections.iter_mut().zip(readers) {
        section.change = reader.change;
    }
    sections
}

impl Section {
    fn add(&mut self, index: u32, text: &str, role: &Role) {
        self.lines.end = index + 1;
        match role {
            Role::FileStart | Role::Header => return self.lines.start = index + 1,
            Role::Line(line) => {
                self.highest_number = self.highest_number.max(line.old.max(line.new).unwrap_or(0))
            }
            _ => {}
        }
        let tabs = text.bytes().filter(|&byte| byte == b'\t').count();
        let columns = text.chars().count() + tabs * (TAB_WIDTH - 1);
        self.widest_line = self.widest_line.max(columns as u32);
    }
}

impl Diff {
    pub const ALL_LINES: Range<u32> = 0..u32::MAX;

    /// The file that has the line at this index.
    pub fn section_at(&self, index: u32) -> Option<&Section> {
        let sections = self.sections();
        sections.get(sections.partition_point(|section| section.lines.end <= index))
    }

    pub fn lines(&self, indexes: Range<u32>) -> Vec<OwnedLine> {
        let mut lines = Vec::new();
        self.visit::<()>(indexes, &[], |index, line, role| {
            lines.push(OwnedLine::new(index, line, &role));
            ControlFlow::Continue(())
        });
        lines
    }

    /// The first added or removed line that is wanted. If there are `words`, each wanted line must
    /// hold one of them, which lets most chunks stay packed.
    pub fn find_changed(
        &self,
        indexes: Range<u32>,
        words: &[Probe],
        mut is_wanted: impl FnMut(&Line) -> bool,
    ) -> Option<OwnedLine> {
        self.visit(indexes, words, |index, raw, role| match role {
            Role::Line(line) if line.kind != LineKind::Context && is_wanted(&line) => {
                ControlFlow::Break(OwnedLine::new(index, raw, &role))
            }
            _ => ControlFlow::Continue(()),
        })
    }

    /// The index of the line that is nearest to a line number of the file after the commit.
    pub fn nearest_line(&self, section: &Section, number: u32) -> Option<u32> {
        let mut nearest: Option<(u32, u32)> = None;
        self.visit(section.lines.clone(), &[], |index, _, role| {
            let Role::Line(Line { new: Some(new), .. }) = role else {
                return ControlFlow::Continue(());
            };
            let candidate = (new.abs_diff(number), index);
            nearest = Some(nearest.map_or(candidate, |nearest| nearest.min(candidate)));
            if new < number {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        nearest.map(|(_, index)| index)
    }
}
