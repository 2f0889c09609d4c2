//! Secrets that stand after their name with no `=` or `:` between, as in `--password …` and `ENV TOKEN …`.

use super::{
    Found, Source, looks_generated,
    named::{Name, is_secret},
    trailing,
    value::{QUOTES, Value, is_in_name},
};
use crate::text::range_in;

/// These follow an option in a message about it, as in "--password requires a value".
#[rustfmt::skip]
const ABOUT_OPTIONS: &[&str] = &[
    "and", "argument", "flag", "for", "in", "is", "must", "needs", "on", "option", "or", "requires", "to", "via",
];
/// These may stand between a name and its value, as in `{"name": "PASSWORD", "value": …}` and `Some(b"…")`.
const FILLERS: &[&str] = &["value", "Some", "b", "u"];

pub fn find(text: &str, source: Source, found: &mut Found) {
    let has_options = |line: &str| {
        line.match_indices('-')
            .any(|(at, _)| line[..at].ends_with([' ', '\'', '"']))
    };
    for line in text.lines() {
        let of_options = has_options(line).then(|| after_options(line, source));
        let secrets = of_options
            .into_iter()
            .flatten()
            .chain(after_names(line, source));
        found.extend(secrets.map(|secret| range_in(text, secret)));
    }
}

/// The command may be written as a list, as Python prints it.
fn after_options(line: &str, source: Source) -> impl Iterator<Item = &str> {
    let logs_in = line.contains("login") || line.contains("sshpass");
    let is_curl = line.contains("curl");
    let words = line.split_whitespace();
    let pairs = words.clone().zip(words.skip(1));
    pairs.filter_map(move |(option, word)| {
        let name = match option.trim_end_matches(',').trim_matches(QUOTES) {
            "-p" if logs_in => Name::Secret,
            "-u" | "--user" if is_curl && word.contains(':') => Name::Secret,
            "--token" => Name::Secret,
            option => {
                Name::of(option.strip_prefix("--")?).filter(|_| option.chars().all(is_in_name))?
            }
        };
        let value = Value::at(&line[range_in(line, word).start..]);
        let password = value.sample().rsplit(':').next().unwrap_or_default();
        let is_value = !word.starts_with('-') && !ABOUT_OPTIONS.contains(&word);
        let is_certain = name == Name::Secret && source == Source::Log && is_value;
        is_secret(password, name, source, is_certain).then(|| value.whole())
    })
}

/// Whatever the punctuation between them, a random word right after a secret's name is taken for its value.
fn after_names(line: &str, source: Source) -> impl Iterator<Item = &str> {
    let shortest = if source == Source::Log { 8 } else { 16 };
    let is_random = move |word: &str| {
        word.split(['-', '_', '.'])
            .any(|part| looks_generated(part, shortest))
    };
    let words = line.split(parts_words);
    let mut before = "";
    words
        .filter(|word| !word.is_empty() && *word != "=" && !FILLERS.contains(word))
        .filter(move |&word| {
            let name = std::mem::replace(&mut before, word);
            let is_named = || {
                let name = trailing(name.trim_end_matches('='), is_in_name);
                Name::of(name) == Some(Name::Secret) || ["Bearer", "Basic"].contains(&name)
            };
            // With an `=` inside it, the word is the next pair.
            word.len() >= shortest
                && is_random(word)
                && !word.trim_end_matches('=').contains('=')
                && is_named()
        })
}

fn parts_words(letter: char) -> bool {
    let is_bracket = matches!(letter, '(' | ')' | '[' | ']' | '{' | '}' | '<' | '>');
    letter.is_whitespace()
        || is_bracket
        || matches!(letter, '"' | '\'' | '`' | ':' | ',' | ';' | '\\' | '&')
}
