//! What leaves the engine for other places: exports, link data and saved files.

use std::io::{self, Write};

use super::{Engine, row::trackers};
use crate::{
    export,
    link::{Link, MAX_LENGTH},
    model::{Address, Fingerprint, Style},
    protocol::Offer,
    saved::{self, Contents},
    store::CommitIndex,
};

impl Engine {
    /// The matches, as the page lists them.
    pub fn export_view(&mut self, style: Style) -> Vec<u8> {
        self.finish_search();
        self.list();
        let (mut bytes, listed) = (
            Vec::new(),
            self.listing
                .as_ref()
                .map_or(&[][..], |listing| &listing.commits),
        );
        self.export(listed, style, false, &mut bytes)
            .expect("writing to memory doesn't fail");
        bytes
    }

    /// Writes the matches in input order, and counts them.
    pub fn export_as_given(
        &mut self,
        style: Style,
        colour: bool,
        out: &mut dyn Write,
    ) -> io::Result<usize> {
        let matches = self.finish_search().counts.all;
        self.export(&self.timeline.rows, style, colour, out)
            .map(|()| matches)
    }

    fn export(
        &self,
        commits: &[CommitIndex],
        style: Style,
        colour: bool,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let matches = |commit: &&CommitIndex| {
            self.search
                .as_ref()
                .is_some_and(|search| search.matches(**commit))
        };
        let rows = commits.iter().filter(matches).map(|&commit| {
            let entry = self.store.entry(commit);
            export::Row {
                commit: entry.commit(),
                tags: entry
                    .tags()
                    .map(|tag| self.timeline.palette.name(&self.store, tag))
                    .collect(),
                kinds: self.timeline.kinds[commit.index()],
                sources: self.timeline.file_names(entry),
                trackers: trackers(entry, &self.showing.view.repository),
                note: self
                    .marks
                    .on(commit)
                    .map(|placed| placed.own.note.as_str())
                    .filter(|note| !note.is_empty()),
            }
        });
        export::write(style, colour, rows, out)
    }

    fn contents(&self) -> Contents<'_> {
        Contents {
            store: &self.store,
            timeline: &self.timeline,
            sources: 0..self.timeline.stretches.len(),
            excerpt: None,
        }
    }

    /// All the commits as a link's data, if that takes at most `length` characters.
    pub fn link_data(&self, length: usize) -> Option<String> {
        saved::to_link_data(&self.contents(), length)
    }

    pub fn offer(&mut self) -> Offer {
        self.finish_search();
        let search = self.search.as_ref().expect("the search was just finished");
        let excerpt = Contents {
            excerpt: Some((search, &self.showing.view.query)),
            ..self.contents()
        };
        let is_a_part = (1..self.timeline.rows.len()).contains(&search.counts.all);
        let marks = self.marks.all_placed().into_iter().map(|(commit, placed)| {
            (
                self.store.entry(commit).address(),
                placed.together(),
                search.matches(commit),
            )
        });
        Offer {
            all: self.link_data(MAX_LENGTH),
            matching: is_a_part
                .then(|| saved::to_link_data(&excerpt, MAX_LENGTH))
                .flatten(),
            marks: marks.collect(),
        }
    }

    /// The commits, the view and the marks.
    pub fn saved_file(&self) -> Vec<u8> {
        let marks = self.marks.all_placed().into_iter();
        let link = Link {
            view: self.showing.view.clone(),
            marks: marks
                .map(|(commit, placed)| (self.store.entry(commit).address(), placed.together()))
                .collect(),
            ..Link::default()
        };
        saved::to_file(&self.contents(), Some(&link))
    }

    /// One file's commits alone, to keep a file that came inside a link or a saved file.
    pub fn saved_source(&self, file: Fingerprint) -> Option<Vec<u8>> {
        let source = self
            .store
            .sources
            .iter()
            .position(|source| source.fingerprint == file)?;
        Some(saved::to_file(
            &Contents {
                sources: source..source + 1,
                ..self.contents()
            },
            None,
        ))
    }

    pub fn message(&self, address: &Address) -> Option<&str> {
        let commit = self.timeline.find_or_scan(&self.store, address)?;
        Some(self.store.entry(commit).message())
    }
}
