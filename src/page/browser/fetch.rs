//! Makes one request to an approved host, and tells apart the ways in which it can fail.

use std::pin::pin;

use futures::future::{Either, select};
use gloo::{timers::future::TimeoutFuture, utils::window};
use js_sys::{Array, Promise};
use model::remote::{Head, NetworkError, Response};
use protocol::Blob;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    AbortController, ReadableStreamDefaultReader, ReadableStreamReadResult, ReferrerPolicy,
    RequestCredentials, RequestInit, RequestMode, RequestRedirect, Url,
};

use super::fence::Fence;

/// A server may be silent for this long, before its answer or within it.
const SILENCE_SECONDS: u32 = 30;

/// Dropping it ends its requests.
struct Client<'a> {
    url: &'a str,
    is_same_origin: bool,
    /// `None` for the page's own site, and for a host that can't be fenced.
    fence: Option<Fence>,
    abort: AbortController,
}

impl Drop for Client<'_> {
    fn drop(&mut self) {
        self.abort.abort();
    }
}

pub async fn fetch(url: &str) -> Result<Response<Blob>, NetworkError> {
    let is_same_origin =
        Url::new(url).map(|url| url.origin()).ok() == window().location().origin().ok();
    // The `same-origin` mode also refuses a redirect to another host.
    let (mode, fence) = match is_same_origin {
        true => (RequestMode::SameOrigin, None),
        false => (RequestMode::Cors, Fence::around(url).await),
    };
    let client = Client {
        url,
        is_same_origin,
        fence,
        abort: AbortController::new().expect("a browser with WebAssembly can abort a fetch"),
    };
    let response = match client.request(mode).await {
        Err(NetworkError::Broken) => Err(client.diagnose().await),
        result => result,
    }?;
    let headers = response.headers();
    let header = |name: &&str| Some(((*name).to_owned(), headers.get(name).ok()??));
    Ok(Response {
        head: Head {
            status: response.status(),
            headers: Head::NEEDED.iter().filter_map(header).collect(),
        },
        body: body(&response).await?,
    })
}

impl Client<'_> {
    async fn request(&self, mode: RequestMode) -> Result<web_sys::Response, NetworkError> {
        let options = RequestInit::new();
        options.set_mode(mode);
        options.set_referrer_policy(ReferrerPolicy::NoReferrer);
        options.set_signal(Some(&self.abort.signal()));
        if !self.is_same_origin {
            options.set_credentials(RequestCredentials::Omit);
            if self.fence.is_none() {
                options.set_redirect(RequestRedirect::Error);
            }
        }
        if mode == RequestMode::NoCors {
            options.set_method("HEAD");
        }
        let from = self.fence.as_ref().map_or_else(window, Fence::window);
        let response = within_time(from.fetch_with_str_and_init(self.url, &options)).await?;
        Ok(response.unchecked_into())
    }

    /// A browser reports a CORS refusal just as it does a dead network. Asking again for an answer
    /// that the page may not read tells them apart.
    async fn diagnose(&self) -> NetworkError {
        if self.is_same_origin {
            return NetworkError::Unreachable;
        }
        let answers = self.request(RequestMode::NoCors).await.is_ok();
        let is_on_https = window().location().protocol().as_deref() == Ok("https:");
        if self.fence.as_ref().is_some_and(Fence::has_blocked) {
            NetworkError::Redirected
        } else if answers {
            NetworkError::Cors
        } else if self.url.starts_with("http:") && is_on_https {
            NetworkError::MixedContent
        } else {
            NetworkError::Unreachable
        }
    }
}

/// Read in chunks, since that is the only way to tell a slow download from one that has stalled.
async fn body(response: &web_sys::Response) -> Result<Blob, NetworkError> {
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
        .map_err(|_| NetworkError::Broken)
}

async fn within_time(promise: Promise) -> Result<JsValue, NetworkError> {
    let silence = TimeoutFuture::new(SILENCE_SECONDS * 1000);
    match select(pin!(JsFuture::from(promise)), silence).await {
        Either::Left((result, _)) => result.map_err(|_| NetworkError::Broken),
        Either::Right(_) => Err(NetworkError::TimedOut),
    }
}
