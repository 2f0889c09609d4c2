//! What a log was found to say.

pub use model::LogLine as Line;

use super::{draft::shorten, look::is_alarming, places::without_folders};

pub const GAP: &str = "…";

/// A log's failures. The likeliest to be why the build failed is first, and the rest are in the
/// order in which they happened.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Log {
    /// Empty when the log holds nothing but progress and passing tests.
    pub failures: Vec<Failure>,
    /// How many more failures there were than could be kept.
    pub left_out: usize,
    pub line_count: u32,
    pub outcome: Outcome,
    /// A reader knows one of the failures for an error, where the rest may be warnings or guesses.
    pub has_errors: bool,
    /// It is a JUnit report, and no console log.
    pub is_report: bool,
    /// The tests that passed on a retry, each with the line that says so.
    pub flaky: Vec<Failure>,
    /// The best of the candidates that weren't chosen, in case the failures turn out to be noise.
    pub spares: Vec<Failure>,
}

/// What the CI system says of the job.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Outcome {
    #[default]
    Unsaid,
    Passed,
    /// With the line that says so. It is only ever matched, and is not masked.
    Failed(String),
}

/// One thing that went wrong: a file that didn't compile, a link, a test or a crash.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// One line, for choosing among several failures.
    pub title: String,
    pub tool: Tool,
    /// Its whole output.
    pub lines: Vec<Line>,
    /// The few lines to show. A line that reads [`GAP`] stands for those left out, and has the number of the first.
    pub excerpt: Vec<Line>,
    /// The three or four lines that say most, beside the test's name. They needn't be neighbours.
    pub key_lines: Vec<Line>,
    /// In the order in which the lines name them.
    pub places: Vec<Place>,
    /// The failing tests, as their runner spells them.
    pub tests: Vec<String>,
}

impl Failure {
    /// No reader knew its lines.
    pub fn is_guess(&self) -> bool {
        self.tool == Tool::Unknown
    }

    /// For a guess that has lost some of its lines.
    pub(crate) fn retitle(&mut self) {
        let mut lines = self.lines.iter().map(|line| line.text.trim());
        let headline = lines
            .clone()
            .find(|line| is_alarming(line))
            .or(lines.next());
        self.title = shorten(&without_folders(headline.unwrap_or_default()));
    }
}

/// A file that a failure names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// With `/` between its parts, and no drive, `.` or `..`. It may start above the repository's
    /// root or below it, so compare paths from their ends. MSVC prints them in lower case.
    pub path: String,
    pub line: Option<u32>,
    pub role: Role,
    /// The [`Line::number`] of the line that names it.
    pub log_line: u32,
}

/// Why a failure names a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Error,
    Warning,
    /// A declaration, macro or template that has a part in the error.
    Note,
    /// It includes the file with the error, or holds the function that the error was inlined into.
    IncludedFrom,
    /// Depth 0 is the innermost call.
    Frame {
        depth: u32,
    },
    /// The file of a failing test.
    Test,
    /// What was being built or linked. `a.c.o` is given as `a.c`, but `a.o` as it is.
    Target,
    /// Any other path, such as a header that wasn't found.
    Mention,
}

/// The family of tools that reported a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    /// GCC, Clang, and the many tools that copy their layout.
    Compiler,
    Msvc,
    Linker,
    /// Make, Ninja, CMake and the like.
    Build,
    Rust,
    Go,
    Java,
    Python,
    TypeScript,
    JavaScript,
    Ruby,
    DotNet,
    /// A linter or a formatter.
    Linter,
    /// The shell, which couldn't start a program or saw it killed.
    Shell,
    Lit,
    GoogleTest,
    CTest,
    Sanitizer,
    /// A failed assertion, a signal or a debugger's stack.
    Crash,
    JUnit,
    /// A test runner that has no reader of its own.
    Tests,
    /// No reader knew the output, so only its words and paths can be used.
    Unknown,
}

#[cfg(test)]
impl Tool {
    /// As it is written in the samples' expected readings.
    pub fn name(self) -> &'static str {
        match self {
            Self::Compiler => "Compiler",
            Self::Msvc => "MSVC",
            Self::Linker => "Linker",
            Self::Build => "Build",
            Self::Rust => "Rust",
            Self::Go => "Go",
            Self::Java => "Java",
            Self::Python => "Python",
            Self::TypeScript => "TypeScript",
            Self::JavaScript => "JavaScript",
            Self::Ruby => "Ruby",
            Self::DotNet => ".NET",
            Self::Linter => "Linter",
            Self::Shell => "Shell",
            Self::Lit => "lit",
            Self::GoogleTest => "GoogleTest",
            Self::CTest => "CTest",
            Self::Sanitizer => "Sanitizer",
            Self::Crash => "Crash",
            Self::JUnit => "JUnit",
            Self::Tests => "Tests",
            Self::Unknown => "Unknown tool",
        }
    }
}
