//! Perforce's `p4 changes`, with or without `-l`, and `p4 describe -s`.

use model::{Commit, Direction, Problem, text::AnyOf};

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
    let first = head.find_start(is_header)?;
    let order = Order::Usually(Direction::NewestFirst);
    head.is_log_from(first, is_header)
        .then(|| Opened::by_line(head.offset(first), order, Changes::default()))
}

/// `Change 812 on 2026/06/05 by user@client 'Its start'`. `p4 describe` has the user before the date.
fn header(line: &str) -> Option<Commit<'static>> {
    let (facts, start) = line
        .strip_prefix("Change ")?
        .split_once(" '")
        .unwrap_or((&line["Change ".len()..], ""));
    let number = facts
        .split(' ')
        .next()
        .filter(|word| fields::is_number(word))?;
    let (user, _client) = facts.split_once(" by ")?.1.split_once('@')?;
    let date = facts
        .split_once(" on ")?
        .1
        .split(" by ")
        .next()?
        .split(" *")
        .next()?;
    Some(Commit {
        id: fields::owned_id(number),
        message: start.strip_suffix('\'').unwrap_or(start).to_owned().into(),
        author: fields::owned_author(user),
        date: Some(dates::parse(date)?),
        ..Commit::default()
    })
}

#[derive(Default)]
struct Changes {
    entry: Entry,
    /// Past the description, among jobs, files and differences.
    is_below: bool,
}

impl LineParser for Changes {
    fn line(&mut self, raw: &str, out: &mut Output) {
        let line = fields::plain_spaces(raw.trim_end());
        if let Some(commit) = header(&line) {
            let start = commit.message.to_string();
            if !start.is_empty() {
                out.inform("This has only the first 31 characters of each description. Run p4 changes -l for the whole ones.");
            }
            self.entry.start(commit, out);
            self.entry.add_line(&start);
            self.is_below = false;
        } else if let (Some(file), Some(commit)) =
            (line.strip_prefix("... //"), &mut self.entry.commit)
        {
            let path = file.rsplit_once('#').map_or(file, |(path, _revision)| path);
            commit.paths.push(format!("//{path}").into());
        } else if line.ends_with(" ...") && !line.starts_with(['\t', ' ']) {
            self.is_below = true;
        } else if !self.is_below && !super::head::is_prompt(&line) {
            // A terminal may have turned the tab into spaces.
            let text = line.strip_any_prefix(&["\t", "        ", "    "]);
            self.entry.add_line(text.unwrap_or(&line));
        }
    }

    fn end(self, open_line: bool, out: &mut Output) -> Result<(), Problem> {
        self.entry.end(open_line, out)
    }
}
