//! How much of an open commit is drawn. Drawing must stay quick, whatever a message is made of.

use std::ops::Range;

use analysis::message::{self, Block, BlockKind};
use protocol::Href;

const BYTES: usize = 12_000;
const PATHS: usize = 40;
const ELEMENTS: usize = 64;

pub struct Allowance {
    pub bytes: usize,
    pub paths: usize,
    /// Paragraphs, list items, trailers, links and spans of code.
    elements: usize,
}

impl Allowance {
    /// The allowance once "Show more" has been pressed this many times. It grows fourfold twice,
    /// and after that by as much as can be drawn in one go.
    pub fn after(requests: usize) -> Self {
        let scale = match requests {
            0 => 1,
            1 => 4,
            _ => 16 * (requests - 1),
        };
        Self {
            bytes: BYTES.saturating_mul(scale),
            paths: PATHS * scale,
            elements: ELEMENTS * scale,
        }
    }

    /// Shortens the blocks of `text` to the allowed number of elements. Returns whether it cut any.
    pub fn cut(
        &self,
        text: &str,
        blocks: &mut Vec<Block>,
        links: impl Fn(Range<usize>) -> Vec<(Range<usize>, Href)>,
    ) -> bool {
        let mut left = self.elements;
        for (number, block) in blocks.iter_mut().enumerate() {
            let Some(for_inside) = left.checked_sub(1) else {
                blocks.truncate(number);
                return true;
            };
            let links = links(block.range.clone()).into_iter();
            let mut inside: Vec<_> = links.map(|(link, _)| link.start).collect();
            if block.kind != BlockKind::Code {
                let spans = message::code_spans(&text[block.range.clone()]).into_iter();
                inside.extend(spans.map(|span| block.range.start + span.start));
                inside.sort_unstable();
            }
            if let Some(&start) = inside.get(for_inside) {
                block.range.end = start;
                let keeps_block = !block.range.is_empty();
                blocks.truncate(number + usize::from(keeps_block));
                return true;
            }
            left = for_inside - inside.len();
        }
        false
    }
}
