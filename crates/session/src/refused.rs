//! Files that were refused only for how they look. They are held, so that the user can insist.

use std::{collections::VecDeque, rc::Rc};

use engine::Provenance;
use import::ReadAs;
use model::Problem;
use protocol::{Blob, Incoming, Report};

use super::{Host, Session};

/// The page lists no more notices than this, and so offers no more of these files.
const MOST_HELD: usize = 50;

#[derive(Default)]
pub struct RefusedFiles(VecDeque<(Incoming, Blob)>);

impl RefusedFiles {
    pub fn hold(&mut self, name: &str, blob: Blob) {
        self.take(name);
        if self.0.len() == MOST_HELD {
            self.0.pop_front();
        }
        self.0.push_back((Incoming::named(name), blob));
    }

    fn take(&mut self, name: &str) -> Option<(Incoming, Blob)> {
        let at = self.0.iter().position(|(file, _)| file.name == name)?;
        self.0.remove(at)
    }
}

impl<H: Host> Session<H> {
    /// The file is then kept like any other, and a kept file is never refused for its looks. So the
    /// choice outlasts a reload, even for a file that came from a URL.
    pub(super) async fn read_anyway(self: &Rc<Self>, name: String) -> Report {
        let mut batch = self.new_batch();
        let held = self.refused.borrow_mut().take(&name);
        let insisted = Provenance::Insisted(ReadAs::DetectedOrMessages);
        match held {
            Some(file) => self.load_all(&[file], &insisted, &mut batch).await,
            None => {
                let problem = Problem::error("It is no longer at hand. Add it again.");
                self.notify(problem.about(name));
            }
        }
        self.finish_own(batch).await
    }
}
