//! Reads the hashes, revisions and pull requests that a sentence lists after a verb such as "reverts".

use model::{CommitId, text::is_among};

use crate::message::{Lowered, is_hex, is_number};

/// No real revert names this many commits. Without a limit, reverts of huge reverts would take
/// quadratic time.
pub const MOST_TARGETS: usize = 256;

/// Words that limit a revert to some of a commit, as in "parts of abc1234".
pub const PARTS: &str = "part parts portion portions some most half bits";

/// A way in which a message identifies a commit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Name<'a> {
    Hash(CommitId<'a>),
    Revision(u32),
    Pull(u32),
}

impl<'a> Name<'a> {
    pub fn is_same(self, other: Name) -> bool {
        match (self, other) {
            (Name::Hash(one), Name::Hash(other)) => one.is_same(other),
            _ => self == other,
        }
    }

    /// Splits the names into three lists: the hashes, the revisions and the pull requests.
    pub fn by_kind(names: &[Self]) -> impl Iterator<Item = Vec<Self>> {
        let mut lists = [Vec::new(), Vec::new(), Vec::new()];
        let [hashes, revisions, pulls] = &mut lists;
        for &name in names {
            match name {
                Self::Hash(_) => hashes.push(name),
                Self::Revision(_) => revisions.push(name),
                Self::Pull(_) => pulls.push(name),
            }
        }
        lists.into_iter()
    }

    pub fn read(word: &'a str) -> Option<Self> {
        let word = word.trim_end_matches(['.', ':', '/', '!', '?']);
        if let Some((url, last)) = word.rsplit_once('/').filter(|_| word.contains("://")) {
            return match url.rsplit('/').next()? {
                "pull" | "pulls" | "merge_requests" | "pull-requests" | "pullrequest" => {
                    last.parse().ok().map(Self::Pull)
                }
                "commit" | "reviews.llvm.org" => Self::read(last),
                _ => None,
            };
        }
        if let Some(number) = word.strip_prefix("GH-") {
            return number.parse().ok().map(Self::Pull);
        }
        if let Some((repository, number)) = word.split_once(['#', '!']) {
            let is_ours = repository.is_empty()
                || repository.contains('/')
                || repository.eq_ignore_ascii_case("pr");
            return number.parse().ok().filter(|_| is_ours).map(Self::Pull);
        }
        let hash = word.strip_prefix("rG").unwrap_or(word);
        // In prose, a shorter run of hex digits is more often a word or a number than a hash.
        if (7..=64).contains(&hash.len()) && is_hex(hash) {
            return Some(Self::Hash(CommitId::new(hash)));
        }
        let number = word.strip_prefix("rL").or_else(|| word.strip_prefix('r'));
        let number = number.or(Some(word).filter(|bare| bare.len() >= 5))?;
        number
            .parse()
            .ok()
            .filter(|_| is_number(number))
            .map(Self::Revision)
    }
}

/// The names listed one a line after an introduction such as "the two parser changes:".
pub fn listed_below(text: &str) -> Vec<Name<'_>> {
    const LONGEST: usize = 160;
    let Some(end) = text
        .bytes()
        .take(LONGEST)
        .position(|byte| byte == b':' || byte == b'.')
    else {
        return Vec::new();
    };
    let (lead, rest) = text.split_at(end);
    let mut words = lead.split_ascii_whitespace();
    let gives_a_reason = words.any(|word| is_among("because since as due after until to", word));
    match rest.strip_prefix(":\n") {
        Some(lines) if !gives_a_reason && !lead.contains('"') => {
            one_a_line(lines.trim_start()).collect()
        }
        _ => Vec::new(),
    }
}

pub struct List<'a> {
    pub names: Vec<Name<'a>>,
    /// The list starts with words such as "part of".
    pub partial: bool,
    /// The text after the last name. If there is no name, it is the whole text.
    pub rest: &'a str,
}

/// Reads `commits abc1234 (its subject) and r123456` up to the first word that is no part of a list.
pub fn list(text: &str) -> List<'_> {
    let mut list = List {
        names: Vec::new(),
        partial: false,
        rest: text,
    };
    let mut rest = text;
    for _ in 0..MOST_TARGETS * 4 {
        let next = rest.trim_start_matches([' ', '\t', '\n', ',', '&', '+', '/', '`', ':']);
        let gap = &rest[..rest.len() - next.len()];
        if gap.contains(":\n") {
            list.names.extend(one_a_line(next));
            break;
        }
        if gap.contains("\n\n") {
            break;
        }
        if let Some(after) = after_remark(next).filter(|_| !list.names.is_empty()) {
            rest = after;
            continue;
        }
        let next = next.strip_prefix(['(', '[']).unwrap_or(next);
        let word = first_word(next);
        rest = &next[word.len()..];
        if let Some(name) = Name::read(word) {
            list.names.push(name);
            rest = rest.strip_prefix([')', ']']).unwrap_or(rest);
            list.rest = rest;
            if word.ends_with('.') {
                break;
            }
            continue;
        }
        match Lowered::new(word.trim_end_matches(':')).get() {
            word if list.names.is_empty() && is_among(PARTS, word) => list.partial = true,
            b"of" | b"a" | b"the" | b"my" | b"these" | b"following" | b"and" | b"both"
            | b"commit" | b"commits" | b"change" | b"changeset" | b"revision" | b"revisions"
            | b"rev" | b"svn" | b"git" | b"pr" | b"pull" | b"request" | b"follow-up"
            | b"follow-ups" | b"followup" | b"followups" | b"its" | b"reverted" => {
                rest = &next[word.trim_end_matches(':').len()..];
            }
            // A review's number, such as D12345, may be part of the list. It is skipped, because
            // commits are not indexed by it.
            [b'd', digits @ ..] if !digits.is_empty() && digits.iter().all(u8::is_ascii_digit) => {
                list.rest = rest
            }
            _ => break,
        }
    }
    list
}

fn first_word(text: &str) -> &str {
    &text[..text
        .find(|letter: char| letter.is_whitespace() || ",;()[]\"'`&+".contains(letter))
        .unwrap_or(text.len())]
}

/// Skips the `(subject, date)` or `"subject"` that may follow a name.
pub fn after_remark(text: &str) -> Option<&str> {
    const LONGEST: usize = 300;
    let mut bytes = text.bytes().enumerate().take(LONGEST);
    let mut depth = 1;
    let (end, _) = match bytes.next()?.1 {
        b'"' => bytes.find(|&(_, byte)| byte == b'"'),
        b'(' => bytes.find(|&(_, byte)| {
            depth += i32::from(byte == b'(') - i32::from(byte == b')');
            depth == 0
        }),
        _ => None,
    }?;
    Some(&text[end + 1..])
}

/// The names that start the lines after "the following commits:".
fn one_a_line(text: &str) -> impl Iterator<Item = Name<'_>> {
    let lines = text
        .lines()
        .take_while(|line| !line.is_empty())
        .take(MOST_TARGETS + 1);
    lines.filter_map(|line| {
        let line = line.trim_start_matches([' ', '\t', '-', '*']);
        Name::read(first_word(line.strip_prefix("commit ").unwrap_or(line)))
    })
}
