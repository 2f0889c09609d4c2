//! A stand-in server that answers from a table, and the tests that use it.

mod builds;
mod forges;
mod refusals;
mod targets;

use std::{
    cell::RefCell,
    collections::HashMap,
    pin::pin,
    task::{self, Poll, Waker},
};

use import::{List, read_list};
use model::{
    Commit,
    remote::{Head, NetworkError, Response, Target},
};
use serde_json::Value;

use super::{Content, Failure, changes, plan::Changes};
use crate::Http;

#[derive(Default)]
struct Server {
    /// Any other URL gets a 404.
    answers: HashMap<String, Result<(Head, String), NetworkError>>,
    is_logged_in: bool,
    requests: RefCell<Vec<String>>,
    progress: RefCell<Vec<(usize, Option<usize>)>>,
}

fn head(status: u16, headers: &[(&str, &str)]) -> Head {
    let headers = headers
        .iter()
        .map(|&(name, value)| (name.into(), value.into()));
    Head {
        status,
        headers: headers.collect(),
    }
}

impl Server {
    fn answer(mut self, url: &str, head: Head, body: impl ToString) -> Self {
        self.answers
            .insert(url.into(), Ok((head, body.to_string())));
        self
    }

    fn ok(self, url: &str, body: impl ToString) -> Self {
        self.answer(url, head(200, &[]), body)
    }

    fn logged_in(self) -> Self {
        Self {
            is_logged_in: true,
            ..self
        }
    }

    fn failing(mut self, url: &str, error: NetworkError) -> Self {
        self.answers.insert(url.into(), Err(error));
        self
    }

    /// Serves the pages at `url`, `url&page=2` and so on, each with a `Link` to the next.
    fn paged(mut self, url: &str, pages: impl IntoIterator<Item = Value>) -> Self {
        let separator = if url.contains('?') { '&' } else { '?' };
        let mut pages = (1..).zip(pages).peekable();
        while let Some((number, page)) = pages.next() {
            let mut links = format!("<{url}{separator}page=1>; rel=\"first\"");
            if let Some((next, _)) = pages.peek() {
                links += &format!(", <{url}{separator}page={next}>; rel=\"next\"");
            }
            let own = match number {
                1 => url.into(),
                _ => format!("{url}{separator}page={number}"),
            };
            self = self.answer(&own, head(200, &[("Link", &links)]), page);
        }
        self
    }

    fn load(&self, url: &str) -> Result<Changes<String>, Failure> {
        run(changes(self, &Target::parse(url).unwrap()))
    }
}

impl Http for Server {
    type Body = String;

    async fn get(&self, url: &str) -> Result<Response<String>, NetworkError> {
        self.requests.borrow_mut().push(url.into());
        let not_found = || Ok((head(404, &[]), String::new()));
        let (head, body) = self.answers.get(url).cloned().unwrap_or_else(not_found)?;
        Ok(Response { head, body })
    }

    async fn bytes(&self, body: &String) -> Result<Vec<u8>, NetworkError> {
        Ok(body.clone().into())
    }

    fn is_logged_in(&self) -> bool {
        self.is_logged_in
    }

    fn progress(&self, commits: usize, total: Option<usize>) {
        self.progress.borrow_mut().push((commits, total));
    }
}

fn run<T>(future: impl Future<Output = T>) -> T {
    match pin!(future).poll(&mut task::Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => result,
        Poll::Pending => panic!("the stand-in answers at once"),
    }
}

fn text_of(content: &Content<String>) -> &str {
    match content {
        Content::File(text) => text,
        Content::Bytes(bytes) => str::from_utf8(bytes).unwrap(),
    }
}

/// What the importer makes of a download.
struct Imported {
    commits: Vec<Commit<'static>>,
    notices: Vec<String>,
}

impl Imported {
    fn from_text(text: &str) -> Self {
        let List { commits, summary } = read_list(text.as_bytes()).unwrap();
        let notices = summary
            .problems
            .into_iter()
            .map(|problem| problem.cause)
            .collect();
        Self { commits, notices }
    }

    fn new(changes: &Changes<String>) -> Self {
        let mut imported = Self::from_text(text_of(changes.content.as_ref().unwrap()));
        imported
            .notices
            .extend(changes.notes.iter().map(|note| note.cause.clone()));
        imported
    }

    fn subjects(&self) -> Vec<&str> {
        self.commits.iter().map(Commit::subject).collect()
    }
}
