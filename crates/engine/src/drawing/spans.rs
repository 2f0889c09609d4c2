//! Cuts text into runs that each have one look: matched, code, a link, or plain.

use std::ops::Range;

use model::visible;
use protocol::{Href, Span};

/// Each list is sorted and disjoint, in the offsets of one text.
#[derive(Default)]
pub struct Looks<'a> {
    pub matched: &'a [Range<usize>],
    pub code: Vec<Range<usize>>,
    pub hidden: Vec<Range<usize>>,
    pub links: Vec<(Range<usize>, Href)>,
}

impl<'a> Looks<'a> {
    pub fn of_matches(matched: &'a [Range<usize>]) -> Self {
        Self {
            matched,
            ..Self::default()
        }
    }

    pub fn spans(&self, text: &str, range: Range<usize>) -> Vec<Span> {
        let links = self.links.iter().map(|(range, _)| range);
        let all = self
            .matched
            .iter()
            .chain(&self.code)
            .chain(&self.hidden)
            .chain(links);
        let edges = all
            .flat_map(|look| [look.start, look.end])
            .filter(|edge| range.contains(edge));
        let mut edges: Vec<_> = edges.chain([range.start, range.end]).collect();
        edges.sort_unstable();
        edges.dedup();
        let within = |ranges: &[Range<usize>], at: usize| {
            ranges
                .get(ranges.partition_point(|range| range.end <= at))
                .is_some_and(|range| range.start <= at)
        };
        let shown = edges
            .windows(2)
            .filter(|edge| !within(&self.hidden, edge[0]));
        shown
            .map(|edge| Span {
                text: visible(&text[edge[0]..edge[1]]).into(),
                matched: within(self.matched, edge[0]),
                code: within(&self.code, edge[0]),
                link: self
                    .links
                    .iter()
                    .find(|link| link.0.contains(&edge[0]))
                    .map(|link| link.1.clone()),
            })
            .collect()
    }

    /// Shows `inline code` as code, without its backticks.
    pub fn add_code(&mut self, text: &str, range: Range<usize>) {
        for span in analysis::message::code_spans(&text[range.clone()]) {
            let (start, end) = (range.start + span.start, range.start + span.end);
            let ticks = text[start..end]
                .bytes()
                .take_while(|&byte| byte == b'`')
                .count();
            let is_clear = !self
                .hidden
                .iter()
                .any(|hidden| hidden.start < end && start < hidden.end);
            if is_clear
                && end - start > 2 * ticks
                && text[start..end].ends_with(&text[start..start + ticks])
            {
                self.code.push(start..end);
                self.hidden.extend([start..start + ticks, end - ticks..end]);
            }
        }
        self.hidden.sort_by_key(|hidden| hidden.start);
    }
}

pub fn ellipsis() -> Span {
    Span {
        text: "…".into(),
        ..Span::default()
    }
}
