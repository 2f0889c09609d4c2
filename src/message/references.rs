//! Finds the URLs, reviews, bugs, revisions, hashes and issue numbers that a text refers to.

use std::ops::Range;

use super::words::{Lowered, is_hex, is_number, leading, range_in, strip_prefix_any_case};
use crate::model::CommitId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// An `http` or `https` URL.
    Url,
    /// A Phabricator review, such as `D101944`.
    Review,
    /// A Bugzilla problem report, such as `PR50298`.
    Bug,
    /// A Subversion revision, such as `r123456`.
    Revision,
    Hash,
    /// An issue or pull request, such as `#123` or `owner/repository#123`.
    Issue,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reference {
    pub range: Range<usize>,
    pub target: Target,
}

const SHORTEST_HASH: usize = 7;

/// The starts of LLVM's URLs, as people write them without `https://`. Each is followed by a number.
const SHORT_URLS: [(&str, Target); 6] = [
    ("llvm.org/pr", Target::Bug),
    ("reviews.llvm.org/d", Target::Review),
    ("reviews.llvm.org/rl", Target::Revision),
    ("bugs.llvm.org/show_bug.cgi?id=", Target::Bug),
    ("llvm.org/bugs/show_bug.cgi?id=", Target::Bug),
    ("show_bug.cgi?id=", Target::Bug),
];

/// The references are in order, and don't overlap.
pub fn references(text: &str) -> Vec<Reference> {
    let mut found = Vec::new();
    let mut at = 0;
    while let Some(skipped) =
        text[at..].find(|letter: char| letter.is_ascii_alphanumeric() || letter == '#')
    {
        let (before, rest) = text.split_at(at + skipped);
        match reference(before, rest) {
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

fn word(text: &str) -> &str {
    leading(text, |byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

fn last_word(text: &str) -> &str {
    &text[text
        .trim_end_matches(|letter: char| letter.is_ascii_alphanumeric())
        .len()..]
}

/// The reference that `rest` starts with.
fn reference<'a>(before: &str, rest: &'a str) -> Option<(&'a str, Target)> {
    if let Some(url) = url(rest) {
        return Some((url, Target::Url));
    }
    if rest.starts_with('#') {
        return issue(before, rest).map(|issue| (issue, Target::Issue));
    }
    let first = word(rest);
    let after = &rest[first.len()..];
    // A word is no reference when it is part of a path, a file's name, an option, a UUID or a
    // compiler's variable.
    let follows_a_reference =
        || last_word(&before[..before.len() - 1]).ends_with(|last: char| last.is_ascii_digit());
    let is_inside = match before.as_bytes() {
        [.., b'.', b'.'] => false,
        [.., b'/' | b'-'] => !(first.starts_with(['r', 'D', 'P']) && follows_a_reference()),
        [.., b'.'] => !first.starts_with(['r', 'D', 'P']),
        [.., last] => b"_%$=\\#".contains(last),
        [] => false,
    };
    if is_inside {
        return None;
    }
    for (start, target) in SHORT_URLS {
        if let Some(number) = strip_prefix_any_case(rest, start)
            .map(word)
            .filter(|number| is_number(number))
        {
            return Some((&rest[..start.len() + number.len()], target));
        }
    }
    if let Some(issue) = foreign_issue(rest) {
        return Some((issue, Target::Issue));
    }
    if matches!(after.as_bytes(), [b'.', b'a'..=b'z', ..]) {
        return None;
    }
    let numbered = |prefix, digits: Range<usize>| {
        first
            .strip_prefix(prefix)
            .is_some_and(|number| is_number(number) && digits.contains(&number.len()))
    };
    if numbered("D", 4..8) {
        Some((first, Target::Review))
    } else if numbered("PR", 3..8) || numbered("pr", 4..8) {
        Some((first, Target::Bug))
    } else if numbered("r", 4..8) || numbered("rL", 4..8) {
        Some((first, Target::Revision))
    } else {
        let hash = first.strip_prefix("rG").unwrap_or(first);
        let goes_on = matches!(after.as_bytes(), [b'-', next, ..] if next.is_ascii_hexdigit());
        (is_hash(before, hash) && !goes_on).then_some((hash, Target::Hash))
    }
}

fn is_hash(before: &str, word: &str) -> bool {
    if !matches!(word.len(), SHORTEST_HASH..=20 | 40 | 64) || !is_hex(word) || word == "ed25519" {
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
    if !rest.starts_with(char::is_alphanumeric) {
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
    let number = word(&rest[1..]);
    let after = &rest[1 + number.len()..];
    let label = Lowered::new(last_word(before.strip_suffix(' ').unwrap_or(before)));
    let is_attached = before.ends_with(|last: char| last.is_alphanumeric() || "&_#".contains(last));
    // Other things are numbered too: stack frames, attempts, and the issues of other trackers.
    let counts_something_else = after.starts_with("  ") && before.ends_with("  ")
        || after.starts_with(" 0x")
        || ["LWG issue ", "LWG Issue ", "core issue "]
            .iter()
            .any(|tracker| before.ends_with(tracker))
        || matches!(
            label.get(),
            b"frame"
                | b"thread"
                | b"attempt"
                | b"try"
                | b"take"
                | b"step"
                | b"part"
                | b"case"
                | b"patch"
                | b"build"
                | b"benchmark"
                | b"attributes"
                | b"message"
                | b"option"
                | b"item"
                | b"test"
                | b"batch"
                | b"lwg"
                | b"cwg"
                | b"dr"
                | b"trac"
        );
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

/// Returns lower-case text that must occur in any message that refers to `wanted`. A search looks
/// for it first, and calls the slower [`refers_to`] only where it is found.
pub fn reference_needle(wanted: &str) -> &str {
    // The message may have the hash in a shorter form.
    let number = Wanted::new(wanted).number;
    match wanted.get(..SHORTEST_HASH) {
        Some(short) if is_hex(wanted) => &short[wanted.len() - number.len()..],
        _ => number,
    }
}

/// A reference that a user searches for, such as `d12345`.
struct Wanted<'a> {
    /// The letters that say which kind of reference it is. A hash or a bare number has none.
    prefix: Option<&'static str>,
    number: &'a str,
}

impl<'a> Wanted<'a> {
    fn new(text: &'a str) -> Self {
        let prefix = ["pr#", "pr", "rl", "r", "d", "#"]
            .into_iter()
            .find(|prefix| text.strip_prefix(prefix).is_some_and(is_number));
        Self {
            prefix,
            number: &text[prefix.map_or(0, str::len)..],
        }
    }
}

/// Whether the message refers to `wanted` in any spelling. `wanted` must be in lower case. A bare
/// number matches a review, a bug, a revision or an issue.
pub fn refers_to(message: &str, wanted: &str) -> bool {
    let Wanted { prefix, number } = Wanted::new(wanted);
    let spellings: &[&str] = match prefix {
        Some("d") => &["d"],
        Some("r" | "rl") => &[
            "r",
            "rl",
            "revision ",
            "llvm-svn: ",
            "trunk@",
            "rev=",
            "revision=",
        ],
        Some("pr" | "pr#") => &[
            "pr",
            "pr ",
            "pr#",
            "pr #",
            "show_bug.cgi?id=",
            "bug ",
            "/pull/",
        ],
        Some("#") => &["#", "gh-", "/pull/", "/issues/", "/merge_requests/"],
        _ => &[
            "d",
            "r",
            "rl",
            "pr",
            "pr ",
            "#",
            "gh-",
            "bug ",
            "show_bug.cgi?id=",
            "/pull/",
            "/issues/",
            "/merge_requests/",
            "llvm-svn: ",
            "rdar://",
            "rdar://problem/",
        ],
    };
    let ends_with = |before: &str, spelling: &str| {
        let start = before.len().checked_sub(spelling.len());
        start
            .and_then(|start| before.split_at_checked(start))
            .is_some_and(|(earlier, end)| {
                end.eq_ignore_ascii_case(spelling)
                    && (!spelling.starts_with(char::is_alphabetic) || last_word(earlier).is_empty())
            })
    };
    let by_number = is_number(number)
        && message.match_indices(number).any(|(at, _)| {
            !message[at + number.len()..].starts_with(|next: char| next.is_ascii_alphanumeric())
                && spellings
                    .iter()
                    .any(|spelling| ends_with(&message[..at], spelling))
        });
    // A short run of digits means a review or an issue, even if some hash starts with those digits.
    let may_be_hash = is_hex(wanted)
        && wanted.len()
            >= if is_number(number) {
                SHORTEST_HASH
            } else {
                CommitId::SHORTEST_HASH
            };
    by_number
        || may_be_hash
            && message
                .split(|letter: char| !letter.is_ascii_alphanumeric())
                .any(|word| {
                    let hash = word.strip_prefix("rG").unwrap_or(word);
                    hash.len() >= SHORTEST_HASH
                        && is_hex(hash)
                        && CommitId::new(hash).is_same(CommitId::new(wanted))
                })
}
