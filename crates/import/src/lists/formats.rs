//! The table of formats. A file is read as the first one that knows it.

use super::{
    bare_messages, build_mail, changes_text, git,
    head::Head,
    jenkins,
    json::{self, Object, Shape},
    jujutsu, layout,
    margin::Margin,
    mbox, mercurial,
    output::Format,
    parser::Opened,
    perforce, subversion, xml,
};
use Reads::{Json, Prose, Text};

enum Reads {
    /// Knows its files by how they start.
    Text(fn(&Head) -> Option<Opened>),
    /// The same, for text that has no separators between its commits.
    Prose(fn(&Head) -> Option<Opened>),
    /// Knows its objects, in a file that the row "JSON" has opened.
    Json(fn(&Object) -> bool, fn() -> Box<dyn Shape>),
}

/// Formats with sure signs come first, and those that take almost anything come last.
#[rustfmt::skip]
const FORMATS: &[(&str, Reads)] = &[
    ("JSON",              Text(|head| json::open(head, claim))),
    ("Jenkins JSON",      Json(jenkins::api::claims, json::boxed::<jenkins::api::Builds>)),
    ("Buildbot JSON",     Json(json::buildbot::claims, json::boxed::<json::buildbot::Changes>)),
    ("GitLab JSON",       Json(json::gitlab::claims, json::boxed::<json::gitlab::Commits>)),
    ("GitHub JSON",       Json(json::github::claims, json::boxed::<json::github::Commits>)),
    ("JSON Lines",        Json(json::rows::claims, json::boxed::<json::rows::Rows>)),
    ("JSON list",         Json(json::any_list::claims, json::boxed::<json::any_list::AnyList>)),
    ("Jenkins HTML",      Text(jenkins::html::open)),
    ("Jenkins HTML",      Text(jenkins::archive::open)),
    ("Subversion XML",    Text(xml::open_subversion)),
    ("XML changelog",     Text(xml::open)),
    ("Jenkins mail",      Text(build_mail::open_jenkins)),
    ("Buildbot mail",     Text(build_mail::open_buildbot)),
    ("Patches",           Text(mbox::open)),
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
    ("Jenkins text",      Text(jenkins::cards::open)),
    ("Table",             Text(layout::table::open)),
    ("One-line list",     Text(layout::open)),
    ("git log",           Text(git::oneline::open)),
    ("Changes text",      Prose(changes_text::open)),
];

/// `None` if no format knows the file.
pub fn open(head: &Head) -> Option<(Format, Opened)> {
    let quoted = Margin::quotation(head).and_then(|margin| open_inside(margin, head));
    quoted
        .or_else(|| open_as_it_is(head))
        .or_else(|| open_inside(Margin::indent(head)?, head))
}

pub fn open_as_messages() -> (Format, Opened) {
    let format = Format {
        name: "Bare messages",
        guesses_boundaries: true,
    };
    (format, bare_messages::open())
}

fn open_as_it_is(head: &Head) -> Option<(Format, Opened)> {
    FORMATS.iter().find_map(|(name, reads)| match reads {
        Text(open) | Prose(open) => Some((reads.format(name), open(head)?)),
        Json(..) => None,
    })
}

fn open_inside(margin: Margin, head: &Head) -> Option<(Format, Opened)> {
    let text = margin.text(head);
    let (format, opened) = open_as_it_is(&Head::new(&text, head.whole))?;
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
        Format {
            name,
            guesses_boundaries: matches!(self, Prose(_)),
        }
    }
}
