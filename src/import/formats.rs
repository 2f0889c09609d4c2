//! The table of formats. A file is read as the first one that knows it.

use super::head::Head;
use super::json::{self, Object, Shape};
use super::parser::Opened;
use super::{Format, bare_messages, changes_text, git, jenkins, mbox, subversion};

enum Reads {
    /// Knows its files by how they start.
    Text(fn(&Head) -> Option<Opened>),
    /// The same, for text that has no separators.
    Prose(fn(&Head) -> Option<Opened>),
    /// Knows its objects, in a file that the row "JSON" has opened.
    Json(fn(&Object) -> bool, fn() -> Box<dyn Shape>),
}

use Reads::{Json, Prose, Text};

#[rustfmt::skip]
const FORMATS: &[(&str, Reads)] = &[
    ("JSON",              Text(json::open)),
    ("Jenkins JSON",      Json(jenkins::api::claims, json::boxed::<jenkins::api::Builds>)),
    ("Buildbot JSON",     Json(json::buildbot::claims, json::boxed::<json::buildbot::Changes>)),
    ("GitLab JSON",       Json(json::gitlab::claims, json::boxed::<json::gitlab::Commits>)),
    ("GitHub JSON",       Json(json::github::claims, json::boxed::<json::github::Commits>)),
    ("JSON Lines",        Json(json::rows::claims, json::boxed::<json::rows::Rows>)),
    ("Jenkins HTML",      Text(jenkins::html::open)),
    ("Jenkins HTML",      Text(jenkins::archive::open)),
    ("Subversion XML",    Text(subversion::open)),
    ("Patches",           Text(mbox::open)),
    ("Jenkins changelog", Text(git::log::open_changelog)),
    ("git log",           Text(git::log::open)),
    ("git log",           Text(git::oneline::open)),
    ("Jenkins text",      Text(jenkins::text::open)),
    ("Jenkins text",      Text(jenkins::cards::open)),
    ("Changes text",      Prose(changes_text::open)),
];

const NO_FORMAT: Format = Format {
    name: "Bare messages",
    guesses_boundaries: true,
};

pub fn open(head: &Head) -> (Format, Opened) {
    let known = FORMATS.iter().find_map(|(name, reads)| match reads {
        Text(open) | Prose(open) => Some((reads.format(name), open(head)?)),
        Json(..) => None,
    });
    known.unwrap_or_else(|| (NO_FORMAT, bare_messages::open()))
}

/// The format that an object belongs to, and a reader for it.
pub fn claim(object: &Object) -> Option<(Format, Box<dyn Shape>)> {
    FORMATS.iter().find_map(|(name, reads)| match reads {
        Json(claims, open) if claims(object) => Some((reads.format(name), open())),
        _ => None,
    })
}

impl Reads {
    fn format(&self, name: &'static str) -> Format {
        Format {
            name,
            guesses_boundaries: matches!(self, Prose(_)),
        }
    }
}
