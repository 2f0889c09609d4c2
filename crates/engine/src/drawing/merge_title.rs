//! A merge's row shows the title of what was merged, in place of "Merge pull request…".

use std::ops::Range;

use analysis::message::Merged;
use model::{
    Kind,
    text::{range_in, start_of},
};
use protocol::Span;

use super::{
    row::RowMaker,
    spans::{Looks, ellipsis},
};
use crate::store::Entry;

/// Some projects describe a topic in a whole paragraph, which is cut at a word within this length.
const TITLE_BYTES: usize = 150;

/// Each range is in the message.
pub struct MergeTitle {
    pub words: Range<usize>,
    is_cut: bool,
    number: Option<Range<usize>>,
}

impl MergeTitle {
    /// `None` unless it is a merge whose title is somewhere else than at the start of its subject.
    pub fn of(entry: Entry) -> Option<Self> {
        let message = Some(entry.message()).filter(|_| entry.shows(Kind::Merge))?;
        let range = |part| range_in(message, part);
        let merged = Merged::read(message);
        let title = merged.title.filter(|title| range(title).start > 0)?;
        let is_cut = title.len() > TITLE_BYTES;
        let start = start_of(title, TITLE_BYTES);
        let last_space = start.rfind([' ', '\n']).filter(|_| is_cut);
        Some(Self {
            words: range(&start[..last_space.unwrap_or(start.len())]),
            is_cut,
            number: merged.number.map(range),
        })
    }

    pub fn shows(&self, at: usize) -> bool {
        self.words.contains(&at) || self.number.as_ref().is_some_and(|it| it.contains(&at))
    }
}

impl RowMaker<'_> {
    /// As a squashed pull request reads: `Add coupons (#7)`.
    pub fn title_spans(
        &self,
        entry: Entry,
        title: &MergeTitle,
        matched: &[Range<usize>],
    ) -> Vec<Span> {
        let message = entry.message();
        let spans_of = |part: &Range<usize>| {
            let mut looks = Looks {
                matched,
                links: self.links(entry, message, part.clone()),
                ..Looks::default()
            };
            looks.add_code(message, part.clone());
            looks.spans(message, part.clone())
        };
        let plain = |text: &str| Span {
            text: text.into(),
            ..Span::default()
        };
        let mut spans = spans_of(&title.words);
        spans.extend(title.is_cut.then(ellipsis));
        if let Some(number) = &title.number {
            spans.extend([vec![plain(" (")], spans_of(number), vec![plain(")")]].concat());
        }
        spans
    }
}
