//! One commit's diff as files, hunks and lines. Each is read when it is asked for, and borrows the text.

use super::{
    FileChange,
    header::FileReader,
    scanner::{Line, Role, Scanner},
};

pub struct File<'a> {
    pub change: FileChange,
    lines: Cursor<'a>,
}

pub struct Hunk<'a> {
    /// The number that its first line has after the commit.
    pub new_start: u32,
    /// What follows the `@@`: as a rule, the first line of the enclosing function.
    pub heading: &'a str,
    lines: Cursor<'a>,
}

/// The files of a diff, in its order. Text that is no part of a diff is passed over.
pub fn files(text: &str) -> impl Iterator<Item = File<'_>> {
    let mut cursor = Cursor {
        rest: text,
        scanner: Scanner::default(),
    };
    let mut first_line = cursor.find(|(_, role)| *role == Role::FileStart);
    std::iter::from_fn(move || {
        let mut reader = FileReader::default();
        reader.read(first_line.take()?.0, &Role::FileStart);
        let lines = cursor;
        for (line, role) in cursor.by_ref() {
            if role == Role::FileStart {
                first_line = Some((line, role));
                break;
            }
            reader.read(line, &role);
        }
        Some(File {
            change: reader.change,
            lines,
        })
    })
}

impl<'a> File<'a> {
    pub fn hunks(&self) -> impl Iterator<Item = Hunk<'a>> + use<'a> {
        let mut cursor = self.lines;
        let next = move || loop {
            match cursor.next()?.1 {
                Role::FileStart => return None,
                Role::HunkStart(header) => {
                    return Some(Hunk {
                        new_start: header.new_start,
                        heading: header.heading,
                        lines: cursor,
                    });
                }
                _ => {}
            }
        };
        std::iter::from_fn(next).fuse()
    }
}

impl<'a> Hunk<'a> {
    pub fn lines(&self) -> impl Iterator<Item = Line<'a>> + use<'a> {
        let roles = self.lines.map(|(_, role)| role);
        roles
            .filter(|role| !matches!(role, Role::Remark | Role::Foreign))
            .map_while(|role| match role {
                Role::Line(line) => Some(line),
                _ => None,
            })
    }
}

/// A place in a diff, from which it gives each line with its role.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub rest: &'a str,
    pub scanner: Scanner,
}

impl<'a> Iterator for Cursor<'a> {
    type Item = (&'a str, Role<'a>);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.rest.is_empty() {
            return None;
        }
        // `str::lines` would drop a `\r`, which is a part of the changed file.
        let end = memchr::memchr(b'\n', self.rest.as_bytes()).unwrap_or(self.rest.len());
        let line = &self.rest[..end];
        self.rest = self.rest.get(end + 1..).unwrap_or_default();
        Some((line, self.scanner.read(line)))
    }
}
