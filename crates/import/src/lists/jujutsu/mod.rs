//! Jujutsu's `jj log`: its built-in templates, also with `--summary` or `--git`.

mod lanes;

use std::borrow::Cow;

use model::{Commit, Date, Direction, Landmark, Problem};

use super::{
    dates,
    entry::Entry,
    fields,
    head::{Head, is_prompt},
    output::{Order, Output},
    parser::{LineParser, Opened},
};
use lanes::Lanes;

/// The rails and nodes of every graph style.
const RAILS: &str = " │├┤┬┴┼─╭╮╯╰╷┌┐└┘○◆◉●◌×@~|/\\-'.:+*ox";
/// The text of a node that stands for revisions which the log leaves out.
const ELIDED: &str = "(elided revisions)";

pub fn open(head: &Head) -> Option<Opened> {
    let starts_commit = |line: &str| header(&mend_rails(line, usize::MAX)).is_some();
    let first = head.find_start(starts_commit)?;
    let is_detailed = head.lines[first].text.contains("Commit ID: ");
    let is_log = (!is_detailed
        || head
            .texts(first)
            .take(2)
            .any(|line| line.contains("Change ID: ")))
        && head.is_log_from(first, starts_commit);
    let order = Order::Usually(Direction::NewestFirst);
    is_log.then(|| {
        let log = Log {
            lanes: can_follow_graph(head, first).then(Lanes::default),
            ..Log::default()
        };
        Opened::by_line(head.offset(first), order, log)
    })
}

/// Whether the log has a graph in box-drawing characters, with the parents under their children.
/// `--reversed` draws the same lines the other way up.
fn can_follow_graph(head: &Head, first: usize) -> bool {
    let headers: Vec<Header> = head.texts(first).filter_map(header).collect();
    let landed = |line: &str| match line.split_once("Committer: ") {
        Some((_, person)) => date_after(person),
        None => header(line)?.commit?.landed,
    };
    let seconds = head
        .texts(first)
        .filter_map(|line| Some(landed(line)?.seconds));
    let steps = seconds.clone().zip(seconds.skip(1));
    let falls: i64 = steps.map(|(above, below)| (above - below).signum()).sum();
    let is_newest_first = match headers.iter().position(|it| it.commit.is_none()) {
        Some(root) => root > 0,
        None if head.texts(first).any(|line| line == "~") => true,
        None => falls > 0 || (falls == 0 && head.lines[first].text.starts_with('@')),
    };
    let is_drawn = head
        .texts(first)
        .any(|line| line.starts_with(['│', '○', '◆']));
    is_newest_first && is_drawn && headers.first().is_some_and(|it| it.rails_width > 0)
}

/// Puts rails back in the first `width` columns, where another encoding has made each into two or three
/// letters, or into a question mark.
fn mend_rails(line: &str, width: usize) -> Cow<'_, str> {
    let is_odd = |letter: char| !letter.is_ascii() || letter == '?';
    let (mut rails, mut columns, mut rest) = (String::new(), 0, line);
    while let Some(first) = rest.chars().next().filter(|_| columns < width) {
        let odd = &rest[..rest.find(|letter| !is_odd(letter)).unwrap_or(rest.len())];
        let (taken, drawn) = match odd.chars().count() {
            _ if RAILS.contains(first) => (first.len_utf8(), first.to_string()),
            0 => break,
            count => (odd.len(), "│".repeat(count.div_ceil(3))),
        };
        columns += drawn.chars().count();
        rails += &drawn;
        rest = &rest[taken..];
    }
    match line.starts_with(&rails) {
        true => line.into(),
        false => (rails + rest).into(),
    }
}

fn first_columns(line: &str, count: usize) -> &str {
    let end = line.char_indices().nth(count);
    &line[..end.map_or(line.len(), |(at, _)| at)]
}

struct Header {
    /// How many characters the graph takes up.
    rails_width: usize,
    /// `None` for the root, which is no commit.
    commit: Option<Commit<'static>>,
    /// Further lines of facts follow, and the description is indented.
    is_detailed: bool,
}

/// `○  qpvuntsm author@example.org 2026-06-05 17:30:00 main 230dd059`, or `○  Commit ID: 230dd059…`.
fn header(line: &str) -> Option<Header> {
    // A change's id may start with the `o` or `x` of a node, but the rails end in a space.
    let rails = &line[..line.len()
        - line
            .trim_start_matches(|letter| RAILS.contains(letter))
            .len()];
    let rails = &rails[..rails.rfind(' ').map_or(0, |at| at + 1)];
    let (text, rails_width) = (&line[rails.len()..], rails.chars().count());
    if let Some(hash) = text
        .strip_prefix("Commit ID: ")
        .filter(|hash| model::is_hash(hash))
    {
        let commit = fields::owned_id(hash).map(|id| Commit {
            id: Some(id),
            ..Commit::default()
        });
        return Some(Header {
            rails_width,
            commit,
            is_detailed: true,
        });
    }
    let (change, rest) = text.split_once(' ')?;
    // A divergent change has `??` or `/1` after its id.
    let change = change.split(['?', '/']).next()?;
    if change.len() < 4 || !change.bytes().all(|byte| (b'k'..=b'z').contains(&byte)) {
        return None;
    }
    if rest.starts_with("root() ") {
        return Some(Header {
            rails_width,
            commit: None,
            is_detailed: false,
        });
    }
    let words: Vec<&str> = rest.splitn(40, ' ').collect();
    let day = words
        .iter()
        .position(|word| word.len() == 10 && dates::parse(word).is_some())?;
    let hash =
        (day + 2..words.len()).find(|&at| words[at].len() >= 8 && model::is_hash(words[at]))?;
    // The one-line template goes on with the description.
    let is_state =
        |word: &&&str| ["conflict", "(conflict)", "(divergent)", "(hidden)"].contains(word);
    let description: Vec<&str> = words[hash + 1..]
        .iter()
        .skip_while(is_state)
        .copied()
        .collect();
    // This template shows the committer's time, and doesn't tell bookmarks from tags.
    let date = dates::parse(&words[day..day + 2].join(" "));
    let commit = Commit {
        id: fields::owned_id(words[hash]),
        message: description.join(" ").into(),
        author: words[..day]
            .last()
            .filter(|word| !word.ends_with(')'))
            .and_then(|person| fields::owned_author(person)),
        date,
        landed: date,
        landmarks: words[day + 2..hash]
            .iter()
            .copied()
            .filter_map(bookmark)
            .collect(),
        ..Commit::default()
    };
    Some(Header {
        rails_width,
        commit: Some(commit),
        is_detailed: false,
    })
}

/// `main*` has commits that its remote lacks. `git_head()` and a workspace's `name@` are no bookmarks.
fn bookmark(word: &str) -> Option<Landmark> {
    let name = word.trim_end_matches(['*', '?']);
    let is_version = name
        .trim_start_matches('v')
        .starts_with(|letter: char| letter.is_ascii_digit())
        && name.contains('.');
    match name {
        _ if name.is_empty() || name.ends_with([')', '@']) || name.ends_with("@git") => None,
        _ if is_version => Some(Landmark::tag(name)),
        _ => Some(Landmark::branch(name)),
    }
}

/// The date in `A. Author <author@example.org> (2026-06-05 17:00:00)`.
fn date_after(person: &str) -> Option<Date> {
    dates::parse(person.rsplit_once('(')?.1.trim_end_matches(')'))
}

#[derive(Default)]
struct Log {
    entry: Entry,
    lanes: Option<Lanes>,
    rails_width: usize,
    is_detailed: bool,
}

impl Log {
    /// `Author   : A. Author <author@example.org> (2026-06-05 17:00:00)`
    fn fact(commit: &mut Commit, key: &str, value: &str) {
        match key {
            "Author" => {
                (commit.author, commit.date) = (
                    fields::owned_author(value).filter(|name| !name.starts_with('(')),
                    date_after(value),
                )
            }
            "Committer" => commit.landed = date_after(value),
            "Bookmarks" | "Branches" => commit
                .landmarks
                .extend(value.split(' ').filter_map(bookmark)),
            "Tags" => commit.landmarks.extend(
                value
                    .split(' ')
                    .filter(|name| !name.contains('@'))
                    .map(Landmark::tag),
            ),
            _ => {}
        }
    }

    fn description(&mut self, text: &str) {
        let is_first = self.entry.message.is_empty();
        let text = if is_first {
            text.strip_prefix("(empty) ").unwrap_or(text)
        } else {
            text
        };
        if !(is_first && text.is_empty()) {
            self.entry.add_line(if text == "(no description set)" {
                ""
            } else {
                text
            });
        }
    }
}

impl LineParser for Log {
    fn line(&mut self, raw: &str, out: &mut Output) {
        let line = fields::colourless(raw);
        let line = fields::plain_spaces(&line);
        let beside_rails = mend_rails(&line, self.rails_width);
        let rails = (beside_rails.chars().take(self.rails_width))
            .take_while(|&letter| RAILS.contains(letter));
        let beside_rails = &beside_rails[rails.map(char::len_utf8).sum()..];
        if self.entry.changes.take_diff_line(beside_rails) {
            return;
        }
        // The detailed template indents a description, which may quote a header.
        let mended = mend_rails(&line, usize::MAX);
        let next = header(mended.trim_end()).filter(|next| {
            next.rails_width <= self.rails_width + 2
                || lanes::node_column(&line).is_some_and(|column| column < self.rails_width)
                || !line.contains("    ")
                || self.entry.commit.is_none()
        });
        if let Some(next) = next {
            if mended != line {
                out.warn(
                    "The graph's characters are garbled, as when UTF-8 is saved in another encoding. The commits \
                     were read all the same, but other letters outside ASCII may be garbled too.",
                );
            }
            self.entry.emit(out);
            if let Some(lanes) = &mut self.lanes {
                let id = next.commit.as_ref().and_then(|commit| commit.id.as_deref());
                out.tally.drawing.is_trusted = true;
                lanes.commit(
                    first_columns(&line, next.rails_width),
                    id,
                    &mut out.tally.drawing,
                );
            }
            (self.entry.commit, self.rails_width, self.is_detailed) =
                (next.commit, next.rails_width, next.is_detailed);
            let description = self
                .entry
                .commit
                .as_mut()
                .map(|commit| std::mem::take(&mut commit.message));
            return self.description(&description.unwrap_or_default());
        }
        let text = beside_rails.trim_end();
        // This node's rails may be wider than those of the commit above.
        if let Some(rails) = line.trim_end().strip_suffix(ELIDED) {
            self.rails_width = rails.chars().count();
        }
        if let Some(lanes) = &mut self.lanes {
            lanes.row(
                first_columns(&line, self.rails_width),
                &mut out.tally.drawing,
            );
        }
        let is_rails =
            text.starts_with(['│', '├', '╯', '─']) || text == "~" || text.ends_with(ELIDED);
        if is_rails || is_prompt(text) {
            return;
        }
        let has_description = !self.entry.message.is_empty();
        let Some(commit) = &mut self.entry.commit else {
            return;
        };
        let changed = text
            .strip_prefix(['A', 'C', 'D', 'M', 'R'])
            .and_then(|rest| rest.strip_prefix(' '));
        let is_path =
            |path: &&str| has_description && (!path.contains(' ') || path.contains(" => "));
        if self.entry.changes.in_diff() {
            self.entry.changes.push_diff_line(beside_rails);
        } else if let Some(path) = changed.filter(is_path) {
            commit.paths.push(super::git::new_name(path).into());
        } else if !self.is_detailed {
            self.description(text);
        } else if let Some(text) = text.strip_prefix("    ").or(text.is_empty().then_some("")) {
            self.description(text);
        } else if let Some((key, value)) = text.split_once(": ") {
            Self::fact(commit, key.trim_end(), value);
        }
    }

    fn end(self, open_line: bool, out: &mut Output) -> Result<(), Problem> {
        let lacks_description = self.entry.message.is_empty();
        self.entry.end(open_line && lacks_description, out)
    }
}
