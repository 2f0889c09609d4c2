//! Reads trailers, which are lines such as `Reviewed By: name`. Unlike git's own parser, this one
//! allows spaces in a key, because Phabricator writes them.

use model::text::is_among;

use super::words::{Lowered, is_identifier, leading, strip_prefix_any_case};

pub struct Trailer<'a> {
    pub key: &'a str,
    pub value: &'a str,
    /// The key can't be the start of an ordinary sentence, so the line is a trailer even in the
    /// middle of a paragraph.
    pub certain: bool,
}

impl<'a> Trailer<'a> {
    pub fn read(line: &'a str) -> Option<Self> {
        const COMMON_KEYS: &str = "cc tags projects fixes closes resolves refs ref bug bugs \
            issue link pr review reviewer differential author";
        const DEPENDS: &str = "depends on";
        if let Some(value) =
            strip_prefix_any_case(line, DEPENDS).and_then(|rest| rest.strip_prefix(' '))
        {
            let is_reference = |word: &str| {
                is_identifier(word.trim_end_matches([',', '.'])) || word.starts_with("http")
            };
            let key = &line[..DEPENDS.len()];
            return value.split(' ').all(is_reference).then_some(Self {
                key,
                value,
                certain: line.starts_with('D'),
            });
        }
        let key = leading(line, |byte| {
            byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b' ')
        });
        let value = line[key.len()..].strip_prefix(':')?;
        if !key.starts_with(char::is_alphabetic)
            || value.starts_with(|next| next != ' ' && next != '\t')
        {
            return None;
        }
        let value = value.trim_ascii();
        let certain = match Lowered::new(key).get() {
            b"differential revision"
            | b"reviewers"
            | b"subscribers"
            | b"change-id"
            | b"llvm-svn"
            | b"git-svn-id"
            | b"pull request"
            | b"reviewed-on"
            | b"reviewed by" => true,
            _ if value.is_empty() => return None,
            b"differential review" | b"depends on" | b"see also" | b"breaking change" => false,
            word if is_among(COMMON_KEYS, word) => false,
            [name @ .., b' ', b'b', b'y'] if !name.contains(&b' ') => false,
            _ if key.contains(' ') || !key.contains('-') => return None,
            _ if key.ends_with("-by") || key.ends_with("-By") => true,
            _ if key.starts_with(char::is_uppercase) => false,
            _ => return None,
        };
        Some(Self {
            key,
            value,
            certain,
        })
    }
}

/// The URL or number of the commit's code review, from the last trailer that gives one.
pub fn review(message: &str) -> Option<&str> {
    let is_review = |trailer: &Trailer| {
        matches!(
            Lowered::new(trailer.key).get(),
            b"differential revision" | b"reviewed-on" | b"pull request"
        )
    };
    let trailer = message
        .lines()
        .skip(1)
        .filter_map(Trailer::read)
        .filter(is_review)
        .last()?;
    Some(trailer.value).filter(|value| !value.is_empty())
}

/// The values of the trailers that approve a commit. `Reviewers:` only says who was asked.
pub fn reviewers(message: &str) -> impl Iterator<Item = &str> {
    // Looking for colons is faster than examining every line, because there are far fewer.
    memchr::memchr_iter(b':', message.as_bytes()).filter_map(|colon| {
        let before = &message.as_bytes()[..colon];
        let [rest @ .., b' ' | b'-', b'b' | b'B', b'y' | b'Y'] = before else {
            return None;
        };
        let start = rest
            .iter()
            .rposition(|byte| !byte.is_ascii_alphabetic() && *byte != b'-')?;
        let verb = &message[rest[start].eq(&b'\n').then_some(start + 1)?..rest.len()];
        let approves = matches!(
            Lowered::new(verb).get(),
            b"reviewed"
                | b"acked"
                | b"approved"
                | b"accepted"
                | b"reviewed-and-tested"
                | b"tested-and-acked"
        );
        let value = message[colon + 1..].lines().next()?.trim();
        (approves && !value.is_empty()).then_some(value)
    })
}
