//! The table of readers, one for each family of tools. A reader is a list of rules, each of which
//! knows one kind of line. The first rule that matches a line says what the line is.

mod compilers;
mod crashes;
mod languages;
mod linters;
mod noise;
mod runners;

use std::sync::LazyLock;

use regex::bytes::{RegexSet, RegexSetBuilder};

use super::found::Tool;
use crate::pattern::Pattern;

/// Noise comes early, since a passing test may well have "error" in its name. Only retries come before it, since
/// they look like progress. The layout of GCC comes late, since other tools add to it.
#[rustfmt::skip]
static READERS: &[(Tool, &[Rule])] = &[
    (Tool::Tests,      &runners::RETRIES),
    (Tool::Unknown,    &noise::NOISE),
    (Tool::Tests,      &runners::MOZILLA),
    (Tool::Compiler,   &compilers::EXCERPTS),
    (Tool::Lit,        &runners::LIT),
    (Tool::GoogleTest, &runners::GOOGLE_TEST),
    (Tool::CTest,      &runners::CTEST),
    (Tool::Rust,       &languages::RUST),
    (Tool::Go,         &languages::GO),
    (Tool::Java,       &languages::JAVA),
    (Tool::TypeScript, &languages::TYPESCRIPT),
    (Tool::JavaScript, &languages::JAVASCRIPT),
    (Tool::Python,     &languages::PYTHON),
    (Tool::Ruby,       &languages::RUBY),
    (Tool::DotNet,     &languages::DOT_NET),
    (Tool::Sanitizer,  &crashes::SANITIZERS),
    (Tool::Linker,     &compilers::LINKERS),
    (Tool::Msvc,       &compilers::MSVC),
    (Tool::Build,      &compilers::BUILD_TOOLS),
    (Tool::Linter,     &linters::LINTERS),
    (Tool::Compiler,   &compilers::GCC_AND_CLANG),
    (Tool::Crash,      &crashes::CRASHES),
    (Tool::Tests,      &runners::OTHERS),
    (Tool::Shell,      &crashes::SHELL),
    (Tool::Unknown,    &compilers::UNPLACED),
];

/// What a line does in a log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineRole {
    /// Progress, or anything else that says nothing of a failure.
    Noise,
    /// A command that the build echoes.
    Command,
    /// Says that the build or a step has ended, and nothing of why.
    Verdict,
    /// A test starts.
    Begins,
    /// A test that was seen to start has passed, so whatever it printed was expected. If its groups
    /// capture a name, an earlier failure of that test no longer counts.
    Passed,
    /// A test has passed, in a runner that doesn't say when one starts.
    Ticked,
    /// Names a test that passed when it was tried again. Its groups capture the name.
    Recovered,
    /// Names a test that has failed, and is about to be tried again. Its groups capture the name.
    Retried,
    /// Stands above a numbered list of failing tests.
    FailuresHeading,
    /// Stands above a list of tests that passed when they were tried again.
    FlakyHeading,
    /// Stands above any other numbered list of tests.
    OtherHeading,
    /// An item of a numbered list, which names a failing test if its heading says so.
    Numbered,

    /// Comes before the error that it belongs to, as "In file included from" does.
    Lead,
    /// Names a step that failed, and is followed by that step's output.
    Step,
    /// Names a failing test, next to that test's output. Its groups capture the name.
    Test,
    /// Names a failing test in a summary. Its groups capture the name.
    Listed,
    Error,
    /// An error with no place and from no known tool, which a healthy build may print too.
    Vague,
    Warning,

    Note,
    /// Gives the place or the cause of the error above it.
    Detail,
    /// Source code, or the marks under it.
    Excerpt,
    Frame,
}

impl LineRole {
    /// Whether such a line may say something of a failure.
    pub fn is_telling(self) -> bool {
        use LineRole::*;
        matches!(
            self,
            Lead | Step | Test | Listed | Error | Vague | Warning | Note | Detail | Excerpt | Frame
        )
    }
}

pub struct Rule {
    line_role: LineRole,
    /// The pattern is tried only on lines that hold one of these, which makes a scan quick. One that
    /// begins with `^` must start the line. With none, the pattern is tried on every line.
    needles: &'static [&'static str],
    /// Sees the line without its indentation.
    pattern: Pattern,
}

const fn rule(
    line_role: LineRole,
    needles: &'static [&'static str],
    pattern: &'static str,
) -> Rule {
    Rule {
        line_role,
        needles,
        pattern: Pattern::new(pattern),
    }
}

/// A rule's judgement of a line.
#[derive(Clone, Copy)]
pub struct Reading {
    pub tool: Tool,
    pub line_role: LineRole,
    pattern: &'static Pattern,
}

impl Reading {
    pub fn with_role(self, line_role: LineRole) -> Self {
        Self { line_role, ..self }
    }

    /// The test that the line names. Several groups are its parts, from the innermost out.
    pub fn test_name(&self, line: &str) -> Option<String> {
        if !matches!(
            self.line_role,
            LineRole::Test
                | LineRole::Listed
                | LineRole::Begins
                | LineRole::Passed
                | LineRole::Recovered
                | LineRole::Retried
        ) {
            return None;
        }
        let mut parts = self.pattern.groups(line.trim_start());
        parts.reverse();
        parts.dedup_by(|inner, outer| outer.ends_with(*inner));
        (!parts.is_empty()).then(|| parts.join("."))
    }
}

/// The reading of a line that is nothing but the name of a test that has failed.
pub fn test_title(tool: Tool) -> Reading {
    static WHOLE: Pattern = Pattern::new(r"(.+)");
    Reading {
        tool,
        line_role: LineRole::Test,
        pattern: &WHOLE,
    }
}

/// The test that a line names below a heading, if it names one.
pub fn listed_name(line: &str) -> Option<String> {
    // These are Surefire and Playwright.
    static NAME: Pattern = Pattern::new(
        r"^\[WARNING\]\s([\w$.]+) | (\S+:\d+:\d+\s\xE2\x80\xBA\s.*?)(?:\s(?:\xE2\x94\x80)+)?$",
    );
    NAME.groups(line).first().map(|&name| name.to_owned())
}

/// Finds the few rules that could match a line.
struct Index {
    unconditional: Vec<Reading>,
    conditional: Vec<Reading>,
    /// The needles of each conditional rule.
    needles: RegexSet,
}

static INDEX: LazyLock<Index> = LazyLock::new(|| {
    let (mut unconditional, mut conditional, mut needles) = (Vec::new(), Vec::new(), Vec::new());
    for &(tool, rules) in READERS {
        for rule in rules {
            let reading = Reading {
                tool,
                line_role: rule.line_role,
                pattern: &rule.pattern,
            };
            if rule.needles.is_empty() {
                unconditional.push(reading);
            } else {
                conditional.push(reading);
                let literals = rule.needles.iter().map(|needle| literal(needle));
                needles.push(literals.collect::<Vec<_>>().join("|"));
            }
        }
    }
    let needles = RegexSetBuilder::new(needles)
        .dfa_size_limit(8 << 20)
        .build();
    Index {
        unconditional,
        conditional,
        needles: needles.expect("the needles are escaped"),
    }
});

fn literal(needle: &str) -> String {
    match needle.strip_prefix('^') {
        Some(start) => format!("^{}", regex::escape(start)),
        None => regex::escape(needle),
    }
}

/// What a cleaned line is, if any reader knows.
pub fn read(line: &str) -> Option<Reading> {
    let (index, line) = (&*INDEX, line.trim_start());
    let matches = |reading: &Reading| reading.pattern.matches(line);
    let conditional = || {
        let candidates = index.needles.matches(line.as_bytes()).into_iter();
        candidates.map(|rule| index.conditional[rule]).find(matches)
    };
    // Most of a long log ends at the first step.
    match index.unconditional.iter().copied().find(matches) {
        Some(noise) if runners::is_retry(line) => conditional().or(Some(noise)),
        found => found.or_else(conditional),
    }
}

#[cfg(test)]
mod tests {
    use super::INDEX;

    #[test]
    fn every_pattern_compiles_and_none_matches_an_ordinary_sentence() {
        let mut readings = INDEX.unconditional.iter().chain(&INDEX.conditional);
        assert!(!readings.any(|reading| reading.pattern.matches("The weather is fine.")));
    }
}
