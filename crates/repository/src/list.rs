//! Writes a range's commits, a piece at a time.

use std::fmt::Write;

use model::{
    Problem, Severity,
    command::quoted,
    repository_text::{GAP, RANGE, TITLE, URL},
};
use protocol::repository::{Answer, Range};

use crate::{
    repository::Repository,
    trouble::CHANGED,
    walk::{Step, Walk},
};

/// The first piece is short, so that rows show at once.
const FIRST_STEPS: usize = 600;
const STEPS: usize = 2_000;
const PIECE_BYTES: usize = 2 << 20;
/// A longer list ends there. The whole history of Linux would be refused, and would leave nothing to choose a range on.
const MOST_BYTES: usize = 300_000_000;

pub struct List {
    walk: Walk,
    range: Range,
    steps: usize,
    /// How many more bytes it may have.
    pub room: usize,
}

impl List {
    pub fn start(
        repository: &mut Repository,
        range: &Range,
        answer: &mut Answer,
    ) -> Result<Self, String> {
        let from = range
            .from
            .as_ref()
            .map(|from| repository.resolve(from))
            .transpose()?;
        let walk = Walk::new(repository.resolve(&range.to)?, from);
        if repository.has_changed(range.from.iter().chain([&range.to])) {
            let cause = format!("This is as it was at the drop. {CHANGED}");
            answer.problems.push(Problem::new(Severity::Warning, cause));
        }
        answer.text = format!("{TITLE}\n{RANGE}{range}\n");
        if let Some(url) = &repository.url {
            _ = writeln!(answer.text, "{URL}{url}");
        }
        Ok(Self {
            walk,
            range: range.clone(),
            steps: FIRST_STEPS,
            room: MOST_BYTES,
        })
    }

    pub fn go_on(&mut self, repository: &mut Repository, answer: &mut Answer) {
        for _ in 0..std::mem::replace(&mut self.steps, STEPS) {
            match self.walk.step(repository) {
                Step::Listed(commit) => {
                    let tags = repository
                        .tags_of
                        .get(&commit.id)
                        .map_or(&[][..], Vec::as_slice);
                    commit.write(tags, &repository.mailmap, &mut answer.text);
                    answer.commits += 1;
                }
                Step::Working => {}
                Step::Over => return self.end(repository, answer),
            }
            if answer.text.len() > PIECE_BYTES {
                break;
            }
        }
        self.room = self.room.saturating_sub(answer.text.len());
        if self.room == 0 {
            answer.is_last = true;
            let cause = "This list is incomplete: only the newest 300 MB of its commits are read. Choose a shorter range.";
            _ = writeln!(answer.text, "{GAP}{cause}");
        }
    }

    fn end(&self, repository: &Repository, answer: &mut Answer) {
        answer.is_last = true;
        if let Some((id, trouble, is_passed)) = self.walk.unreadable() {
            let more = format!("--name-status {}", quoted(&self.range.to_string()));
            let why = repository.explain(
                trouble,
                &format!("Commit {}", id.to_hex_with_len(12)),
                &more,
            );
            let effect = match (is_passed, &self.range.from) {
                (true, _) => "This list is incomplete.",
                (false, None) => "This list is incomplete: it lacks the history behind one commit.",
                (false, Some(_)) => {
                    "This list may be incomplete, or too long: the history behind one commit is unknown."
                }
            };
            _ = writeln!(answer.text, "{GAP}{effect} {why}");
        }
    }
}
