//! The forms in which a view can be exported.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Style {
    Text,
    Jsonl,
    Markdown,
    Csv,
    Notes,
    /// CSV with a byte-order mark and CRLF, which is what the page downloads.
    Spreadsheet,
}

impl Style {
    /// The styles that a user can name.
    pub const ALL: [Self; 5] = [
        Self::Text,
        Self::Jsonl,
        Self::Markdown,
        Self::Csv,
        Self::Notes,
    ];

    /// The word for it after `--format`.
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
            Self::Notes => ("notes", "Release notes", "md"),
            Self::Csv | Self::Spreadsheet => ("csv", "CSV", "csv"),
        }
    }
}
