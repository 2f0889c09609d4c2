//! Finds the URLs, hashes, issues and tickets that a text refers to.

use std::ops::Range;

use model::{
    LinkPattern,
    link_pattern::Placeholder,
    text::{AnyOf, is_among},
};

use super::{
    tickets::ticket,
    words::{Lowered, is_hex, is_number, leading, range_in, strip_prefix_any_case},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// An `http` or `https` URL.
    Url,
    /// A link pattern matches, and gives this URL.
    Tracked(String),
    Hash,
    /// An issue or pull request, such as `#123` or `owner/repository#123`.
    Issue,
    /// GitLab's `!123`.
    MergeRequest,
    /// A key such as `SHOP-25`, for which there is no link pattern.
    Ticket,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reference {
    pub range: Range<usize>,
    pub target: Target,
}

pub const SHORTEST_HASH: usize = 7;

/// The references are in order, and don't overlap. Of two patterns that match, the first is used.
pub fn references(text: &str, patterns: &[&LinkPattern]) -> Vec<Reference> {
    let mut found = Vec::new();
    let mut at = 0;
    while let Some(skipped) =
        text[at..].find(|letter: char| letter.is_ascii_alphanumeric() || "#!".contains(letter))
    {
        let (before, rest) = text.split_at(at + skipped);
        match reference(before, rest, patterns) {
            Some((part, target)) => {
                let range = range_in(text, part);
                at = range.end;
                found.push(Reference { range, target });
            }
            None => at = before.len() + word(rest).len().max(1),
        }
    }
    found
}

/// The keys of the tickets that the text names.
pub fn tickets(text: &str) -> impl Iterator<Item = &str> {
    let found = references(text, &[]).into_iter();
    found
        .filter(|reference| reference.target == Target::Ticket)
        .map(|reference| &text[reference.range])
}

fn word(text: &str) -> &str {
    leading(text, |byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

pub fn last_word(text: &str) -> &str {
    &text[text
        .trim_end_matches(|letter: char| letter.is_ascii_alphanumeric())
        .len()..]
}

/// The reference that `rest` starts with.
fn reference<'a>(
    before: &str,
    rest: &'a str,
    patterns: &[&LinkPattern],
) -> Option<(&'a str, Target)> {
    if let Some(url) = url(rest) {
        return Some((url, Target::Url));
    }
    let tracked = || patterns.iter().find_map(|pattern| matched(pattern, rest));
    if rest.starts_with('#') {
        let issue = issue(before, rest)?;
        return tracked().or(Some((issue, Target::Issue)));
    }
    if let Some(number) = rest.strip_prefix('!').map(word) {
        let stands_alone = before.is_empty() || before.ends_with([' ', '\n', '(', '[']);
        return (stands_alone && is_number(number))
            .then(|| tracked().unwrap_or((&rest[..=number.len()], Target::MergeRequest)));
    }
    // A word is no reference when it is part of a path, a file's name, an option, a UUID or a
    // compiler's variable. A list such as `PR1234/PR1235` is none of those.
    let follows_a_reference =
        || last_word(&before[..before.len() - 1]).ends_with(|last: char| last.is_ascii_digit());
    let is_attached = match before.as_bytes() {
        [.., b'.', b'.'] => false,
        [.., b'/' | b'-'] if !follows_a_reference() => return None,
        [.., b'/' | b'-' | b'.'] => true,
        [.., last] if b"_%$=\\#".contains(last) => return None,
        _ => false,
    };
    let named = tracked().or_else(|| Some((ticket(rest)?, Target::Ticket)));
    if named.is_some() || is_attached {
        return named;
    }
    if let Some(issue) = foreign_issue(rest) {
        return Some((issue, Target::Issue));
    }
    let first = word(rest);
    let after = &rest[first.len()..];
    let hash = first.strip_prefix("rG").unwrap_or(first);
    let goes_on = matches!(after.as_bytes(), [b'-', next, ..] if next.is_ascii_hexdigit());
    (names_a_commit(before, hash) && !goes_on && !is_extension(after))
        .then_some((hash, Target::Hash))
}

fn is_extension(after: &str) -> bool {
    matches!(after.as_bytes(), [b'.', b'a'..=b'z', ..])
}

/// The part of the text's start that the pattern matches, and where it leads.
fn matched<'a>(pattern: &LinkPattern, text: &'a str) -> Option<(&'a str, Target)> {
    const LONGEST_VALUE: usize = 64;
    // One or two letters mean little, so there the case counts: `D1234` is a review and `d1234` isn't.
    let rest = match pattern.prefix() {
        short if short.len() <= 2 => text.strip_prefix(short)?,
        long => strip_prefix_any_case(text, long)?,
    };
    let value = match pattern.placeholder() {
        Placeholder::Number { fewest_digits } => Some(word(rest))
            .filter(|number| is_number(number) && number.len() >= usize::from(fewest_digits))?,
        Placeholder::Id => {
            let is_in_id = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_".contains(byte);
            let length = rest.bytes().take(LONGEST_VALUE + 1).take_while(is_in_id);
            Some(&rest[..length.count()]).filter(|id| id.starts_with(char::is_alphanumeric))?
        }
        Placeholder::Key => ticket(rest)?,
    };
    let after = &rest[value.len()..];
    (value.len() <= LONGEST_VALUE && !is_extension(after)).then(|| {
        let target = Target::Tracked(pattern.url_for(value));
        (&text[..text.len() - after.len()], target)
    })
}

/// Whether a word in prose is meant as a hash. Many words and numbers only have the shape of one.
fn names_a_commit(before: &str, word: &str) -> bool {
    if !matches!(word.len(), SHORTEST_HASH..=20 | 40 | 64) || !is_hex(word) {
        return false;
    }
    let mixed = !is_number(word) && word.contains(|letter: char| letter.is_ascii_digit());
    // The hashes in a diff's `index 1a2b3c4..5d6e7f8` line are of files, not of commits.
    let before_range = before.strip_suffix("..").map_or(before, |start| {
        &start[..start.len() - last_word(start).len()]
    });
    (mixed || word.len() >= 40 || before.ends_with("commit ")) && !before_range.ends_with("index ")
}

fn url(text: &str) -> Option<&str> {
    let rest = strip_prefix_any_case(text, "https://")
        .or_else(|| strip_prefix_any_case(text, "http://"))?;
    if !rest.starts_with(char::is_alphanumeric) && !rest.starts_with(model::gate::MASK) {
        return None;
    }
    let mut depth = 0_usize;
    let end = text.find(|letter: char| match letter {
        '(' | '[' => {
            depth += 1;
            false
        }
        ')' | ']' => depth.checked_sub(1).map(|less| depth = less).is_none(),
        '<' | '>' | '"' | '`' | '\\' => true,
        _ => !(letter.is_ascii_graphic() || letter.is_alphanumeric()),
    });
    Some(
        text[..end.unwrap_or(text.len())]
            .trim_end_matches(['.', ',', ';', ':', '!', '?', '\'', '*', '(', '[']),
    )
}

fn issue<'a>(before: &str, rest: &'a str) -> Option<&'a str> {
    const OTHER_THINGS: &str = "frame thread attempt try take step part case patch build \
        benchmark attributes message option item test batch lwg cwg dr trac";
    let number = word(&rest[1..]);
    let after = &rest[1 + number.len()..];
    let label = Lowered::new(last_word(before.strip_suffix(' ').unwrap_or(before)));
    let is_attached = before.ends_with(|last: char| last.is_alphanumeric() || "&_#".contains(last));
    // Other things are numbered too: stack frames, attempts, and the issues of other trackers.
    let counts_something_else = after.starts_with("  ") && before.ends_with("  ")
        || after.starts_with(" 0x")
        || before.ends_with_any(&["LWG issue ", "LWG Issue ", "core issue "])
        || is_among(OTHER_THINGS, label.get());
    let is_ours =
        !counts_something_else && (!is_attached || matches!(label.get(), b"pr" | b"issue" | b"gh"));
    (is_ours && is_number(number) && number.len() <= 7 && !number.starts_with('0'))
        .then(|| &rest[..=number.len()])
}

/// The `owner/repository#123` that the text starts with.
fn foreign_issue(text: &str) -> Option<&str> {
    const LONGEST: usize = 140;
    let is_path = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_./".contains(byte);
    let (path, rest) = text.split_at(text.bytes().take(LONGEST).take_while(is_path).count());
    let number = word(rest.strip_prefix('#')?);
    let (owner, repository) = path.split_once('/')?;
    let is_name = !owner.contains('.')
        && repository.starts_with(char::is_alphanumeric)
        && !repository.contains('/');
    (is_name && is_number(number)).then(|| &text[..path.len() + 1 + number.len()])
}
