//! A web server for one user's own browser. It answers only from a list of files held in memory.

use std::{
    convert::Infallible,
    future, io,
    net::{Ipv4Addr, TcpListener},
    sync::Arc,
    time::Duration,
};

use http_body_util::Full;
use hyper::{
    Method, Request, Response, StatusCode,
    body::Bytes,
    header::{self, HeaderValue},
    server::conn::http1,
    service::service_fn,
};
use hyper_util::rt::{TokioIo, TokioTimer};
use percent_encoding::percent_decode_str;

use super::page_files::{Files, INDEX};

const COMMON_HEADERS: [(&str, &str); 5] = [
    ("cache-control", "no-store"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "no-referrer"),
    ("x-content-type-options", "nosniff"),
    ("x-frame-options", "SAMEORIGIN"),
];

pub struct Server {
    listener: TcpListener,
    site: Site,
}

struct Site {
    port: u16,
    /// The path that the files are under. Other users of this machine can't guess it.
    secret_path: String,
    files: Files,
}

/// Listens on loopback alone. Port 0 stands for any free one.
pub fn listen(port: u16) -> io::Result<TcpListener> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port))
}

impl Server {
    pub fn new(listener: TcpListener, files: Files) -> io::Result<Self> {
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(|error| io::Error::other(error.to_string()))?;
        let site = Site {
            port: listener.local_addr()?.port(),
            secret_path: format!("/{:032x}/", u128::from_le_bytes(secret)),
            files,
        };
        Ok(Self { listener, site })
    }

    pub fn url(&self) -> String {
        format!(
            "http://127.0.0.1:{}{}",
            self.site.port, self.site.secret_path
        )
    }

    /// Serves until the process is stopped.
    pub fn run(self) -> io::Result<Infallible> {
        let site = Arc::new(self.site);
        self.listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            loop {
                let Ok((stream, _)) = listener.accept().await else {
                    // The likely cause is too many open connections, which time cures.
                    tokio::time::sleep(Duration::from_millis(100)).await;
                    continue;
                };
                let site = site.clone();
                let service = service_fn(move |request| {
                    future::ready(Ok::<_, Infallible>(site.answer(&request)))
                });
                // With a timer, hyper closes a connection that never sends a request.
                let mut http = http1::Builder::new();
                http.timer(TokioTimer::new());
                tokio::spawn(http.serve_connection(TokioIo::new(stream), service));
            }
        })
    }
}

impl Site {
    fn answer<B>(&self, request: &Request<B>) -> Response<Full<Bytes>> {
        let (status, media_type, body) = match self.find(request) {
            Ok((name, bytes)) => (StatusCode::OK, media_type(name), bytes.clone()),
            Err(status) => (status, "text/plain", format!("{status}\n").into()),
        };
        let mut response = Response::new(Full::new(body));
        *response.status_mut() = status;
        for (name, value) in [("content-type", media_type)]
            .into_iter()
            .chain(COMMON_HEADERS)
        {
            response
                .headers_mut()
                .insert(name, HeaderValue::from_static(value));
        }
        response
    }

    fn find<B>(&self, request: &Request<B>) -> Result<(&String, &Bytes), StatusCode> {
        // A web site can point its own name at 127.0.0.1, but the browser still sends that name.
        let host = request.headers().get(header::HOST);
        if !host
            .and_then(|host| host.to_str().ok())
            .is_some_and(|host| self.is_own(host))
        {
            return Err(StatusCode::FORBIDDEN);
        }
        if ![Method::GET, Method::HEAD].contains(request.method()) {
            return Err(StatusCode::METHOD_NOT_ALLOWED);
        }
        let file = request
            .uri()
            .path()
            .strip_prefix(&self.secret_path)
            .and_then(|name| {
                let name = percent_decode_str(if name.is_empty() { INDEX } else { name });
                self.files.get_key_value(&*name.decode_utf8_lossy())
            });
        file.ok_or(StatusCode::NOT_FOUND)
    }

    fn is_own(&self, host: &str) -> bool {
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost"))
            && port.parse() == Ok(self.port)
    }
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("css") => "text/css",
        Some("svg") => "image/svg+xml",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    }
}
