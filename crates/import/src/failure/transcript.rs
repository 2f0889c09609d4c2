//! The whole text of a log, packed, so that the page can show any stretch of it.

use std::ops::Range;

use super::{frame::clean, lines::Splitter};

/// A block is unpacked whole to show any line of it.
const BLOCK_BYTES: usize = 128 << 10;
/// Logs pack to about a tenth. Lines past this are still scanned, but can't be shown.
const MOST_PACKED_BYTES: usize = 128 << 20;

/// Takes a log's text in pieces. Lines have the numbers that the scanner gives them.
#[derive(Default)]
pub struct Recorder {
    splitter: Splitter,
    transcript: Transcript,
}

impl Recorder {
    pub fn push(&mut self, text: &str) {
        let transcript = &mut self.transcript;
        self.splitter
            .push(text, &mut |_, line| transcript.add(line));
    }

    pub fn finish(self) -> Transcript {
        let mut transcript = self.transcript;
        self.splitter.finish(&mut |_, line| transcript.add(line));
        transcript.pack();
        transcript
    }
}

#[derive(Default, PartialEq)]
pub struct Transcript {
    blocks: Vec<Block>,
    packed_bytes: usize,
    unpacked: String,
    line_count: u32,
}

#[derive(PartialEq)]
struct Block {
    /// The numbers of its lines.
    lines: Range<u32>,
    packed: Box<[u8]>,
}

impl Transcript {
    /// How many lines can be shown.
    pub fn line_count(&self) -> u32 {
        self.line_count
    }

    /// The lines with these numbers, cleaned as a failure's are.
    pub fn lines(&self, numbers: Range<u32>) -> Vec<String> {
        let mut lines = Vec::new();
        self.visit(numbers, |line| lines.push(line.to_owned()));
        lines
    }

    pub(crate) fn each_line(&self, take: impl FnMut(&str)) {
        self.visit(0..u32::MAX, take);
    }

    pub(crate) fn visit(&self, numbers: Range<u32>, mut take: impl FnMut(&str)) {
        let first = (self.blocks).partition_point(|block| block.lines.end <= numbers.start);
        let (blocks, mut scratch) = (self.blocks[first..].iter(), String::new());
        for block in blocks.take_while(|block| block.lines.start < numbers.end) {
            let bytes = lz4_flex::decompress_size_prepended(&block.packed).unwrap_or_default();
            let text = String::from_utf8_lossy(&bytes);
            let numbered = block.lines.clone().zip(text.split('\n'));
            let wanted = numbered.filter(|(number, _)| numbers.contains(number));
            wanted.for_each(|(_, line)| take(clean(line, &mut scratch)));
        }
    }

    fn add(&mut self, line: &str) {
        if self.packed_bytes < MOST_PACKED_BYTES {
            self.unpacked.push_str(line);
            self.unpacked.push('\n');
            self.line_count += 1;
            if self.unpacked.len() >= BLOCK_BYTES {
                self.pack();
            }
        }
    }

    fn pack(&mut self) {
        let first = self.blocks.last().map_or(1, |block| block.lines.end);
        let packed = lz4_flex::compress_prepend_size(self.unpacked.as_bytes());
        self.packed_bytes += packed.len();
        self.blocks.push(Block {
            lines: first..self.line_count + 1,
            packed: packed.into(),
        });
        self.unpacked.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::Recorder;

    #[test]
    fn any_stretch_of_a_long_log_comes_back_cleaned() {
        let mut recorder = Recorder::default();
        for number in 1..=30_000 {
            recorder.push(&format!("10:00:00 \x1b[1mline\x1b[0m {number}\r\n"));
        }
        recorder.push("the end");
        let transcript = recorder.finish();
        assert_eq!(transcript.line_count(), 30_001);
        assert_eq!(transcript.lines(1..3), ["line 1", "line 2"]);
        assert_eq!(transcript.lines(30_000..40_000), ["line 30000", "the end"]);
        let across_blocks = transcript.lines(2_000..12_001);
        assert_eq!(across_blocks.len(), 10_001);
        assert_eq!(across_blocks[10_000], "line 12000");
    }
}
