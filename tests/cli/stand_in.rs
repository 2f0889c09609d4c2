//! A web server on loopback that stands in for every host, and a way to run real programs so that they reach only it.
//!
//! ```text
//! let server = StandIn::start();
//! server.get("https://api.github.com/repos/o/r/commits?sha=main", Reply::json(json!([])));
//! server.require("api.github.com", Login::Token);
//! let printed = server.sh("gh api 'repos/o/r/commits?sha=main'", folder);
//! ```
//!
//! It speaks no TLS. `gh` sends it `https` requests all the same, and `glab` does for gitlab.com and after
//! [`StandIn::log_in_to_gitlab`]. Give `curl` and `git` URLs that start with `http`.

mod messages;
mod programs;
mod tests;

use std::{
    net::{Ipv4Addr, TcpListener},
    os::unix::net::UnixListener,
    sync::{Arc, Mutex},
    thread,
};

use http_body_util::BodyExt;
use hyper::{Uri, body::Incoming, server::conn::http1, service::service_fn};
use hyper_util::rt::TokioIo;
use tempfile::TempDir;
use tokio::io::{AsyncRead, AsyncWrite};

pub use messages::{Login, Reply, Request, TOKEN};

const SOCKET: &str = "socket";

pub struct StandIn {
    port: u16,
    /// The programs' home folder, with their settings and the socket that `gh` uses.
    home: TempDir,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    routes: Vec<Route>,
    logins: Vec<(String, Login)>,
    requests: Vec<Request>,
}

struct Route {
    method: &'static str,
    url: Uri,
    answer: Box<dyn FnMut(&Request) -> Reply + Send>,
}

impl StandIn {
    /// It serves until the tests end.
    pub fn start() -> Self {
        let home = tempfile::tempdir().unwrap();
        let tcp = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let unix = UnixListener::bind(home.path().join(SOCKET)).unwrap();
        let server = Self {
            port: tcp.local_addr().unwrap().port(),
            home,
            state: Arc::default(),
        };
        server.write_settings();
        let state = server.state.clone();
        thread::spawn(move || listen(tcp, unix, state));
        server
    }

    /// For a program that ignores proxies: `http://127.0.0.1:PORT`.
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}", self.port)
    }

    pub fn get(&self, url: &str, reply: Reply) {
        self.route("GET", url, move |_| reply.clone());
    }

    /// A request fits if it has this path, at least these query parameters, and this host unless `url` starts with `/`.
    /// Of the routes that fit, the one with the most parameters answers, and then the newest. With none, it is a 404.
    pub fn route(
        &self,
        method: &'static str,
        url: &str,
        answer: impl FnMut(&Request) -> Reply + Send + 'static,
    ) {
        self.state.lock().unwrap().routes.push(Route {
            method,
            url: url.parse().unwrap(),
            answer: Box::new(answer),
        });
    }

    /// From now on, this host refuses a request without the login.
    pub fn require(&self, host: &str, login: Login) {
        let mut state = self.state.lock().unwrap();
        state.logins.push((host.into(), login));
    }

    /// Every request so far, oldest first, whether or not a route answered it.
    pub fn requests(&self) -> Vec<Request> {
        self.state.lock().unwrap().requests.clone()
    }
}

impl State {
    fn answer(&mut self, request: Request) -> Reply {
        self.requests.push(request.clone());
        let mut logins = self.logins.iter();
        if let Some((_, login)) = logins.find(|(host, _)| *host == request.host)
            && !login.is_in(&request)
        {
            return login.refusal();
        }
        self.routes
            .iter_mut()
            .filter(|route| route.fits(&request))
            .max_by_key(|route| messages::parameters(&route.url).len())
            .map_or_else(
                || Reply::json(serde_json::json!({ "message": "Not Found" })).with_status(404),
                |route| (route.answer)(&request),
            )
    }
}

impl Route {
    fn fits(&self, request: &Request) -> bool {
        self.method == request.method
            && self.url.path() == request.path
            && (self.url.authority()).is_none_or(|host| host.as_str() == request.host)
            && (messages::parameters(&self.url).iter()).all(|pair| request.query.contains(pair))
    }
}

fn listen(tcp: TcpListener, unix: UnixListener, state: Arc<Mutex<State>>) {
    tcp.set_nonblocking(true).unwrap();
    unix.set_nonblocking(true).unwrap();
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    runtime.enable_all().build().unwrap().block_on(async {
        let tcp = tokio::net::TcpListener::from_std(tcp).unwrap();
        let unix = tokio::net::UnixListener::from_std(unix).unwrap();
        let shared = state.clone();
        tokio::spawn(async move {
            while let Ok((stream, _)) = unix.accept().await {
                serve(stream, shared.clone());
            }
        });
        while let Ok((stream, _)) = tcp.accept().await {
            serve(stream, state.clone());
        }
    });
}

fn serve(stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static, state: Arc<Mutex<State>>) {
    let service = service_fn(move |request: hyper::Request<Incoming>| {
        let state = state.clone();
        async move {
            let (head, body) = request.into_parts();
            let request = Request::of(head, &body.collect().await?.to_bytes());
            let reply = state.lock().unwrap().answer(request);
            Ok::<_, hyper::Error>(reply.into_response())
        }
    });
    tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), service));
}
