//! Pages that show builds, as copied text: a build's front page, and a job's Changes page. Each build
//! has a heading, and under it short messages among other facts.

use model::{Commit, Direction, Landmark, Problem};

use super::{
    Linked, build_heading, cards, is_page_furniture, job_item, page_lines, summary_item,
    without_commit_link,
};
use crate::lists::{
    fields,
    head::{Head, is_label, says_no_changes},
    output::{Order, Output},
    parser::Opened,
};

/// The most lines of menu above the first build.
const MENU_LINES: usize = 100;

pub fn open(head: &Head) -> Option<Opened> {
    let is_heading = |line: &str| build_heading(line).is_some_and(|name| name.starts_with('#'));
    let first = head.texts(0).take(MENU_LINES).position(is_heading)?;
    let sentences_above = head
        .texts(0)
        .take(first)
        .filter(|line| !is_label(line))
        .count();
    // A build's own Changes page has whole messages, and may have the same heading.
    let has_details = head
        .texts(first)
        .any(|line| super::header(line).is_some() || line.starts_with("The file was "));
    let lists_changes = |line: &str| {
        says_no_changes(line) || job_item(line).is_some() || summary_item(line).is_some()
    };
    let lines: Vec<&str> = head.texts(first + 1).collect();
    let is_page = lines.iter().any(|line| lists_changes(line))
        || !cards::cards(&lines).is_empty()
        || lines.iter().filter(|line| is_page_furniture(line)).count() * 2 > lines.len();
    let order = Order::Always(Direction::OldestFirst);
    (sentences_above <= 2 && is_page && !has_details)
        .then(|| Opened::whole(head.offset(first), order, read))
}

fn read(text: &str, out: &mut Output) -> Result<(), Problem> {
    let text = fields::plain_spaces(text);
    let lines = page_lines(&text);
    for build in lines.chunk_by(|_, next| build_heading(next.trim()).is_none()) {
        out.tally.build = build_heading(build[0].trim()).map(Landmark::build);
        let before = out.tally.count;
        if cards::cards(&build[1..]).is_empty() {
            read_items(&build[1..], out);
        } else {
            cards::read_cards(&build[1..], out);
        }
        out.check_jenkins_cap(out.tally.count - before);
    }
    Ok(())
}

/// A job's `Subject — Author / link`, or a front page's `Subject (details)` with maybe `by Author` under it.
fn read_items(lines: &[&str], out: &mut Output) {
    // For Subversion and Mercurial an item is a whole message, of which only the last line is marked.
    let mut start = 0;
    for (at, line) in lines.iter().enumerate() {
        let signed = job_item(line).map(|item| (item.subject, Some(item.author)));
        let by_line = || {
            lines[at + 1..]
                .iter()
                .take(2)
                .find(|line| !line.is_empty())?
                .trim()
                .strip_prefix("by ")
        };
        let Some((last_line, author)) = signed.or_else(|| Some((summary_item(line)?, by_line())))
        else {
            if is_page_furniture(line) || (at <= start + 1 && line.trim().starts_with("by ")) {
                start = at + 1;
            }
            continue;
        };
        let message = [&lines[start..at], &[last_line]].concat().join("\n");
        let Linked { text, hash } = without_commit_link(&message);
        let message = text.trim_start();
        let numbered = message
            .split_once(". ")
            .filter(|(number, _)| fields::is_number(number));
        out.inform(super::SHORT_MESSAGES);
        out.commit(Commit {
            id: hash.and_then(fields::owned_id),
            message: fields::message(numbered.map_or(message, |(_, rest)| rest)),
            author: author.and_then(fields::owned_author),
            ..Commit::default()
        });
        start = at + 1;
    }
}
