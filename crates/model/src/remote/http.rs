//! What loading needs from whoever makes the HTTP requests.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq)]
pub struct Response<Body> {
    pub head: Head,
    pub body: Body,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Head {
    pub status: u16,
    /// Names and values. From another origin, only the headers that it exposes through CORS are here.
    pub headers: Vec<(String, String)>,
}

impl Head {
    /// The headers that loading reads. Others needn't be passed on.
    pub const NEEDED: [&str; 8] = [
        "content-type",
        "link",
        "x-next-page",
        "retry-after",
        "x-ratelimit-remaining",
        "x-ratelimit-reset",
        "ratelimit-remaining",
        "ratelimit-reset",
    ];

    pub fn header(&self, name: &str) -> Option<&str> {
        debug_assert!(Self::NEEDED.contains(&name));
        let mut headers = self.headers.iter();
        let (_, value) = headers.find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Some(value.trim())
    }

    pub fn is_html(&self) -> bool {
        self.header("content-type")
            .is_some_and(|kind| kind.starts_with("text/html"))
    }
}

/// Why a request got no answer that can be read.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum NetworkError {
    /// The server answered, but doesn't let this origin read the answer.
    Cors,
    Unreachable,
    /// The page is on https and the URL is plain http.
    MixedContent,
    /// The server redirected to a host that the user hasn't approved.
    Redirected,
    TimedOut,
    /// The connection broke during the download.
    Broken,
    /// An API's answer is too large to hold in memory.
    TooLarge,
    Cancelled,
}
