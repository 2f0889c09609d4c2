//! Which changed files are open, and where each is scrolled to. The list and the side pane each keep a set.

use protocol::{FileOf, OpenFile, Pointer};

#[derive(Clone, Debug, PartialEq)]
pub enum DiffAction {
    Toggle(FileOf),
    /// Opens the commit and the file, and points out a line by its number after the commit. With no
    /// number it points out the filter's first match, if the file has one. If there is a side pane, that shows it.
    Show(FileOf, Option<u32>),
    /// This row is now at the top of the file's box.
    Scrolled(FileOf, u32),
}

impl DiffAction {
    pub(super) fn apply(self, open_files: &mut Vec<OpenFile>) {
        match self {
            Self::Toggle(file) => match open_files.iter().position(|open| open.file == file) {
                Some(position) => _ = open_files.remove(position),
                None => open_files.push(opened(file, None)),
            },
            Self::Scrolled(file, top) => {
                let open = open_files.iter_mut().find(|open| open.file == file);
                open.into_iter().for_each(|open| open.top = Some(top));
            }
            Self::Show(file, line) => {
                let pointer = line.map_or(Pointer::FirstMatch, Pointer::Line);
                open_files.retain(|open| open.file != file);
                open_files.push(opened(file, Some(pointer)));
            }
        }
    }
}

pub(super) fn opened(file: FileOf, pointer: Option<Pointer>) -> OpenFile {
    let top = None;
    OpenFile { file, pointer, top }
}
