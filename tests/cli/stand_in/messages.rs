//! What the stand-in is asked, and what it answers.

use base64::{Engine, prelude::BASE64_STANDARD};
use http_body_util::Full;
use hyper::{HeaderMap, Response, Uri, body::Bytes, http::request::Parts};
use percent_encoding::percent_decode_str;
use serde_json::{Value, json};

/// The made-up token that `gh` and `glab` are logged in with.
pub const TOKEN: &str = "made-up-token";

#[derive(Clone, Debug)]
pub struct Request {
    /// `CONNECT` if a program tried TLS.
    pub method: String,
    /// With any port but 80.
    pub host: String,
    /// As it was sent, so `%2F` isn't `/`.
    pub path: String,
    /// Decoded.
    pub query: Vec<(String, String)>,
    pub body: String,
    headers: HeaderMap,
}

impl Request {
    pub(super) fn of(head: Parts, body: &[u8]) -> Self {
        let host = head.headers["host"].to_str().unwrap();
        Self {
            method: head.method.to_string(),
            host: host.trim_end_matches(":80").into(),
            path: head.uri.path().into(),
            query: parameters(&head.uri),
            body: String::from_utf8_lossy(body).into(),
            headers: head.headers,
        }
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    pub fn parameter(&self, name: &str) -> Option<&str> {
        let (_, value) = self.query.iter().find(|(key, _)| key == name)?;
        Some(value)
    }

    /// As in `GET api.github.com/user`.
    pub fn summary(&self) -> String {
        format!("{} {}{}", self.method, self.host, self.path)
    }
}

pub(super) fn parameters(url: &Uri) -> Vec<(String, String)> {
    let decoded = |text: &str| {
        let spaced = text.replace('+', " ");
        percent_decode_str(&spaced).decode_utf8_lossy().into_owned()
    };
    (url.query().unwrap_or_default().split_terminator('&'))
        .map(|pair| pair.split_once('=').unwrap_or((pair, "")))
        .map(|(name, value)| (decoded(name), decoded(value)))
        .collect()
}

#[derive(Clone)]
pub struct Reply {
    status: u16,
    headers: Vec<(&'static str, String)>,
    body: Bytes,
}

impl Reply {
    pub fn bytes(body: impl Into<Vec<u8>>) -> Self {
        Self {
            status: 200,
            headers: Vec::new(),
            body: body.into().into(),
        }
    }

    pub fn json(value: Value) -> Self {
        Self::bytes(value.to_string()).with_header("content-type", "application/json")
    }

    pub fn redirect(url: &str) -> Self {
        Self::bytes("")
            .with_status(302)
            .with_header("location", url)
    }

    pub fn with_status(self, status: u16) -> Self {
        Self { status, ..self }
    }

    pub fn with_header(mut self, name: &'static str, value: &str) -> Self {
        self.headers.push((name, value.into()));
        self
    }

    pub(super) fn into_response(self) -> Response<Full<Bytes>> {
        let mut response = Response::builder().status(self.status);
        for (name, value) in self.headers {
            response = response.header(name, value);
        }
        response.body(Full::new(self.body)).unwrap()
    }
}

pub enum Login {
    /// [`TOKEN`], in any of the headers that GitHub or GitLab take it in.
    Token,
    /// Basic authentication, as `USER:PASSWORD`.
    Basic(&'static str),
}

impl Login {
    pub(super) fn is_in(&self, request: &Request) -> bool {
        let authorization = request.header("authorization").unwrap_or_default();
        match (self, authorization.split_once(' ')) {
            (Self::Token, Some(("token" | "Bearer", token))) => token == TOKEN,
            (Self::Token, _) => request.header("private-token") == Some(TOKEN),
            (Self::Basic(login), Some(("Basic", sent))) => sent == BASE64_STANDARD.encode(login),
            (Self::Basic(_), _) => false,
        }
    }

    pub(super) fn refusal(&self) -> Reply {
        match self {
            Self::Token => Reply::json(json!({ "message": "Bad credentials" })).with_status(401),
            // Jenkins sends no challenge, so a client must send its login unasked.
            Self::Basic(_) => Reply::bytes("Authentication required").with_status(403),
        }
    }
}
