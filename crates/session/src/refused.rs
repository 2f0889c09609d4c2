//! Files that were refused only for how they look. They are held, so that the user can say what they are.

use std::{collections::VecDeque, rc::Rc};

use engine::Provenance;
use import::{ReadAs, Refusal};
use model::Problem;
use protocol::{Blob, Incoming, Reply, Report, RunRole};

use super::{Host, Session, report_of};

/// The page lists no more notices than this, and so offers no more of these files.
const MOST_HELD: usize = 50;

#[derive(Default)]
pub struct RefusedFiles(VecDeque<(Incoming, Blob)>);

impl RefusedFiles {
    fn take(&mut self, name: &str) -> Option<(Incoming, Blob)> {
        let at = self.0.iter().position(|(file, _)| file.name == name)?;
        self.0.remove(at)
    }
}

impl<H: Host> Session<H> {
    pub(super) fn hold_refused(&self, name: &str, blob: Blob) {
        let mut refused = self.refused.borrow_mut();
        // Every paste has the same name, and the buttons of an older notice would act on this one.
        if refused.take(name).is_some() {
            self.reply(Reply::Outdated(name.into()));
        }
        if refused.0.len() == MOST_HELD {
            refused.0.pop_front();
        }
        refused.0.push_back((Incoming::named(name), blob));
    }

    pub(super) fn ask_list_or_log(&self, name: &str, blob: Blob) {
        self.hold_refused(name, blob);
        self.notify(Problem::from(Refusal::ListOrLog).about(name));
    }

    /// The file is then kept like any other, and a kept file is never refused for its looks. So the
    /// choice outlasts a reload, even for a file that came from a URL.
    pub(super) async fn read_anyway(self: &Rc<Self>, name: String) -> Report {
        let mut batch = self.new_batch();
        let insisted = Provenance::Insisted(ReadAs::DetectedOrMessages);
        let file = self.take_refused(name);
        self.load_all(file.as_slice(), &insisted, &mut batch).await;
        self.finish_own(batch).await
    }

    pub(super) async fn read_as_log(self: &Rc<Self>, name: String) -> Report {
        match self.take_refused(name) {
            Some(file) => self.add_logs(vec![file], RunRole::Unsaid).await,
            None => report_of(true),
        }
    }

    fn take_refused(&self, name: String) -> Option<(Incoming, Blob)> {
        let held = self.refused.borrow_mut().take(&name);
        if held.is_none() {
            self.notify(Problem::error("It is no longer at hand. Add it again.").about(name));
        }
        held
    }
}
