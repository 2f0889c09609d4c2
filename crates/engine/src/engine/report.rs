//! The ranking as it leaves the engine: a report for people, or every row for a program.

use std::io::{self, Write};

use model::{Style, WORTH_LISTING};

use super::Engine;
use crate::{
    export::{self, Report},
    store::CommitIndex,
};

/// How many suspects a report has, unless the reader asks for another number.
pub const REPORTED_SUSPECTS: usize = 5;

impl Engine {
    /// Markdown for a bug or a chat. It is empty without a ranking.
    pub fn report(&mut self) -> String {
        self.with_report(None, |report| report.markdown())
    }

    /// Gives `write` a report on the `count` likeliest matches, or on the few that are worth listing.
    pub fn with_report(&mut self, count: Option<usize>, write: fn(&Report) -> String) -> String {
        let ranked = self.ranked_rows();
        let Some(verdict) = self.suspects.verdict() else {
            return String::new();
        };
        let is_listed = |row: &&CommitIndex| {
            let is_worth_it = count.is_some() || self.suspects.chance(**row) >= WORTH_LISTING;
            is_worth_it && self.suspects.cleared(**row).is_none() && self.search.matches(**row)
        };
        let listed = ranked
            .iter()
            .filter(is_listed)
            .take(count.unwrap_or(REPORTED_SUSPECTS));
        let listed: Vec<_> = listed.copied().collect();
        let is_of_note = |row: &&CommitIndex| {
            let is_noted = self.timeline.notes.contains_key(*row);
            (is_noted || self.suspects.cleared(**row).is_some()) && !listed.contains(row)
        };
        let others: Vec<_> = ranked.iter().filter(is_of_note).copied().collect();
        let exported =
            |rows: &[CommitIndex]| rows.iter().map(|&row| self.export_row(row)).collect();
        write(&Report {
            failures: self.suspects.failures(),
            verdict: &verdict,
            total: ranked.len(),
            missing: self.what_is_missing(),
            query: if self.error.is_some() {
                &self.view().last_good_query
            } else {
                &self.view().query
            },
            suspects: exported(&listed),
            others: exported(&others),
        })
    }

    /// Writes at most `count` matches as JSON Lines, likeliest first.
    pub fn export_ranked(&mut self, count: usize, out: &mut dyn Write) -> io::Result<()> {
        let mut writer = export::Writer::new(Style::Jsonl, false);
        let ranked = self.ranked_rows().into_iter();
        for row in ranked.filter(|&row| self.search.matches(row)).take(count) {
            self.write_row(row, &mut writer, out)?;
        }
        writer.finish(out)
    }

    pub fn match_count(&mut self) -> usize {
        self.finish_search();
        self.search.counts.all
    }

    pub fn row_count(&self) -> usize {
        self.timeline.rows.len()
    }

    fn ranked_rows(&mut self) -> Vec<CommitIndex> {
        self.finish_ranking();
        let mut rows = self.timeline.rows.clone();
        self.suspects.sort(&mut rows);
        rows
    }
}
