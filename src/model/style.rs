//! The forms in which a view can be exported.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Style {
    Text,
    Jsonl,
    Markdown,
    Csv,
}

impl Style {
    pub const ALL: [Self; 4] = [Self::Text, Self::Jsonl, Self::Markdown, Self::Csv];

    /// As `--format` takes it.
    pub fn name(self) -> &'static str {
        self.described().0
    }

    pub fn label(self) -> &'static str {
        self.described().1
    }

    pub fn extension(self) -> &'static str {
        self.described().2
    }

    fn described(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Text => ("text", "Plain text", "txt"),
            Self::Jsonl => ("jsonl", "JSON Lines", "jsonl"),
            Self::Markdown => ("markdown", "Markdown", "md"),
            Self::Csv => ("csv", "CSV", "csv"),
        }
    }
}
