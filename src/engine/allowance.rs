//! How much of an open commit is drawn. Drawing must stay quick, whatever a message is made of.

use crate::message::{self, Block, BlockKind};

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
    /// After the reader has asked for more this many times. It grows fast at first, and then by as
    /// much as can be drawn in one go.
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

    /// Cuts the blocks of `text` off at the first element too many. Returns whether there was one.
    pub fn cut(&self, text: &str, blocks: &mut Vec<Block>) -> bool {
        let mut left = self.elements;
        for (number, block) in blocks.iter_mut().enumerate() {
            let Some(for_inside) = left.checked_sub(1) else {
                blocks.truncate(number);
                return true;
            };
            let inside = starts_of_elements(&text[block.range.clone()], &block.kind);
            if let Some(start) = inside.get(for_inside) {
                block.range.end = block.range.start + start;
                blocks.truncate(number + usize::from(*start > 0));
                return true;
            }
            left = for_inside - inside.len();
        }
        false
    }
}

/// Rising.
fn starts_of_elements(text: &str, kind: &BlockKind) -> Vec<usize> {
    let links = message::references(text).into_iter();
    let mut starts: Vec<_> = links.map(|link| link.range.start).collect();
    if *kind != BlockKind::Code {
        starts.extend(message::code_spans(text).into_iter().map(|span| span.start));
        starts.sort_unstable();
    }
    starts
}
