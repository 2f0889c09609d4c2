//! Decides whether a message refers to the review, bug or commit that a `ref:` query asks for.

use model::CommitId;

use super::{
    references::{SHORTEST_HASH, last_word, tickets},
    words::{is_hex, is_number},
};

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
        let prefix = ["pr#", "pr", "rl", "r", "d", "#", "!"]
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
        Some("!") => &["!", "/merge_requests/", "merged pr "],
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
    let by_key = || tickets(message).any(|key| key.eq_ignore_ascii_case(wanted));
    by_number
        || wanted.contains('-') && by_key()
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
