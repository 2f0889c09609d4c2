//! The Changes page as copied text, up to git plugin 5.9 and for Subversion: a summary, then each
//! commit's header, message and files. A build's front page has only the summary.

use std::collections::VecDeque;

use model::{Commit, Direction, Problem, text::AnyOf};

use super::{header, message_length, page_lines, summary_item, without_commit_link};
use crate::lists::{
    fields,
    head::Head,
    output::{Order, Output},
    parser::Opened,
};

const SUMMARY: &str = "Summary Riassunto Zusammenfassung Résumé Resumen 要約 概要";
const EDITS: [&str; 3] = [
    "The file was added",
    "The file was modified",
    "The file was removed",
];
const SUBVERSION_COLUMNS: [&str; 3] = ["Change Type", "Path in Repository", "Path in Workspace"];

pub fn open(head: &Head) -> Option<Opened> {
    let lines: Vec<&str> = head.texts(0).map(str::trim).collect();
    let headers = (0..lines.len())
        .filter(|&at| joined_header(&lines[at..]).is_some())
        .count();
    let lists_files = headers > 0 && lines.iter().any(|line| after_edit(line).is_some());
    let is_page = |first: usize| {
        let labelled = is_summary_label(lines[first]);
        let rest = &lines[first + usize::from(labelled)..];
        let items = rest
            .iter()
            .take_while(|line| summary_item(line).is_some())
            .count();
        let at_top = first == 0 || head.heading.is_some();
        let has_details = joined_header(&rest[items..]).is_some();
        match items {
            0 if has_details => at_top || lists_files,
            // A Subversion summary has whole messages, so its first line may have no link.
            0 => labelled && lists_files,
            1 => {
                labelled
                    || has_details
                    || rest[0].starts_with("1. ")
                    || rest[0].contains(" / ")
                    || (at_top && rest.len() == 1)
            }
            _ => true,
        }
    };
    // A translated page has a label of its own above the summary.
    let starts = head.starts();
    let first = (starts.start..lines.len().min(starts.end + 1)).find(|&first| {
        is_page(first)
            && (starts.contains(&first) || (headers > 0 && !lines[first - 1].contains(' ')))
    })?;
    let order = Order::Always(Direction::OldestFirst);
    Some(Opened::whole(head.offset(first), order, read))
}

fn is_summary_label(line: &str) -> bool {
    SUMMARY
        .split(' ')
        .any(|label| label.eq_ignore_ascii_case(line.trim_start_matches(['#', ' '])))
}

fn after_edit(line: &str) -> Option<&str> {
    line.trim_start().strip_any_prefix(&EDITS)
}

struct JoinedHeader {
    text: String,
    lines: usize,
}

/// A copy may spread a header's words over several lines. This puts them on one again.
fn joined_header(lines: &[&str]) -> Option<JoinedHeader> {
    let first = lines.first()?.trim_start();
    if !first.starts_with(char::is_uppercase) {
        return None;
    }
    let mut joined = String::new();
    for (index, line) in lines.iter().take(12).enumerate() {
        joined.push_str(line.trim());
        if header(&joined).is_some() {
            return Some(JoinedHeader {
                text: joined,
                lines: index + 1,
            });
        }
        let mut words = joined.split_whitespace();
        if words
            .nth(1)
            .is_some_and(|id| id.rsplit(':').next().and_then(fields::id).is_none())
            || words.nth(2).is_some()
        {
            return None;
        }
        joined.push(' ');
    }
    None
}

fn read(text: &str, out: &mut Output) -> Result<(), Problem> {
    let text = fields::plain_spaces(text);
    let lines = page_lines(&text);
    let mut page = Page {
        marks_files: lines.iter().any(|line| after_edit(line).is_some()),
        ..Page::default()
    };
    let mut at = 0;
    while at < lines.len() {
        at += page.step(&lines[at..], out);
    }
    page.finish(out.tally.line + lines.len().saturating_sub(1) as u64, out)
}

#[derive(Default)]
struct Page<'a> {
    /// The page has phrases such as "The file was added". They are icons' texts, which a copy may lose.
    marks_files: bool,
    has_label: bool,
    /// The items whose commits are still to come.
    summary: VecDeque<&'a str>,
    numbered: bool,
    ends_in_item: bool,
    items_in_list: usize,
    commits_in_list: usize,
    entry: Option<Entry<'a>>,
}

struct Entry<'a> {
    commit: Commit<'static>,
    /// The start of the message, where it was glued to the header.
    glued: String,
    lines: Vec<&'a str>,
}

impl<'a> Page<'a> {
    /// Returns how many lines it took.
    fn step(&mut self, lines: &[&'a str], out: &mut Output) -> usize {
        let line = lines[0];
        if let Some(joined) = joined_header(lines)
            && self.start_commit(&joined.text, next_text(&lines[joined.lines..]), out)
        {
            return joined.lines;
        }
        let starts_list = is_summary_label(line)
            && next_text(&lines[1..]).is_some_and(|next| summary_item(next).is_some());
        if starts_list || (self.entry.is_none() && is_summary_label(line)) {
            self.end_list(out);
            self.has_label = true;
        } else if let Some(entry) = &mut self.entry {
            entry.lines.push(line);
        } else if let Some(item) = summary_item(line) {
            self.items_in_list += 1;
            if self.items_in_list == 1 {
                self.numbered = item.starts_with("1. ");
            }
            let number = item
                .split_once(". ")
                .filter(|(number, _)| self.numbered && fields::is_number(number));
            let bare = number
                .map(|(_, rest)| rest)
                .or_else(|| item.strip_prefix("# "));
            self.summary.push_back(bare.unwrap_or(item).trim_start());
        } else if self.numbered && lines.len() == 1 {
            self.ends_in_item = line
                .trim_start()
                .starts_with(&format!("{}.", self.items_in_list + 1));
        }
        1
    }

    /// Declines a header that a message only quotes.
    fn start_commit(&mut self, joined: &str, next: Option<&str>, out: &mut Output) -> bool {
        let Some(header) = header(joined) else {
            return false;
        };
        let item = self
            .summary
            .front()
            .map(|item| without_commit_link(item).text);
        let start = item.map(first_words).filter(|start| !start.is_empty());
        let follows = start
            .zip(next)
            .is_some_and(|(start, next)| next.trim_start().starts_with(start));
        let in_name = |text: &str| header.name.find(text).filter(|&at| at > 0);
        // A body often starts as its subject does, so a whole item in the header counts for more.
        let glued_at = match follows {
            true => item.filter(|item| item.contains(' ')).and_then(in_name),
            false => item.into_iter().chain(start).find_map(in_name),
        };
        let (name, glued) = match header.has_colon {
            true => header.name.split_once(':').unwrap_or((header.name, "")),
            false => header.name.split_at(glued_at.unwrap_or(header.name.len())),
        };
        let is_listed = follows || !glued.is_empty() || item == Some("");
        let in_message = self.entry.as_ref().is_some_and(|entry| {
            !entry
                .lines
                .iter()
                .rev()
                .take(4)
                .any(|line| after_edit(line).is_some())
        });
        // Without a summary to go by, a name is a few words and no sentence.
        let is_name = self.items_in_list == 0
            && name.split(' ').count() <= 4
            && joined.starts_with("Commit ");
        if in_message && !is_listed && !is_name && !header.has_colon {
            return false;
        }
        self.emit(out);
        self.summary.pop_front();
        self.commits_in_list += 1;
        if header.subversion {
            out.tally.order = Order::Always(Direction::NewestFirst);
        }
        self.entry = Some(Entry {
            commit: Commit {
                id: fields::owned_id(header.id),
                author: fields::owned_author(name),
                ..Commit::default()
            },
            glued: glued.trim_start().to_owned(),
            lines: Vec::new(),
        });
        true
    }

    fn emit(&mut self, out: &mut Output) {
        let Some(Entry {
            mut commit,
            glued,
            lines,
        }) = self.entry.take()
        else {
            return;
        };
        let glued = Some(glued.as_str()).filter(|glued| !glued.is_empty());
        let lines: Vec<&str> = glued.into_iter().chain(lines).collect();
        let starts_files = |line: &&str| after_edit(line).is_some() || is_column_names(line);
        let links_to_it = |line: &&str| {
            let ids = commit.id.as_ref().zip(without_commit_link(line).hash);
            ids.is_some_and(|(id, hash)| id.starts_with(hash))
        };
        let by_link = lines.iter().rposition(links_to_it).map(|at| at + 1);
        let length = by_link.or_else(|| lines.iter().position(starts_files));
        let length = length.unwrap_or_else(|| {
            if self.marks_files {
                lines.len()
            } else {
                message_length(&lines)
            }
        });
        let message = lines[..length].join("\n");
        commit.message = fields::message(without_commit_link(&message).text.to_owned());
        commit.paths = paths(&lines[length..], self.marks_files)
            .map(super::path)
            .collect();
        out.commit(commit);
    }

    /// Where a summary has no commits under it, as on a front page, its items become the commits.
    fn end_list(&mut self, out: &mut Output) {
        self.emit(out);
        out.check_jenkins_cap(self.commits_in_list.max(self.items_in_list));
        if self.commits_in_list == 0 {
            for item in &self.summary {
                out.inform(super::SHORT_MESSAGES);
                let linked = without_commit_link(item);
                out.commit(Commit {
                    id: linked.hash.and_then(fields::id),
                    message: fields::message(linked.text),
                    ..Commit::default()
                });
            }
        } else if !self.summary.is_empty() {
            out.report_gap(format!(
                "This seems to be cut short: its summary lists {} commits, but only {} follow. Copy the whole page.",
                self.items_in_list, self.commits_in_list
            ));
        }
        self.summary.clear();
        (self.items_in_list, self.commits_in_list) = (0, 0);
    }

    fn finish(mut self, last_line: u64, out: &mut Output) -> Result<(), Problem> {
        let lacks_details = self.has_label && self.commits_in_list == 0;
        self.end_list(out);
        if lacks_details || self.ends_in_item {
            out.cut_short(last_line)
        } else {
            Ok(())
        }
    }
}

fn next_text<'a>(lines: &[&'a str]) -> Option<&'a str> {
    lines.iter().copied().find(|line| !line.is_empty())
}

/// The start of a short message. That is enough to find it in the whole one, which may be wrapped elsewhere.
fn first_words(item: &str) -> &str {
    item.match_indices(' ')
        .nth(2)
        .map_or(item, |(at, _)| item[..at].trim_end())
}

fn is_column_names(line: &str) -> bool {
    let rest = SUBVERSION_COLUMNS.iter().fold(line, |rest, name| {
        rest.trim_start().trim_start_matches(name)
    });
    rest.is_empty() && !line.is_empty()
}

/// Between an edit's phrase and its path there is nothing, a tab or a line break.
fn paths<'a>(lines: &[&'a str], marked: bool) -> impl Iterator<Item = &'a str> {
    let mut awaited = false;
    lines.iter().filter_map(move |&line| {
        let rest = after_edit(line);
        awaited |= rest.is_some() || !marked;
        // Subversion has the path in the workspace in a further column.
        let path = rest.unwrap_or(line).trim().split('\t').next()?;
        (!path.is_empty()
            && path != "(diff)"
            && !is_column_names(line)
            && std::mem::take(&mut awaited))
        .then_some(path)
    })
}
