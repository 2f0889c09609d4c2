//! Home folders in paths, which give away people's logins.

use super::{Found, environment, leading, trailing};
use crate::text::range_in;

/// Where home folders are, on Linux and the BSDs, macOS, and Windows as its Unix shells see it.
const PARENTS: [&str; 7] = [
    "/home/",
    "/var/home/",
    "/usr/home/",
    "/Users/",
    "/c/Users/",
    "/mnt/c/Users/",
    "/cygdrive/c/Users/",
];
/// These follow a drive's letter.
const WINDOWS_PARENTS: [&str; 3] = [r":\Users\", r":\\Users\\", ":/Users/"];

/// After these, `/home/…` is a page of a site.
const METHODS: [&str; 5] = ["GET ", "POST ", "PUT ", "PATCH ", "DELETE "];

pub fn find(text: &str) -> Found {
    let mut found = Found::new();
    for parent in PARENTS {
        for (at, _) in text.match_indices(parent) {
            let name = leading(&text[at + parent.len()..], is_in_name);
            let is_route = METHODS.iter().any(|method| text[..at].ends_with(method));
            if !name.is_empty() && starts_path(&text[..at]) && !is_route {
                found.push(at..range_in(text, name).end);
            }
        }
    }
    for parent in WINDOWS_PARENTS {
        for (at, _) in text.match_indices(parent) {
            let rest = &text[at + parent.len()..];
            // A name may have spaces there, so it runs on to the next folder if there is one.
            let spaced = leading(rest, |letter| is_in_name(letter) || letter == ' ');
            let name = match rest[spaced.len()..].starts_with(['\\', '/']) {
                true => spaced,
                false => leading(rest, is_in_name),
            };
            let word = trailing(&text[..at], |letter| letter.is_ascii_alphabetic());
            // The drive may follow an option, as in `/IC:\Users`.
            if !name.is_empty() && (1..=3).contains(&word.len()) {
                found.push(at - 1..range_in(text, name).end);
            }
        }
    }
    for (at, home) in environment::home()
        .into_iter()
        .flat_map(|it| text.match_indices(it))
    {
        if starts_path(&text[..at]) && !text[at + home.len()..].starts_with(is_in_name) {
            found.push(at..at + home.len());
        }
    }
    found
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '.' | '_' | '-' | '@')
}

/// `src/home/page.js` has no home folder in it, and `-I/home/ann` has.
fn starts_path(before: &str) -> bool {
    let word = trailing(before, is_in_name);
    let above = &before[..before.len() - word.len()];
    !above.ends_with(['/', '~']) && (word.is_empty() || word.starts_with('-'))
        || before.ends_with("file://")
}
