//! Answers "what is this file?" from its start. It goes by the file's own structure and never by its
//! name, nor by what a message or a diff in it quotes.

use std::fmt;

use infer::MatcherType;
use model::text::start_of;

use crate::{
    failure::{self, Seems},
    lists::{Format, Head, Opened, OtherText, formats, not_a_list},
};

const SAVED_FILE: &str = r#"{"changeline":"#;
/// This much of a file decides whether it is text.
const SAMPLE_BYTES: usize = 8192;

pub enum Identity {
    /// A list of changes, with the parser that reads it.
    List(Format, Opened),
    /// A build's console log or JUnit report.
    Log,
    /// Its text doesn't decide which of the two it is.
    ListOrLog,
    /// changeline's own file.
    Saved,
    OtherText(OtherText),
    Binary(Binary),
}

/// What the user has said of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReadAs {
    /// Nothing: its content decides.
    Detected,
    /// It is a list, so if it is in no known format it is bare messages.
    DetectedOrMessages,
    /// It is bare messages, whatever it looks like.
    Messages,
    /// It is a log, whatever it looks like.
    Log,
}

/// The start of a file's text.
pub struct Start {
    /// Its lines end in line feeds, and it is as long as it was in the file.
    pub text: String,
    pub lines_end_in_cr: bool,
    /// The file has no more than this.
    pub is_whole: bool,
    read_as: ReadAs,
}

impl Start {
    pub const BYTES: usize = 64 << 10;

    /// `text` is the whole file, or more than `BYTES` of it.
    pub fn new(text: &str, read_as: ReadAs) -> Self {
        let start = start_of(text, Self::BYTES);
        let lines_end_in_cr = !start.trim_end().contains('\n') && start.trim_end().contains('\r');
        Self {
            text: match lines_end_in_cr {
                true => start.replace('\r', "\n"),
                false => start.into(),
            },
            lines_end_in_cr,
            is_whole: start.len() == text.len(),
            read_as,
        }
    }

    /// `first_bytes` are those that the text was decoded from.
    pub fn identify(&self, first_bytes: &[u8]) -> Identity {
        let (text, may_refuse) = (&*self.text, self.read_as == ReadAs::Detected);
        let sample = start_of(text, SAMPLE_BYTES);
        if let Some(binary) = Binary::of(first_bytes, sample) {
            return Identity::Binary(binary);
        } else if text.starts_with(SAVED_FILE) {
            return Identity::Saved;
        } else if self.read_as == ReadAs::Log
            || may_refuse && failure::is_console(text, self.is_whole)
        {
            return Identity::Log;
        }
        if sample.contains('\0') {
            // Only a log may hold a NUL, since a build prints whatever its programs do.
            return match self.is_log_after_all() {
                true => Identity::Log,
                false => Identity::Binary(Binary(None)),
            };
        }
        let head = Head::new(text, self.is_whole);
        let known = (self.read_as != ReadAs::Messages)
            .then(|| formats::open(&head))
            .flatten();
        if may_refuse && let Some(other) = other_than_a_list(&head, known.as_ref().map(|it| it.0)) {
            return other;
        }
        let (format, opened) = known.unwrap_or_else(formats::open_as_messages);
        Identity::List(format, opened)
    }

    /// For one of a run's files, among which there may be others than logs. It gives `None` for one that is
    /// plainly something else, and `Some(false)` for one that only could be a log.
    pub fn is_plainly_log(text: &str) -> Option<bool> {
        let start = Self::new(text, ReadAs::Detected);
        match start.identify(&[]) {
            Identity::Log => Some(true),
            _ if start.is_log_after_all() => Some(true),
            Identity::List(format, _) => (!format.rules_out_a_log()).then_some(false),
            Identity::ListOrLog => Some(false),
            _ => None,
        }
    }

    /// For a file that has turned out to be no list. Only a parser can tell that of JSON, XML or HTML,
    /// and a JUnit report or a saved console page is one of those.
    pub fn is_log_after_all(&self) -> bool {
        self.read_as == ReadAs::Detected && failure::is_log(&self.text)
    }
}

/// Whether a file that starts with these bytes is a list, in a format that no log has.
pub fn is_plainly_a_list(bytes: &[u8]) -> bool {
    let start = Start::new(&String::from_utf8_lossy(bytes), ReadAs::Detected);
    let Identity::List(format, _) = start.identify(bytes) else {
        return false;
    };
    let is_changes_page = || Head::new(&start.text, start.is_whole).is_changes_page();
    (format.rules_out_a_log() || is_changes_page()) && !start.is_log_after_all()
}

/// What a text is, unless it is a list. `format` is the one that would read it.
fn other_than_a_list(head: &Head, format: Option<Format>) -> Option<Identity> {
    if format.is_some_and(Format::rules_out_a_log) || head.is_changes_page() {
        return None;
    }
    let other = format.is_none().then(|| not_a_list::recognise(head));
    match (failure::seems(head.text), other.flatten()) {
        // A diff can change a log, and a URL looks like a program's output.
        (_, Some(other @ (OtherText::Diff | OtherText::Url))) => Some(Identity::OtherText(other)),
        // A test runner's rule of equals signs looks like the line under a title.
        (Seems::Log, _) | (Seems::LikelyLog, None | Some(OtherText::Document)) => {
            Some(Identity::Log)
        }
        (_, Some(other)) => Some(Identity::OtherText(other)),
        (Seems::Either, None) => Some(Identity::ListOrLog),
        (Seems::NoLog, None) => None,
    }
}

/// A file that isn't text, with its type if that is known. It is shown as a name and some advice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Binary(Option<infer::Type>);

impl Binary {
    fn of(bytes: &[u8], text: &str) -> Option<Self> {
        // These two can pass for text. `infer` would find a PDF's mark anywhere, so it gets only the start.
        let document = infer::get(&bytes[..bytes.len().min(5)]);
        if document.is_some_and(|known| matches!(known.extension(), "pdf" | "rtf")) {
            return Some(Self(document));
        }
        // Some signatures are just letters, such as `BM`, so they name only what is plainly no text.
        let is_garbled = is_garbled(text);
        let is_odd = text.contains('\0') || text.starts_with(char::REPLACEMENT_CHARACTER);
        let known = infer::get(bytes).filter(|known| {
            known.matcher_type() != MatcherType::Text && known.extension() != "pdf"
        });
        (is_garbled || is_odd && known.is_some()).then_some(Self(known))
    }
}

/// Text in an old encoding has many replaced bytes too, but hardly any control characters.
fn is_garbled(text: &str) -> bool {
    let is_odd = |letter: char| letter.is_ascii_control() && !"\t\n\r\x0c\x1b".contains(letter);
    let all = text.chars().count();
    let controls = text.matches(is_odd).count();
    let replaced = text.matches(char::REPLACEMENT_CHARACTER).count();
    controls * 2 > all || (controls > 2 && (controls + replaced) * 3 > all)
}

impl fmt::Display for Binary {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Some(known) = self.0 else {
            return out.write_str(
                "a binary file. If it is text, save it again as UTF-8 (and run git log without -z).",
            );
        };
        match (known.matcher_type(), known.extension()) {
            (_, "gz") => return out.write_str("gzipped twice. Unpack it once."),
            (_, "pdf") => out.write_str("a PDF"),
            (_, "rtf") => out.write_str("a rich-text document"),
            (_, "sqlite") => out.write_str("a database"),
            (_, "jpg") => out.write_str("a JPEG picture"),
            (MatcherType::Archive, ending) => {
                return write!(
                    out,
                    "a {ending} archive. Unpack it first; only gzip, and a zip of logs, are read as they are."
                );
            }
            (MatcherType::Image, ending) => write!(out, "a {} picture", ending.to_uppercase()),
            (MatcherType::Doc, _) => out.write_str("an Office document"),
            (MatcherType::App, _) => out.write_str("a program"),
            (_, ending) => write!(out, "a .{ending} file"),
        }?;
        out.write_str(". Save the list of changes as text, HTML or JSON.")
    }
}
