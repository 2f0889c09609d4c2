//! Decides which further lines belong to the newest failure.

use crate::failure::{
    draft::{Draft, Strength},
    found::Tool,
    held::Held,
    readers::{LineRole, Reading},
};

/// How many unknown lines may follow a compiler's message, and a test's or a crash's.
const SHORT_TAIL: u32 = 12;
pub const LONG_TAIL: u32 = 60;
/// A parallel build writes progress into the middle of an error, which resumes within this many lines.
const LONGEST_GAP: u32 = 10;

/// The newest failure, which may still grow.
pub struct Open {
    pub draft: Draft,
    /// The number of its last line that a reader knows.
    pub last_known: u32,
    /// The number of its last line.
    pub last: u32,
    /// Noise has come since its last line.
    pub interrupted: bool,
    /// It is the output of the running test.
    pub under_test: bool,
}

impl Open {
    /// A test or a step holds whatever errors its output has.
    pub fn is_container(&self) -> bool {
        self.under_test || matches!(self.draft.opener, LineRole::Test | LineRole::Step)
    }

    pub fn takes_unknown(&self, number: u32) -> bool {
        let tail = match self.draft.tool {
            _ if self.draft.opener == LineRole::Listed => 0,
            _ if self.is_container() => LONG_TAIL,
            Tool::Crash | Tool::Sanitizer => LONG_TAIL,
            _ => SHORT_TAIL,
        };
        !self.interrupted && number.saturating_sub(self.last_known) <= tail
    }

    /// A shell's trace starts with a plus, and so does half of an assertion's diff.
    pub fn is_in_diff(&self, number: u32) -> bool {
        let is_test =
            self.under_test || self.draft.opener == LineRole::Test && self.draft.tool != Tool::Lit;
        let mut recent = self.draft.lines.iter().rev().take(LONG_TAIL as usize);
        self.takes_unknown(number) && (is_test || recent.any(|line| line.text.starts_with('-')))
    }

    /// Whether it is a bare stack, such as a test prints when it provokes an error on purpose.
    pub fn is_stray_stack(&self) -> bool {
        let is_runtime = matches!(
            self.draft.tool,
            Tool::JavaScript | Tool::Python | Tool::Unknown
        );
        is_runtime
            && !self.interrupted
            && !self.is_container()
            && self.draft.opener != LineRole::Listed
            && self.draft.file.is_none()
    }

    /// What lit quotes of a test's output may hold another runner's progress.
    pub fn is_quoting(&self) -> bool {
        self.draft.tool == Tool::Lit && !self.interrupted
    }

    /// Whether a line that names a failing test belongs to this failure, and doesn't start another.
    pub fn is_named_by(&self, line: &Held, reading: Reading) -> bool {
        let draft = &self.draft;
        let is_unnamed = draft.opener == LineRole::Error && draft.tool == Tool::GoogleTest;
        // Vitest lists the tests that failed in the same way above their one error.
        let is_vitest = |line: &Held| line.text.trim_start().starts_with("FAIL ");
        let shares_error = is_vitest(line)
            && draft
                .lines
                .iter()
                .all(|it| it.names_test() && is_vitest(it));
        self.under_test
            || (!self.interrupted && (is_unnamed || shares_error))
            || (self.is_quoting() && reading.tool != Tool::Lit)
    }

    pub fn is_near(&self, number: u32, waiting: usize) -> bool {
        self.draft.opener != LineRole::Listed
            && number.saturating_sub(self.last) <= LONGEST_GAP + waiting as u32
    }

    /// Whether an error or a warning is more of this failure, and not the start of another.
    pub fn continues_with(&self, reading: Reading, file: Option<&str>) -> bool {
        use Tool::{
            Compiler, Crash, Go, Java, JavaScript, Linker, Linter, Msvc, Python, Sanitizer,
        };
        let draft = &self.draft;
        if self.under_test || (self.is_container() && !self.interrupted) {
            return true;
        }
        if file.is_some() && file == draft.file.as_deref() && !self.is_container() {
            return true;
        }
        // Each of rustc's errors has its place on the next line, and so starts as a vague one.
        let is_vague = reading.line_role == LineRole::Vague || draft.strength == Strength::Vague;
        !self.interrupted
            && match (draft.tool, reading.tool) {
                _ if (reading.line_role == LineRole::Warning)
                    != (draft.strength == Strength::Warning) =>
                {
                    false
                }
                _ if is_vague && draft.tool != Tool::Rust => true,
                (Crash | Sanitizer, Crash | Sanitizer) | (Linker, Linker) => true,
                (Compiler | Go | Java | JavaScript | Linter | Msvc | Python, _)
                    if file.is_none() =>
                {
                    draft.tool == reading.tool
                }
                _ => false,
            }
    }
}
