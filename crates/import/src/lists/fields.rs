//! A commit's fields in their one form, whichever way a file spells them.

use std::borrow::Cow;

use model::is_hash;

pub use crate::colours::colourless;
pub use model::text::is_number;

pub const NO_BREAK_SPACE: char = '\u{a0}';
/// git's shortest hash, unless it is asked for less.
pub const SHORT_HASH: usize = 7;

/// Lines that end in `\n` and have no trailing white space, with no blank one first or last.
pub fn message<'a>(text: impl Into<Cow<'a, str>>) -> Cow<'a, str> {
    let text = text.into();
    let mut lines = text.split('\n');
    if !text.contains('\r')
        && !text.starts_with('\n')
        && !text.ends_with('\n')
        && !lines.any(|line| line.ends_with(char::is_whitespace))
    {
        return text;
    }
    let mut tidy = String::with_capacity(text.len());
    for line in text
        .split('\n')
        .flat_map(|line| line.trim_end().split('\r'))
    {
        if !tidy.is_empty() {
            tidy.push('\n');
        }
        tidy.push_str(line.trim_end());
    }
    tidy.truncate(tidy.trim_end().len());
    tidy.into()
}

/// The name in `Name <address>`. Of a bare address it is the part before the `@`, as Jenkins has it.
pub fn author(person: &str) -> Option<&str> {
    let (name, address) = person.split_once('<').unwrap_or((person, ""));
    let mut name = name.trim();
    if let Some(bare) = name
        .strip_prefix('"')
        .and_then(|name| name.strip_suffix('"'))
    {
        name = bare;
    }
    if name.is_empty() {
        name = address.split(['>', '@']).next()?;
    } else if let Some((before, host)) = name.split_once('@')
        && host.split(' ').next()?.contains('.')
    {
        name = before.rsplit_once(' ').map_or(before, |(words, _)| words);
    }
    Some(name.trim()).filter(|name| !name.is_empty())
}

pub fn owned_author(person: &str) -> Option<Cow<'static, str>> {
    author(person).map(|name| name.to_owned().into())
}

/// How many hexadecimal digits the text starts with.
pub fn hex_length(text: &str) -> usize {
    // In a hash, digits and letters come at random. A table spares the processor guessing which is next.
    static IS_HEX: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0);
        while byte < 256 {
            table[byte] = (byte as u8).is_ascii_hexdigit();
            byte += 1;
        }
        table
    };
    text.bytes()
        .take_while(|&byte| IS_HEX[usize::from(byte)])
        .count()
}

/// A hash of git's usual length or longer. A shorter one could as well be a word or a number.
pub fn is_long_hash(word: &str) -> bool {
    word.len() >= SHORT_HASH && is_hash(word)
}

/// A hash or a revision number. A branch's name, or a hash of zeros, names no commit.
pub fn id(word: &str) -> Option<Cow<'_, str>> {
    let word = word.trim();
    let word = word
        .strip_prefix('r')
        .filter(|rest| is_number(rest))
        .unwrap_or(word);
    if !(is_hash(word) || is_number(word)) || word.bytes().all(|byte| byte == b'0') {
        None
    } else if word.bytes().any(|byte| byte.is_ascii_uppercase()) {
        Some(word.to_ascii_lowercase().into())
    } else {
        Some(word.into())
    }
}

pub fn owned_id(word: &str) -> Option<Cow<'static, str>> {
    id(word).map(|id| id.into_owned().into())
}

/// The ids in a list of parents, or `None` if it has anything else. Mercurial puts a local number before a
/// hash, and gives a root a parent whose hash is all zeros, as Jujutsu does.
pub fn parents(list: &str) -> Option<Vec<Cow<'static, str>>> {
    let mut ids = Vec::new();
    let words = list.split(|letter: char| letter.is_whitespace() || letter == ',');
    for word in words {
        let word = word.rsplit(':').next()?;
        if word.bytes().any(|byte| byte != b'0') {
            ids.push(owned_id(word)?);
        }
    }
    Some(ids)
}

pub fn repository(remote: &str) -> Option<Cow<'static, str>> {
    model::repository_url(remote).map(Cow::Owned)
}

/// The repository that a commit's web page belongs to.
pub fn repository_of_commit(link: &str) -> Option<Cow<'static, str>> {
    let (base, hash) = link
        .rsplit_once("/commit/")
        .or_else(|| link.rsplit_once("/commits/"))?;
    is_hash(hash.split(['/', '?', '#']).next()?)
        .then(|| repository(base.strip_suffix("/-").unwrap_or(base)))?
}

pub fn plain_spaces(text: &str) -> Cow<'_, str> {
    if !text.is_ascii() && text.contains(NO_BREAK_SPACE) {
        text.replace(NO_BREAK_SPACE, " ").into()
    } else {
        text.into()
    }
}

/// Undoes a browser's no-break spaces in a line's indent. Those in its text are the author's own.
pub fn plain_indent(line: &str) -> Cow<'_, str> {
    let text = line.trim_start_matches([' ', NO_BREAK_SPACE]);
    match plain_spaces(&line[..line.len() - text.len()]) {
        Cow::Owned(indent) => (indent + text).into(),
        Cow::Borrowed(_) => line.into(),
    }
}

/// The start of a text from the file, to be quoted in a notice.
pub fn excerpt(text: &str) -> String {
    let words = text
        .split_whitespace()
        .flat_map(|word| " ".chars().chain(word.chars()));
    let mut letters = words.skip(1);
    let mut excerpt: String = letters.by_ref().take(120).collect();
    excerpt.extend(letters.next().map(|_| '…'));
    excerpt
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_loses_carriage_returns_trailing_spaces_and_outer_blank_lines() {
        assert_eq!(
            message("\n \r\n  a \r\n\r\n\nb\rc\u{a0}\n\n"),
            "  a\n\n\nb\nc"
        );
    }

    #[test]
    fn an_author_is_a_name_and_never_an_address() {
        for (person, name) in [
            ("A. Author <a@example.org>", Some("A. Author")),
            ("\"Author, A.\" <a@example.org>", Some("Author, A.")),
            ("A. Author a@example.org", Some("A. Author")),
            ("a@example.org <a@example.org>", Some("a")),
            ("<a@example.org>", Some("a")),
            ("A @ Work", Some("A @ Work")),
            (" <>", None),
        ] {
            assert_eq!(author(person), name, "{person}");
        }
    }

    #[test]
    fn a_repository_is_a_web_address_without_credentials() {
        for (remote, address) in [
            (
                "https://u:p@example.org:8443/o/r.git/",
                Some("https://example.org:8443/o/r"),
            ),
            (
                "https://example.org/o/r?token=1",
                Some("https://example.org/o/r"),
            ),
            ("https://u:p/q@example.org/o/r", None),
            ("git@github.com:o/r.git", Some("https://github.com/o/r")),
            (
                "ssh://git@gitlab.com:22/o/r",
                Some("https://gitlab.com/o/r"),
            ),
            ("git@example.org:o/r.git", Some("https://example.org/o/r")),
            ("git@github.com:$ORG/$NAME.git", None),
            ("javascript:alert(1)", None),
            ("/srv/git/r", None),
        ] {
            assert_eq!(repository(remote).as_deref(), address, "{remote}");
        }
    }

    #[test]
    fn an_id_is_a_lower_case_hash_or_a_number() {
        let ids = ["ABC123F", "r39", "7", "HEAD", "0000000", ""].map(id);
        let ids = ids.each_ref().map(Option::as_deref);
        assert_eq!(
            ids,
            [Some("abc123f"), Some("39"), Some("7"), None, None, None]
        );
    }
}
