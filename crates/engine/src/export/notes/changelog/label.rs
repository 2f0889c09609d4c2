//! Reads which release a changelog's heading names, in any of the ways that people spell it.

use std::{cmp::Ordering, sync::LazyLock};

use model::{
    Version, fold,
    text::{AnyOf, is_among},
};
use regex::Regex;

/// What a heading such as `[1.2.0] - 2024-05-01`, `Version 1.2` or `Unreleased` says.
pub struct Label {
    /// The word that has the version, with letter case folded.
    version: Option<String>,
    pub is_unreleased: bool,
    /// The heading starts with its version or with "Unreleased", and doesn't just mention it.
    pub is_plain: bool,
}

impl Label {
    /// `None` if the heading has no version, no date and no word such as "Unreleased".
    pub fn read(heading: &str) -> Option<Self> {
        const LEADS: &str = "version release released tag";
        let folded = fold(heading);
        let words = words(&folded);
        let is_unreleased = words.contains(&"unreleased")
            || folded.contains_any(&["not yet released", "in development"])
            || matches!(
                words[..],
                ["upcoming" | "next" | "vnext"]
                    | ["upcoming" | "next", "release" | "version" | "changes"]
            );
        let telling = || words.iter().filter(|word| !is_among(LEADS, word));
        // A date is the version only where there is no other, as in a project that numbers by date.
        let version = (telling().find(|word| is_version(word) && !is_date(word)))
            .or_else(|| telling().find(|word| is_date(word)))
            .or_else(|| match words[..] {
                [lead, number, ..] if is_among(LEADS, lead) && starts_with_digit(number) => {
                    words.get(1)
                }
                _ => None,
            });
        let first = telling().find(|word| !is_date(word) || Some(*word) == version);
        (is_unreleased || version.is_some()).then(|| Self {
            version: version.map(|word| word.to_string()),
            is_unreleased,
            is_plain: first == version || first == Some(&"unreleased"),
        })
    }

    /// As [`Self::read`], for a line that is not marked as a heading. It may hold only the label and a date.
    pub fn read_line(line: &str) -> Option<Self> {
        const OTHERS: &str = "version release released unreleased on jan feb mar apr may jun jul aug \
            sep oct nov dec january february march april june july august september october \
            november december";
        let folded = fold(line);
        let is_label = (words(&folded).into_iter())
            .all(|word| is_version(word) || starts_with_digit(word) || is_among(OTHERS, word));
        let label = is_label.then(|| Self::read(line))??;
        // A line such as "Released 2024-05-01" only dates the heading above it.
        (label.is_plain && !label.version.as_deref().is_some_and(is_date)).then_some(label)
    }

    /// How its version compares with the tag's. It is `None` if they are of different packages, or if
    /// one of them has no number.
    pub fn compare(&self, tag: &str) -> Option<Ordering> {
        let (own, tag) = (self.version.as_deref()?, fold(tag));
        let ((own_package, own), (package, tagged)) = (split(own)?, split(&tag)?);
        // A package's own changelog leaves its name out, and a project's may put its name in.
        let is_same_package =
            own_package == package || own_package.is_empty() || package.is_empty();
        (is_same_package && is_date(&own) == is_date(&tagged))
            .then(|| Version::read(&own).cmp(&Version::read(&tagged)))
    }
}

/// The words of a heading, without the brackets and punctuation around them.
pub fn words(heading: &str) -> Vec<&str> {
    let parts = heading.split(|letter: char| letter.is_whitespace() || "[]():,".contains(letter));
    parts
        .map(|part| part.trim_matches(|letter: char| !letter.is_alphanumeric()))
        .filter(|word| !word.is_empty())
        .collect()
}

/// The package's name and the version. Zeros at the number's end are dropped, since 1.2 is 1.2.0.
fn split(word: &str) -> Option<(&str, String)> {
    let package = Version::read(word)?.package;
    let version = word[package.len()..].trim_start_matches('v');
    let suffix =
        version.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == '.');
    let number = version[..version.len() - suffix.len()].trim_end_matches('.');
    let name = package.trim_matches(|letter: char| !letter.is_alphanumeric());
    Some((name, format!("{}{suffix}", number.trim_end_matches(".0"))))
}

/// `1.2`, `v3` or `kiln@1.2.0`, but not a bare number.
fn is_version(word: &str) -> bool {
    static VERSION: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"[0-9]\.[0-9]|^v[0-9]").expect("the pattern is valid"));
    VERSION.is_match(word)
}

fn is_date(word: &str) -> bool {
    static DATE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(
            r"^([0-9]{4}[-/][0-9]{1,2}[-/][0-9]{1,2}|[0-9]{1,2}[-/.][0-9]{1,2}[-/.]20[0-9]{2})$",
        )
        .expect("the pattern is valid")
    });
    DATE.is_match(word)
}

fn starts_with_digit(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_digit())
}
