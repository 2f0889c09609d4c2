//! A commit's diff on its way in. What an editor or a clipboard did to its lines is undone here.

use model::{
    diff::{Built, DiffBuilder, submodule_path},
    text::AnyOf,
};

use crate::lists::{
    fields::{NO_BREAK_SPACE, plain_spaces},
    output::Output,
};

/// A tool wrote the diff's first line, so anything odd in it, such as a `\r`, was added to every line on
/// the way here. Only that is undone: the changed files' own trailing spaces and CRLFs are kept.
#[derive(Default)]
pub struct DiffReader {
    builder: DiffBuilder,
    state: State,
}

#[derive(Default)]
struct State {
    lines: usize,
    /// What each line has gained at its end, such as a `\r`.
    padding: String,
    has_no_break_spaces: bool,
    /// A blank line was put under every line.
    is_double_spaced: bool,
    has_broken_hunk: bool,
}

impl DiffReader {
    pub fn has_begun(&self) -> bool {
        self.state.lines > 0
    }

    /// Whether the line goes on with a hunk, and so can't start a commit whatever it looks like.
    pub fn continues_with(&self, line: &str) -> bool {
        let is_blank = || self.has_begun() && line.trim_end().is_empty();
        (self.builder.expects_line() && line.starts_with([' ', '+', '-', '\\', NO_BREAK_SPACE]))
            || is_blank()
    }

    /// `line` is as the file has it, without its `\n`.
    pub fn push(&mut self, line: &str) {
        let state = &mut self.state;
        state.lines += 1;
        if state.lines == 1 {
            let bare = line.trim_end_matches([' ', '\r', NO_BREAK_SPACE]);
            line[bare.len()..].clone_into(&mut state.padding);
            state.has_no_break_spaces = bare.contains(NO_BREAK_SPACE) && !bare.contains(' ');
        }
        state.is_double_spaced |= state.lines == 2 && line.trim_end().is_empty();
        if state.is_double_spaced && state.lines.is_multiple_of(2) && line.trim_end().is_empty() {
            return;
        }
        let line = line.strip_suffix(&*state.padding).unwrap_or(line);
        let is_whole = match state.has_no_break_spaces || line.starts_with(NO_BREAK_SPACE) {
            true => self.builder.push(&plain_spaces(line)),
            false => self.builder.push(line),
        };
        state.has_broken_hunk |= !is_whole;
    }

    /// The reader is then ready for the next commit's diff.
    pub fn finish(&mut self, out: &mut Output) -> Option<Built> {
        if std::mem::take(&mut self.state).has_broken_hunk {
            out.inform(
                "Parts of some diffs can't be read, and were left out. That happens when long lines \
                 are wrapped, and with --word-diff.",
            );
        }
        self.builder.finish()
    }
}

/// Whether git's diff of a commit starts on this line.
pub fn starts_git_diff(line: &str) -> bool {
    let starts = ["diff --git ", "diff --cc ", "diff --combined "];
    line.starts_with("diff") && plain_spaces(line).starts_with_any(&starts)
        || submodule_path(line).is_some()
}
