//! Turns what the intake finds in a list or a saved file into sources and their commits. It stores nothing.

pub mod limits;

use import::{Found, Intake, ReadAs, Refusal};
use model::{Correction, Fingerprint, Kinds, Problem};
use protocol::{Incoming, link::Link};

use crate::{
    saved::{self, Part, Sink},
    store::Source,
};

pub struct FileReader {
    pub incoming: Incoming,
    pub intake: Intake,
    /// It is given text only if the file turns out to be a saved one.
    saved: saved::Reader,
}

/// What is known of a file only at its end.
pub enum Ending {
    Changes {
        whole_fingerprint: u64,
        summary: import::Summary,
    },
    /// It was a saved file, and may have held a view and marks.
    Saved(Option<Box<Link>>),
}

impl FileReader {
    /// `size` is 0 if it isn't known.
    pub fn new(incoming: Incoming, size: u64) -> Self {
        Self {
            incoming,
            intake: Intake::new(size, ReadAs::Detected),
            saved: saved::Reader::default(),
        }
    }

    /// For a link's data: the corrections in the link's view.
    pub fn came_with(&mut self, corrections: &[Correction]) {
        self.saved = saved::Reader::new(corrections.into());
    }

    /// `sink` can turn down a part, and the file is then refused for that reason.
    pub fn push(&mut self, bytes: &[u8], sink: &mut Sink) -> Result<(), Refusal> {
        let pass = &mut |found: Found| pass_on(found, &self.incoming, &mut self.saved, sink);
        self.intake.push(bytes, pass)
    }

    pub fn finish(mut self, sink: &mut Sink) -> Result<Ending, Refusal> {
        let pass = &mut |found: Found| pass_on(found, &self.incoming, &mut self.saved, sink);
        match self.intake.finish(pass)? {
            import::Ending::List {
                whole_fingerprint,
                summary,
            } => Ok(Ending::Changes {
                whole_fingerprint,
                summary,
            }),
            import::Ending::Saved { is_damaged } => {
                let link = self.saved.finish(is_damaged).map_err(Problem::from)?;
                Ok(Ending::Saved(link.map(Box::new)))
            }
            import::Ending::Log(_) => Err(Refusal::Log),
        }
    }
}

fn pass_on(
    found: Found,
    incoming: &Incoming,
    saved: &mut saved::Reader,
    sink: &mut Sink,
) -> Result<(), Problem> {
    match found {
        Found::List { fingerprint_head } => sink(Part::File(Box::new(Source {
            name: incoming.name.clone(),
            url: incoming.url.clone(),
            fingerprint: Fingerprint {
                head: fingerprint_head,
                whole: 0,
            },
            ..Source::default()
        }))),
        Found::Commit(commit) => sink(Part::Commit(commit, Kinds::default())),
        Found::SavedText(text) => Ok(saved.push(text, sink)?),
    }
}
