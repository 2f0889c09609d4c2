//! Measures how many commits come back exactly, and how well the marks of doubt cover the mistakes.

use std::ops::RangeInclusive;

use import::boundary::Decision;

use super::histories::{Message, lay_out};

/// The number of commits on one build's page.
pub const BUILD_PAGE: RangeInclusive<usize> = 5..=40;

/// Runs of consecutive messages, of each size in turn.
pub fn pages(
    mut messages: &[Message],
    sizes: RangeInclusive<usize>,
) -> impl Iterator<Item = &[Message]> {
    sizes.cycle().map_while(move |size| {
        let page = messages.split_off(..size.min(messages.len()))?;
        (!page.is_empty()).then_some(page)
    })
}

#[derive(Default)]
pub struct Score {
    commits: usize,
    found: usize,
    exact: usize,
    breaks: usize,
    marked: usize,
    wrong: usize,
    wrong_and_marked: usize,
}

impl Score {
    pub fn of<'a>(
        pages: impl Iterator<Item = &'a [Message]>,
        decide: impl Fn(&[&str]) -> Vec<Decision>,
    ) -> Self {
        let mut score = Self::default();
        for page in pages {
            let (paragraphs, starts) = lay_out(page);
            score.add(&starts, &decide(&paragraphs));
        }
        score
    }

    fn add(&mut self, starts: &[bool], decisions: &[Decision]) {
        let mut is_intact = true;
        for (&starts, decision) in starts.iter().zip(decisions).skip(1) {
            let is_wrong = starts != decision.starts;
            self.commits += usize::from(starts);
            self.found += usize::from(decision.starts);
            self.exact += usize::from(starts && is_intact && !is_wrong);
            is_intact = (is_intact || starts) && !is_wrong;
            self.breaks += 1;
            self.marked += usize::from(decision.doubtful);
            self.wrong += usize::from(is_wrong);
            self.wrong_and_marked += usize::from(is_wrong && decision.doubtful);
        }
        self.commits += 1;
        self.found += 1;
        self.exact += usize::from(is_intact);
    }

    /// The F1 of commits with the right first and last paragraph and no start between them.
    pub fn f1(&self) -> f64 {
        2.0 * self.exact as f64 / (self.commits + self.found) as f64
    }

    /// The share of paragraph breaks that are marked as doubtful.
    pub fn marked(&self) -> f64 {
        self.marked as f64 / self.breaks as f64
    }

    /// The share of wrong decisions that are marked as doubtful.
    pub fn covered(&self) -> f64 {
        match self.wrong {
            0 => 1.0,
            wrong => self.wrong_and_marked as f64 / wrong as f64,
        }
    }
}
