//! Fetches the change files that a link names, and explains each way that this fails.

use std::pin::pin;

use futures::future::{Either, select};
use gloo::{timers::future::TimeoutFuture, utils::window};
use js_sys::{Array, Promise};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    AbortController, ReadableStreamDefaultReader, ReadableStreamReadResult, ReferrerPolicy,
    RequestCredentials, RequestInit, RequestMode, RequestRedirect, Response,
};

use super::fence::Fence;
use crate::{model::Problem, page::state::Remote, protocol::Blob};

/// A server may be silent for this long, before its answer or within it.
const SILENCE_SECONDS: u32 = 30;
const INSTEAD: &str = "open the URL in a tab, save the file and drop it here.";

enum Failure {
    /// The browser doesn't say why.
    Refused,
    Silent,
}

/// Dropping it ends its requests.
struct Client {
    /// `None` for the page's own site, and for a host that can't be fenced.
    fence: Option<Fence>,
    abort: AbortController,
}

impl Drop for Client {
    fn drop(&mut self) {
        self.abort.abort();
    }
}

pub async fn fetch(remote: &Remote) -> Result<Blob, Problem> {
    let client = Client {
        fence: if remote.is_same_origin {
            None
        } else {
            Fence::around(&remote.url).await
        },
        abort: AbortController::new().expect("a browser with WebAssembly can abort a fetch"),
    };
    let silent = || {
        Problem::error(format!(
            "The server sent nothing for {SILENCE_SECONDS} seconds. Try again later, or {INSTEAD}"
        ))
    };
    // The `same-origin` mode also refuses a redirect to another host.
    let mode = if remote.is_same_origin {
        RequestMode::SameOrigin
    } else {
        RequestMode::Cors
    };
    let response = match client.request(remote, mode).await {
        Ok(response) => response,
        Err(Failure::Silent) => return Err(silent()),
        Err(Failure::Refused) => return Err(Problem::error(client.diagnose(remote).await)),
    };
    let status = response.status();
    let advice = match status {
        200..300 => {
            return body(&response).await.map_err(|failure| match failure {
                Failure::Silent => silent(),
                Failure::Refused => {
                    Problem::error("The network connection broke during the download.")
                }
            });
        }
        401 | 403 if remote.is_same_origin => "Log in to this site, then try again.".into(),
        401 | 403 => {
            format!("It wants a login, and changeline sends none to other sites. Log in, {INSTEAD}")
        }
        404 | 410 => "Check the URL; the build may have been deleted.".into(),
        _ => format!("Try again later, or {INSTEAD}"),
    };
    Err(Problem::error(format!(
        "The server answered with HTTP {status}. {advice}"
    )))
}

impl Client {
    async fn request(&self, remote: &Remote, mode: RequestMode) -> Result<Response, Failure> {
        let options = RequestInit::new();
        options.set_mode(mode);
        options.set_referrer_policy(ReferrerPolicy::NoReferrer);
        options.set_signal(Some(&self.abort.signal()));
        if !remote.is_same_origin {
            options.set_credentials(RequestCredentials::Omit);
            if self.fence.is_none() {
                options.set_redirect(RequestRedirect::Error);
            }
        }
        if mode == RequestMode::NoCors {
            options.set_method("HEAD");
        }
        let from = self.fence.as_ref().map_or_else(window, Fence::window);
        Ok(
            within_time(from.fetch_with_str_and_init(&remote.url, &options))
                .await?
                .unchecked_into(),
        )
    }

    /// A browser reports a CORS refusal just as it does a dead network. Asking again for an answer
    /// that the page may not read tells them apart.
    async fn diagnose(&self, remote: &Remote) -> String {
        if remote.is_same_origin {
            return format!(
                "It couldn't be fetched: the network is down, or it leads to another site. Try again, or {INSTEAD}"
            );
        }
        let (location, answers) = (
            window().location(),
            self.request(remote, RequestMode::NoCors).await.is_ok(),
        );
        if self.fence.as_ref().is_some_and(Fence::has_blocked) {
            format!(
                "It redirects to another site, which you haven't approved, so that was not asked. Instead, {INSTEAD}"
            )
        } else if answers {
            format!(
                "The server doesn't let other sites read it (CORS). Its owner can send the header \
                “Access-Control-Allow-Origin: {}”. Or {INSTEAD}",
                location.origin().unwrap_or_default()
            )
        } else if remote.url.starts_with("http:")
            && location.protocol().is_ok_and(|scheme| scheme == "https:")
        {
            format!("A page on https can't load from plain http. Use an https URL, or {INSTEAD}")
        } else {
            "The server couldn't be reached. Check the URL, your network and any VPN, then try again.".into()
        }
    }
}

/// Read in chunks, since that is the only way to tell a slow download from one that has stalled.
async fn body(response: &Response) -> Result<Blob, Failure> {
    let chunks = Array::new();
    if let Some(stream) = response.body() {
        let reader: ReadableStreamDefaultReader = stream.get_reader().unchecked_into();
        loop {
            let read: ReadableStreamReadResult = within_time(reader.read()).await?.unchecked_into();
            if read.get_done() == Some(true) {
                break;
            }
            chunks.push(&read.get_value());
        }
    }
    web_sys::Blob::new_with_u8_array_sequence(&chunks)
        .map(Blob::new)
        .map_err(|_| Failure::Refused)
}

async fn within_time(promise: Promise) -> Result<JsValue, Failure> {
    match select(
        pin!(JsFuture::from(promise)),
        TimeoutFuture::new(SILENCE_SECONDS * 1000),
    )
    .await
    {
        Either::Left((result, _)) => result.map_err(|_| Failure::Refused),
        Either::Right(_) => Err(Failure::Silent),
    }
}
