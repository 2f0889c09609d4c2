//! The commit that a parser of lines is in the middle of.

use model::{Commit, Problem};

use super::{fields, git::Changes, output::Output};

#[derive(Default)]
pub struct Entry {
    /// `None` above the first commit.
    pub commit: Option<Commit<'static>>,
    pub message: String,
    /// The paths, statistics and diff under the message.
    pub changes: Changes,
}

impl Entry {
    /// Hands on the commit so far, and starts the next.
    pub fn start(&mut self, commit: Commit<'static>, out: &mut Output) {
        self.emit(out);
        self.commit = Some(commit);
    }

    pub fn add_line(&mut self, line: &str) {
        self.message.push_str(line);
        self.message.push('\n');
    }

    pub fn emit(&mut self, out: &mut Output) {
        let message = std::mem::take(&mut self.message);
        let is_listed = self.commit.is_some();
        let mut commit = self.commit.take().unwrap_or_default();
        let listed_paths = std::mem::take(&mut commit.paths);
        self.changes.move_into(&mut commit, out);
        if commit.paths.is_empty() {
            commit.paths = listed_paths;
        }
        commit.message = fields::message(message);
        if is_listed {
            out.commit(commit);
        }
    }

    /// Ends the file. A last line with no line break, before the last commit's message, is a cut.
    pub fn end(mut self, open_line: bool, out: &mut Output) -> Result<(), Problem> {
        if open_line && self.commit.is_some() && self.message.trim().is_empty() {
            return out.cut_short(out.tally.line);
        }
        self.emit(out);
        Ok(())
    }
}
