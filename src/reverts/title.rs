//! A subject reduced to what stays the same when it is quoted or lands again.

use crate::message::{Lowered, is_number};

#[derive(Clone, Copy, Debug)]
pub struct Title<'a> {
    /// Without pull request numbers or a full stop at the end.
    pub text: &'a str,
    /// The last `(#123)`, which is the one that the forge added.
    pub pull: Option<u32>,
}

impl<'a> Title<'a> {
    pub fn new(subject: &'a str) -> Self {
        let (mut text, pull) = without_pull(subject.trim_ascii());
        while let (shorter, Some(_)) = without_pull(text) {
            text = shorter;
        }
        let merged = || {
            subject
                .strip_prefix("Merge pull request #")?
                .split(' ')
                .next()?
                .parse()
                .ok()
        };
        Self {
            text: text.trim_end_matches(['.', ' ']),
            pull: pull.or_else(merged),
        }
    }

    /// Of a very long subject it takes only the start, since titles are read again and again.
    pub fn of(message: &'a str) -> Self {
        const LONGEST: usize = 1024;
        Self::new(first_line(start_of(message, LONGEST)))
    }

    /// Unrelated commits often share a subject as short as "Bump LLVM".
    pub fn is_distinctive(&self) -> bool {
        const FEWEST_WORDS: usize = 4;
        self.text.split(' ').count() >= FEWEST_WORDS
    }

    /// What stands before a closing `(take 2)`, `, second attempt`, `(reland)` or the like.
    pub fn first_attempt(&self) -> Option<&'a str> {
        const LONGEST: usize = 20;
        // Every commit is asked this, and nearly all can be told by their last letters.
        if !matches!(
            self.text.as_bytes(),
            [.., b')' | b']' | b'2'..=b'9']
                | [.., b'i', b'n']
                | [.., b'r', b'y']
                | [.., b'p', b't']
                | [.., b'w', b'o']
        ) {
            return None;
        }
        let text = self.text.strip_suffix([')', ']']).unwrap_or(self.text);
        let from_end = text
            .bytes()
            .rev()
            .take(LONGEST)
            .position(|byte| matches!(byte, b'(' | b'[' | b',' | b'.' | b';'));
        let (title, remark) = text.split_at(text.len() - from_end?);
        let mut words = remark.split_ascii_whitespace().filter(|word| {
            !is_number(word.trim_start_matches('#'))
                && !matches!(
                    Lowered::new(word).get(),
                    b"second" | b"third" | b"2nd" | b"3rd" | b"two"
                )
        });
        let is_retry = |word| {
            matches!(
                Lowered::new(word).get(),
                b"take"
                    | b"try"
                    | b"attempt"
                    | b"again"
                    | b"retry"
                    | b"reland"
                    | b"re-land"
                    | b"recommit"
                    | b"reapply"
                    | b"resubmit"
                    | b"v2"
                    | b"v3"
            )
        };
        (words.next().is_some_and(is_retry) && words.next().is_none())
            .then(|| Self::new(&title[..title.len() - 1]).text)
    }
}

pub fn start_of(text: &str, most_bytes: usize) -> &str {
    (0..=most_bytes.min(text.len()))
        .rev()
        .find_map(|end| text.get(..end))
        .unwrap_or_default()
}

pub fn first_line(message: &str) -> &str {
    &message[..memchr::memchr(b'\n', message.as_bytes()).unwrap_or(message.len())]
}

pub fn without_pull(subject: &str) -> (&str, Option<u32>) {
    let split = || {
        let inside = subject.strip_suffix(')')?;
        let before = inside.trim_end_matches(|last: char| last.is_ascii_digit());
        Some((
            before.strip_suffix("(#")?.trim_ascii_end(),
            inside[before.len()..].parse().ok()?,
        ))
    };
    split().map_or((subject, None), |(text, pull)| (text, Some(pull)))
}
