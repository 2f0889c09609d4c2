//! Reads the number of a pull request, and tells which pull request a commit came from.

use std::sync::LazyLock;

use model::Kind;
use regex::Regex;

use super::Candidate;
use crate::{
    message::{Merged, forge_prefix, is_number},
    relations::title::{first_line, without_pull},
};

/// On GitLab and Azure, `!12` is a merge request and `#12` is an unrelated issue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Number {
    Hash(u32),
    Bang(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pull<'a> {
    pub number: Number,
    /// Such as `owner/name`, if the text gives it.
    pub repository: Option<&'a str>,
}

impl<'a> Pull<'a> {
    /// Reads `#12`, `!12`, `GH-12`, `owner/name#12` or a pull request's URL.
    pub fn read(word: &'a str) -> Option<Self> {
        let word = word.trim_end_matches(['.', ':', '/']);
        let (before, digits) = word.split_at(word.rfind(['#', '!', '-', '/'])? + 1);
        let number = digits.parse().ok().filter(|_| is_number(digits))?;
        let (repository, number) = match before.split_once("://") {
            Some((_, url)) => {
                let (path, page) = url.split_once('/')?.1.strip_suffix('/')?.rsplit_once('/')?;
                match page {
                    "pull" | "pulls" => (path, Number::Hash(number)),
                    "merge_requests" => (path.trim_end_matches("/-"), Number::Bang(number)),
                    _ => return None,
                }
            }
            None if before.eq_ignore_ascii_case("gh-") => ("", Number::Hash(number)),
            None => match before.split_at(before.len() - 1) {
                ("PR" | "pr", "#") => ("", Number::Hash(number)),
                (repository, "#") => (repository, Number::Hash(number)),
                (repository, "!") => (repository, Number::Bang(number)),
                _ => return None,
            },
        };
        // In `bug#12` and `CID#12` the number is another tracker's.
        (repository.is_empty() || repository.contains('/')).then(|| Self {
            number,
            repository: Some(repository).filter(|name| !name.is_empty()),
        })
    }

    /// The numbers in `Title (#10) (#12)`, in that order.
    pub fn after_title(subject: &'a str) -> Vec<Self> {
        let mut pulls = Vec::new();
        let mut rest = subject.trim_ascii_end();
        while let shorter = without_pull(rest)
            && shorter.len() < rest.len()
        {
            pulls.extend(Self::read(
                rest[shorter.len()..].trim_matches([' ', '(', ')']),
            ));
            rest = shorter;
        }
        pulls.reverse();
        pulls
    }
}

/// The pull request in a trailer such as Node's `PR-URL:`. Each of its commits has that trailer.
pub fn pull_in_trailer(message: &str) -> Option<Pull<'_>> {
    static TRAILER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\n(?:PR-URL|Pull-Request|Pull Request(?: resolved)?): ")
            .expect("the pattern is valid")
    });
    let mut trailers = TRAILER.find_iter(message);
    // A squash of several commits has several trailers, and is none of those pull requests.
    let only = trailers.next().filter(|_| trailers.next().is_none())?;
    Pull::read(first_line(&message[only.end()..]).trim_ascii())
}

/// The pull request that the commit merged, or that was squashed into it.
pub fn pull_landed_by<'a>(commit: impl Candidate<'a>) -> Option<Pull<'a>> {
    let message = commit.message();
    let subject = first_line(message);
    let bare = |number| Pull {
        number,
        repository: None,
    };
    if let Some((number, _)) = forge_prefix(subject) {
        return Some(bare(match subject.starts_with("Merged PR") {
            true => Number::Bang(number),
            false => Number::Hash(number),
        }));
    }
    if commit.shows(Kind::Merge) {
        let in_subject = subject.split(' ').nth(1).and_then(Pull::read);
        return in_subject.or_else(|| Pull::read(Merged::read(message).number?));
    }
    Pull::after_title(subject).pop()
}
