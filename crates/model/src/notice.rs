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

/// How a file that was refused only for its looks can still be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WayOut {
    /// The user can insist that it is a list.
    ReadAnyway,
    /// The user is asked whether it is a list or a log.
    SayWhich,
}

/// What is wrong, without the name of the file. `about` adds that.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    pub severity: Severity,
    /// Counted from 1.
    pub line: Option<u64>,
    /// Whole sentences: what is wrong, then what to do.
    pub cause: String,
    pub way_out: Option<WayOut>,
    /// Commits are missing from the list because of it.
    pub leaves_gap: bool,
}

impl Problem {
    pub fn new(severity: Severity, cause: impl Into<String>) -> Self {
        Self {
            severity,
            line: None,
            cause: cause.into(),
            way_out: None,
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

    pub fn about(self, topic: impl Into<Topic>) -> Notice {
        Notice {
            about: topic.into(),
            problem: self,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Notice {
    pub about: Topic,
    pub problem: Problem,
}

/// What a notice is about. A notice is withdrawn by its topic, once that is no longer in trouble.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Topic {
    /// A file or a URL, by its name.
    Named(String),
    Link,
    Storage,
}

impl<Name: Into<String>> From<Name> for Topic {
    fn from(name: Name) -> Self {
        Self::Named(name.into())
    }
}

impl fmt::Display for Topic {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Named(name) => name,
            Self::Link => "Link",
            Self::Storage => "Storage",
        })
    }
}

impl Notice {
    pub fn place(&self) -> String {
        match self.problem.line {
            Some(line) => format!("{}, line {line}", self.about),
            None => self.about.to_string(),
        }
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}: {}", self.place(), self.problem.cause)
    }
}
