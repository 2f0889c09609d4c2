//! The parts of an http or https URL. The browser has already validated and normalised it, so this
//! only splits it.

use std::{fmt, net::IpAddr};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const RESERVED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~');

/// Every field is still percent-encoded.
#[derive(Clone, Debug, PartialEq)]
pub struct Url {
    scheme: &'static str,
    /// Includes the port, if there is one.
    pub host: String,
    path: String,
    query: Option<String>,
    pub fragment: Option<String>,
}

impl Url {
    /// A user name and password are dropped, so that they never reach a link or storage.
    pub fn parse(text: &str) -> Option<Self> {
        let (scheme, rest) = text.split_once("://")?;
        let scheme = ["http", "https"]
            .into_iter()
            .find(|known| scheme.eq_ignore_ascii_case(known))?;
        let mut rest = rest;
        let mut cut_off = |separator| {
            let (before, after) = rest.split_once(separator)?;
            rest = before;
            Some(after.to_owned())
        };
        let (fragment, query) = (cut_off('#'), cut_off('?'));
        let path = format!("/{}", cut_off('/').unwrap_or_default());
        let host = rest.rsplit('@').next().filter(|host| !host.is_empty())?;
        Some(Self {
            scheme,
            host: host.to_ascii_lowercase(),
            path,
            query,
            fragment,
        })
    }

    pub fn origin(&self) -> String {
        format!("{}://{}", self.scheme, self.host)
    }

    /// The origin, followed by these path segments.
    pub fn with_path(&self, segments: &[&str]) -> String {
        let path = segments.iter().flat_map(|segment| ["/", segment]);
        self.origin() + &path.collect::<String>()
    }

    pub fn segments(&self) -> Vec<&str> {
        let segments = self.path.split('/');
        segments.filter(|segment| !segment.is_empty()).collect()
    }

    fn parameters(&self) -> impl Iterator<Item = &str> {
        self.query.iter().flat_map(|query| query.split('&'))
    }

    /// The decoded value of a query parameter, unless it is missing or empty.
    pub fn parameter(&self, name: &str) -> Option<String> {
        let mut parameters = self.parameters();
        let value = parameters.find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))?;
        (!value.is_empty()).then(|| decode(&value.replace('+', " ")))
    }

    pub fn remove_parameter(&mut self, name: &str) {
        let is_another = |pair: &&str| pair.split('=').next() != Some(name);
        let kept: Vec<_> = self.parameters().filter(is_another).collect();
        self.query = (!kept.is_empty()).then(|| kept.join("&"));
    }

    /// Replaces the parameter if it is already there.
    pub fn with_parameter(mut self, name: &str, value: &str) -> Self {
        self.remove_parameter(name);
        let earlier = self.query.map(|query| query + "&").unwrap_or_default();
        self.query = Some(format!("{earlier}{name}={}", encode(value)));
        self
    }
}

impl fmt::Display for Url {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", self.origin(), self.path)?;
        if let Some(query) = &self.query {
            write!(out, "?{query}")?;
        }
        match &self.fragment {
            Some(fragment) => write!(out, "#{fragment}"),
            None => Ok(()),
        }
    }
}

/// Encodes one path segment or query value. A slash is encoded too.
pub fn encode(text: &str) -> String {
    utf8_percent_encode(text, RESERVED).to_string()
}

pub fn decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

/// The URLs in pasted text that consists only of URLs. Any other text is a change file or a log. A URL
/// that stands alone may lack its scheme.
pub fn typed_urls(text: &str) -> Option<Vec<String>> {
    const MOST: usize = 20;
    let words = text.trim_start_matches('\u{feff}').split_whitespace();
    // Mail and chat put brackets or quotes around a URL, and punctuation after it.
    let words = words.map(|word| {
        word.trim_start_matches(['<', '"', '\'', '`'])
            .trim_end_matches(['>', '"', '\'', '`', '.', ',', ';'])
    });
    let words: Vec<_> = words.take(MOST + 1).collect();
    let url = |word: &&str| match Url::parse(word) {
        Some(_) => Some(word.to_string()),
        None if words.len() == 1 => Some(format!("{}://{word}", likely_scheme(word)?)),
        None => None,
    };
    let is_few = (1..=MOST).contains(&words.len());
    is_few.then(|| words.iter().map(url).collect())?
}

/// `None` unless the text starts with a host and a slash, so that `src/main.rs` and `main.rs:12` are no URLs.
/// A server that has no domain name, or is on a port of its own, seldom has a certificate.
fn likely_scheme(text: &str) -> Option<&'static str> {
    let (server, _) = text.split_once('/')?;
    let (host, port) = match server.rsplit_once(':') {
        Some((host, port)) if !server.ends_with(']') => (host, Some(port.parse::<u16>().ok()?)),
        _ => (server, None),
    };
    let host = host.to_lowercase();
    let is_label = |label: &str| {
        !label.is_empty()
            && label
                .chars()
                .all(|it| it.is_alphanumeric() || "-_".contains(it))
    };
    let is_name = host.split('.').all(is_label);
    let top_label = host.rsplit('.').next()?;
    let is_domain = is_name && host.contains('.') && top_label.starts_with(char::is_alphabetic);
    let is_local = host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
        || is_name && top_label == "localhost";
    match port {
        _ if !(is_domain || is_local || is_name && port.is_some()) => None,
        Some(443 | 8443) => Some("https"),
        None if !is_local => Some("https"),
        _ => Some("http"),
    }
}
