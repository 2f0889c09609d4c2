//! Finds where a message says, in words, that it breaks its users. The `!` in `feat!:` is read with
//! the tags.

use std::sync::LazyLock;

use memchr::{memchr, memmem::Finder, memrchr};

use super::words::{range_in, strip_prefix_any_case};

/// Every way of saying it has one of these, so only the lines that have one are examined.
static NEEDLES: LazyLock<[Finder; 2]> =
    LazyLock::new(|| ["break", "incompatible"].map(Finder::new));

/// What stands before a colon, in brackets, or alone on a line. A label comes before any shorter
/// one that it starts with.
const LABELS: [&str; 14] = [
    "breaking changes",
    "breaking change",
    "breaking api change",
    "breaking",
    "api breaking",
    "abi breaking",
    "api break",
    "abi break",
    "bc break",
    "backward incompatible change",
    "backwards incompatible change",
    "backward incompatible",
    "backwards incompatible",
    "incompatible change",
];

/// `folded` is the whole message after [`model::fold`].
pub fn body_says_breaking(folded: &str) -> bool {
    let bytes = folded.as_bytes();
    NEEDLES.iter().any(|needle| {
        let mut from = 0;
        while let Some(found) = needle.find(&bytes[from..]).map(|at| from + at) {
            from = memchr(b'\n', &bytes[found..]).map_or(bytes.len(), |at| found + at);
            if let Some(start) = memrchr(b'\n', &bytes[..found])
                && (after_label(&folded[start + 1..]).is_some() || states_it(folded, found))
            {
                return true;
            }
        }
        false
    })
}

/// Whether the subject has a label such as `[BREAKING]` or `(semver-major)`, or gitmoji's sign.
pub fn subject_says_breaking(subject: &str) -> bool {
    let is_label_until = |text: &str, ends: &[char]| {
        let rest = strip_label(text).or_else(|| strip_prefix_any_case(text, "semver-major"));
        rest.is_some_and(|rest| rest.starts_with(ends))
    };
    let is_enclosed = |at: usize| is_label_until(&subject[at + 1..], &[']', ')']);
    subject.starts_with('💥')
        || subject.starts_with(":boom:")
        || is_label_until(subject, &[':'])
        || subject.starts_with("BREAKING ")
        || memchr::memchr2_iter(b'[', b'(', subject.as_bytes()).any(is_enclosed)
}

/// The text after each `BREAKING CHANGE:` or the like in the body, up to the next such label.
pub fn breaking_notes(message: &str) -> Vec<&str> {
    let lines = message.split('\n').skip(1);
    let starts = lines.map(|line| range_in(message, line).start);
    let labels: Vec<_> = starts
        .filter(|&start| after_label(&message[start..]).is_some())
        .collect();
    let ends = labels.iter().skip(1).copied().chain([message.len()]);
    let parts = labels.iter().zip(ends);
    parts
        .filter_map(|(&start, end)| Some(after_label(&message[start..end])?.trim_end()))
        .filter(|note| !note.is_empty())
        .collect()
}

/// A hyphen or an underscore may stand for a space.
fn strip_label(text: &str) -> Option<&str> {
    if !matches!(text.as_bytes().first()? | 0x20, b'a' | b'b' | b'i') {
        return None;
    }
    let same = |(written, wanted): (u8, u8)| {
        written.to_ascii_lowercase() == wanted || wanted == b' ' && matches!(written, b'-' | b'_')
    };
    LABELS.iter().find_map(|label| {
        let (start, rest) = text.split_at_checked(label.len())?;
        start.bytes().zip(label.bytes()).all(same).then_some(rest)
    })
}

/// If the text's first line is a label that marks a breaking change, returns what follows the label.
fn after_label(text: &str) -> Option<&str> {
    let line = text.split('\n').next()?;
    // Pull requests' templates have a box to tick, and a heading that may be left empty.
    let ticked = ["- [x] ", "* [x] "]
        .iter()
        .find_map(|tick| strip_prefix_any_case(line, tick));
    if let Some(choice) = ticked {
        return strip_label(choice).map(|_| "");
    }
    let decorated = |letter: char| "#*_-[ ".contains(letter) || !letter.is_ascii();
    let bare = line.trim_start_matches(decorated);
    let after = strip_label(bare)?.trim_start_matches(['*', '_', ']']);
    let is_heading = bare.len() < line.len() || text[line.len()..].starts_with("\n\n");
    let value = match after.strip_prefix(':') {
        Some(value) => value,
        None if after.is_empty() && is_heading => after,
        None => return None,
    };
    let note = text[range_in(text, value).start..].trim_start_matches(['*', '_', ' ', '\n']);
    let answer = note.split('\n').next()?.trim_matches(['-', '.', '!', ' ']);
    let denies = ["none", "no", "n/a", "na", "false", "nothing"]
        .iter()
        .any(|word| answer.eq_ignore_ascii_case(word))
        || strip_prefix_any_case(answer, "no breaking").is_some();
    (!denies && !note.starts_with('#')).then_some(note)
}

/// Whether the word at `at` is in a sentence such as "This is a breaking change".
fn states_it(folded: &str, at: usize) -> bool {
    let is_gap = |letter: char| letter.is_ascii_whitespace() || letter == '-';
    let mut after = folded[at..].split(is_gap).take(3).skip(1);
    let mut before = folded[..at].rsplit(is_gap).filter(|word| !word.is_empty());
    let is_adjective = |word: &&str| {
        matches!(
            *word,
            "api" | "abi" | "backward" | "backwards" | "small" | "minor" | "major"
        )
    };
    after.any(|word| word.starts_with("change"))
        && matches!(before.find(|word| !is_adjective(word)), Some("a" | "an"))
        && matches!(before.next(), Some("is" | "introduces"))
        && matches!(before.next(), Some("this" | "commit" | "patch"))
        && !matches!(before.next(), Some("if" | "whether" | "unless" | "think"))
}
