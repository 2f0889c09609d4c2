//! Cuts text that arrives in pieces into numbered lines.

use model::text::start_of;

/// A longer line is cut to this many bytes, so that a log with no line breaks can't fill memory.
pub const LONGEST: usize = 4096;

/// A lone carriage return ends a line too, since tools use it to write over their progress.
#[derive(Default)]
pub struct Splitter {
    partial: String,
    /// The rest of the partial line is past the limit.
    overlong: bool,
    /// The last line ended in a carriage return, so a line feed that comes next is part of the same break.
    after_return: bool,
    count: u32,
}

impl Splitter {
    pub fn push(&mut self, text: &str, sink: &mut impl FnMut(u32, &str)) {
        let mut start = 0;
        for end in memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()) {
            let line = &text[start..end];
            start = end + 1;
            let ended_already = self.after_return && line.is_empty() && self.partial.is_empty();
            self.after_return = text.as_bytes()[end] == b'\r';
            if ended_already {
                continue;
            }
            self.count = self.count.saturating_add(1);
            if self.partial.is_empty() {
                sink(self.count, start_of(line, LONGEST));
            } else {
                self.extend(line);
                sink(self.count, &self.partial);
                self.partial.clear();
                self.overlong = false;
            }
        }
        self.extend(&text[start..]);
    }

    /// Returns the number of lines.
    pub fn finish(mut self, sink: &mut impl FnMut(u32, &str)) -> u32 {
        if !self.partial.is_empty() {
            self.push("\n", sink);
        }
        self.count
    }

    fn extend(&mut self, text: &str) {
        if !self.overlong {
            let fitting = start_of(text, LONGEST - self.partial.len());
            self.partial.push_str(fitting);
            self.overlong = fitting.len() < text.len();
        }
    }
}
