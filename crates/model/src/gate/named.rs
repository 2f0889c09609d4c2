//! Secrets that are known by the name before them, as in `password=…` and `Authorization: …`.
//!
//! Compilers and parsers speak of tokens all the time, so both the name and the value have a say.

use super::{
    Found, Source, is_placeholder, leading, looks_generated, trailing,
    value::{LOOK_BYTES, Value, boundary, is_in_name},
};
use crate::text::range_in;

#[derive(Clone, Copy, PartialEq)]
pub enum Name {
    /// Its value is a secret, as with `password` or `NPM_TOKEN`.
    Secret,
    /// Its value is a secret only if it looks like one, as with `token`.
    Ambiguous,
    /// The value starts with a scheme such as `Bearer`.
    Authorization,
    Cookie,
}

/// A name that ends like this is a secret's, whatever its letter case and punctuation.
#[rustfmt::skip]
const SECRET_ENDINGS: &[&str] = &[
    "password", "passwd", "passphrase", "secret", "secretkey", "secretkeybase", "apikey", "accesskey",
    "privatekey", "accountkey", "accesstoken", "apitoken", "authtoken", "privatetoken", "refreshtoken",
    "sessiontoken", "securitytoken", "jobtoken", "deploytoken", "githubtoken", "storepass",
];
/// In capitals and after another word, as in `DB_PASS`, these name a secret too.
const SECRET_WORDS: &[&str] = &["TOKEN", "PASS", "PWD", "PSW", "PAT", "AUTH", "CREDENTIALS"];
/// A name in capitals with one of these further in, such as `API_TOKEN_PROD`, may be a secret's.
const INNER_WORDS: &[&str] = &["TOKEN", "SECRET", "PASSWORD"];
/// A name that ends in one of these only describes a secret, as `TOKEN_DIR` does.
const ABOUT_SECRETS: &[&str] = &["ARN", "DIR", "FILE", "ID", "NAME", "PATH", "URI", "URL"];
/// These name a secret only in a URL's query.
#[rustfmt::skip]
const PARAMETERS: &[&str] = &["token", "key", "sig", "signature", "credential", "auth", "jwt", "pass", "pwd"];
#[rustfmt::skip]
const SCHEMES: &[&str] = &["basic", "bearer", "token", "negotiate", "ntlm", "bot", "apikey"];

impl Name {
    pub fn of(name: &str) -> Option<Self> {
        let letters = || name.bytes().rev().filter(u8::is_ascii_alphanumeric);
        let ends_with = |ending: &str| {
            let last = letters()
                .take(ending.len())
                .map(|it| it.to_ascii_lowercase());
            last.eq(ending.bytes().rev())
        };
        let last_word = name.rsplit_once('_').map_or("", |(_, word)| word);
        let has_inner_word = || {
            name.split('_').any(|word| INNER_WORDS.contains(&word))
                && !ABOUT_SECRETS.contains(&last_word)
        };
        if SECRET_ENDINGS.iter().any(|ending| ends_with(ending))
            || SECRET_WORDS.contains(&last_word)
            || ["TOKEN", "Pwd"].contains(&name)
        {
            Some(Self::Secret)
        } else if ends_with("token")
            || ["KEY", "auth"].contains(&last_word)
            || name == "auth"
            || has_inner_word()
        {
            Some(Self::Ambiguous)
        } else if ends_with("authorization") {
            Some(Self::Authorization)
        } else {
            ends_with("cookie").then_some(Self::Cookie)
        }
    }
}

pub fn find(text: &str, source: Source, found: &mut Found) {
    let mut masked_to = 0;
    for (at, _) in text.match_indices(['=', ':']) {
        if at >= masked_to
            && let Some(secret) = after_separator(text, at, source)
        {
            masked_to = range_in(text, secret).end;
            found.push(range_in(text, secret));
        }
    }
}

fn after_separator(text: &str, at: usize, source: Source) -> Option<&str> {
    let (before, rest) = text.split_at(at);
    let before = &before[boundary(before, at.saturating_sub(LOOK_BYTES))..];
    let up_to_name = before.trim_end_matches([' ', '"', '\'', '\\', ']']);
    let written = trailing(up_to_name, is_in_name);
    let before_name = &up_to_name[..up_to_name.len() - written.len()];
    let in_query = rest.starts_with('=') && before_name.ends_with(['?', '&']);
    let is_parameter = || {
        let word = written.rsplit(['-', '_']).next().unwrap_or_default();
        in_query && PARAMETERS.iter().any(|it| word.eq_ignore_ascii_case(it))
    };
    let name = match Name::of(written) {
        _ if is_parameter() && (source == Source::Log || !written.eq_ignore_ascii_case("key")) => {
            Name::Secret
        }
        name => name?,
    };

    let separator = leading(rest, |letter| "=:>".contains(letter));
    if !["=", ":", "=>", ":="].contains(&separator) {
        return None;
    }
    let after = rest[separator.len()..].trim_start_matches([' ', '\t']);
    let is_assignment = separator == "=" && !before.ends_with(' ');
    if is_assignment && after.len() + 1 < rest.len() {
        return None;
    }
    let mut value = Value::at(after);
    let is_variable = is_assignment && !written.contains(char::is_lowercase);
    // A shell's trace puts the quote before the name, as in `export 'PASSWORD=two words'`.
    if is_variable && before.ends_with(written) && before_name.ends_with('\'') {
        value.quote = value.quote.or(Some('\''));
    }
    match name {
        Name::Authorization => credentials(value.start, source),
        Name::Cookie => cookies(value.start).filter(|_| source == Source::Log),
        Name::Secret | Name::Ambiguous => {
            let sample = value.sample();
            // These are followed by what happened to them, as in `can't get secret: NotFound`.
            let is_topic = written.starts_with("test_")
                || written == "secret" && before_name.trim_end().ends_with(char::is_alphabetic);
            let is_certain = name == Name::Secret
                && sample != written
                && match source {
                    Source::Log => {
                        is_assignment || value.quote.is_some() || value.ends_line() && !is_topic
                    }
                    Source::Person => {
                        (is_variable || value.quote.is_some())
                            && sample.len() >= 12
                            && sample.chars().all(char::is_alphanumeric)
                    }
                };
            is_secret(sample, name, source, is_certain).then(|| value.whole())
        }
    }
}

pub fn is_secret(value: &str, name: Name, source: Source, is_certain: bool) -> bool {
    let shortest = match (name, source) {
        (Name::Secret, _) => 6,
        (_, Source::Log) => 10,
        (_, Source::Person) => 16,
    };
    let is_code = value.contains(['(', '[', '{', '<']) || value.contains("::");
    // In `echo "TOKEN=" >> "$FILE"`, the quote after the name closes a string.
    let is_value = !is_placeholder(value) && !value.starts_with(' ');
    is_value && (is_certain || !is_code && looks_generated(value, shortest))
}

/// The secret in the value of an `Authorization` header. The scheme stays, since it is often the fault.
fn credentials(value: &str, source: Source) -> Option<&str> {
    let scheme = leading(value, |letter| letter.is_ascii_alphabetic());
    let has_scheme = SCHEMES.iter().any(|it| scheme.eq_ignore_ascii_case(it));
    let after_scheme = value[scheme.len()..]
        .strip_prefix(' ')
        .filter(|_| has_scheme);
    let value = Value::at(after_scheme.unwrap_or(value));
    let is_certain = after_scheme.is_some() && source == Source::Log;
    is_secret(value.sample(), Name::Ambiguous, source, is_certain).then(|| value.whole())
}

fn cookies(value: &str) -> Option<&str> {
    let has_pair = value[leading(value, is_in_name).len()..].starts_with('=');
    has_pair.then(|| leading(value, |letter| !"\n\r\"'".contains(letter)))
}
