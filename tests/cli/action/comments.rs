//! GitHub's comments on pull request 7 and on each commit.

use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use crate::{
    stand_in::{Reply, Request},
    urls::{github::API, project::Project},
};

pub const BOT: &str = "github-actions[bot]";
const MOST: u64 = 4;

pub struct Comments(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    comments: Vec<Value>,
    last_id: u64,
    is_read_only: bool,
    has_rival: bool,
}

impl State {
    fn comment(&mut self, thread: &str, author: &str, body: &str) -> Value {
        self.last_id += 1;
        assert!(self.last_id <= MOST);
        json!({ "id": self.last_id, "thread": thread, "user": { "login": author }, "body": body })
    }

    fn post(&mut self, thread: &str, request: &Request) -> Reply {
        if self.is_read_only {
            return forbidden();
        }
        for _ in 0..=usize::from(self.has_rival) {
            let comment = self.comment(thread, BOT, &body(request));
            self.comments.push(comment);
        }
        Reply::json(self.comments.last().unwrap().clone()).with_status(201)
    }
}

fn body(request: &Request) -> String {
    let sent: Value = request.body.parse().unwrap();
    sent["body"].as_str().unwrap().into()
}

fn forbidden() -> Reply {
    Reply::json(json!({ "message": "Resource not accessible by integration" })).with_status(403)
}

impl Comments {
    pub fn serve(project: &Project) -> Self {
        let (comments, server) = (Self(Arc::default()), &project.server);
        server.get("https://api.github.com/user", forbidden());
        let commits = project.commits("--all").into_iter();
        for thread in commits
            .map(|it| format!("commits/{}", it.hash))
            .chain(["issues/7".into()])
        {
            let url = format!("{API}/{thread}/comments");
            let (state, name) = (comments.0.clone(), thread.clone());
            server.route("GET", &url, move |_| {
                let mut all = state.lock().unwrap().comments.clone();
                all.retain(|comment| comment["thread"] == name);
                Reply::json(json!(all))
            });
            let state = comments.0.clone();
            server.route("POST", &url, move |request| {
                state.lock().unwrap().post(&thread, request)
            });
        }
        for (folder, threads) in [("comments", "commits/"), ("issues/comments", "issues/")] {
            for (id, method) in (1..=MOST).flat_map(|id| [(id, "PATCH"), (id, "DELETE")]) {
                let state = comments.0.clone();
                server.route(method, &format!("{API}/{folder}/{id}"), move |request| {
                    let all = &mut state.lock().unwrap().comments;
                    let is_it = |it: &Value| {
                        it["id"] == id && it["thread"].as_str().unwrap().starts_with(threads)
                    };
                    match all.iter().position(is_it) {
                        Some(at) if method == "PATCH" => all[at]["body"] = body(request).into(),
                        Some(at) => _ = all.remove(at),
                        None => return Reply::bytes("").with_status(404),
                    }
                    Reply::json(json!({}))
                });
            }
        }
        comments
    }

    pub fn refuse_writing(&self) {
        self.0.lock().unwrap().is_read_only = true;
    }

    /// The same comment arrives from elsewhere, just before the one that is posted.
    pub fn let_another_job_post_first(&self) {
        self.0.lock().unwrap().has_rival = true;
    }

    pub fn add_first(&self, thread: &str, author: &str, body: &str) {
        let mut state = self.0.lock().unwrap();
        let comment = state.comment(thread, author, body);
        state.comments.insert(0, comment);
    }

    pub fn bodies(&self) -> Vec<String> {
        let all = &self.0.lock().unwrap().comments;
        all.iter()
            .map(|it| it["body"].as_str().unwrap().into())
            .collect()
    }

    /// The body of the only comment that there is.
    #[track_caller]
    pub fn only_one_on(&self, thread: &str) -> String {
        let all = self.0.lock().unwrap().comments.clone();
        assert!(all.len() == 1 && all[0]["thread"] == thread, "{all:#?}");
        self.bodies().remove(0)
    }
}
