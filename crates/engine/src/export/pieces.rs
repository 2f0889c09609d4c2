//! Exports and saved files. They are written in pieces, so that a large one is never in memory at once.

use import::limits::{Content, Sizes};
use model::{MarkList, Problem, SourceId, Style, View};
use protocol::link::Link;

use super::{Row, Writer};
use crate::{
    findings::Results,
    library::RowMarks,
    saved::{self, Purpose},
    store::{CommitIndex, Store},
    timeline::commits_as_read,
};

/// A piece ends once it has taken in this much of the commits' text.
const PIECE_BYTES: usize = 2 << 20;
const IN_MEMORY: &str = "writing to memory doesn't fail";

/// An export that is under way. It holds commits' indices, so the library must stay busy until it ends.
pub struct Export {
    items: Vec<Item>,
    done: usize,
    written: u64,
    /// `None` once the last piece has been given.
    output: Option<Output>,
}

#[derive(Clone, Copy)]
enum Item {
    File(SourceId),
    Commit(CommitIndex),
}

enum Output {
    Rows(Writer),
    Saved(Box<saved::Writer>),
}

impl Export {
    /// The matches among `rows`, in that order.
    pub(crate) fn of_matches(results: Results, matches: Vec<CommitIndex>, style: Style) -> Self {
        let writer = Writer::for_rows(results, &matches, style, false);
        Self::new(matches.into_iter().map(Item::Commit), Output::Rows(writer))
    }

    /// A saved file of all the commits, the view and the marks.
    pub(crate) fn of_everything(results: Results, purpose: Purpose) -> Self {
        let all = |side: fn(&RowMarks) -> &MarkList| {
            let on_rows = results.marks.on_rows();
            let mut marks: MarkList = on_rows.flat_map(|(_, marks)| side(marks).clone()).collect();
            marks.sort_by(|left, right| left.0.cmp(&right.0));
            marks.dedup();
            marks
        };
        let link = Link {
            view: View {
                ranking: results.suspects.to_send(results.store),
                ..results.view.to_share(results.matches.error.is_some())
            },
            marks: all(|marks| &marks.own),
            sent_marks: all(|marks| &marks.sent),
            ..Link::default()
        };
        let sources = results.store.sources.indices();
        let items = sources.flat_map(|source| items_of(results.store, source));
        let writer = saved::Writer::new(purpose, Some(&link));
        Self::new(items, Output::Saved(Box::new(writer)))
    }

    /// A saved file of one file's commits, with no view and no marks.
    pub(crate) fn of_source(store: &Store, source: SourceId, purpose: Purpose) -> Self {
        let writer = saved::Writer::new(purpose, None);
        Self::new(items_of(store, source), Output::Saved(Box::new(writer)))
    }

    fn new(items: impl Iterator<Item = Item>, output: Output) -> Self {
        Self {
            items: items.collect(),
            done: 0,
            written: 0,
            output: Some(output),
        }
    }

    pub fn percent(&self) -> u8 {
        (self.done * 100 / self.items.len().max(1)) as u8
    }

    /// `None` after the last piece. A saved file that couldn't be opened again gives an error.
    pub(crate) fn next_piece(&mut self, results: Results) -> Result<Option<Vec<u8>>, Problem> {
        let Some(output) = &mut self.output else {
            return Ok(None);
        };
        let (mut piece, mut taken) = (Vec::new(), 0);
        while taken < PIECE_BYTES
            && let Some(&item) = self.items.get(self.done)
        {
            self.done += 1;
            output.write(results, item, &mut piece);
            if let Item::Commit(commit) = item {
                let entry = results.store.entry(commit);
                taken += entry.bytes() + entry.diff().map_or(0, |diff| diff.bytes());
            }
        }
        if let Output::Saved(writer) = output {
            piece = writer.take_bytes();
            self.written += piece.len() as u64;
            let sizes = Sizes {
                packed: self.written,
                unpacked: writer.unpacked(),
            };
            let too_large =
                "It would be too large to open again. Remove a file, and save the rest.";
            sizes
                .check(Content::Saved)
                .map_err(|_| Problem::error(too_large))?;
        }
        match self.output.take_if(|_| self.done == self.items.len()) {
            Some(Output::Rows(writer)) => writer.finish(&mut piece).expect(IN_MEMORY),
            Some(Output::Saved(writer)) => piece.extend(writer.finish()),
            None => {}
        }
        Ok(Some(piece))
    }
}

impl Output {
    fn write(&mut self, results: Results, item: Item, out: &mut Vec<u8>) {
        match (item, self) {
            (Item::File(source), Self::Saved(writer)) => {
                writer.file(&results.store.sources[source])
            }
            (Item::File(_), Self::Rows(_)) => {}
            (Item::Commit(commit), Self::Saved(writer)) => {
                save_commit(results.store, commit, writer)
            }
            (Item::Commit(row), Self::Rows(writer)) => {
                writer.row(&Row::new(results, row), out).expect(IN_MEMORY)
            }
        }
    }
}

fn items_of(store: &Store, source: SourceId) -> impl Iterator<Item = Item> {
    let commits = store.commits_of(source).map(Item::Commit);
    [Item::File(source)].into_iter().chain(commits)
}

/// Writes the commit as its file has it, whatever has been corrected since.
pub fn save_commit(store: &Store, commit: CommitIndex, writer: &mut saved::Writer) {
    let entry = store.entry(commit);
    let first = store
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
