//! Exports and saved files. They are written in pieces, so that a large one is never in memory at once.

use std::{
    io::{self, Write},
    mem,
};

use model::{Kind, Mark, MarkList, Problem, SourceId, Style, View, fold};
use protocol::link::Link;

use super::{Engine, marks::RowMarks, row::trackers};
use crate::{
    export,
    read::limits::{Content, Sizes},
    saved::{self, Purpose},
    store::CommitIndex,
    timeline::commits_as_read,
};

/// A piece ends once it has taken in this much of the commits' text.
const PIECE_BYTES: usize = 2 << 20;
const IN_MEMORY: &str = "writing to memory doesn't fail";

/// An export that is under way. Call `Engine::settle` when it is over or given up.
pub struct Export {
    items: Vec<Item>,
    done: usize,
    written: u64,
    /// `None` once the last piece has been given.
    writer: Option<Writer>,
}

#[derive(Clone, Copy)]
enum Item {
    File(SourceId),
    Commit(CommitIndex),
}

enum Writer {
    Rows(export::Writer),
    Saved(Box<saved::Writer>),
}

impl Export {
    pub fn percent(&self) -> u8 {
        (self.done * 100 / self.items.len().max(1)) as u8
    }
}

impl Engine {
    /// The matches, in the order that the page lists them.
    pub fn export_view(&mut self, style: Style) -> Export {
        self.finish_ranking();
        self.refresh_listing();
        let listed = self.listing.commits.iter().copied();
        let matches: Vec<_> = listed.filter(|&row| self.search.matches(row)).collect();
        let writer = self.writer_for(&matches, style, false);
        self.start_export(
            matches.into_iter().map(Item::Commit).collect(),
            Writer::Rows(writer),
        )
    }

    fn writer_for(&self, matches: &[CommitIndex], style: Style, colour: bool) -> export::Writer {
        let preface = export::preface(&self.what_is_missing());
        match style {
            Style::Notes => {
                export::Writer::for_notes(self.plan_notes(matches)).with_preface(preface)
            }
            Style::Markdown => export::Writer::new(style, colour).with_preface(preface),
            _ => export::Writer::new(style, colour),
        }
    }

    /// All the commits, the view and the marks.
    pub fn export_saved_file(&mut self) -> Export {
        self.export_all(Purpose::File)
    }

    pub fn export_saved_file_with_diffs(&mut self) -> Export {
        self.export_all(Purpose::FileWithDiffs)
    }

    fn export_all(&mut self, purpose: Purpose) -> Export {
        let ranking = self.ranking_to_send();
        let all = |side: fn(&RowMarks) -> &MarkList| {
            let mut marks: MarkList = self
                .marks
                .on_rows()
                .flat_map(|(_, marks)| side(marks).clone())
                .collect();
            marks.sort_by(|left, right| left.0.cmp(&right.0));
            marks.dedup();
            marks
        };
        let link = Link {
            view: View {
                ranking,
                ..self.showing.view.to_share(self.error.is_some())
            },
            marks: all(|marks| &marks.own),
            sent_marks: all(|marks| &marks.sent),
            ..Link::default()
        };
        self.export_sources(self.store.sources.indices().collect(), purpose, Some(&link))
    }

    /// One file's commits alone, with no view and no marks.
    pub fn export_source(&mut self, source: SourceId, purpose: Purpose) -> Export {
        self.export_sources(vec![source], purpose, None)
    }

    fn export_sources(
        &mut self,
        sources: Vec<SourceId>,
        purpose: Purpose,
        link: Option<&Link>,
    ) -> Export {
        let of_file = |source| {
            let commits = self.store.commits_of(source).map(Item::Commit);
            [Item::File(source)].into_iter().chain(commits)
        };
        let items = sources.into_iter().flat_map(of_file).collect();
        self.start_export(
            items,
            Writer::Saved(Box::new(saved::Writer::new(purpose, link))),
        )
    }

    fn start_export(&mut self, items: Vec<Item>, writer: Writer) -> Export {
        self.is_busy = true;
        Export {
            items,
            done: 0,
            written: 0,
            writer: Some(writer),
        }
    }

    /// `None` after the last piece. A saved file that couldn't be opened again gives an error.
    pub fn next_piece(&self, export: &mut Export) -> Result<Option<Vec<u8>>, Problem> {
        let Some(writer) = &mut export.writer else {
            return Ok(None);
        };
        let (mut piece, mut taken) = (Vec::new(), 0);
        while let Some(&item) = export
            .items
            .get(export.done)
            .filter(|_| taken < PIECE_BYTES)
        {
            export.done += 1;
            taken += self.write_item(item, writer, &mut piece);
        }
        if let Writer::Saved(writer) = writer {
            piece = writer.take_bytes();
            export.written += piece.len() as u64;
            let sizes = Sizes {
                packed: export.written,
                unpacked: writer.unpacked(),
            };
            sizes.check(Content::Saved).map_err(|_| {
                Problem::error(
                    "It would be too large to open again. Remove a file, and save the rest.",
                )
            })?;
        }
        if export.done == export.items.len() {
            match mem::take(&mut export.writer) {
                Some(Writer::Rows(writer)) => writer.finish(&mut piece).expect(IN_MEMORY),
                Some(Writer::Saved(writer)) => piece.extend(writer.finish()),
                None => {}
            }
        }
        Ok(Some(piece))
    }

    /// Returns the size of the text that it took in.
    fn write_item(&self, item: Item, writer: &mut Writer, out: &mut Vec<u8>) -> usize {
        match (item, writer) {
            (Item::File(source), Writer::Saved(writer)) => writer.file(&self.store.sources[source]),
            (Item::File(_), Writer::Rows(_)) => {}
            (Item::Commit(commit), Writer::Saved(writer)) => self.save_commit(commit, writer),
            (Item::Commit(row), Writer::Rows(writer)) => {
                self.write_row(row, writer, out).expect(IN_MEMORY)
            }
        }
        match item {
            Item::File(_) => 0,
            Item::Commit(commit) => {
                let entry = self.store.entry(commit);
                entry.bytes() + entry.diff().map_or(0, |diff| diff.bytes())
            }
        }
    }

    /// Writes the commit as its file has it, whatever has been corrected since.
    pub(super) fn save_commit(&self, commit: CommitIndex, writer: &mut saved::Writer) {
        let entry = self.store.entry(commit);
        let first = self
            .store
            .commits_of(entry.block.source)
            .next()
            .unwrap_or(commit);
        let known = entry
            .source()
            .known_kinds
            .get(commit.index() - first.index());
        for commit in commits_as_read(entry) {
            writer.commit(commit, known.copied().unwrap_or_default());
        }
    }

    /// Writes the matches in input order, and counts them.
    pub fn export_as_given(
        &mut self,
        style: Style,
        colour: bool,
        out: &mut dyn Write,
    ) -> io::Result<usize> {
        self.finish_search();
        let rows = self.timeline.rows.iter().copied();
        let matches: Vec<_> = rows.filter(|&row| self.search.matches(row)).collect();
        let mut writer = self.writer_for(&matches, style, colour);
        for row in matches {
            self.write_row(row, &mut writer, out)?;
        }
        writer.finish(out).map(|()| self.search.counts.all)
    }

    pub(super) fn write_row(
        &self,
        row: CommitIndex,
        writer: &mut export::Writer,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        writer.row(&self.export_row(row), out)
    }

    /// Every export and report gets its commits from here, and so gets them masked.
    pub(super) fn export_row(&self, row: CommitIndex) -> export::Row<'_> {
        let entry = self.store.entry(row);
        let commit = entry.commit().masked();
        let name = |tag| self.timeline.palette.name(&self.store, tag);
        let mut tags: Vec<_> = entry.tags().map(name).collect();
        if commit.subject() != entry.subject() {
            let subject = fold(commit.subject());
            tags.retain(|tag| subject.contains(&fold(tag)));
        }
        let [own, sent] = [self.marks.own_on(row), self.marks.sent_on(row)].map(Mark::masked);
        let mut kinds = self.timeline.kinds[row.index()];
        kinds.set(Kind::Starred, own.starred);
        kinds.set(Kind::Reviewed, own.reviewed);
        export::Row {
            number: row.0,
            commit,
            tags,
            kinds,
            sources: self.timeline.file_names(entry),
            trackers: trackers(entry, &self.showing.view),
            note: Some(own.note).filter(|note| !note.is_empty()),
            sent,
            suspect: self.suspects.suspect(row),
        }
    }

    /// Runs an export to its end, in memory.
    pub fn try_write_whole(
        &mut self,
        start: impl FnOnce(&mut Self) -> Export,
    ) -> Result<Vec<u8>, Problem> {
        let mut export = start(self);
        let pieces = std::iter::from_fn(|| self.next_piece(&mut export).transpose());
        let pieces: Result<Vec<_>, _> = pieces.collect();
        self.settle();
        pieces.map(|pieces| pieces.concat())
    }

    pub fn write_whole(&mut self, start: impl FnOnce(&mut Self) -> Export) -> Vec<u8> {
        self.try_write_whole(start).expect("it is small")
    }
}
