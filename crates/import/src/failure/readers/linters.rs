//! Linters and formatters, whose complaints seldom have the word "error".

use super::{
    LineRole::{Error, Lead, Warning},
    Rule, rule,
};

#[rustfmt::skip]
pub static LINTERS: [Rule; 5] = [
    // A place and a rule's code, as from flake8, Ruff, Pylint, RuboCop and markdownlint.
    rule(Error, &[":"], r"^\S+\.\w+:\s?\d+(?::\d+)?:?\s(?:[A-Z]{1,5}\d{3,4}\b|[CWEF]:\s)"),
    // ESLint and stylelint put the file on a line above.
    rule(Lead, &["^/", ":\\"], r"^(?:/|[A-Z]:\\)[^\s:]+\.(?:[cm]?[jt]sx?|vue|svelte)$"),
    rule(Error, &["  error  ", "  ✖  "], r"^\d+:\d+\s+(?:error|\xE2\x9C\x96)\s\s"),
    rule(Warning, &["  warning  "], r"^\d+:\d+\s+warning\s\s"),
    // Prettier, Black, Ruff, rustfmt and isort.
    rule(Error, &["^[warn] ", "ould reformat", "^Diff in ", "incorrectly sorted"], r"
        ^\[warn\]\s(?:[\w./\\@\[\]()-]+\.[a-z]+$|Code\sstyle\sissues) | ^[Ww]ould\sreformat:?\s | ^Diff\sin\s\S+(?:\sat\sline\s|:)\d+
      | Imports\sare\sincorrectly\ssorted"),
];
