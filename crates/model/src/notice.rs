//! What the user is told when a file, or a part of one, can't be taken as it is.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Severity {
    /// Nothing is wrong, as with a build that had no changes.
    Info,
    /// The commits are there, but some are missing or changed.
    Warning,
    /// Nothing was taken from the file.
    Error,
}

/// What is wrong, without the name of the file. `about` adds that.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    pub severity: Severity,
    /// Counted from 1.
    pub line: Option<u64>,
    /// Whole sentences: what is wrong, then what to do.
    pub cause: String,
    /// The file was refused only for how it looks, and could be read as bare messages.
    pub can_read_anyway: bool,
    /// Commits are missing from the list because of it.
    pub leaves_gap: bool,
}

impl Problem {
    pub fn new(severity: Severity, cause: impl Into<String>) -> Self {
        Self {
            severity,
            line: None,
            cause: cause.into(),
            can_read_anyway: false,
            leaves_gap: false,
        }
    }

    pub fn error(cause: impl Into<String>) -> Self {
        Self::new(Severity::Error, cause)
    }

    /// A warning that commits are missing. It is kept in links and exports, and the list is called
    /// incomplete.
    pub fn gap(cause: impl Into<String>) -> Self {
        Self {
            leaves_gap: true,
            ..Self::new(Severity::Warning, cause)
        }
    }

    pub fn at_line(self, line: u64) -> Self {
        Self {
            line: Some(line),
            ..self
        }
    }

    pub fn about(self, name: impl Into<String>) -> Notice {
        Notice {
            about: name.into(),
            problem: self,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Notice {
    /// A file's name, or a word such as "Link".
    pub about: String,
    pub problem: Problem,
}

impl Notice {
    pub fn place(&self) -> String {
        match self.problem.line {
            Some(line) => format!("{}, line {line}", self.about),
            None => self.about.clone(),
        }
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}: {}", self.place(), self.problem.cause)
    }
}
