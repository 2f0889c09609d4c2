//! Small questions about text that the parsers of every crate ask.

use std::ops::Range;

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether the word is in a list whose words are parted by single spaces. This is slower than a
/// `match`, so it isn't for code that runs for every commit.
pub fn is_among(list: &str, word: impl AsRef<[u8]>) -> bool {
    let mut words = list.as_bytes().split(|&byte| byte == b' ');
    words.any(|known| known == word.as_ref())
}

/// The whole characters among the first `most_bytes`.
pub fn start_of(text: &str, most_bytes: usize) -> &str {
    let end = (0..=most_bytes.min(text.len())).rfind(|&at| text.is_char_boundary(at));
    &text[..end.unwrap_or(0)]
}

pub fn strip_prefix_any_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// The position of `part` in `text`. `part` must be a slice of `text`, not just equal to one.
pub fn range_in(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// `str`'s own tests, for several strings at once.
pub trait AnyOf {
    fn starts_with_any(&self, starts: &[&str]) -> bool;
    fn ends_with_any(&self, ends: &[&str]) -> bool;
    fn contains_any(&self, parts: &[&str]) -> bool;
    /// Strips the first of the prefixes that fits.
    fn strip_any_prefix(&self, prefixes: &[&str]) -> Option<&str>;
}

// Once these are inlined, the compiler compares with each literal directly.
impl AnyOf for str {
    #[inline]
    fn starts_with_any(&self, starts: &[&str]) -> bool {
        starts.iter().any(|start| self.starts_with(start))
    }

    #[inline]
    fn ends_with_any(&self, ends: &[&str]) -> bool {
        ends.iter().any(|end| self.ends_with(end))
    }

    #[inline]
    fn contains_any(&self, parts: &[&str]) -> bool {
        parts.iter().any(|part| self.contains(part))
    }

    #[inline]
    fn strip_any_prefix(&self, prefixes: &[&str]) -> Option<&str> {
        prefixes.iter().find_map(|prefix| self.strip_prefix(prefix))
    }
}
