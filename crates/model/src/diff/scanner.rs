//! Says what each line of a unified diff is, one line at a time.
//!
//! A line can't be told by its looks: `--- a` may be a file's name or a removed `-- a`. Only the
//! counts in a hunk's `@@` line say where the hunk ends.

use serde::{Deserialize, Serialize};

use super::{LineKind, header::submodule_path};

/// The lines that can stand between a file's first line and its hunks.
const HEADER_STARTS: &[&str] = &[
    "index ",
    "+++ ",
    "new file mode ",
    "deleted file mode ",
    "old mode ",
    "new mode ",
    "mode ",
    "similarity index ",
    "dissimilarity index ",
    "rename from ",
    "rename to ",
    "copy from ",
    "copy to ",
    "Binary files ",
    "GIT binary patch",
    "Cannot display: ",
    "=====",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role<'a> {
    FileStart,
    Header,
    HunkStart(HunkHeader<'a>),
    Line(Line<'a>),
    /// `\ No newline at end of file`.
    Remark,
    /// No part of a diff, or the encoded content of a binary file.
    Foreign,
}

/// A line of a hunk.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line<'a> {
    pub kind: LineKind,
    /// Its number before the commit, if it was there. For a merge, that is in the first parent.
    pub old: Option<u32>,
    /// Its number after the commit, if it is still there.
    pub new: Option<u32>,
    /// Without the leading `+`, `-` or space, and without the line's ending.
    pub text: &'a str,
    /// The line ends in CRLF in the file that the commit changed.
    pub crlf: bool,
}

/// A hunk's `@@` line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HunkHeader<'a> {
    old_start: u32,
    pub new_start: u32,
    new_count: u32,
    /// What follows the `@@`: as a rule, the first line of the enclosing function.
    pub heading: &'a str,
    /// Summed over all parents.
    old_count: u32,
    parents: u8,
}

impl<'a> HunkHeader<'a> {
    /// Reads `@@ -1,2 +1,3 @@ heading`. A merge's has one more `@` and range for each further parent.
    fn parse(line: &'a str) -> Option<Self> {
        let fence = line.bytes().take_while(|&byte| byte == b'@').count();
        let parents = u8::try_from(fence.checked_sub(1)?)
            .ok()
            .filter(|&count| count > 0)?;
        let mut words = line[fence..].strip_prefix(' ')?.splitn(fence + 2, ' ');
        let mut range = |sign: char| -> Option<(u32, u32)> {
            let range = words.next()?.strip_prefix(sign)?;
            let (start, count) = range.split_once(',').unwrap_or((range, "1"));
            Some((start.parse().ok()?, count.parse().ok()?))
        };
        let (old_start, mut old_count) = range('-')?;
        for _ in 1..parents {
            old_count = old_count.saturating_add(range('-')?.1);
        }
        let (new_start, new_count) = range('+')?;
        let heading = words.nth(1).unwrap_or_default().trim();
        Some(Self {
            old_start,
            new_start,
            new_count,
            heading,
            old_count,
            parents,
        })
    }
}

/// It is small and `Copy`, so that reading can be taken up again in the middle of a diff.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scanner {
    part: Part,
    parents: u8,
    next_old: u32,
    next_new: u32,
    old_left: u32,
    new_left: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Part {
    #[default]
    BeforeFiles,
    /// Under the `Index:` line of Subversion and CVS, which a `diff` line may follow.
    Index,
    Header,
    /// In a header that has had its `---` line.
    Names,
    Hunks,
}

impl Scanner {
    /// Whether the current hunk's counts promise more lines.
    pub fn expects_line(&self) -> bool {
        self.old_left > 0 || self.new_left > 0
    }

    /// `line` comes without its `\n`. A foreign line changes nothing, so a hunk goes on after the
    /// tail of a line that was wrapped.
    #[inline]
    pub fn read<'a>(&mut self, line: &'a str) -> Role<'a> {
        if self.expects_line() {
            if let Some(line) = self.hunk_line(line) {
                return Role::Line(line);
            }
            if line.starts_with('\\') {
                return Role::Remark;
            }
        }
        self.between_hunks(line)
    }

    fn between_hunks<'a>(&mut self, line: &'a str) -> Role<'a> {
        let in_header = matches!(self.part, Part::Index | Part::Header | Part::Names);
        let (part, role) = if line.starts_with("diff -") {
            let is_new = self.part != Part::Index;
            (
                Part::Header,
                if is_new {
                    Role::FileStart
                } else {
                    Role::Header
                },
            )
        } else if submodule_path(line).is_some() {
            (Part::Header, Role::FileStart)
        } else if line.starts_with("Index: ") {
            (Part::Index, Role::FileStart)
        } else if line.starts_with("--- ") {
            (
                Part::Names,
                if in_header {
                    Role::Header
                } else {
                    Role::FileStart
                },
            )
        } else if self.part == Part::BeforeFiles {
            return Role::Foreign;
        } else if let Some(hunk) = HunkHeader::parse(line) {
            self.parents = hunk.parents;
            (self.next_old, self.old_left) = (hunk.old_start, hunk.old_count);
            (self.next_new, self.new_left) = (hunk.new_start, hunk.new_count);
            (Part::Hunks, Role::HunkStart(hunk))
        } else if in_header && HEADER_STARTS.iter().any(|start| line.starts_with(start)) {
            return Role::Header;
        } else if self.part == Part::Hunks && line.starts_with("\\ ") {
            return Role::Remark;
        } else {
            return Role::Foreign;
        };
        self.part = part;
        if part != Part::Hunks {
            (self.old_left, self.new_left) = (0, 0);
        }
        role
    }

    /// A line starts with a mark for each parent. Editors and mail programs trim trailing spaces,
    /// so marks that are missing count as spaces.
    #[inline]
    fn hunk_line<'a>(&mut self, line: &'a str) -> Option<Line<'a>> {
        let bare = line.strip_suffix('\r');
        let crlf = bare.is_some();
        let line = bare.unwrap_or(line);
        let (marks, text) = line.split_at_checked(line.len().min(self.parents.into()))?;
        let (mut pluses, mut minuses) = (0, 0);
        for mark in marks.bytes() {
            match mark {
                b'+' => pluses += 1,
                b'-' => minuses += 1,
                b' ' => {}
                _ => return None,
            }
        }
        let (kind, parents_with_it, in_first_parent) = match (minuses, pluses) {
            (0, 0) => (LineKind::Context, self.parents, true),
            (0, _) => (
                LineKind::Added,
                self.parents - pluses,
                !marks.starts_with('+'),
            ),
            _ => (LineKind::Removed, minuses, marks.starts_with('-')),
        };
        let in_result = kind != LineKind::Removed;
        let (old, new) = (
            in_first_parent.then_some(self.next_old),
            in_result.then_some(self.next_new),
        );
        self.next_old = self.next_old.saturating_add(in_first_parent.into());
        self.next_new = self.next_new.saturating_add(in_result.into());
        self.old_left = self.old_left.saturating_sub(parents_with_it.into());
        self.new_left = self.new_left.saturating_sub(in_result.into());
        Some(Line {
            kind,
            old,
            new,
            text,
            crlf,
        })
    }
}
