//! Credentials in URLs. Those in a query are found by their names, in `named`.

use super::{Found, Source, is_placeholder, leading, looks_generated, secrets, trailing};
use crate::text::{AnyOf, range_in};

/// Anyone who knows such a URL can post to it, so the rest of its path is a secret.
const WEBHOOKS: [&str; 2] = ["hooks.slack.com/services/", "discord.com/api/webhooks/"];

/// Whether a URL that a file was loaded from may itself be the key to that file. A signed URL can give
/// its signature any name, so a value that looks generated counts too, unless it is a commit's hash.
pub fn holds_secret(url: &str) -> bool {
    let query = url.split_once('?').map_or("", |(_, query)| query);
    let is_commit = |run: &str| run.len() == 40 && crate::is_hash(run);
    let mut runs = query.split(|letter: char| !letter.is_ascii_alphanumeric());
    !secrets(url, Source::Log).is_empty()
        || runs.any(|run| looks_generated(run, 16) && !is_commit(run))
}

pub fn find(text: &str, source: Source, found: &mut Found) {
    let is_in_url = |letter: char| !letter.is_whitespace() && !"\"'`".contains(letter);
    // JSON may escape the slashes.
    for after_scheme in ["://", r":\/\/"]
        .into_iter()
        .flat_map(|slashes| text.split(slashes).skip(1))
    {
        let url = leading(after_scheme, is_in_url);
        let webhook = WEBHOOKS.iter().find_map(|start| url.strip_prefix(start));
        let webhook = webhook.filter(|path| looks_generated(path, 20));
        let secret = login(url, source).or(webhook);
        found.extend(secret.map(|secret| range_in(text, secret)));
    }
    for encoded in text.split("%3A%2F%2F").skip(1) {
        let authority = leading(encoded, is_in_url)
            .split("%2F")
            .next()
            .unwrap_or_default();
        let login = authority.rsplit_once("%40").map(|(login, _)| login);
        found.extend(
            login
                .filter(|it| it.contains("%3A"))
                .map(|it| range_in(text, it)),
        );
    }
    if source == Source::Log {
        let words = text.split(|letter| !is_in_url(letter) || letter == '=');
        found.extend(words.filter_map(bare_login).map(|it| range_in(text, it)));
    }
}

/// What stands before the `@`, if that has a secret. Either half may be the token, so both are masked.
fn login(url: &str, source: Source) -> Option<&str> {
    let authority = leading(url, |letter| letter != '/');
    let (login, host) = authority.rsplit_once('@').or_else(|| {
        // A password may have a slash that nobody escaped. After a real host, the colon leads to a port.
        let (_, password) = authority.split_once(':')?;
        let is_port = password.chars().all(|letter| letter.is_ascii_digit());
        let could_be = !is_port && !authority.contains(['[', '$', '{', '<']);
        url.split_once('@').filter(|_| could_be)
    })?;
    let is_secret = match login.split_once(':') {
        Some((name, password)) => {
            let is_example = source == Source::Person && is_word_for_password(password);
            !(is_placeholder(password) || is_example) || looks_generated(name, 20)
        }
        None => looks_generated(login, 16),
    };
    // An image is named by its tag and its digest.
    (is_secret && !host.starts_with("sha256:")).then_some(login)
}

fn is_word_for_password(word: &str) -> bool {
    let words = ["password", "passwd", "pass", "pwd", "pw", "token"];
    words.iter().any(|known| word.eq_ignore_ascii_case(known))
}

/// `name:password@host` with no scheme, as database drivers and proxies take it.
fn bare_login(word: &str) -> Option<&str> {
    let (before, host) = word.rsplit_once('@').filter(|_| !word.contains("://"))?;
    let (name, password) = before.split_once(':')?;
    let name = trailing(name, |letter| {
        letter.is_alphanumeric() || "._-".contains(letter)
    });
    // Packages and images are written like this too, with a version or a digest for a host.
    let is_host = host.starts_with(|letter: char| letter.is_ascii_alphabetic())
        && host.contains(['.', ':', '('])
        && !host.starts_with_any(&["sha256:", "npm:", "workspace:"]);
    let is_login = !["", "mailto"].contains(&name)
        && !password.contains([':', '/', '<'])
        && !is_placeholder(password);
    (is_host && is_login).then(|| &before[range_in(before, name).start..])
}
