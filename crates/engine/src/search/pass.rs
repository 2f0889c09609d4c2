//! One run of a filter over a block, which can pause anywhere: between terms, between commits, or
//! inside a long text.
//!
//! To go on after a pause, the filter is run again from its start. The steps that were finished
//! give their answers from memory, and the one that wasn't is taken up at its bookmark.

use std::mem;

use super::walk::Walk;

/// How much text is searched between two looks at the clock.
pub const PIECE_BYTES: usize = 16 << 10;

pub struct Paused;

/// What has been found out about the block so far.
#[derive(Default)]
pub struct Progress {
    /// For each finished step, the commits that it left.
    answers: Vec<Vec<u32>>,
    /// For the unfinished step: how many commits it has looked at, and which it has kept.
    looked_at: usize,
    kept: Vec<u32>,
    bookmark: Bookmark,
}

/// Where in one commit the search has got to.
#[derive(Default)]
pub struct Bookmark {
    /// The next piece of its diff, or the byte at which its next path starts.
    pub next: usize,
    /// How far an expression has got through its message.
    pub walk: Option<Walk>,
}

/// What came of searching a piece of a commit.
pub struct Look {
    /// `None` if it takes a further piece to tell.
    pub matches: Option<bool>,
    /// Roughly how many bytes were read.
    pub bytes: usize,
}

impl Look {
    /// Every piece has been searched, and none matched.
    pub const NOTHING_LEFT: Self = Self {
        matches: Some(false),
        bytes: 0,
    };
}

pub struct Pass<'a> {
    progress: &'a mut Progress,
    has_time: &'a mut dyn FnMut() -> bool,
    steps: usize,
    /// The bytes read since the last look at the clock.
    unclocked: usize,
}

impl<'a> Pass<'a> {
    pub fn new(progress: &'a mut Progress, has_time: &'a mut dyn FnMut() -> bool) -> Self {
        Self {
            progress,
            has_time,
            steps: 0,
            unclocked: 0,
        }
    }

    /// A step that is quick enough to be taken whole.
    pub fn narrow(
        &mut self,
        commits: &mut Vec<u32>,
        narrow: impl FnOnce(&mut Vec<u32>),
    ) -> Result<(), Paused> {
        if !self.recall(commits) {
            self.pause_if_due()?;
            narrow(commits);
            self.unclocked += PIECE_BYTES;
            self.progress.answers.push(commits.clone());
        }
        Ok(())
    }

    /// A step that looks at each commit, again and again until it can tell.
    pub fn retain(
        &mut self,
        commits: &mut Vec<u32>,
        mut look: impl FnMut(u32, &mut Bookmark) -> Look,
    ) -> Result<(), Paused> {
        if self.recall(commits) {
            return Ok(());
        }
        while let Some(&commit) = commits.get(self.progress.looked_at) {
            self.pause_if_due()?;
            let progress = &mut *self.progress;
            let Look { matches, bytes } = look(commit, &mut progress.bookmark);
            self.unclocked += bytes;
            if let Some(matches) = matches {
                progress.kept.extend(matches.then_some(commit));
                progress.looked_at += 1;
                progress.bookmark = Bookmark::default();
            }
        }
        self.progress.looked_at = 0;
        *commits = mem::take(&mut self.progress.kept);
        self.progress.answers.push(commits.clone());
        Ok(())
    }

    /// Returns whether the next step's answer was known.
    fn recall(&mut self, commits: &mut Vec<u32>) -> bool {
        self.steps += 1;
        let answer = self.progress.answers.get(self.steps - 1);
        answer
            .inspect(|answer| commits.clone_from(answer))
            .is_some()
    }

    /// A pause is never due before some work has been done, so every pass gets further than the
    /// last.
    fn pause_if_due(&mut self) -> Result<(), Paused> {
        if self.unclocked < PIECE_BYTES {
            return Ok(());
        }
        self.unclocked = 0;
        (self.has_time)().then_some(()).ok_or(Paused)
    }
}
