//! The parts of an http or https URL. The browser has already validated and normalised it, so this
//! only splits it.

use std::fmt;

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

/// The URLs in pasted text that consists only of URLs. Any other text is a change file or a log.
pub fn typed_urls(text: &str) -> Option<Vec<&str>> {
    const MOST: usize = 20;
    let mut urls = Vec::new();
    for word in text.trim_start_matches('\u{feff}').split_whitespace() {
        // Mail and chat put brackets or quotes around a URL, and punctuation after it.
        let url = word
            .trim_start_matches(['<', '"', '\'', '`'])
            .trim_end_matches(['>', '"', '\'', '`', '.', ',', ';']);
        Url::parse(url).filter(|_| urls.len() < MOST)?;
        urls.push(url);
    }
    (!urls.is_empty()).then_some(urls)
}
