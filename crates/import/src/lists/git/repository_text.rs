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

#[cfg(test)]
mod tests {
    use crate::read_list;

    /// Browsers have this text in storage, so it is written out here and not taken from the reader.
    #[test]
    fn a_stored_range_and_its_stored_changes_are_read() {
        let range = "Read by changeline from a git repository\nrange v1..v2\nurl https://example.org/o/r\n\n\
            commit 2222222 1111111 (tag: v2)\nauthor Docs team <docs@example.org> 1700000000 +0100\n\
            committer <> 1700000060 +0100\n\n    Fix a typo\n    \n    gap in the text\ngap It was cancelled.\n";
        let list = read_list(range.as_bytes()).unwrap();
        let commit = &list.commits[0];
        assert_eq!(
            (&*commit.message, commit.landed.unwrap().seconds),
            ("Fix a typo\n\ngap in the text", 1_700_000_060)
        );
        assert_eq!(
            (commit.parents.clone().unwrap(), &*commit.landmarks[0].name),
            (vec!["1111111".into()], "v2")
        );
        assert_eq!(
            commit.repository.as_deref(),
            Some("https://example.org/o/r")
        );
        assert_eq!(
            list.summary.problems,
            [model::Problem::gap("It was cancelled.")]
        );

        let changes = "Read by changeline from a git repository\ncommit 2222222\n\nM\tREADME\nwarning It is damaged.\n";
        let list = read_list(changes.as_bytes()).unwrap();
        assert_eq!(list.commits[0].paths, ["README"]);
        assert_eq!(list.summary.problems[0].cause, "It is damaged.");
    }
}
