//! The server behind `changeline open`.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, Command, Stdio},
};

use crate::checkout::Checkout;

pub struct Served {
    process: Child,
    host: String,
    path: String,
    pub fragment: String,
}

impl Served {
    fn start(checkout: &Checkout, arguments: &[&str], input: &str) -> Self {
        let mut command = checkout.changeline(&["open", "--no-browser", "--port", "0"]);
        command.args(arguments);
        Self::of(command, input)
    }

    pub fn of(mut command: Command, input: &str) -> Self {
        command.stdin(Stdio::piped());
        command.stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = command.spawn().unwrap();
        process
            .stdin
            .take()
            .unwrap()
            .write_all(input.as_bytes())
            .unwrap();
        let mut lines = BufReader::new(process.stdout.take().unwrap()).lines();
        let url = lines.next().unwrap().unwrap();
        let (page, fragment) = url
            .strip_prefix("http://")
            .unwrap()
            .split_once('#')
            .unwrap();
        let (host, path) = page.split_at(page.find('/').unwrap());
        Self {
            process,
            host: host.into(),
            path: path.into(),
            fragment: fragment.into(),
        }
    }

    /// The whole response, with its status line and headers.
    fn request(&self, method: &str, path: &str, host: &str) -> String {
        String::from_utf8(self.bytes(method, path, host)).unwrap()
    }

    pub fn body(&self, name: &str) -> Vec<u8> {
        let response = self.bytes("GET", &format!("{}{name}", self.path), &self.host);
        let head = response.windows(4).position(|it| it == b"\r\n\r\n");
        response[head.unwrap() + 4..].into()
    }

    fn bytes(&self, method: &str, path: &str, host: &str) -> Vec<u8> {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let request =
            format!("{method} {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n");
        stream.write_all(request.as_bytes()).unwrap();
        let mut response = Vec::new();
        stream.read_to_end(&mut response).unwrap();
        response
    }

    fn get(&self, name: &str) -> String {
        self.request("GET", &format!("{}{name}", self.path), &self.host)
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

fn status(response: &str) -> &str {
    response.split(' ').nth(1).unwrap()
}

#[test]
fn a_range_is_served_with_its_diffs_the_query_and_the_remote() {
    let served = Served::start(&Checkout::new(), &["v2..v3", "-q", "parser"], "");
    assert_eq!(
        served.fragment,
        "v=1&q=parser&repo=https://github.com/example/kiln&src=data/1/v2..v3.txt&end"
    );
    assert!(served.get("").contains("A stand-in for the page"));
    assert!(
        served
            .get("start.js?1")
            .contains("content-type: text/javascript")
    );
    let log = served.get("data/1/v2..v3.txt");
    assert!(
        log.contains("\n+long parse;") && !log.contains("café"),
        "{log}"
    );
}

#[test]
fn the_page_gets_the_names_that_list_gives_the_ranges() {
    let checkout = Checkout::new();
    checkout.git(&["update-ref", "refs/remotes/origin/main", "v1"]);
    let served = Served::start(&checkout, &["origin/main", "main"], "");
    let link = protocol::link::Link::from_fragment(&served.fragment).unwrap();
    let name = |url| {
        let target = model::remote::Target::parse(&format!("http://{}/{url}", served.host));
        target.unwrap().name()
    };
    let names: Vec<_> = link.urls.iter().map(name).collect();
    assert_eq!(names, ["origin/main", "main"]);
}

#[test]
fn with_no_argument_a_pipe_is_served_or_else_recent_history() {
    let checkout = Checkout::new();
    let piped = Served::start(&checkout, &[], "aaaa111 From the pipe\n");
    assert!(
        piped
            .get("data/1/standard%20input.txt")
            .ends_with("aaaa111 From the pipe\n")
    );
    let recent = Served::start(&checkout, &[], "");
    let log = recent.get("data/1/recent%20history.txt");
    assert_eq!(log.matches("\ncommit ").count(), 3);
}

#[test]
fn a_failure_is_served_beside_the_commits_from_a_file_or_a_pipe() {
    const LOG: &str = "src/parse.c:1:6: error: conflicting types\n";
    let checkout = Checkout::new();
    checkout.write("out/make.log", LOG);
    let from_file = Served::start(&checkout, &["v1..v3", "--failure", "out/make.log"], "");
    assert!(from_file.fragment.contains("&logsrc=data/log/make.log&"));
    assert!(from_file.get("data/log/make.log").ends_with(LOG));
    let piped = Served::start(&checkout, &["--failure", "-"], LOG);
    assert!(piped.get("data/log/standard%20input.txt").ends_with(LOG));
    assert!(
        piped
            .fragment
            .contains("&src=data/1/recent%2520history.txt&")
    );
}

#[test]
fn only_its_own_files_are_served_at_a_secret_path_on_loopback() {
    let checkout = Checkout::new();
    let [served, other] = [(); 2].map(|()| Served::start(&checkout, &["v1"], ""));
    assert!(served.host.starts_with("127.0.0.1:"));
    assert_eq!(served.path.len(), 34);
    for path in ["/", "/index.html", "/data/1/v1.txt", &other.path] {
        assert_eq!(status(&served.request("GET", path, &served.host)), "404");
    }
    for name in [
        "src/parse.c",
        ".git/config",
        "data/",
        "../page/index.html",
        "%2e%2e/page/index.html",
    ] {
        assert_eq!(status(&served.get(name)), "404", "{name}");
    }
    assert_eq!(
        status(&served.request("PUT", &served.path, &served.host)),
        "405"
    );
}

#[test]
fn a_request_that_names_another_host_is_refused() {
    let served = Served::start(&Checkout::new(), &["v1"], "");
    for (name, expected) in [
        ("127.0.0.1", "200"),
        ("localhost", "200"),
        ("example.org", "403"),
        ("127.0.0.1.example.org", "403"),
        ("", "403"),
    ] {
        let host = served.host.replace("127.0.0.1", name);
        assert_eq!(
            status(&served.request("GET", &served.path, &host)),
            expected,
            "{name}"
        );
    }
}

#[test]
fn with_nothing_to_show_it_says_why_and_ends() {
    let checkout = Checkout::new();
    for (arguments, code, cause) in [
        (
            &["open", "absent.txt"][..],
            2,
            "absent.txt: It can't be read",
        ),
        (
            &["open", "v1", "--failure", "absent.log"],
            2,
            "absent.log: It can't be read",
        ),
        (
            &["open", "-", "--failure", "-"],
            2,
            "can't both come from standard input",
        ),
        (&["open", "v3..v3"], 1, "This range has no commits"),
        (&["open", "v1", "-q", "[X8"], 2, "Close the tag"),
    ] {
        let outcome = checkout.run(arguments);
        assert_eq!((outcome.0, &*outcome.1), (code, ""));
        assert!(outcome.2.contains(cause), "{}", outcome.2);
    }
    checkout.git(&["checkout", "--quiet", "--orphan", "unborn"]);
    assert!(checkout.run(&["open"]).2.contains("no history to show"));
}
