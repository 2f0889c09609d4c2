//! The screen's width, and the side pane that shows the cursor's commit on a wide one.

use protocol::{FileOf, Pane, Row, Target};

use super::{DiffAction, List, ListAction, Preferences, RowAction, Switch, diffs::opened};
use crate::state::Shared;

#[derive(Default)]
pub struct Layout {
    width: Width,
    pane: Pane,
    /// The filter under which the pane's files were opened. Another filter may match in other files.
    query: String,
}

/// The widths at which the page has different components. The styles handle all other changes of width.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Width {
    Phone,
    #[default]
    Medium,
    Wide,
}

#[derive(Clone, Debug, PartialEq)]
pub enum LayoutAction {
    Resize(Width),
    PaneDiff(DiffAction),
}

impl Layout {
    pub fn new(width: Width) -> Self {
        Self {
            width,
            ..Self::default()
        }
    }

    pub fn width(&self) -> Width {
        self.width
    }

    pub fn pane(&self, preferences: &Preferences) -> Option<&Pane> {
        (self.width == Width::Wide && preferences.is_on(Switch::Pane)).then_some(&self.pane)
    }

    pub fn act(&mut self, action: LayoutAction, list: &List, shared: &mut Shared) {
        match (action, &list.window().pane) {
            (LayoutAction::Resize(width), _) => self.width = width,
            (LayoutAction::PaneDiff(DiffAction::Show(file, line)), Some(row))
                if file.commit != row.address =>
            {
                let (commit, mut open_files) = (file.commit.clone(), Vec::new());
                match list.row(&commit) {
                    Some(_) => shared.then(ListAction::PutCursor(commit.clone())),
                    None => shared.then(RowAction::JumpTo(commit.clone())),
                }
                DiffAction::Show(file, line).apply(&mut open_files);
                self.pane.open_files = Some((commit, open_files));
            }
            (LayoutAction::PaneDiff(action), Some(row)) => self.act_on_diff(action, row),
            (LayoutAction::PaneDiff(_), None) => return,
        }
        shared.show(Target::Same);
    }

    pub fn follow_cursor(&mut self, list: &List, preferences: &Preferences, shared: &mut Shared) {
        if self.query != shared.view.query {
            self.query.clone_from(&shared.view.query);
            self.pane.open_files = None;
        }
        let pane = self.pane(preferences);
        if pane.is_some_and(|pane| pane.commit.as_ref() != list.cursor()) {
            self.pane.commit = list.cursor().cloned();
            shared.show(Target::Same);
        }
    }

    /// The first change to a commit's open files starts from those that the worker opened by itself.
    fn act_on_diff(&mut self, action: DiffAction, row: &Row) {
        let mut open_files = match self.pane.open_files.take() {
            Some((commit, open_files)) if commit == row.address => open_files,
            _ => (row.body.iter().flat_map(|body| &body.changed_files))
                .filter(|file| file.window.is_some())
                .map(|file| (row.address.clone(), file.change.path.clone()))
                .map(|(commit, path)| opened(FileOf { commit, path }, None))
                .collect(),
        };
        action.apply(&mut open_files);
        self.pane.open_files = Some((row.address.clone(), open_files));
    }
}
