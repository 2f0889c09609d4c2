//! Which changed files are open, and where each is scrolled to.

use protocol::{FileOf, OpenFile, Pointer, Target};

use super::State;

#[derive(Clone, Debug, PartialEq)]
pub enum DiffAction {
    Toggle(FileOf),
    /// Opens the commit and the file, and points out a line by its number after the commit. With no
    /// number it points out the filter's first match, if the file has one.
    Show {
        file: FileOf,
        line: Option<u32>,
    },
    /// This row is now at the top of the file's box.
    Scrolled {
        file: FileOf,
        top: u32,
    },
}

impl DiffAction {
    pub(super) fn apply(self, open_files: &mut Vec<OpenFile>) {
        match self {
            Self::Toggle(file) => match open_files.iter().position(|open| open.file == file) {
                Some(position) => _ = open_files.remove(position),
                None => open_files.push(OpenFile {
                    file,
                    pointer: None,
                    top: None,
                }),
            },
            Self::Scrolled { file, top } => {
                let open = open_files.iter_mut().find(|open| open.file == file);
                open.into_iter().for_each(|open| open.top = Some(top));
            }
            Self::Show { file, line } => {
                let pointer = Some(line.map_or(Pointer::FirstMatch, Pointer::Line));
                open_files.retain(|open| open.file != file);
                open_files.push(OpenFile {
                    file,
                    pointer,
                    top: None,
                });
            }
        }
    }
}

impl State {
    pub(super) fn act_on_diff(&mut self, action: DiffAction) {
        action.clone().apply(&mut self.list.open_files);
        if let DiffAction::Show {
            file: FileOf { commit, .. },
            ..
        } = action
        {
            if !self.view.is_open(&commit, true) {
                self.toggle_row(commit.clone());
            }
            if self.list.row(&commit).is_none() {
                return self.jump_to(commit);
            }
        }
        self.show(Target::Same);
    }
}
