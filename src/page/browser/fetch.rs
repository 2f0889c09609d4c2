//! Fetches the change files that a link names, and explains each way that this fails.

use gloo::utils::window;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    AbortSignal, Blob, ReferrerPolicy, RequestCredentials, RequestInit, RequestMode, Response,
};

use crate::{model::Problem, page::state::Remote};

const INSTEAD: &str = "open the address in a tab, save the file and drop it here.";

pub async fn fetch(remote: &Remote, signal: &AbortSignal) -> Result<Blob, Problem> {
    // `same-origin` mode also refuses a redirect to a host that the user hasn't approved.
    let mode = if remote.is_same_origin {
        RequestMode::SameOrigin
    } else {
        RequestMode::Cors
    };
    let Some(response) = request(remote, mode, signal).await else {
        return Err(Problem::error(diagnose(remote, signal).await));
    };
    let status = response.status();
    let advice = match status {
        200..300 => {
            let body = async { JsFuture::from(response.blob().ok()?).await.ok() }.await;
            let broken = || {
                Problem::error(
                    "The network connection broke during the download. Reload to try again.",
                )
            };
            return body.map(JsCast::unchecked_into).ok_or_else(broken);
        }
        401 | 403 => {
            format!("It wants a login, and changeline sends none to other sites. Log in, {INSTEAD}")
        }
        404 | 410 => "Check the address; the build may have been deleted.".into(),
        _ => format!("Try again later, or {INSTEAD}"),
    };
    Err(Problem::error(format!(
        "The server answered with HTTP {status}. {advice}"
    )))
}

async fn request(remote: &Remote, mode: RequestMode, signal: &AbortSignal) -> Option<Response> {
    let options = RequestInit::new();
    options.set_mode(mode);
    options.set_credentials(if remote.is_same_origin {
        RequestCredentials::SameOrigin
    } else {
        RequestCredentials::Omit
    });
    options.set_referrer_policy(ReferrerPolicy::NoReferrer);
    options.set_signal(Some(signal));
    if mode == RequestMode::NoCors {
        options.set_method("HEAD");
    }
    let response = JsFuture::from(window().fetch_with_str_and_init(&remote.url, &options)).await;
    response.ok().map(JsCast::unchecked_into)
}

/// A browser reports a CORS refusal just as it does a dead network. Asking again for an answer
/// that the page may not read tells them apart.
async fn diagnose(remote: &Remote, signal: &AbortSignal) -> String {
    let location = window().location();
    if remote.is_same_origin {
        format!(
            "It couldn't be fetched: the network is down, or it leads to another site. Reload, or {INSTEAD}"
        )
    } else if request(remote, RequestMode::NoCors, signal).await.is_some() {
        let origin = location.origin().unwrap_or_default();
        format!(
            "The server doesn't let other sites read it (CORS). Its owner can send the header \
            “Access-Control-Allow-Origin: {origin}”. Or {INSTEAD}"
        )
    } else if remote.url.starts_with("http:")
        && location.protocol().is_ok_and(|scheme| scheme == "https:")
    {
        format!("A page on https can't load from plain http. Use an https address, or {INSTEAD}")
    } else {
        "The server couldn't be reached. Check the address, your network and any VPN, then reload."
            .into()
    }
}
