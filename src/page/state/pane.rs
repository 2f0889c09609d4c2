//! The side pane, which shows the cursor's commit on a wide screen.

use protocol::{FileOf, OpenFile, Target};

use super::{DiffAction, State, Switch};

/// The widths at which the page has other parts, and doesn't only lay them out anew.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Width {
    Phone,
    #[default]
    Medium,
    Wide,
}

impl State {
    pub fn has_pane(&self) -> bool {
        self.width == Width::Wide && self.preferences.is_on(Switch::Pane)
    }

    pub(super) fn resize(&mut self, width: Width) {
        self.width = width;
        self.show(Target::Same);
    }

    pub(super) fn move_pane_to_cursor(&mut self) {
        if self.has_pane() && self.pane.commit != self.list.cursor {
            self.pane.commit.clone_from(&self.list.cursor);
            self.show(Target::Same);
        }
    }

    pub(super) fn act_on_pane(&mut self, action: DiffAction) {
        let Some(row) = self.list.window.pane.clone() else {
            return;
        };
        let files = row.body.iter().flat_map(|body| &body.changed_files);
        let shown = files
            .filter(|file| file.window.is_some())
            .map(|file| OpenFile {
                file: FileOf {
                    commit: row.address.clone(),
                    path: file.change.path.clone(),
                },
                pointer: None,
                top: None,
            });
        let kept = self
            .pane
            .open_files
            .take()
            .filter(|(commit, _)| *commit == row.address);
        let mut open_files = kept.map_or_else(|| shown.collect(), |(_, files)| files);
        action.apply(&mut open_files);
        self.pane.open_files = Some((row.address.clone(), open_files));
        self.show(Target::Same);
    }
}
