//! A title is a subject without the parts that change when it is quoted or relanded.

use model::text::{AnyOf, is_among, start_of};

use crate::message::{Lowered, Merged, forge_prefix, is_number};

#[derive(Clone, Copy, Debug)]
pub struct Title<'a> {
    /// The subject without any pull request numbers, `(backport #123)` or full stop at its end.
    pub text: &'a str,
    /// The number that the forge added when it merged this commit, as a rule the last `(#123)`.
    pub pull: Option<u32>,
}

impl<'a> Title<'a> {
    pub fn new(subject: &'a str) -> Self {
        let mut text = subject.trim_ascii();
        let mut pull = None;
        while let Some(shorter) = split_off_pull(text).or_else(|| split_off_backport(text)) {
            text = shorter.text;
            pull = pull.or(shorter.pull);
        }
        if let Some((number, rest)) = forge_prefix(text) {
            (text, pull) = (rest, Some(number));
        }
        Self {
            text: text.trim_end_matches(['.', ' ']),
            pull: pull.or_else(|| merged_pull(subject)),
        }
    }

    /// Only the start of a very long subject is used, because a commit's title is worked out many times.
    pub fn of(message: &'a str) -> Self {
        const LONGEST: usize = 1024;
        let title = Self::new(first_line(start_of(message, LONGEST)));
        // GitLab puts the number at the end of the body.
        let is_gitlabs = title.text.starts_with("Merge branch '")
            && message.ends_with(|last: char| last.is_ascii_digit());
        Self {
            pull: title
                .pull
                .or_else(|| is_gitlabs.then(|| merged_pull(message))?),
            ..title
        }
    }

    /// Whether the title is long enough to identify a change. Unrelated commits often share a short
    /// one, such as "Bump LLVM".
    pub fn is_distinctive(&self) -> bool {
        const FEWEST_WORDS: usize = 4;
        self.text.split(' ').count() >= FEWEST_WORDS
    }

    /// If the title ends in a remark such as `(take 2)`, `, second attempt` or `(reland)`, returns
    /// the title without it.
    pub fn first_attempt(&self) -> Option<&'a str> {
        const RETRIES: &str = "take try attempt again retry reland re-land recommit reapply \
            resubmit v2 v3";
        const LONGEST: usize = 20;
        // This runs for every commit, so most are ruled out by their last letters. The pairs are the
        // endings of "again", "try", "attempt" and "two".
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
        let is_retry = |word| is_among(RETRIES, Lowered::new(word).get());
        (words.next().is_some_and(is_retry) && words.next().is_none())
            .then(|| Self::new(&title[..title.len() - 1]).text)
    }
}

/// The number of the pull request that a merge's message names.
fn merged_pull(message: &str) -> Option<u32> {
    // This runs for every commit, so most are ruled out by their first word.
    if !message.starts_with_any(&["Merge", "Auto merge", "Rollup merge"])
        || !message.contains(['#', '!'])
    {
        return None;
    }
    let number = Merged::read(message).number?;
    number.trim_start_matches(['#', '!']).parse().ok()
}

pub fn first_line(message: &str) -> &str {
    &message[..memchr::memchr(b'\n', message.as_bytes()).unwrap_or(message.len())]
}

/// The subject without its last `(#123)`.
pub fn without_pull(subject: &str) -> &str {
    split_off_pull(subject).map_or(subject, |title| title.text)
}

/// Returns `None` if the subject doesn't end in a pull request number.
fn split_off_pull(subject: &str) -> Option<Title<'_>> {
    let inside = subject.strip_suffix(')')?;
    let before = inside.trim_end_matches(|last: char| last.is_ascii_digit());
    Some(Title {
        text: ["(#", "(!", "(GH-"]
            .iter()
            .find_map(|open| before.strip_suffix(open))?
            .trim_ascii_end(),
        pull: Some(inside[before.len()..].parse().ok()?),
    })
}

/// Mergify ends a backport's title with `(backport #123)`. That number is not the commit's own.
fn split_off_backport(subject: &str) -> Option<Title<'_>> {
    let before = subject
        .strip_suffix(')')?
        .trim_end_matches(|last: char| last.is_ascii_digit());
    Some(Title {
        text: before.strip_suffix(" (backport #")?,
        pull: None,
    })
}
