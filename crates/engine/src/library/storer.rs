//! Puts a file's parts into the store, within the limits on all that is loaded.

use std::borrow::Cow;

use analysis::message::mentions_llvm_trackers;
use import::limits::{MOST_BYTES, MOST_COMMITS};
use model::{Commit, Problem, Severity, counted};

use crate::{
    saved::Part,
    store::{Describer, Store},
};

/// The memory for all the packed diffs. Past it, further commits are loaded without theirs.
pub const DIFF_MEMORY: usize = 600_000_000;

#[derive(Default)]
pub struct Storer {
    describer: Describer,
    pub mentions_llvm: bool,
    /// The memory that is left for diffs.
    pub diff_room: usize,
    diffs_left_out: usize,
}

impl Storer {
    pub fn new(store: &Store) -> Self {
        Self {
            diff_room: DIFF_MEMORY.saturating_sub(store.diff_bytes()),
            ..Self::default()
        }
    }

    pub fn take(&mut self, part: Part, store: &mut Store) -> Result<(), Problem> {
        match part {
            Part::File(source) => _ = store.begin(*source),
            Part::Commit(commit, in_whole_list) => {
                if let Some(source) = store.sources.last_mut() {
                    source.fullness.diffs += usize::from(commit.diff.is_some());
                    if source.excerpt.is_some() {
                        source.known_kinds.push(in_whole_list);
                    }
                }
                let commit = self.within_memory(commit);
                store.push(&self.describer.describe(&commit));
                self.mentions_llvm =
                    self.mentions_llvm || mentions_llvm_trackers(self.describer.folded());
            }
        }
        if store.len() > MOST_COMMITS || store.bytes() as u64 > MOST_BYTES {
            let cause = "With it, what is loaded would pass the limit of 3,000,000 commits or 1 GB of text. \
                Remove a file, or list fewer commits.";
            return Err(Problem::error(cause));
        }
        Ok(())
    }

    /// Once one diff doesn't fit, no later one is kept, so that it is plain which commits lack theirs.
    fn within_memory<'a>(&mut self, commit: &'a Commit<'a>) -> Cow<'a, Commit<'a>> {
        let bytes = commit.diff.as_ref().map_or(0, |diff| diff.bytes());
        match self.diff_room.checked_sub(bytes) {
            Some(room) => {
                self.diff_room = room;
                Cow::Borrowed(commit)
            }
            None => {
                (self.diff_room, self.diffs_left_out) = (0, self.diffs_left_out + 1);
                Cow::Owned(Commit {
                    diff: None,
                    ..commit.clone()
                })
            }
        }
    }

    pub fn report(&self) -> Option<Problem> {
        let cause = format!(
            "The memory for diffs is full, so it was loaded without its last {}. Their commits are \
            all there, but diff: can't find them. For the diffs, load a shorter range.",
            counted(self.diffs_left_out, "diff")
        );
        (self.diffs_left_out > 0).then(|| Problem::new(Severity::Warning, cause))
    }
}
