//! What was read from a dropped repository: a `git log`, with the lines around it that `model::repository_text` describes.

use model::{
    Direction, Problem,
    repository_text::{GAP, RANGE, TITLE, URL, WARNING},
};

use super::log::Log;
use crate::lists::{
    head::Head,
    output::{Order, Output},
    parser::{LineParser, Opened},
};

pub fn open(head: &Head) -> Option<Opened> {
    let first = head.lines.first().filter(|line| line.text == TITLE)?;
    let text = Text {
        log: Log::with_parents(),
        is_range: false,
    };
    Some(Opened::by_line(
        first.start,
        Order::Always(Direction::NewestFirst),
        text,
    ))
}

struct Text {
    log: Log,
    is_range: bool,
}

impl LineParser for Text {
    /// No line of the log can be taken for one of the others, since a message or a diff has something in front of each.
    fn line(&mut self, line: &str, out: &mut Output) {
        if line.starts_with(' ') {
            self.log.line(line, out);
        } else if let Some(url) = line.strip_prefix(URL) {
            out.tally.repository = model::repository_url(url);
        } else if let Some(cause) = line.strip_prefix(GAP) {
            out.report_gap(cause.trim_end());
        } else if let Some(cause) = line.strip_prefix(WARNING) {
            out.warn(cause.trim_end());
        } else if line.starts_with(RANGE) {
            self.is_range = line.contains("..");
        } else if line.trim_end() != TITLE {
            self.log.line(line, out);
        }
    }

    fn end(mut self, _: bool, out: &mut Output) -> Result<(), Problem> {
        self.log.emit(out);
        if out.tally.count == 0 && self.is_range {
            out.inform("This range has no commits: all that “To” has is in “From” too.");
        }
        Ok(())
    }
}
