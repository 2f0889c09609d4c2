//! `svn log`, with or without `--verbose` and `--diff`. Its XML is read by `xml`.

use model::{Commit, Direction, Problem};

use super::{
    dates,
    entry::Entry,
    fields,
    head::Head,
    output::{Order, Output},
    parser::{LineParser, Opened},
};

pub fn open(head: &Head) -> Option<Opened> {
    let is_header = |line: &str| header(line).is_some();
    let starts = head.starts();
    let first = (starts.start..head.lines.len().min(starts.end + 1)).find(|&index| {
        is_header(&head.lines[index].text)
            && head.texts(index.saturating_sub(1)).take(40).any(is_rule)
    })?;
    // The rule above the first revision is no title.
    let start = first - usize::from(first > 0 && is_rule(&head.lines[first - 1].text));
    let log = Log {
        entry: Entry::default(),
        part: Part::Rule,
    };
    // A message that merges a revision quotes its log, and has more text after the closing rule.
    let mut pairs = head.texts(start).zip(head.texts(start + 1));
    let has_more = start > 0
        && pairs
            .any(|(line, next)| is_rule(line) && !is_header(next) && !super::head::is_prompt(next));
    let order = Order::Usually(Direction::NewestFirst);
    (!has_more && head.is_log_from(start, is_header))
        .then(|| Opened::by_line(head.offset(start), order, log))
}

fn is_rule(line: &str) -> bool {
    line.len() >= 60 && line.bytes().all(|byte| byte == b'-')
}

struct Header<'a> {
    revision: &'a str,
    author: &'a str,
    date: &'a str,
    /// How many lines the message has. With `--quiet` it has none.
    lines: usize,
}

/// `r4 | author | 2026-06-04 15:00:00 +0000 (Thu, 04 Jun 2026) | 3 lines`, in any language.
fn header(line: &str) -> Option<Header<'_>> {
    let mut cells = line.strip_prefix('r')?.split(" | ");
    let (revision, author) = (
        cells.next().filter(|cell| fields::is_number(cell))?,
        cells.next()?,
    );
    let date = cells.next()?.split(" (").next()?;
    let lines = cells
        .next()
        .map_or(Some(0), |cell| cell.split(' ').next()?.parse().ok())?;
    Some(Header {
        revision,
        author,
        date,
        lines,
    })
}

struct Log {
    entry: Entry,
    part: Part,
}

#[derive(Clone, Copy)]
enum Part {
    Rule,
    /// Between the header and the blank line above the message.
    Paths {
        lines: usize,
    },
    /// The header's count tells a rule that the message quotes from the one that ends it.
    Message {
        lines_left: usize,
    },
}

impl LineParser for Log {
    fn line(&mut self, raw: &str, out: &mut Output) {
        let line = fields::plain_spaces(raw.trim_end());
        match self.part {
            Part::Rule => match header(&line) {
                Some(header) => {
                    let commit = Commit {
                        id: fields::owned_id(header.revision),
                        // Subversion prints "(no author)" in the user's language.
                        author: fields::owned_author(header.author)
                            .filter(|name| !name.starts_with('(')),
                        date: dates::parse(header.date),
                        ..Commit::default()
                    };
                    self.entry.start(commit, out);
                    self.part = Part::Paths {
                        lines: header.lines,
                    };
                }
                None if line.is_empty() || is_rule(&line) || super::head::is_prompt(&line) => {}
                None => super::git::report_stray(out),
            },
            Part::Paths { .. } | Part::Message { lines_left: 0 } if is_rule(&line) => {
                self.part = Part::Rule
            }
            Part::Paths { lines } if line.is_empty() => {
                self.part = Part::Message { lines_left: lines }
            }
            Part::Paths { .. } => match (changed_path(&line), &mut self.entry.commit) {
                (Some(path), Some(commit)) => commit.paths.push(path.to_owned().into()),
                _ if line.ends_with(':') || line.starts_with("Merged via") => {}
                // Something has taken out the blank lines, so the count is of no use.
                _ => {
                    self.entry.add_line(&line);
                    self.part = Part::Message { lines_left: 0 };
                }
            },
            Part::Message { lines_left: 0 }
                if self.entry.changes.in_diff() || line.starts_with("Index: ") =>
            {
                self.entry.changes.push_diff_line(raw)
            }
            Part::Message { lines_left } => {
                self.entry.add_line(&fields::plain_indent(raw));
                self.part = Part::Message {
                    lines_left: lines_left.saturating_sub(1),
                };
            }
        }
    }

    fn end(mut self, _: bool, out: &mut Output) -> Result<(), Problem> {
        if let Part::Paths { lines: 1.. } | Part::Message { lines_left: 1.. } = self.part {
            return out.cut_short(out.tally.line);
        }
        self.entry.emit(out);
        Ok(())
    }
}

/// `   A /trunk/new.c (from /trunk/old.c:12)`
fn changed_path(line: &str) -> Option<&str> {
    let path = line
        .trim_start()
        .strip_prefix(['A', 'D', 'M', 'R'])?
        .strip_prefix(' ')
        .filter(|path| path.starts_with('/'))?;
    let copied = path
        .rsplit_once(" (")
        .filter(|(_, source)| source.contains(" /") && source.ends_with(')'));
    Some(copied.map_or(path, |(path, _)| path))
}
