//! The release notes that GitHub generates: a line for each pull request, oldest first.

use model::{Commit, Direction};

use super::{
    fields,
    head::Head,
    output::{Order, Output},
    parser::{LineParser, Opened},
};
use crate::pattern::Pattern;

/// Captures the title, the first author and, unless it was copied from the drawn page, the repository.
static PULL_REQUEST: Pattern =
    Pattern::new(r"^(?:[*-]\s)?(.+)\sby\s@([^\s,]+).*\sin\s(?:\#|(https?://\S+)/pull/)\d+$");
static ABOUT_THE_RELEASE: Pattern =
    Pattern::new(r"^\#|made\stheir\sfirst\scontribution|^\W*(Full\sChangelog|New\sContributors)");

pub fn open(head: &Head) -> Option<Opened> {
    let heading =
        head.find_start(|line| line.trim_start_matches(['#', ' ']) == "What's Changed")?;
    // A category's heading may come first.
    let mut below = (heading + 1..head.lines.len()).take(2);
    let first = below.find(|&index| PULL_REQUEST.matches(&head.lines[index].text))?;
    let order = Order::Always(Direction::OldestFirst);
    Some(Opened::by_line(head.offset(first), order, Notes))
}

struct Notes;

impl LineParser for Notes {
    fn line(&mut self, line: &str, out: &mut Output) {
        let line = line.trim();
        match PULL_REQUEST.groups(line)[..] {
            [title, author, ref repository @ ..] => out.commit(Commit {
                message: fields::message(title),
                author: fields::owned_author(author),
                repository: repository.first().map(|&url| url.into()),
                ..Commit::default()
            }),
            _ if line.is_empty() || ABOUT_THE_RELEASE.matches(line) => {}
            _ => out.warn_at(
                out.tally.line,
                "A line that lists no pull request was left out.",
            ),
        }
    }
}
