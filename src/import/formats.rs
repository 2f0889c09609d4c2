//! The table of formats. A file is read as the first one that knows it.

use super::head::Head;
use super::parser::Opened;
use super::*;

enum Reads {
    /// Knows its files by how they start.
    Text(fn(&Head) -> Option<Opened>),
    /// The same, for text that has no separators.
    Prose(fn(&Head) -> Option<Opened>),
}

use Reads::{Prose, Text};

const FORMATS: &[(&str, Reads)] = &[
    ("Jenkins changelog", Text(git::log::open_changelog)),
    ("git log", Text(git::log::open)),
    ("git log", Text(git::oneline::open)),
    ("Changes text", Prose(changes_text::open)),
];

const NO_FORMAT: Format = Format {
    name: "Bare messages",
    guesses_boundaries: true,
};

pub fn open(head: &Head) -> (Format, Opened) {
    let known = FORMATS.iter().find_map(|(name, reads)| {
        let (Text(open) | Prose(open)) = reads;
        let format = Format {
            name,
            guesses_boundaries: matches!(reads, Prose(_)),
        };
        Some((format, open(head)?))
    });
    known.unwrap_or_else(|| (NO_FORMAT, bare_messages::open()))
}
