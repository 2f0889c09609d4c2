//! The Changes page as copied text, from git plugin 5.10: for each commit its message, maybe
//! `( 1a2b3c4 )`, its paths, and `name at time date`. That date is in the viewer's own
//! zone and style, which we can't know, so it is left out.

use model::{Commit, Direction, Problem};

use super::{is_page_furniture, looks_like_path, message_length, page_lines, without_commit_link};
use crate::lists::{
    fields,
    head::{Head, is_footer},
    output::{Order, Output},
    parser::Opened,
};

pub fn open(head: &Head) -> Option<Opened> {
    let under_heading = head.heading.map_or(0, |heading| heading + 1);
    // Under the heading, a bar may say when the build started and how long it took.
    let under_heading = under_heading
        + head
            .texts(under_heading)
            .take_while(|line| is_page_furniture(line))
            .count();
    // A card is known by its last line, so one in a diff would claim all that is above it.
    let lines: Vec<&str> = head
        .texts_outside_diffs(under_heading)
        .filter(|line| !is_footer(line))
        .collect();
    let cards = cards(&lines);
    let first = cards.first()?.lines;
    // Prose can have a line such as "Seen at 10:30 2021-05-11", but not as a rule under a hash or a path.
    let is_sure = |card: &[&str]| {
        hash(card).is_some() || card.last().is_some_and(|line| looks_like_path(line))
    };
    let sure = cards.iter().filter(|card| is_sure(card.lines)).count();
    let covered: usize = cards.iter().map(|card| card.lines.len() + 1).sum();
    let fills_page = lines.len() - covered <= 2 || (sure > 1 && covered * 2 > lines.len());
    let first_hash = hash(first)
        .map(|hash| hash.subject_line)
        .filter(|&line| line == 0 || head.heading.is_none());
    if !(first_hash.is_some() || (sure * 2 > cards.len() && fills_page)) {
        return None;
    }
    let first = under_heading + first_hash.unwrap_or(0);
    let order = Order::Always(Direction::OldestFirst);
    (first == under_heading || head.starts().contains(&first))
        .then(|| Opened::whole(head.offset(first), order, read))
}

pub struct Card<'a> {
    /// The card's lines above the author's name.
    lines: &'a [&'a str],
    author: &'a str,
}

/// A copy may put "at" and the time on lines of their own.
pub fn cards<'a>(lines: &'a [&'a str]) -> Vec<Card<'a>> {
    let mut cards = Vec::new();
    let mut start = 0;
    for (at, line) in lines.iter().enumerate() {
        let mut above = (start..at).rev().filter(|&index| !lines[index].is_empty());
        let line = line.trim();
        let signed = match line.rsplit_once(" at ") {
            Some((name, time)) => is_time(time).then_some((at, name)),
            None if is_time(line.strip_prefix("at ").unwrap_or(line)) => above
                .find(|&index| lines[index].trim() != "at")
                .and_then(|index| {
                    let name = lines[index].trim();
                    let has_at = line.starts_with("at ")
                        || lines[index + 1..at].iter().any(|line| !line.is_empty());
                    name.strip_suffix(" at")
                        .or(has_at.then_some(name))
                        .map(|name| (index, name))
                }),
            None => None,
        };
        if let Some((end, name)) = signed.filter(|(_, name)| name.split(' ').count() <= 10) {
            cards.push(Card {
                lines: &lines[start..end],
                author: name,
            });
            start = at + 1;
        }
    }
    cards
}

/// `7:47 PM 7/28/20`, `19:47 28.07.20`, `午後7:47 2020/07/28`: a clock, then a day in three numbers.
fn is_time(text: &str) -> bool {
    if text.len() > 40 || text.chars().filter(|letter| letter.is_alphabetic()).count() > 4 {
        return false;
    }
    let numbers = text
        .split(|letter: char| !letter.is_ascii_digit())
        .filter(|part| !part.is_empty());
    let clock_first = text
        .split_whitespace()
        .find(|word| word.contains(|letter: char| letter.is_ascii_digit()));
    (5..=6).contains(&numbers.count()) && clock_first.is_some_and(|word| !word.contains(['/', '-']))
}

struct Hash<'a> {
    subject_line: usize,
    subject: &'a str,
    id: String,
    /// The index of the line after the hash.
    end: usize,
}

/// The bracketed hash after a short message: on its line, on the next, or spread over three.
fn hash<'a>(card: &[&'a str]) -> Option<Hash<'a>> {
    (0..card.len()).find_map(|at| {
        let (before, inner) = card[at].rsplit_once('(').unwrap_or(("", card[at]));
        let mut parts = (at + 1..card.len())
            .take(6)
            .filter(|&index| !card[index].is_empty());
        let (mut inner, mut end) = (inner.trim().to_owned(), at + 1);
        let bracketed = card[at].contains('(');
        while bracketed && !inner.ends_with(')') && inner.len() <= 8 {
            end = parts.next()? + 1;
            inner.push_str(card[end - 1].trim());
        }
        let id = inner.trim_end_matches([')', ' ']);
        // On the subject's own line, only the spaces tell it from a hash that the subject quotes.
        let stands_out = before.trim().is_empty() || card[at].ends_with(" )") || end > at + 1;
        if id.len() != 7 || !model::is_hash(id) || !stands_out || !bracketed {
            return None;
        }
        let (subject_line, subject) = match before.trim() {
            "" => (0..at)
                .rfind(|&index| !card[index].is_empty())
                .map_or((at, ""), |index| (index, card[index].trim())),
            subject => (at, subject),
        };
        Some(Hash {
            subject_line,
            subject,
            id: id.to_owned(),
            end,
        })
    })
}

fn read(text: &str, out: &mut Output) -> Result<(), Problem> {
    let text = fields::plain_spaces(text);
    let lines = page_lines(&text);
    read_cards(&lines, out);
    out.check_jenkins_cap(out.tally.count);
    let ends_with_card = lines
        .last()
        .is_some_and(|line| is_time(line.rsplit("at ").next().unwrap_or(line)));
    match ends_with_card {
        true => Ok(()),
        false => out.cut_short(out.tally.line + lines.len().saturating_sub(1) as u64),
    }
}

pub fn read_cards(lines: &[&str], out: &mut Output) {
    for (index, Card { lines, author }) in cards(lines).into_iter().enumerate() {
        // On a front page, the build's other facts stand above the first card.
        let above = lines
            .iter()
            .rposition(|line| index == 0 && is_page_furniture(line))
            .filter(|&at| hash(lines).is_none_or(|hash| at < hash.subject_line));
        let card = &lines[above.map_or(0, |at| at + 1)..];
        let is_first = |hash: &Hash| {
            index == 0 || card[..hash.subject_line].iter().all(|line| line.is_empty())
        };
        let (id, message, paths) = match hash(card).filter(is_first) {
            Some(hash) => {
                out.inform(super::SHORT_MESSAGES);
                (Some(hash.id), hash.subject.to_owned(), &card[hash.end..])
            }
            None => {
                let (message, paths) = card.split_at(message_length(card));
                (None, message.join("\n"), paths)
            }
        };
        let linked = without_commit_link(&message);
        out.commit(Commit {
            id: id.as_deref().or(linked.hash).and_then(fields::id),
            message: fields::message(linked.text),
            author: fields::author(author).map(Into::into),
            paths: paths
                .iter()
                .filter(|line| !line.is_empty())
                .map(|line| super::path(line))
                .collect(),
            ..Commit::default()
        });
    }
}
