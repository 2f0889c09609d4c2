//! Secrets that are known by their shape alone: services' tokens, and private keys.

use std::sync::LazyLock;

use leakguard::{Kind, Redactor};

use super::{Found, Source, leading, looks_generated};
use crate::text::range_in;

/// Only the library's rules for secrets are used. It can also mask personal data such as IP
/// addresses, but an error is hard to read without those.
static LIBRARY: LazyLock<Redactor> = LazyLock::new(|| {
    Redactor::only(&[
        Kind::AwsAccessKey,
        Kind::DiscordToken,
        Kind::GitHubToken,
        Kind::GoogleApiKey,
        Kind::OpenAiKey,
        Kind::SlackToken,
        Kind::StripeKey,
        Kind::TelegramToken,
    ])
});

/// The prefixes of tokens that builds use, and that the library doesn't know.
#[rustfmt::skip]
const PREFIXES: &[&str] = &[
    // GitLab
    "glpat-", "glcbt-", "gldt-", "glrt-", "glptt-", "gloas-", "glagent-",
    // npm, PyPI, RubyGems, Docker Hub and Hugging Face
    "npm_", "pypi-AgE", "rubygems_", "dckr_pat_", "hf_",
    // Vault, Google's OAuth, SendGrid, Buildkite and CircleCI
    "hvs.", "ya29.", "SG.", "bkua_", "CCIPAT_",
];

/// No service's token is shorter, and few words are longer, so most text is passed over quickly.
const SHORTEST_TOKEN: usize = 15;
const SHORTEST_AFTER_PREFIX: usize = 20;

pub fn find(text: &str, source: Source, found: &mut Found) {
    let words = text.split(|letter| !is_in_token(letter) && letter != ':');
    for word in words.filter(|word| word.len() >= SHORTEST_TOKEN) {
        let word = without_escape(word, &text[..range_in(text, word).start]);
        let known = LIBRARY.find(word).into_iter();
        let known = known.map(|token| &word[token.start..token.end]);
        // `sk-` also starts names such as `sk-ecdsa-sha2-nistp256-cert-v01`.
        let known = known.filter(|token| !token.starts_with("sk-") || has_random_part(token));
        let others = word.split(':').filter_map(other_token);
        found.extend(known.chain(others).map(|token| range_in(text, token)));
    }
    private_keys(text, found);
    if source == Source::Log {
        let of_keys = text.lines().map(str::trim).filter(|line| is_key_line(line));
        found.extend(of_keys.map(|line| range_in(text, line)));
    }
}

/// The end of an escape runs into the word after it: `\n`, `%3D`, or a colour's `[31m`.
fn without_escape<'a>(word: &'a str, before: &str) -> &'a str {
    let after_digits = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
    match before.bytes().last() {
        Some(b'\\') if word.starts_with(['n', 'r', 't']) => &word[1..],
        Some(b'%') => &word[2..],
        Some(b'[' | b';') if after_digits.len() < word.len() => {
            after_digits.strip_prefix('m').unwrap_or(word)
        }
        _ => word,
    }
}

fn is_in_token(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || matches!(letter, '-' | '_' | '.')
}

fn has_random_part(token: &str) -> bool {
    let is_lower_case = !token.contains(|letter: char| letter.is_ascii_uppercase());
    let mut parts = token.split(['-', '_', '.']);
    !is_lower_case && looks_generated(token, 0) || parts.any(|part| looks_generated(part, 16))
}

fn other_token(word: &str) -> Option<&str> {
    let word = word.trim_matches(['.', '-']);
    let has_prefix = PREFIXES.iter().any(|prefix| {
        let rest = word.strip_prefix(prefix);
        rest.is_some_and(|rest| rest.len() >= SHORTEST_AFTER_PREFIX && has_random_part(rest))
    });
    // A JSON Web Token's first two parts are each `{"…` in Base64. The library's search for them takes
    // quadratic time on some text.
    let is_web_token = word.starts_with("eyJ") && word.contains(".eyJ");
    (has_prefix || is_web_token).then_some(word)
}

/// A key is masked line by line, and without its end too, since a failure may hold only a part of it.
fn private_keys(text: &str, found: &mut Found) {
    for block in text.split("-----BEGIN ").skip(1) {
        let Some((_, rest)) = (block.split_once("-----")).filter(|(title, _)| is_private(title))
        else {
            continue;
        };
        let key = rest.split("-----END ").next().unwrap_or(rest);
        // In JSON a key's line breaks are written as `\n`.
        let lines = key.split("\\n").flat_map(str::split_whitespace);
        // A line of a diff keeps its sign.
        let lines = lines.map(|line| leading(line.trim_start_matches(['+', '-']), is_base64));
        let secret = lines.filter(|line| looks_generated(line, 16) || line.ends_with('='));
        found.extend(secret.map(|line| range_in(text, line)));
    }
}

fn is_private(title: &str) -> bool {
    title.contains("PRIVATE KEY") && !title.contains('\n')
}

/// PEM wraps a key at 64 characters, and OpenSSH at 70.
fn is_key_line(line: &str) -> bool {
    let has = |is: fn(&u8) -> bool| line.bytes().filter(is).count() >= 10;
    [64, 70].contains(&line.len())
        && line.chars().all(is_base64)
        && has(u8::is_ascii_uppercase)
        && has(u8::is_ascii_lowercase)
        && looks_generated(line, 0)
}

fn is_base64(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || matches!(letter, '+' | '/' | '=')
}
