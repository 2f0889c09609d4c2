//! Which of the engine's results have to be worked out again.

/// In the order of the work. Redoing a stage makes those that use its result stale in turn.
#[derive(Clone, Copy)]
pub enum Stage {
    /// The store's boundaries, from the view's corrections.
    Corrections,
    /// The whole timeline, with repeats merged and reverts paired.
    Relations,
    /// The timeline's rows for a file that is still loading.
    NewRows,
    /// The commits as a link's data, for the page's URL.
    UrlData,
    /// Which row each mark is on.
    Marks,
    /// The search, because the query has changed and nothing else has.
    Query,
    Search,
    /// The commits' odds of having caused the failure.
    Ranking,
    /// Their chances, from the odds and from what is ruled out.
    Chances,
    /// The overview's bars, and which one each row is in.
    Chart,
    Layout,
    Listing,
    /// The page hasn't been sent the counts and facets.
    Summary,
    /// The page hasn't been sent the rows in view.
    Window,
}

#[derive(Default)]
pub struct Stale(u16);

impl Stale {
    pub fn add(&mut self, stages: &[Stage]) {
        stages.iter().for_each(|&stage| self.0 |= 1 << stage as u16);
    }

    /// Whether the stage is stale. The caller is to redo it, so from now on it isn't.
    pub fn take(&mut self, stage: Stage) -> bool {
        let bit = 1 << stage as u16;
        let was_stale = self.0 & bit != 0;
        self.0 &= !bit;
        was_stale
    }
}
