//! The secrets in the command line's own environment. A CI service masks these in the log that it
//! shows, but not in one that a step has saved.

use std::sync::OnceLock;

use super::{Found, Source, is_placeholder, looks_generated, named::Name};

/// A shorter value would turn up by chance.
const SHORTEST: usize = 6;

static ENVIRONMENT: OnceLock<Environment> = OnceLock::new();

#[derive(Default)]
struct Environment {
    secrets: Vec<String>,
    home: Option<String>,
}

/// From now on, the values of those variables that have a secret's name are masked wherever they stand.
pub fn mask_values_of(variables: impl IntoIterator<Item = (String, String)>) {
    let mut environment = Environment::default();
    for (name, value) in variables {
        if name == "HOME" && value.matches('/').count() > 1 {
            environment.home = Some(value.trim_end_matches('/').into());
        }
        let is_secret = |line: &&str| match Name::of(&name) {
            Some(Name::Secret) => line.len() >= SHORTEST && !is_placeholder(line),
            Some(_) => looks_generated(line, 2 * SHORTEST),
            None => false,
        };
        // A key has several lines, and a log may put its own prefix before each.
        let lines = value.lines().map(str::trim).filter(is_secret);
        environment.secrets.extend(lines.map(String::from));
    }
    _ = ENVIRONMENT.set(environment);
}

pub fn home() -> Option<&'static str> {
    ENVIRONMENT.get()?.home.as_deref()
}

pub fn find(text: &str, source: Source, found: &mut Found) {
    // A test database's password is often a word such as `postgres`, which commits use for other reasons.
    let is_word = |secret: &str| secret.len() < 12 && secret.chars().all(char::is_alphabetic);
    let secrets = ENVIRONMENT.get().into_iter().flat_map(|it| &it.secrets);
    for secret in secrets.filter(|secret| source == Source::Log || !is_word(secret)) {
        found.extend(
            text.match_indices(secret)
                .map(|(at, _)| at..at + secret.len()),
        );
    }
}
