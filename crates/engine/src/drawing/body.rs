//! What an open row shows: its message as blocks, its paths and its files.

use std::ops::Range;

use analysis::message::{self, Block, BlockKind, Reference, Target};
use foldhash::HashSet;
use model::{Address, CommitId, fold, text::start_of, visible};
use protocol::{Body, BodyBlock, Href, Shape, Span, Split};

use super::{
    allowance::Allowance,
    merge_title::MergeTitle,
    row::{RowMaker, SUBJECT_BYTES},
    spans::Looks,
};
use crate::{findings::MissingDiff, store::Entry};

const MOST_MERGED: usize = 20;

impl RowMaker<'_> {
    pub fn body(&self, entry: Entry, address: &Address, matched: &[Range<usize>]) -> Body {
        let (store, timeline) = (self.results.store, self.results.timeline);
        let lengthened = self.showing.lengthened.iter();
        let requests = lengthened.filter(|&other| other == address).count();
        let allowance = Allowance::after(requests);
        let text = start_of(entry.message(), allowance.bytes);
        let source = entry.source();
        let shown = entry
            .later_paragraphs()
            .take_while(|paragraph| paragraph.byte < text.len());
        let paragraphs: Vec<_> = shown.filter(|_| source.guessed_boundaries).collect();
        let split = |byte: usize| {
            let found = paragraphs.binary_search_by_key(&byte, |paragraph| paragraph.byte);
            let place = paragraphs[found.ok()?].place;
            Some(Split {
                at: store.lasting(source.place(place)),
                was_close_call: source.is_doubtful(place),
            })
        };
        let subject = 0..entry.subject().len().min(text.len());
        let title = MergeTitle::of(entry).map(|title| title.words);
        let is_unseen = subject.end > SUBJECT_BYTES || title.is_some();
        let unseen_subject = is_unseen.then_some(Block {
            kind: BlockKind::Prose,
            range: subject,
            paragraph: None,
        });
        let mut blocks: Vec<_> = unseen_subject
            .into_iter()
            .chain(message::blocks(text))
            .filter(|block| Some(&block.range) != title.as_ref())
            .collect();
        let has_more_blocks =
            allowance.cut(text, &mut blocks, |range| self.links(entry, text, range));
        let block = |block: Block| {
            let mut looks = Looks {
                matched,
                links: self.links(entry, text, block.range.clone()),
                ..Looks::default()
            };
            if block.kind != BlockKind::Code {
                looks.add_code(text, block.range.clone());
            }
            BodyBlock {
                shape: match block.kind {
                    BlockKind::Prose => Shape::Prose,
                    BlockKind::Lines => Shape::Lines,
                    BlockKind::Item => Shape::Item,
                    BlockKind::Quote => Shape::Quote,
                    BlockKind::Code => Shape::Code,
                    BlockKind::Trailer { key } => Shape::Trailer(looks.spans(text, key)),
                },
                spans: looks.spans(text, block.range),
                starts_paragraph: block.paragraph.is_some(),
                split: block.paragraph.and_then(split),
            }
        };
        let sections = entry.diff().map_or(&[][..], |diff| diff.sections());
        let in_diff: HashSet<_> = sections
            .iter()
            .map(|section| section.change.path.as_str())
            .collect();
        // The store has a NUL for a line break in a path.
        let mut paths = entry
            .paths()
            .filter(|path| !in_diff.contains(&*path.replace('\0', "\n")));
        let files = timeline.file_names(entry).into_iter();
        let is_first = store.commits_of(entry.block.source).next() == Some(entry.index());
        Body {
            blocks: blocks.into_iter().map(block).collect(),
            raw: visible(text).into(),
            paths: paths
                .by_ref()
                .take(allowance.paths)
                .map(|path| self.path_spans(path))
                .collect(),
            changed_files: entry
                .diff()
                .map(|diff| self.changed_files(diff, address, allowance.paths))
                .unwrap_or_default(),
            shortened: has_more_blocks
                || text.len() < entry.message().len()
                || paths.next().is_some()
                || sections.len() > allowance.paths,
            files: files.map(|name| visible(name).into()).collect(),
            merged: (timeline
                .topics
                .commits_of(entry.index())
                .iter()
                .take(MOST_MERGED))
            .map(|&row| self.named(row))
            .collect(),
            diff_host: MissingDiff::of(entry, self.results).map(|diff| diff.host()),
            awaits_diff: self.results.awaits_diff(entry),
            join: (source.guessed_boundaries && !is_first)
                .then(|| store.lasting(source.place(entry.place()))),
        }
    }

    pub fn path_spans(&self, path: &str) -> Vec<Span> {
        let matched = &self.highlights.in_path(path);
        Looks::of_matches(matched).spans(path, 0..start_of(path, 1000).len())
    }

    pub fn links(
        &self,
        entry: Entry,
        text: &str,
        range: Range<usize>,
    ) -> Vec<(Range<usize>, Href)> {
        let (store, timeline) = (self.results.store, self.results.timeline);
        let part = &text[range.clone()];
        let trackers = entry.trackers(self.results.view);
        let link = |reference: Reference| {
            let as_id =
                || timeline.find_id(store, CommitId::new(&fold(&part[reference.range.clone()])));
            let href = match (reference.target == Target::Hash).then(as_id).flatten() {
                Some(commit) => Href::Commit(store.entry(commit).address()),
                None => Href::Web(trackers.link(part, &reference)?),
            };
            Some((
                range.start + reference.range.start..range.start + reference.range.end,
                href,
            ))
        };
        trackers
            .references(part)
            .into_iter()
            .filter_map(link)
            .collect()
    }
}
