//! The table of formats, and the choice among them.
//!
//! A message or a diff can quote any format, but a quotation always starts below the start of the file
//! that holds it. So of the formats that find their own structure in a file, the one that starts first wins.

use model::repository_text;

use super::{
    bare_messages, build_mail, changes_text, git, github_notes,
    head::Head,
    jenkins,
    json::{self, Object, Shape},
    jujutsu, layout,
    margin::Margin,
    mbox, mercurial,
    output::{Evidence, Format},
    parser::Opened,
    perforce, subversion, xml,
};
use Reads::{Guess, Json, Lines, Prose, Text};

enum Reads {
    /// Knows its files by a header or markup of its own.
    Text(fn(&Head) -> Option<Opened>),
    /// Goes by the look of the lines, so it is tried only if no `Text` row knows the file.
    Guess(fn(&Head) -> Option<Opened>),
    /// A guess, for a line to each commit in any layout.
    Lines(fn(&Head) -> Option<Opened>),
    /// A guess, for text that has no separators between its commits.
    Prose(fn(&Head) -> Option<Opened>),
    /// Knows its objects, in a file that the row "JSON" has opened.
    Json(fn(&Object) -> bool, fn() -> Box<dyn Shape>),
}

/// The order counts among the guesses, and between `Text` rows that start on the same line.
#[rustfmt::skip]
const FORMATS: &[(&str, Reads)] = &[
    (repository_text::FORMAT,     Text(git::repository_text::open)),
    ("JSON",              Text(|head| json::open(head, claim))),
    ("Jenkins JSON",      Json(jenkins::api::claims, json::boxed::<jenkins::api::Builds>)),
    ("Buildbot JSON",     Json(json::buildbot::claims, json::boxed::<json::buildbot::Changes>)),
    ("GitLab JSON",       Json(json::gitlab::claims, json::boxed::<json::gitlab::Commits>)),
    ("GitHub JSON",       Json(json::github::claims, json::boxed::<json::github::Commits>)),
    ("JSON Lines",        Json(json::rows::claims, json::boxed::<json::rows::Rows>)),
    ("JSON list",         Json(json::any_list::claims, json::boxed::<json::any_list::AnyList>)),
    ("Subversion XML",    Text(xml::open_subversion)),
    ("XML changelog",     Text(xml::open)),
    ("Jenkins HTML",      Text(jenkins::html::open)),
    ("Jenkins HTML",      Text(jenkins::archive::open)),
    ("Patches",           Text(mbox::open_series)),
    ("Jenkins mail",      Text(build_mail::open_jenkins)),
    ("Buildbot mail",     Text(build_mail::open_buildbot)),
    ("Mercurial patches", Text(mercurial::open_patches)),
    ("Jenkins changelog", Text(git::log::open_changelog)),
    ("git log",           Text(git::log::open)),
    ("git log",           Text(git::oneline::open_signed)),
    ("git shortlog",      Text(git::groups::open_shortlog)),
    ("Submodule log",     Text(git::groups::open_submodules)),
    ("Mercurial log",     Text(mercurial::open_log)),
    ("Subversion log",    Text(subversion::open)),
    ("Perforce log",      Text(perforce::open)),
    ("Jujutsu log",       Text(jujutsu::open)),
    ("Jenkins text",      Text(jenkins::builds::open)),
    ("Jenkins text",      Text(jenkins::text::open)),
    ("GitHub notes",      Text(github_notes::open)),
    ("Table",             Text(layout::table::open)),
    ("Patches",           Guess(mbox::open)),
    ("Jenkins text",      Guess(jenkins::cards::open)),
    ("One-line list",     Guess(layout::open_with_hashes)),
    ("One-line list",     Lines(layout::open)),
    ("git log",           Guess(git::oneline::open)),
    ("Changes text",      Prose(changes_text::open)),
];

/// `None` if no format knows the file.
pub fn open(head: &Head) -> Option<(Format, Opened)> {
    let own = by_structure(head);
    let starts_above = |margin: &Margin| own.as_ref().is_some_and(|own| own.1.start < margin.start);
    let quotation = Margin::quotation(head).filter(|margin| !starts_above(margin));
    (quotation.and_then(|margin| open_inside(margin, head)))
        .or(own)
        .or_else(|| by_looks(head))
        .or_else(|| open_inside(Margin::indent(head)?, head))
}

pub fn open_as_messages() -> (Format, Opened) {
    let format = Format {
        name: "Bare messages",
        evidence: Evidence::Prose,
    };
    (format, bare_messages::open())
}

fn by_structure(head: &Head) -> Option<(Format, Opened)> {
    // If a format starts above the heading "Changes", that is only a line of a message.
    let above_heading = head.heading.and_then(|heading| {
        by_structure(&head.without_heading()).filter(|found| found.1.start < head.offset(heading))
    });
    if above_heading.is_some() {
        return above_heading;
    }
    let mut first: Option<(Format, Opened)> = None;
    for (name, reads) in FORMATS {
        let Text(open) = reads else { continue };
        let Some(opened) = open(head).filter(|opened| !head.is_in_diff(opened.start)) else {
            continue;
        };
        if opened.start <= head.offset(0) {
            return Some((reads.format(name), opened));
        } else if first.as_ref().is_none_or(|(_, it)| opened.start < it.start) {
            first = Some((reads.format(name), opened));
        }
    }
    first
}

fn by_looks(head: &Head) -> Option<(Format, Opened)> {
    FORMATS.iter().find_map(|(name, reads)| match reads {
        Guess(open) | Lines(open) | Prose(open) => {
            let opened = open(head).filter(|opened| !head.is_in_diff(opened.start))?;
            Some((reads.format(name), opened))
        }
        Text(_) | Json(..) => None,
    })
}

fn open_inside(margin: Margin, head: &Head) -> Option<(Format, Opened)> {
    let text = margin.text(head);
    let inner = Head::new(&text, head.whole);
    let (format, opened) = by_structure(&inner).or_else(|| by_looks(&inner))?;
    Some((format, margin.around(opened, head, &text)))
}

/// The format that an object belongs to, and a reader for it.
fn claim(object: &Object) -> Option<(Format, Box<dyn Shape>)> {
    FORMATS.iter().find_map(|(name, reads)| match reads {
        Json(claims, open) if claims(object) => Some((reads.format(name), open())),
        _ => None,
    })
}

impl Reads {
    fn format(&self, name: &'static str) -> Format {
        let evidence = match self {
            Text(_) | Json(..) => Evidence::Structure,
            Guess(_) => Evidence::Facts,
            Lines(_) => Evidence::Looks,
            Prose(_) => Evidence::Prose,
        };
        Format { name, evidence }
    }
}
