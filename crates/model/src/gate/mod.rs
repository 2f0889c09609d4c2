//! The one gate for whatever leaves changeline: links, saved files, exports, reports, sites and the
//! command line's output. It finds secrets in text and puts `[masked]` in their place.
//!
//! Masking never adds or removes a line, so line numbers and diffs stay right. The page uses this too, and
//! is built without `regex`.

mod commands;
mod environment;
mod homes;
mod named;
mod shapes;
#[cfg(test)]
mod tests;
mod urls;
mod value;

use std::{borrow::Cow, ops::Range};

pub use environment::mask_values_of;
pub use urls::holds_secret;

pub const MASK: &str = "[masked]";

/// Who wrote the text, which decides how readily a value is taken for a secret.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    /// People write about passwords far more often than they paste one, so a value is masked only if
    /// it looks like a real secret.
    Person,
    /// A log prints real values, so whatever stands where a secret would is masked.
    Log,
}

/// Where the secrets are in a text, in any order. They may overlap.
type Found = Vec<Range<usize>>;

/// For what a person wrote: a commit message, a diff, a note or a name.
pub fn mask(text: &str) -> Cow<'_, str> {
    replace(text, secrets(text, Source::Person), MASK)
}

/// For lines of a log. It also shortens home folders to `~`.
pub fn mask_log(text: &str) -> Cow<'_, str> {
    let masked = replace(text, secrets(text, Source::Log), MASK);
    match homes::find(&masked) {
        homes if homes.is_empty() => masked,
        homes => replace(&masked, homes, "~").into_owned().into(),
    }
}

/// Like `mask`, for text that is owned. It copies nothing unless there is a secret.
pub fn masked<Text: AsRef<str> + From<String>>(text: Text) -> Text {
    match mask(text.as_ref()) {
        Cow::Owned(masked) => masked.into(),
        Cow::Borrowed(_) => text,
    }
}

/// Removes a masked login from a URL, so that the URL still leads to its page.
pub fn without_masked_login(url: &str) -> String {
    url.replacen(&format!("://{MASK}@"), "://", 1)
}

fn secrets(text: &str, source: Source) -> Found {
    let mut found = Found::new();
    shapes::find(text, source, &mut found);
    urls::find(text, source, &mut found);
    named::find(text, source, &mut found);
    commands::find(text, source, &mut found);
    environment::find(text, source, &mut found);
    found
}

fn replace<'a>(text: &'a str, mut found: Found, with: &str) -> Cow<'a, str> {
    if found.is_empty() {
        return text.into();
    }
    found.sort_unstable_by_key(|range| range.start);
    let (mut replaced, mut copied) = (String::new(), None);
    for range in found {
        if copied.is_none_or(|copied| range.start > copied) {
            replaced.extend([&text[copied.unwrap_or(0)..range.start], with]);
        }
        copied = copied.max(Some(range.end));
    }
    (replaced + &text[copied.unwrap_or(0)..]).into()
}

/// The start of the text, up to the first character that `fits` refuses.
fn leading(text: &str, fits: impl Fn(char) -> bool) -> &str {
    &text[..text.find(|letter| !fits(letter)).unwrap_or(text.len())]
}

fn trailing(text: &str, fits: impl Fn(char) -> bool) -> &str {
    &text[text.trim_end_matches(fits).len()..]
}

/// Whether a value is at least this long and reads like no word: it mixes letters with digits, or its
/// letter case is random.
fn looks_generated(value: &str, shortest: usize) -> bool {
    let count = |is: fn(&u8) -> bool| value.bytes().filter(is).count();
    let (upper, lower) = (count(u8::is_ascii_uppercase), count(u8::is_ascii_lowercase));
    let has_random_case = value.len() >= 16 && upper.min(lower) * 4 >= value.len();
    value.len() >= shortest
        && !value.contains(' ')
        && (upper + lower > 0 && count(u8::is_ascii_digit) > 0 || has_random_case)
}

/// Whether a value only stands for a secret, or has been masked already.
fn is_placeholder(value: &str) -> bool {
    const NO_VALUES: [&str; 8] = [
        "true",
        "false",
        "yes",
        "no",
        "none",
        "null",
        "nil",
        "undefined",
    ];
    let is_variable = value.strip_prefix(['$', '%']).is_some_and(|name| {
        let is_in_name = |byte: u8| byte.is_ascii_uppercase() || b"_%".contains(&byte);
        name.starts_with(['{', '(']) || name.bytes().all(is_in_name)
    });
    is_variable
        || value.starts_with("{{")
        || value.starts_with('<') && value.ends_with('>')
        || value.starts_with('[') && value.ends_with(']')
        || value.chars().all(|letter| "*.xX…".contains(letter))
        || NO_VALUES
            .iter()
            .any(|word| value.eq_ignore_ascii_case(word))
}
