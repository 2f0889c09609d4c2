//! A rule that turns a reference such as `SHOP-25` into a link to a team's own tracker.
//!
//! Patterns arrive in strangers' links, so one is only fixed text and a placeholder, never a regular
//! expression, and it can lead only to a web page on a host that it spells out.

use std::{borrow::Cow, fmt};

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LinkPattern {
    prefix: Cow<'static, str>,
    placeholder: Placeholder,
    url: Cow<'static, str>,
}

/// What follows the fixed text, and is copied into the URL.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Placeholder {
    /// `{n}`, or `{nnnn}` for at least four digits.
    Number { fewest_digits: u8 },
    /// `{id}`: letters, digits and hyphens.
    Id,
    /// `{key}`: any ticket's key, such as `SHOP-25`.
    Key,
}

impl Placeholder {
    fn name(self) -> &'static str {
        match self {
            Self::Number { .. } => "{n}",
            Self::Id => "{id}",
            Self::Key => "{key}",
        }
    }
}

const fn numbered(prefix: &'static str, fewest_digits: u8, url: &'static str) -> LinkPattern {
    LinkPattern {
        prefix: Cow::Borrowed(prefix),
        placeholder: Placeholder::Number { fewest_digits },
        url: Cow::Borrowed(url),
    }
}

/// LLVM's reviews, Subversion revisions and bugs. A shorter number is more likely a register, or a
/// processor such as the r4000.
pub static LLVM: [LinkPattern; 6] = [
    numbered("D", 4, "https://reviews.llvm.org/D{n}"),
    numbered("r", 5, "https://reviews.llvm.org/rL{n}"),
    numbered("rL", 5, "https://reviews.llvm.org/rL{n}"),
    numbered("PR", 3, "https://llvm.org/PR{n}"),
    numbered("pr", 4, "https://llvm.org/PR{n}"),
    numbered("show_bug.cgi?id=", 1, "https://llvm.org/PR{n}"),
];

/// The bugs of Chromium and the projects around it.
pub static CHROMIUM: [LinkPattern; 8] = [
    numbered("Bug: ", 3, "https://crbug.com/{n}"),
    numbered("b/", 5, "https://issuetracker.google.com/{n}"),
    numbered("chromium:", 1, "https://crbug.com/{n}"),
    numbered("angleproject:", 1, "https://crbug.com/angleproject/{n}"),
    numbered("dawn:", 1, "https://crbug.com/dawn/{n}"),
    numbered("skia:", 1, "https://crbug.com/skia/{n}"),
    numbered("v8:", 1, "https://crbug.com/v8/{n}"),
    numbered("webrtc:", 1, "https://crbug.com/webrtc/{n}"),
];

/// URLs that people write without `https://`. They are links in every project.
pub static SHORT_URLS: [LinkPattern; 6] = [
    numbered("llvm.org/PR", 1, "https://llvm.org/PR{n}"),
    numbered("reviews.llvm.org/D", 1, "https://reviews.llvm.org/D{n}"),
    numbered("reviews.llvm.org/rL", 1, "https://reviews.llvm.org/rL{n}"),
    numbered(
        "bugs.llvm.org/show_bug.cgi?id=",
        1,
        "https://llvm.org/PR{n}",
    ),
    numbered(
        "llvm.org/bugs/show_bug.cgi?id=",
        1,
        "https://llvm.org/PR{n}",
    ),
    numbered("crbug.com/", 1, "https://crbug.com/{n}"),
];

impl LinkPattern {
    /// Each is tried on every word that is shown, so a view holds no more than this.
    pub const MOST: usize = 32;
    pub const PRESETS: [(&str, &[Self]); 2] = [("LLVM", &LLVM), ("Chromium", &CHROMIUM)];

    /// The error says what to change.
    pub fn new(written: &str, url: &str) -> Result<Self, &'static str> {
        const LONGEST_PATTERN: usize = 60;
        const LONGEST_URL: usize = 300;
        if written.len() > LONGEST_PATTERN || url.len() > LONGEST_URL {
            return Err("Keep the pattern to 60 characters, and the address to 300.");
        }
        let (prefix, name) = written.split_once('{').unwrap_or_default();
        let placeholder = match name.strip_suffix('}').unwrap_or_default() {
            "id" => Placeholder::Id,
            "key" => Placeholder::Key,
            digits if !digits.is_empty() && digits.bytes().all(|byte| byte == b'n') => {
                Placeholder::Number {
                    fewest_digits: digits.len() as u8,
                }
            }
            _ => return Err("End the pattern with {n}, {id} or {key}, as in SHOP-{n}."),
        };
        let starts_well = match prefix.bytes().next() {
            Some(first) => first.is_ascii_alphanumeric() || b"#!".contains(&first),
            None => placeholder == Placeholder::Key,
        };
        if !starts_well || !prefix.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            return Err("Start the pattern with a Latin letter, a digit, # or !, as in SHOP-{n}.");
        }
        let (host, path) = url
            .strip_prefix("https://")
            .or_else(|| url.strip_prefix("http://"))
            .and_then(|rest| rest.split_once(['/', '?', '#']))
            .unwrap_or_default();
        let is_host = |byte: u8| byte.is_ascii_alphanumeric() || b".-:".contains(&byte);
        let is_path = |byte: u8| byte.is_ascii_graphic() && !b"\\\"<>`".contains(&byte);
        if host.is_empty() || !host.bytes().all(is_host) || !path.bytes().all(is_path) {
            return Err("Give a web address, as in https://example.org/browse/SHOP-{n}.");
        }
        if !path.contains(placeholder.name()) {
            return Err("Put the pattern's {n}, {id} or {key} in the address too.");
        }
        Ok(Self {
            prefix: prefix.to_owned().into(),
            placeholder,
            url: url.to_owned().into(),
        })
    }

    /// Reads what `Display` writes.
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let end = text
            .find("}=")
            .ok_or("Write PATTERN=URL, as in SHOP-{n}=https://example.org/browse/SHOP-{n}.")?;
        Self::new(&text[..=end], &text[end + 2..])
    }

    pub fn prefix(&self) -> &str {
        &self.prefix
    }

    pub fn placeholder(&self) -> Placeholder {
        self.placeholder
    }

    /// The pattern as it is typed, such as `SHOP-{n}`.
    pub fn written(&self) -> String {
        match self.placeholder {
            Placeholder::Number { fewest_digits } => {
                format!("{}{{{}}}", self.prefix, "n".repeat(fewest_digits.into()))
            }
            other => format!("{}{}", self.prefix, other.name()),
        }
    }

    pub fn url(&self) -> &str {
        &self.url
    }

    pub fn url_for(&self, value: &str) -> String {
        self.url.replace(self.placeholder.name(), value)
    }
}

impl fmt::Display for LinkPattern {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}={}", self.written(), self.url)
    }
}

#[cfg(test)]
mod tests {
    use super::LinkPattern;

    #[test]
    fn every_preset_could_have_been_typed() {
        for pattern in LinkPattern::PRESETS.iter().flat_map(|preset| preset.1) {
            assert_eq!(
                LinkPattern::parse(&pattern.to_string()).as_ref(),
                Ok(pattern)
            );
        }
    }

    #[test]
    fn a_pattern_leads_only_to_a_web_page_on_a_host_that_it_spells_out() {
        for url in [
            "javascript:alert(1)//{n}",
            "data:text/html,{n}",
            "//example.org/{n}",
            "https://{n}.example.org/{n}",
            "https://example.org{n}",
            "https://example.org:{n}?{n}",
            "https://example.org@example.com/{n}",
            "https://example.org\\.example.com/{n}",
            "https://example.org/\"><b>{n}",
            "https://example.org/a b{n}",
            "https://example.org/{id}",
        ] {
            assert!(LinkPattern::new("T{n}", url).is_err(), "{url}");
        }
    }

    #[test]
    fn an_address_needs_no_path() {
        for (url, expected) in [
            ("https://example.org?id={n}", "https://example.org?id=25"),
            ("http://bugs:8080#{n}", "http://bugs:8080#25"),
        ] {
            let pattern = LinkPattern::new("T{n}", url).unwrap();
            assert_eq!(pattern.url_for("25"), expected);
        }
    }

    #[test]
    fn a_pattern_is_fixed_text_and_then_one_placeholder() {
        let url = "https://example.org/{n}{id}{key}";
        for written in ["T{n}", "Bug {nnn}", "#{n}", "GHSA-{id}", "{key}"] {
            assert_eq!(LinkPattern::new(written, url).unwrap().written(), written);
        }
        for written in ["", "T", "{n}", "{id}", "T{n}x", "T{}", "(a+)+{n}", "T\n{n}"] {
            assert!(LinkPattern::new(written, url).is_err(), "{written}");
        }
    }
}
